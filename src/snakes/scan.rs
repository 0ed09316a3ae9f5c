//! One vector pass over the raw rows: it validates them, and marks the squares that start a jump.

use wide::{i8x16, i16x8, i16x16, i32x8};

use super::board::PLAIN;

/// Calls `mark(first, bits)` for each run of up to 64 squares: bit i is set if the square
/// `first + i`, counted from 0, starts a jump. Returns whether every cell is valid. The matrix must
/// be square.
#[inline]
pub(super) fn mark_jumps(rows: &[Vec<i32>], mut mark: impl FnMut(usize, u64)) -> bool {
    let n = rows.len();
    let goal = i32x8::splat((n * n) as i32);
    let mut scanner = Scanner { goal, too_high: i32x8::splat(0), too_low: i8x16::splat(0) };
    for (row, height) in rows.iter().zip((0..n).rev()) {
        for (run, cells) in row.chunks(64).enumerate() {
            let bits = scanner.run(cells);
            if height.is_multiple_of(2) {
                mark(height * n + run * 64, bits);
            } else {
                let first = (height + 1) * n - run * 64 - cells.len();
                mark(first, bits.reverse_bits() >> (64 - cells.len()));
            }
        }
    }
    let goal_column = if n.is_multiple_of(2) { 0 } else { n - 1 };
    let corners_are_plain = rows[n - 1][0] == PLAIN && rows[0][goal_column] == PLAIN;
    corners_are_plain && scanner.too_high.none() && scanner.too_low.none()
}

/// Lanes turn on, and stay on, at a cell that is out of range.
struct Scanner {
    goal: i32x8,
    too_high: i32x8,
    too_low: i8x16,
}

impl Scanner {
    /// The jump bits of up to 64 cells.
    #[inline]
    fn run(&mut self, cells: &[i32]) -> u64 {
        let (whole, rest) = cells.as_chunks::<16>();
        let mut bits = 0;
        for (index, sixteen) in whole.iter().enumerate() {
            bits |= self.sixteen(sixteen) << (16 * index);
        }
        if rest.is_empty() {
            bits
        } else if let Some(last) = cells.last_chunk() {
            // Reading some cells twice is cheaper than copying the tail.
            bits | self.sixteen(last) << (cells.len() - 16)
        } else {
            let mut padded = [PLAIN; 16];
            padded[..rest.len()].copy_from_slice(rest);
            self.sixteen(&padded)
        }
    }

    #[inline]
    fn sixteen(&mut self, cells: &[i32; 16]) -> u64 {
        let halves =
            [0, 8].map(|first| i32x8::from_array(std::array::from_fn(|i| cells[first + i])));
        self.too_high |= halves[0].simd_gt(self.goal) | halves[1].simd_gt(self.goal);
        // Saturating to a byte keeps apart all that is left to tell: below -1, -1, 0 and above.
        let halves = halves.map(i16x8::from_i32x8_saturate);
        let bytes = i8x16::from_i16x16_saturate(wide::bytemuck::cast::<_, i16x16>(halves));
        self.too_low |= bytes.simd_lt(i8x16::splat(-1)) | bytes.simd_eq(i8x16::splat(0));
        u64::from(!bytes.to_bitmask() as u16)
    }
}
