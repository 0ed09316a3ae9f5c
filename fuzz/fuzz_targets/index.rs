#![no_main]

use boardproof::internals::fuzz;
use boardproof_fuzz::harness;
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    harness::run(bytes, fuzz::index, |bytes| {
        let [n, square, row, column] = fuzz::numbers(bytes);
        harness::tell(
            "text",
            format!("n = {n}, square = {square}, row = {row}, column = {column}"),
        );
    })
});
