#![no_main]

use boardproof::flood::Grid;
use boardproof_fuzz::solver;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    solver::run(bytes, |grid: &Grid| model::flood::min_seconds(&grid.rows().collect::<Vec<_>>()))
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    solver::mutate::<Grid>(bytes, size, max_size, seed)
});
