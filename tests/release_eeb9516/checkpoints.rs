//! Checkpoints that the release wrote. Its seeds named other flood grids than they do now.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

const STORED: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release_eeb9516/stored/checkpoints");

fn verify(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardproof"));
    command.current_dir(STORED).arg("verify").args(flags.split(' '));
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The stored checkpoint, the report of going on from a copy of it, and that copy afterwards.
fn resume(name: &str, flags: &str) -> [Value; 3] {
    let (folder, stored) = (tempfile::tempdir().unwrap(), Path::new(STORED).join(name));
    let (copy, text) = (folder.path().join(name), fs::read_to_string(stored).unwrap());
    fs::write(&copy, &text).unwrap();
    let report = stdout(verify(flags).arg("--json").arg("--checkpoint").arg(&copy));
    [text, report, fs::read_to_string(copy).unwrap()].map(|json| json.parse().unwrap())
}

#[test]
fn a_checkpoint_keeps_its_tally_and_the_run_starts_again() {
    for (name, flags, carried_over) in [
        ("finished.json", "--cases 40", None),
        ("unfinished.json", "--cases 1500", Some(1708)),
        ("timed.json", "--time 300ms", None),
        ("shard-2.json", "--cases 41 --seed 7 --shard 2/2", None),
        ("exhaustive.json", "--exhaustive --puzzle flood --shard 933/100000", None),
        ("replay.json", "--replay replayed.txt", None),
    ] {
        let ([stored, report, saved], mut boards) = (resume(name, flags), 0);
        for (puzzle, tally) in stored["puzzles"].as_object().unwrap() {
            for (key, value) in tally.as_object().unwrap() {
                let kept = &saved["earlier"][0]["puzzles"][puzzle][key];
                assert_eq!(kept, value, "{name}: {puzzle} {key}");
            }
            boards += tally["boards"].as_u64().unwrap();
        }
        assert_eq!(carried_over.unwrap_or(boards), boards);
        assert_eq!((&report["complete"], &report["carried_over"]), (&json!(true), &json!(boards)));
        assert!(
            report["asked"]["seconds"].is_number() || report["asked"]["boards"] == report["boards"]
        );
    }
}

#[test]
fn checkpoints_of_shards_merge() {
    let merged = stdout(&mut verify("--json --merge shard-1.json shard-2.json"));
    let merged: Value = merged.parse().unwrap();
    assert_eq!((&merged["boards"], &merged["version"]), (&json!(82), &json!("0.1.0")));
    // Its reports do not say how many boards were asked for.
    verify("--merge report-1.json shard-2.json").assert().code(2);
}
