//! The one source of choices behind every generator.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Follows a script of bytes while there is one, so that a fuzzer steers each choice. After that it
/// is SplitMix64, so that a short script still fills a large board, and so that a seed names the
/// same boards under every compiler and crate version.
pub struct Dice<'a> {
    script: &'a [u8],
    state: u64,
}

impl<'a> Dice<'a> {
    /// The dice for board `index` of the run `seed`.
    pub fn at(seed: u64, index: u64) -> Self {
        Self::scripted(scramble(scramble(seed).wrapping_add(index)), &[])
    }

    /// Dice that depend on `value` alone, so that what a law does to a board can be repeated.
    pub(crate) fn of(value: &impl Hash) -> Self {
        Self::at(hash(value), 0)
    }

    /// Dice that follow `script` first.
    pub fn scripted(seed: u64, script: &'a [u8]) -> Self {
        Self { script, state: seed }
    }

    /// A number in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        let bytes = (usize::BITS - (bound - 1).leading_zeros()).div_ceil(8) as usize;
        if let Some(chosen) = self.script.split_off(..bytes) {
            return chosen.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)) % bound;
        }
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        (scramble(self.state) % bound as u64) as usize
    }

    /// A number in `low..=high`, or `low` if there is none.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high.saturating_sub(low) + 1)
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The same in every run of one build.
pub(crate) fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn scramble(state: u64) -> u64 {
    let state = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let state = (state ^ state >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ state >> 31
}
