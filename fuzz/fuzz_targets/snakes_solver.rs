#![no_main]

use boardproof::internals::fuzz::{self, Oracle};
use boardproof::snakes::Board;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|board: Board| -> Corpus {
    match fuzz::snakes_solver(&board) {
        Oracle::PlainSearch => Corpus::Keep,
        Oracle::Model => Corpus::Reject,
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    fuzz::MUTATE_BOARD(&mut bytes[..max_size], size, seed)
        .unwrap_or_else(|| fuzzer_mutate(bytes, size, max_size))
});
