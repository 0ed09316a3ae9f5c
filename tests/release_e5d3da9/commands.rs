//! The commands, with their flags, JSON keys and exit codes, on the files that the release stored.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Runs in `stored/`, and gives the exit code and standard output.
fn run(command: &str) -> (i32, String) {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_e5d3da9/stored");
    let mut program = Command::new(env!("CARGO_BIN_EXE_boardproof"));
    let output = program.args(command.split(' ')).current_dir(stored).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// The objects that `command` prints, each of which must have all of `keys`.
#[track_caller]
fn objects(command: &str, code: i32, keys: &str) -> Vec<Value> {
    let (exit, text) = run(command);
    assert_eq!(exit, code, "{command}");
    let objects: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    for key in keys.split(' ') {
        assert!(objects.iter().all(|object| object.get(key).is_some()), "{command}: no `{key}`");
    }
    assert!(!objects.is_empty(), "{command}");
    objects
}

#[test]
fn stored_certificates_hold() {
    let verdicts = objects("audit --json certificates.jsonl", 0, "verdict answer file line");
    assert_eq!(verdicts.iter().filter(|line| line["verdict"] == "holds").count(), 26);
    let keys = "version puzzle board answer route labels";
    assert_eq!(objects("solve --certificate certificates.jsonl", 0, keys).len(), 26);
}

#[test]
fn stored_suites_and_counterexamples_open_whole() {
    for (file, boards) in [
        ("suite-snakes.jsonl", 30),
        ("suite-flood.jsonl", 22),
        ("counterexample-snakes.json", 1),
        ("counterexample-flood.json", 1),
    ] {
        let solved = objects(&format!("solve --json {file}"), 0, "puzzle answer route expected");
        assert_eq!(solved.iter().filter(|line| line["answer"] == line["expected"]).count(), boards);
        let keys = "boards disagreements seed seconds boards_per_second interrupted puzzles";
        let replayed = objects(&format!("verify --json --replay {file}"), 0, keys).remove(0);
        assert_eq!(replayed["boards"], boards);
    }
}

#[test]
fn stored_pairs_are_graded() {
    let score = objects("grade --json pairs", 1, "boards answers invalid wrong_answers missed");
    assert_eq!((&score[0]["boards"], &score[0]["answers"]), (&3.into(), &3.into()));
    assert_eq!(score[0]["wrong_answers"], serde_json::json!([]));
    for key in ["puzzle", "name", "description"] {
        assert!(score[0]["missed"][0][key].is_string(), "{key}");
    }
}

#[test]
fn verify_gen_and_suite_keep_their_keys() {
    let command = "verify --json --puzzle flood --cases 20 --seed 1 -j 1 --shard 1/2";
    let report = objects(command, 0, "shard").remove(0);
    for key in ["boards", "unreachable", "longest", "shapes"] {
        assert!(report["puzzles"]["flood"].get(key).is_some(), "{key}");
    }
    let (code, boards) = run("gen flood --shape maze --size 5 --count 3 --seed 1");
    assert_eq!((code, boards.lines().count()), (0, 3));
    objects("suite snakes", 0, "board expected why");
}

#[cfg(unix)]
#[test]
fn check_keeps_its_keys() {
    let keys = "verdict puzzle boards seed board expected got route output earlier state_leaks \
        repeats replay";
    let command = "check --json --cmd cat --judge boj-3055 --max-size 2 --seed 1 \
        --timeout 60s --memory 256M";
    assert_eq!(objects(command, 1, keys)[0]["verdict"], "wrong");
}

#[test]
fn every_flag_is_still_there_and_bad_usage_is_exit_2() {
    let campaign = "cases time seed jobs json";
    for (command, flags) in [
        ("solve", "json certificate explain svg"),
        ("verify", "puzzle shard exhaustive replay"),
        ("verify", campaign),
        ("check", "cmd puzzle lang compiler interpreter max-size board timeout memory"),
        ("check", campaign),
        ("audit", "json"),
        ("gen", "shape size count seed"),
        ("suite", "out"),
        ("grade", "json"),
        ("completions", "help"),
    ] {
        let (code, help) = run(&format!("{command} --help"));
        for flag in flags.split(' ') {
            assert!(code == 0 && help.contains(&format!("--{flag}")), "{command} --{flag}");
        }
        assert_eq!(run(&format!("{command} --no-such-flag")), (2, String::new()));
    }
}
