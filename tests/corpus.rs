//! Replays the fuzzer's seeds and saved crashes, with no fuzzer.
#![cfg(feature = "verify")]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, panic};

use boardproof::internals::fuzz::TARGETS;

fn list(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(folder));
    entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn names(folder: &str) -> BTreeSet<String> {
    list(folder).iter().map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect()
}

#[test]
fn every_target_has_a_binary_and_seeds_and_no_saved_input_is_orphaned() {
    let targets = TARGETS.iter().map(|&(name, _)| name.to_owned()).collect();
    assert_eq!(names("fuzz_targets"), targets);
    assert_eq!(names("seeds"), targets);
    assert!(names("regressions").is_subset(&targets));
}

#[test]
fn every_seed_and_saved_crash_passes() {
    for (name, target) in TARGETS {
        for path in [list(&format!("seeds/{name}")), list(&format!("regressions/{name}"))].concat()
        {
            let bytes = fs::read(&path).unwrap();
            assert!(panic::catch_unwind(|| target(&bytes)).is_ok(), "{} fails", path.display());
        }
    }
}
