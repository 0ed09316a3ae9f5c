#![no_main]

use boardproof::snakes::Board;
use boardproof_fuzz::solver;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    solver::run(bytes, |board: &Board| model::snakes::min_rolls(board.rows()))
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    solver::mutate::<Board>(bytes, size, max_size, seed)
});
