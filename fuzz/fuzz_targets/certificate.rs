#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boardproof::internals::fuzz::certificate(bytes));
