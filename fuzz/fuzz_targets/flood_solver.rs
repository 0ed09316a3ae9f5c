#![no_main]

use boardproof::flood::Grid;
use boardproof::internals::fuzz::{self, Oracle};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|grid: Grid| -> Corpus {
    match fuzz::flood_solver(&grid) {
        Oracle::PlainSearch => Corpus::Keep,
        Oracle::Model => Corpus::Reject,
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    fuzz::MUTATE_GRID(&mut bytes[..max_size], size, seed)
        .unwrap_or_else(|| fuzzer_mutate(bytes, size, max_size))
});
