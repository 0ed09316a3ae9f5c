//! What each kind of solution is told.

use serde_json::{Value, json};

use super::{RIGHT, SMALLEST, WRONG, Workdir, right_after};

fn side(report: &Value) -> usize {
    report["board"].as_array().unwrap().len()
}

#[test]
#[ignore = "slow: runs Python"]
fn the_right_example_passes_as_evidence() {
    needs!("python3");
    let text = Workdir::with("right", RIGHT).text(&["right", "--lang", "python", "--cases", "500"]);
    assert!(text.contains("500 snakes boards") && text.contains("evidence, not proof"), "{text}");
}

#[test]
#[ignore = "slow: runs Python"]
fn the_wrong_example_gets_a_small_board_a_cause_and_a_replay() {
    needs!("python3");
    let workdir = Workdir::with("it's wrong.py", WRONG);
    let report = workdir.expect("wrong", &["it's wrong.py"]);
    assert!(side(&report) <= 4 && report["got"].is_i64(), "{report}");
    workdir.replay(&report);
    let text = workdir.text(&["it's wrong.py"]);
    for part in [&report["board"].to_string(), "Likely cause", "chain", "Replay:"] {
        assert!(text.contains(part), "no `{part}` in: {text}");
    }
}

#[test]
#[ignore = "slow: runs Python"]
fn a_crash_is_shrunk_and_shows_its_output_and_traceback() {
    needs!("python3");
    let workdir = Workdir::with("a.py", right_after("print('side', n)\nif n >= 5: board[n]"));
    let report = workdir.expect("crash", &["a.py"]);
    let output = report["output"].as_str().unwrap();
    assert_eq!(side(&report), 5);
    assert!(output.starts_with("side 5\n") && output.contains("\"a.py\", line 10"), "{output}");
}

#[test]
#[ignore = "slow: runs Python"]
fn each_way_to_fail_has_its_verdict() {
    needs!("python3");
    for (lines, verdict, flags) in [
        ("return True", "wrong", &[][..]),
        ("return 1.0", "wrong", &[]),
        ("return '1'", "wrong", &[]),
        ("return", "wrong", &[]),
        ("import os; os._exit(0)", "crash", &[]),
        ("f = lambda: f(); f()", "crash", &[]),
        ("raise MemoryError", "memory", &[]),
        ("b'x' * (80 << 20)", "memory", &["--memory", "64M"]),
        (
            "a = []\nwhile True: a += [b'x' * (32 << 20), __import__('time').sleep(0.1)]",
            "memory",
            &["--memory", "128M", "--timeout", "0.2"],
        ),
        ("while True: print('x' * 999, end='')", "timeout", &["--timeout", "0.2"]),
    ] {
        let workdir = Workdir::with("a.py", right_after(lines));
        let report = workdir.expect(verdict, &[&["a.py", "--board", SMALLEST], flags].concat());
        assert_eq!((&report["expected"], report["got"].is_string()), (&json!(1), true), "{lines}");
    }
}

#[test]
#[ignore = "slow: runs Python"]
fn a_leak_is_named_and_replayed() {
    needs!("python3");
    let lines = "if getattr(Solution, 'last', n) != n: return -7\nSolution.last = n";
    let workdir = Workdir::with("a.py", right_after(lines));
    let report = workdir.expect("wrong", &["a.py", "--jobs", "1", "--max-size", "6"]);
    assert_eq!(report["earlier"].as_array().unwrap().len(), 1, "{report}");
    assert_eq!(report["state_leaks"], true);
    workdir.replay(&report);
}

#[test]
#[ignore = "slow: runs Python"]
fn a_hang_on_the_second_call_is_a_leak() {
    needs!("python3");
    let workdir = Workdir::with("a.py", include_str!("fixtures/hangs-on-second-call.py.txt"));
    let arguments = ["a.py", "--timeout", "0.3", "--board", SMALLEST, "--board", SMALLEST];
    assert_eq!(workdir.expect("timeout", &arguments)["state_leaks"], true);
}

#[test]
#[ignore = "slow: runs Python"]
fn memory_that_is_kept_from_call_to_call_is_a_leak() {
    needs!("python3");
    let lines = "Solution.kept = [b'x' * (3 << 20), getattr(Solution, 'kept', 0)]";
    let workdir = Workdir::with("a.py", right_after(lines));
    let report = workdir.expect("memory", &["a.py", "--memory", "64M", "--jobs", "1"]);
    assert_eq!(report["state_leaks"], true);
    let mut shell = workdir.shell(report["replay"].as_str().unwrap());
    let text = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    assert!(text.starts_with("memory") && text.contains("state leaks"), "{text}");
}

#[test]
fn a_timeout_that_does_not_repeat_convicts_nobody_and_is_mentioned() {
    let script = "[ -s slept ] || { echo yes > slept; sleep 60; }; echo 1";
    let workdir = || Workdir::with("a.sh", script).and("slept", "");
    let arguments = ["--cmd", "sh a.sh", "--puzzle=snakes", "--timeout", "1s", "--board", SMALLEST];
    assert_eq!(
        workdir().expect("pass", &arguments)["forgiven"],
        json!({"timeout": 1, "memory": 0})
    );
    assert!(workdir().text(&arguments).contains("Forgiven: 1 timeout that"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_timeout_that_was_spent_on_the_processor_is_never_forgiven() {
    let script = "[ -s spun ] || { echo yes > spun; while :; do :; done; }; echo 1";
    let arguments =
        ["--cmd", "sh a.sh", "--puzzle=snakes", "--timeout", "0.2", "--board", SMALLEST];
    let report = Workdir::with("a.sh", script).and("spun", "").expect("timeout", &arguments);
    assert_eq!((&report["repeats"], &report["forgiven"]["timeout"]), (&json!(false), &json!(0)));
}

#[test]
fn a_time_that_ends_before_the_large_boards_is_no_pass() {
    let program = format!("'{}' solve", env!("CARGO_BIN_EXE_boardproof"));
    let arguments = ["--cmd", &program, "--puzzle=snakes", "--large", "--time", "1ns"];
    Workdir::with("unused", "").refuses(&arguments, "before the first large board");
}

#[test]
fn a_program_gets_json_and_its_last_line_counts() {
    let workdir = Workdir::with("a b.sh", "cat >&2; echo debug; echo \"$1\"");
    let board = r#"[["S","X"],["X","D"]]"#;
    let expect = |verdict, answer| {
        let program = format!("sh 'a b.sh' {answer}");
        workdir.expect(verdict, &["--cmd", &program, "--puzzle", "flood", "--board", board])
    };
    expect("pass", "-1");
    assert_eq!(expect("wrong", "KAKTUS")["output"], format!("debug\nKAKTUS\n{board}"));
    let report = expect("wrong", "2");
    assert_eq!(report["got"], 2);
    workdir.replay(&report);
    workdir.expect(
        "crash",
        &["--cmd", "sh -c 'echo 1; exit 3'", "--puzzle", "snakes", "--board", SMALLEST],
    );
}

#[test]
fn slikar_boards_stay_within_50_by_50() {
    let script = r#"read rows columns; [ "$rows" -le 50 ] && [ "$columns" -le 50 ] && "$1" solve | sed s/-1/KAKTUS/"#;
    let program = format!("sh a.sh '{}'", env!("CARGO_BIN_EXE_boardproof"));
    let arguments = ["--cmd", &program, "--judge", "boj-3055", "--cases", "100"];
    Workdir::with("a.sh", script).expect("pass", &arguments);
}

#[test]
fn what_cannot_be_judged_is_exit_2() {
    let workdir = Workdir::with("a.py", RIGHT);
    workdir.refuses(&["b.py"], "cannot read b.py");
    workdir.refuses(&["a.py", "--puzzle", "flood"], "no method `minimumSeconds`");
    workdir.refuses(
        &["a.py", "--interpreter", "no-such-python"],
        "`no-such-python`: it is not on the PATH",
    );
    workdir.refuses(&["a.py", "--compiler", "g++"], "use --interpreter");
    workdir.refuses(&["a.py", "--board", r#"[["S","D"],[".","."]]"#], "must be a snakes board");
    workdir.refuses(&["--cmd", "./nothing", "--puzzle", "flood"], "cannot start `./nothing`");
    workdir.refuses(&["--cmd", "'", "--puzzle", "flood"], "quote");
    Workdir::with("a.rs", include_str!("fixtures/free-function.rs.txt"))
        .refuses(&["a.rs"], "`snakes_and_ladders` belongs in `impl Solution`");
    Workdir::with("a.cpp", "int minimumSeconds() {}").refuses(&["a.cpp"], "in `class Solution`");
    Workdir::with("a.go", "").refuses(&["a.go"], "give --lang");
    Workdir::with("a.py", "# snakesAndLadders").refuses(&["a.py"], "no method");
}

#[test]
#[ignore = "slow: runs Python"]
fn a_solution_that_does_not_load_is_exit_2() {
    needs!("python3");
    Workdir::with("a.py", "Solution = snakesAndLadders = 1")
        .refuses(&["a.py"], "no class `Solution`");
    Workdir::with("a.py", right_after("import no_such_module"))
        .refuses(&["a.py"], "no_such_module");
}
