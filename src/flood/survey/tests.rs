//! The compiled vector pass finds what a scalar one does, and reports the same first fault.

use super::{GridError, survey};

/// The start, the destination, and each block's row, word and two masks.
type Findings = ((usize, usize), (usize, usize), Vec<(usize, usize, u64, u64)>);

fn by_vectors(rows: &[&[u8]]) -> Result<Findings, GridError> {
    let mut blocks = Vec::new();
    let found = survey(rows.iter().copied(), |block| {
        blocks.push((block.row, block.word, block.passable, block.water));
    })?;
    Ok((found.start, found.destination, blocks))
}

fn cell_by_cell(rows: &[&[u8]]) -> Result<Findings, GridError> {
    let (mut start, mut destination, mut blocks) = (None, None, Vec::new());
    for (row, cells) in rows.iter().enumerate() {
        for (word, cells) in cells.chunks(64).enumerate() {
            let (mut passable, mut water) = (0, 0);
            for (lane, &cell) in cells.iter().enumerate() {
                let column = word * 64 + lane;
                match cell {
                    b'.' | b'X' => {}
                    b'*' => water |= 1 << lane,
                    b'S' if start.is_none() => start = Some((row, column)),
                    b'D' if destination.is_none() => destination = Some((row, column)),
                    b'S' | b'D' => {
                        return Err(GridError::Repeated { row, column, mark: cell.into() });
                    }
                    _ => return Err(GridError::UnknownCell { row, column, cell }),
                }
                passable |= u64::from(cell != b'X') << lane;
            }
            blocks.push((row, word, passable, water));
        }
    }
    let start = start.ok_or(GridError::Missing { mark: 'S' })?;
    let destination = destination.ok_or(GridError::Missing { mark: 'D' })?;
    Ok((start, destination, blocks))
}

/// Puts each of `bytes` in each lane, among each kind of cell, with `marks` as a second row.
fn compare_in_every_lane(bytes: &[u8], marks: &[u8]) {
    crate::internals::print_a_broken_law::<crate::flood::Grid>();
    // A vector holds 16 cells, and a word 64.
    let edges = [2, 16, 32, 48, 64, 80, 128, 192];
    for length in edges.into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        for background in *b".X*" {
            for lane in 0..length {
                let mut row = vec![background; length];
                for &byte in bytes {
                    row[lane] = byte;
                    let rows = [&row, marks];
                    assert_eq!(by_vectors(&rows), cell_by_cell(&rows), "{}", row.escape_ascii());
                }
            }
        }
    }
}

#[test]
fn every_byte_means_the_same_in_every_lane() {
    compare_in_every_lane(&(0..=u8::MAX).collect::<Vec<_>>(), b"SD");
}

#[test]
fn each_mark_is_found_or_missed_in_every_lane() {
    compare_in_every_lane(b"S.", b"D");
    compare_in_every_lane(b"D.", b"S");
}
