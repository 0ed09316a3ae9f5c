//! One vector pass over the raw rows: it validates them, and marks the squares that start a jump.

use wide::i32x4;

use super::board::PLAIN;

/// Calls `mark(first, bits)` for each run of up to 64 squares: bit i is set if the square
/// `first + i`, counted from 0, starts a jump. Returns whether every cell is valid. The matrix must
/// be square.
#[inline]
pub(super) fn mark_jumps(rows: &[Vec<i32>], mut mark: impl FnMut(usize, u64)) -> bool {
    let n = rows.len();
    let goal = (n * n) as i32;
    let mut invalid = i32x4::splat(0);
    for (height, row) in rows.iter().rev().enumerate() {
        for (run, cells) in row.chunks(64).enumerate() {
            let bits = jump_bits(cells, goal, &mut invalid);
            if height % 2 == 0 {
                mark(height * n + run * 64, bits);
            } else {
                let first = (height + 1) * n - run * 64 - cells.len();
                mark(first, bits.reverse_bits() >> (64 - cells.len()));
            }
        }
    }
    let goal_column = if n.is_multiple_of(2) { 0 } else { n - 1 };
    invalid.to_bitmask() == 0 && rows[n - 1][0] == PLAIN && rows[0][goal_column] == PLAIN
}

/// One bit for each of up to 64 cells. Lanes of `invalid` turn on at a cell that is out of range.
#[inline]
fn jump_bits(cells: &[i32], goal: i32, invalid: &mut i32x4) -> u64 {
    let mut plain_bits = |four: [i32; 4]| {
        let four = i32x4::from_array(four);
        *invalid |= four.simd_gt(i32x4::splat(goal))
            | four.simd_lt(i32x4::splat(PLAIN))
            | four.simd_eq(i32x4::splat(0));
        u64::from(four.to_bitmask())
    };
    let (fours, rest) = cells.as_chunks::<4>();
    let mut plain = 0;
    if !rest.is_empty() {
        plain = plain_bits(std::array::from_fn(|i| rest.get(i).copied().unwrap_or(PLAIN)));
    }
    for &four in fours.iter().rev() {
        plain = plain << 4 | plain_bits(four);
    }
    !plain & (u64::MAX >> (64 - cells.len()))
}
