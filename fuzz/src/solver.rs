//! What the two solver targets share.

use std::env;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use boardproof::internals::fuzz::{self, Fuzzed};
use libfuzzer_sys::{Corpus, fuzzer_mutate};

use crate::harness;

/// One mutant in this many gets the costly laws.
const LAWS_EVERY: u32 = 32;

static MUTANTS: AtomicU32 = AtomicU32::new(0);
/// Whether the next input is that mutant. One that is loaded from a corpus never is.
static IS_DUE: AtomicBool = AtomicBool::new(false);
/// libFuzzer is given folders to fuzz from, and files to replay.
static REPLAYS: LazyLock<bool> =
    LazyLock::new(|| env::args_os().skip(1).any(|word| Path::new(&word).is_file()));

/// Compares the solver with `model` on the board that `input` stands for.
pub fn run<P: Fuzzed>(input: &[u8], model: fn(&P) -> Option<u32>) -> Corpus {
    let target = |input: &[u8]| {
        let (board, every_law) = (fuzz::typed(input), IS_DUE.swap(false, Relaxed) || *REPLAYS);
        fuzz::solver(&board, model(&board), every_law);
        // The laws solve other boards too, so the paths that they take say nothing of this one.
        if every_law { Corpus::Reject } else { Corpus::Keep }
    };
    harness::run(input, target, |input| {
        if let Some((report, smaller)) = fuzz::shrunk(fuzz::typed::<P>(input), "fuzz/artifacts") {
            harness::tell("text", report);
            harness::tell("smaller", smaller);
        }
    })
}

pub fn mutate<P: Fuzzed>(bytes: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    IS_DUE.store(MUTANTS.fetch_add(1, Relaxed).is_multiple_of(LAWS_EVERY), Relaxed);
    fuzz::mutate::<P>(&mut bytes[..max_size], size, seed)
        .unwrap_or_else(|| fuzzer_mutate(bytes, size, max_size))
}
