#![no_main]

use boardproof::internals::fuzz;
use boardproof_fuzz::harness;
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    harness::run(bytes, fuzz::certificate, |bytes| {
        harness::tell("text", format!("The board: {}", fuzz::typed::<fuzz::Forgery>(bytes).board));
    })
});
