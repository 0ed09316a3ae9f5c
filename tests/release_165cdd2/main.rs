//! What release 165cdd2 stored. A test here changes only together with an entry in `CHANGELOG.md`.
//!
//! `stored/` holds files that the release's own binary wrote. The failure came from a copy with a bug
//! planted in the snakes solver. Of each suite, only the start is kept.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release_165cdd2/stored");

fn boardproof(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardproof"));
    command.current_dir(STORED).args(words.split(' '));
    command
}

#[track_caller]
fn objects(command: &mut Command, code: i32) -> Vec<Value> {
    let printed = command.assert().code(code).get_output().stdout.clone();
    String::from_utf8(printed).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn read(path: impl AsRef<Path>) -> Value {
    fs::read_to_string(Path::new(STORED).join(path)).unwrap().parse().unwrap()
}

#[test]
fn certificates_suites_and_counterexamples_open_whole() {
    assert_eq!(objects(&mut boardproof("audit --json certificates.jsonl"), 0).len(), 8);
    let solve = "solve --json suite-snakes.jsonl suite-flood.jsonl counterexample.json";
    let solved = objects(&mut boardproof(solve), 0);
    assert_eq!(solved.iter().filter(|line| line["answer"] == line["expected"]).count(), 13);
}

#[test]
fn a_checkpoint_keeps_its_tally_and_the_run_starts_again() {
    for (name, flags, boards) in
        [("finished.json", "--cases 40", 80), ("carried.json", "--cases 50", 100)]
    {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join(name);
        fs::write(&copy, read(name).to_string()).unwrap();
        let mut verify = boardproof(&format!("verify --json {flags} --checkpoint"));
        let report = objects(verify.arg(&copy), 0).remove(0);
        assert_eq!([&report["boards"], &report["carried_over"]], [&json!(boards); 2]);
        for (key, value) in read(name).as_object().unwrap() {
            assert_eq!(&read(&copy)["earlier"][0][key], value, "{name}: {key}");
        }
    }
}

#[test]
fn reports_and_checkpoints_merge_with_their_failures() {
    let whole = objects(&mut boardproof("verify --json --merge report-1.json shard-2.json"), 0);
    assert_eq!((&whole[0]["boards"], &whole[0]["version"]), (&json!(82), &json!("0.1.1")));
    for name in ["failed.json", "report-failed.json"] {
        let merged = objects(&mut boardproof(&format!("verify --json --merge {name}")), 1);
        assert_eq!(merged[0]["failure"], read(name)["failure"]);
    }
}
