//! `--judge`: whole programs, legal boards, and exact output.

use std::fs::FileTimes;
use std::time::UNIX_EPOCH;

use serde_json::json;

use super::{SMALLEST, Workdir};

const SLIKAR: &str = include_str!("fixtures/boj-3055-right.py.txt");
/// It stops at a board that BOJ 16928 does not allow.
const SNAKES: &str = "
(n, m), *pairs = [tuple(map(int, line.split())) for line in open(0)]
ends = [square for pair in pairs for square in pair]
assert 1 <= n <= 15 and 1 <= m <= 15 and [a < b for a, b in pairs] == [True] * n + [False] * m
assert len(set(ends)) == len(ends) and 1 < min(ends) and max(ends) < 100
jumps, now, rolls = dict(pairs), {1}, 0
while 100 not in now:
    now, rolls = {jumps.get(s, s) for p in now for s in range(p + 1, p + 7)}, rolls + 1
    assert rolls < 100
print(rolls)
";

#[test]
#[ignore = "slow: runs Python"]
fn right_programs_pass() {
    needs!("python3");
    for (judge, text, puzzle) in [("boj-3055", SLIKAR, "flood"), ("boj-16928", SNAKES, "snakes")] {
        let arguments = ["a.py", "--judge", judge, "--cases", "80"];
        assert_eq!(Workdir::with("a.py", text).expect("pass", &arguments)["puzzle"], puzzle);
    }
}

#[test]
#[ignore = "slow: runs Python"]
fn a_wrong_program_gets_a_small_legal_input_and_a_replay() {
    needs!("python3");
    let workdir = Workdir::with("a.py", SNAKES.replace("dict(pairs)", "dict(pairs[:n])"));
    let report = workdir.expect("wrong", &["a.py", "--judge", "boj-16928"]);
    assert!(report["input"].as_str().unwrap().lines().count() <= 7, "{report}");
    workdir.replay(&report);
}

#[test]
fn the_output_has_to_be_exactly_what_the_judge_wants() {
    let workdir = Workdir::with("board", "1 3\nSXD\n");
    let arguments = |program| ["--cmd", program, "--judge", "boj-3055", "--board", "board"];
    workdir.expect("pass", &arguments("sh -c 'echo debug >&2; echo KAKTUS'"));
    workdir.expect("wrong", &arguments("printf 'debug\\nKAKTUS'"));
    let report = workdir.expect("wrong", &arguments("echo -1"));
    let keys = ["input", "expected", "expected_output", "got"].map(|key| report[key].clone());
    assert_eq!(keys, [json!("1 3\nSXD\n"), json!(-1), json!("KAKTUS"), json!("-1")]);
    workdir.replay(&report);
    let text = workdir.text(&arguments("echo -1"));
    assert!(text.contains("input:\n1 3\nSXD\nexpected: KAKTUS\n"), "{text}");
}

#[test]
fn what_the_judge_does_not_allow_is_refused() {
    let workdir = Workdir::with("a", "");
    let refuses =
        |flags: &[&str], words| workdir.refuses(&[&["--cmd", "true"], flags].concat(), words);
    refuses(&["--judge=boj-16928", "--board", SMALLEST], "sides of only 10");
    refuses(&["--judge=boj-16928", "--board", "1 1/2 60/70 60"], "60 is used twice");
    refuses(&["--judge=boj-16928", "--max-size=5"], "--max-size");
    refuses(&["--judge=boj-3055", "--puzzle=snakes"], "for the puzzle flood");
    refuses(&["--judge=boj-3055", "--board=gone.txt"], "no file and no board");
    refuses(&["--judge=leetcode"], "--puzzle");
}

#[test]
#[ignore = "slow: runs Python"]
fn a_class_for_leetcode_is_not_convicted_as_a_program() {
    needs!("python3");
    let arguments = ["a.py", "--judge", "boj-3055", "--board", "1 2/SD"];
    Workdir::with("a.py", "def minimumSeconds(land): pass")
        .refuses(&arguments, "leave out --judge");
}

/// It prints 4, unless the ladders do not come in order of their start.
const NEEDS_SORTED: &str = "sh -c 'read n m; head -n $n | sort -nc && echo 4'";

#[test]
fn jumps_come_in_the_users_order() {
    let (sorted, unsorted) = ("2 1/2 60/30 98/65 25", "2 1/30 98/2 60/65 25");
    let workdir = Workdir::with("both", [sorted, unsorted].join("/").replace('/', "\r\n"));
    let flags = |board| ["--cmd", NEEDS_SORTED, "--judge", "boj-16928", "--board", board];
    workdir.expect("pass", &flags(sorted));
    for board in [unsorted, "both"] {
        let report = workdir.expect("crash", &flags(board));
        assert_eq!(report["input"], unsorted.replace('/', "\n") + "\n");
        workdir.replay(&report);
    }
}

#[test]
fn a_program_that_assumes_sorted_jumps_is_caught_on_few_of_them() {
    let script = r#"all=$(cat)
        echo "$all" | { read n m; head -n $n | sort -nc; } || { echo 99; exit; }
        echo "$all" | "$1" solve"#;
    let program = format!("sh a.sh '{}'", env!("CARGO_BIN_EXE_boardproof"));
    let workdir = Workdir::with("a.sh", script);
    let report = workdir.expect("wrong", &["--cmd", &program, "--judge", "boj-16928"]);
    assert!(report["input"].as_str().unwrap().starts_with("2 1\n"), "{report}");
    workdir.replay(&report);
}

#[test]
fn a_program_that_never_reads_its_input_is_told_so() {
    let workdir = Workdir::with("case.txt", "2");
    let flags = |program| ["--cmd", program, "--judge", "boj-3055", "--board", "1 2/SD"];
    // Only a file system that keeps access times can tell.
    let probe = std::fs::File::open(workdir.home.path().join("case.txt")).unwrap();
    probe.set_times(FileTimes::new().set_accessed(UNIX_EPOCH)).unwrap();
    let text = workdir.text(&flags("cat case.txt"));
    let can_tell = probe.metadata().unwrap().accessed().unwrap() != UNIX_EPOCH;
    assert_eq!(text.contains("never read its standard input"), can_tell, "{text}");
    for reader in ["head -c 3", "cat /dev/stdin"] {
        assert!(workdir.expect("wrong", &flags(reader))["input_unread"].is_null(), "{reader}");
    }
}
