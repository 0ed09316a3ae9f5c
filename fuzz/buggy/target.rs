//! Has the bugs that the variable `BUGS` lists.
#![no_main]

use std::{env, fs, thread};

use boardproof_fuzz::harness;
use libfuzzer_sys::{Corpus, fuzz_target};

fn buggy(text: &[u8]) {
    let has = |bug| env::var("BUGS").is_ok_and(|bugs| bugs.contains(bug));
    // Cutting an input of the first bug down leads to the second.
    assert!(!(has("long") && text.len() >= 4 && text.contains(&b'!')), "a long shout");
    assert!(!(has("short") && text.contains(&b'!')), "a short shout");
    let hangs = has("hang") && text.starts_with(b"the seed that hangs");
    if hangs || has("pause") && fs::create_dir("paused").is_ok() {
        loop {
            thread::park();
        }
    }
}

fuzz_target!(|bytes: &[u8]| -> Corpus { harness::run(bytes, buggy, harness::tell_text) });
