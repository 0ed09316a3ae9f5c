//! The readers beside `serde_json`, from the same JSON Lines to the same validated boards.

use boardproof::input::Reader;
use boardproof::verify::{Verifiable, shapes};
use boardproof::{AnyBoard, flood::Grid, snakes::Board};
use divan::counter::BytesCount;
use divan::{Bencher, black_box};

const WORKLOADS: [&str; 6] =
    ["snakes 6", "snakes 20", "snakes 1000", "flood 6", "flood 100", "flood 1000"];

fn main() {
    divan::main();
}

/// About a million cells of every shape, as boards of the side that `workload` names.
fn boards(workload: &str) -> Vec<AnyBoard> {
    fn of<P: Verifiable + Into<AnyBoard>>(side: usize) -> Vec<AnyBoard> {
        let seeds = 0..(1_000_000 / (side * side)).max(3) as u64;
        let shapes = shapes::<P>().iter().cycle();
        shapes.zip(seeds).map(|(shape, seed)| shape.generate(side..=side, seed).into()).collect()
    }
    let (puzzle, side) = workload.split_once(' ').unwrap();
    let side = side.parse().unwrap();
    if puzzle == "snakes" { of::<Board>(side) } else { of::<Grid>(side) }
}

fn measure(bencher: Bencher, workload: &str, read: impl Fn(&str, &mut dyn FnMut(AnyBoard)) + Sync) {
    let boards = boards(workload);
    let text = boards.iter().map(|board| board.to_string() + "\n").collect::<String>();
    let mut seen = Vec::new();
    read(&text, &mut |board| seen.push(board));
    assert!(seen == boards, "the boards differ");
    bencher.counter(BytesCount::of_str(&text)).bench(|| {
        read(black_box(&text), &mut |board| drop(black_box(board)));
    });
}

#[divan::bench(args = WORKLOADS, sample_count = 30)]
fn boardproof(bencher: Bencher, workload: &str) {
    measure(bencher, workload, |text, take| {
        Reader::new(text.as_bytes()).for_each(|entry| take(entry.unwrap().board));
    });
}

/// It is told the puzzle, and has the text in memory and known to be UTF-8.
#[divan::bench(args = WORKLOADS, sample_count = 30)]
fn serde_json(bencher: Bencher, workload: &str) {
    measure(bencher, workload, |text, take| {
        let values = serde_json::Deserializer::from_str(text);
        if workload.starts_with("snakes") {
            values.into_iter().for_each(|rows| take(Board::new(rows.unwrap()).unwrap().into()));
        } else {
            for rows in values.into_iter::<Vec<Vec<Cell>>>() {
                let bytes = |row: Vec<Cell>| row.into_iter().map(|cell| cell.0).collect();
                let rows: Vec<Vec<u8>> = rows.unwrap().into_iter().map(bytes).collect();
                take(Grid::new(&rows).unwrap().into());
            }
        }
    });
}

/// One byte a cell, so that the rows convert in place.
#[derive(serde::Deserialize)]
#[serde(from = "char")]
struct Cell(u8);

impl From<char> for Cell {
    fn from(cell: char) -> Self {
        Self(cell as u8)
    }
}
