//! `verify`, `gen`, `audit`, `suite` and `grade`, end to end.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use boardproof::internals::{Puzzle, Verifiable};
use boardproof::{AnyBoard, flood::Grid, snakes::Board};
use serde_json::{Value, json};

fn start(command: &str) -> Child {
    let mut program = Command::new(env!("CARGO_BIN_EXE_boardproof"));
    program.args(command.split_whitespace()).env_remove("CLICOLOR_FORCE");
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit code, standard output and standard error.
fn run(command: &str, input: &str) -> (i32, String, String) {
    let mut child = start(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // A refusal may come before the input is read.
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn output(command: &str, input: &str) -> String {
    let (code, stdout, stderr) = run(command, input);
    assert_eq!((code, stderr.as_str()), (0, ""), "{command}");
    stdout
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn verify(flags: &str) -> Value {
    objects(&output(&format!("verify --json {flags}"), "")).remove(0)
}

#[test]
fn jobs_change_no_result_and_shards_add_up() {
    let whole = verify("--seed 5 --cases 301 --jobs 1");
    assert_eq!(
        (&whole["boards"], &whole["disagreements"], &whole["seed"]),
        (&json!(602), &json!(0), &json!(5))
    );
    assert_eq!(verify("--seed 5 --cases 301 --jobs 3")["puzzles"], whole["puzzles"]);
    assert_ne!(verify("--seed 6 --cases 301")["puzzles"], whole["puzzles"]);

    let shards = [1, 2, 3].map(|shard| verify(&format!("--seed 5 --cases 301 --shard {shard}/3")));
    for (puzzle, tally) in whole["puzzles"].as_object().unwrap() {
        let parts = |path: &str| {
            shards.each_ref().map(|shard| {
                shard["puzzles"][puzzle].pointer(path).map_or(0, |n| n.as_u64().unwrap())
            })
        };
        let shapes =
            tally["shapes"].as_object().unwrap().keys().map(|shape| format!("/shapes/{shape}"));
        for path in shapes.chain(["/boards".into(), "/unreachable".into()]) {
            assert_eq!(tally.pointer(&path).unwrap(), parts(&path).iter().sum::<u64>(), "{path}");
        }
        assert_eq!(tally["longest"], parts("/longest").into_iter().max().unwrap());
    }
}

#[test]
fn a_timed_run_covers_both_puzzles_and_says_what_it_covered() {
    let summary = output("verify --time 2s --seed 9", "");
    for part in ["snakes: ", "flood: ", "% unreachable, longest answer ", "boards a second, seed 9"]
    {
        assert!(summary.contains(part), "{summary}");
    }
    assert!(!summary.contains(": 0 boards"), "{summary}");
}

#[test]
fn the_exhaustive_run_honours_puzzle_and_shard() {
    assert_eq!(verify("--exhaustive --puzzle snakes --shard 25/1000")["boards"], 10_001);
    assert_eq!(verify("--exhaustive --puzzle flood --shard 933/1000")["boards"], 32_602);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_summary_so_far() {
    use rustix::process::{Pid, Signal, kill_process};
    for (flags, code) in [("--time 1h", 0), ("--exhaustive", 130)] {
        let child = start(&format!("verify --json --jobs 2 {flags}"));
        // The handler is in place before the first worker starts.
        while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let ended = child.wait_with_output().unwrap();
        let summary: Value = serde_json::from_slice(&ended.stdout).unwrap();
        assert_eq!((ended.status.code(), &summary["interrupted"]), (Some(code), &json!(true)));
    }
}

#[test]
fn bad_usage_is_exit_2_with_the_cause_and_no_result() {
    for (command, cause) in [
        ("verify --shard 1/2", "requires --seed"),
        ("verify --seed 1 --shard 3/2", "K/N"),
        ("verify --seed 1 --shard 0/2", "K/N"),
        ("verify --cases 5 --time 5s", "cannot be used with"),
        ("verify --time soon", "like 30s"),
        ("verify --time 1ns", "before the first board"),
        ("verify --jobs 0", "--jobs"),
        ("verify --replay no-such-file", "no-such-file"),
        ("gen flood --shape wall", "race-tied"),
        ("gen snakes --size 1", "--size"),
        ("gen snakes --size 4097", "--size"),
        ("audit", "no certificate"),
        ("audit no-such-file", "no-such-file"),
        ("grade", "<stdin>"),
    ] {
        let (code, stdout, stderr) = run(command, "");
        assert_eq!((code, stdout.as_str()), (2, ""), "{command}");
        assert!(stderr.contains(cause), "{command}: {stderr}");
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let completions = output("completions bash", "");
    for command in ["solve", "check", "verify", "audit", "gen", "suite", "grade", "completions"] {
        let help = output(&format!("{command} --help"), "");
        let (_, examples) = help.split_once("\nExample").expect(command);
        assert!(examples.contains(&format!("boardproof {command}")), "{command}");
        assert!(completions.contains(&format!("boardproof,{command})")), "{command}");
    }
}

#[test]
fn gen_is_seeded_and_keeps_to_its_size() {
    let command = "gen flood --shape maze --size 7 --count 20 --seed 3";
    let text = output(command, "");
    assert_eq!(text, output(command, ""));
    assert_eq!(
        text.lines().map(|line| line.parse::<Grid>().unwrap().dimensions()).collect::<Vec<_>>(),
        [(7, 7); 20]
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start("gen snakes --count 1000000000000");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.parse::<Board>().is_ok());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[test]
fn audit_gives_each_certificate_a_verdict_and_exits_with_the_worst() {
    let boards =
        output("gen snakes --count 30 --seed 1", "") + &output("gen flood --count 30 --seed 1", "");
    let certificates = output("solve --certificate", &boards);
    assert_eq!(output("audit", &certificates).matches(": holds: ").count(), 60);

    let true_one = objects(&certificates).remove(0);
    let mut forged = true_one.clone();
    forged["answer"] = json!(1000);
    let (code, verdicts, _) = run("audit", &format!("{true_one:#}\n\n{forged}\n"));
    assert_eq!(code, 1);
    assert!(verdicts.starts_with("<stdin>:1: holds") && verdicts.contains(": fails: goal-label: "));

    let (code, verdicts, errors) =
        run("audit --json", &format!("{{\"version\":[\n{forged}\n{true_one}"));
    let verdicts: Vec<_> = objects(&verdicts)
        .iter()
        .map(|line| (line["line"].clone(), line["verdict"].clone()))
        .collect();
    assert_eq!((code, json!(verdicts)), (2, json!([[1, "invalid"], [2, "fails"], [3, "holds"]])));
    assert!(errors.contains("<stdin>:1: not a certificate"));
}

#[test]
fn a_suite_is_small_legal_deterministic_and_gets_full_marks() {
    fn check<P: Verifiable>(longest: i64) {
        let suite = output(&format!("suite {}", P::NAME), "");
        assert_eq!(suite, output(&format!("suite {}", P::NAME), ""));
        let cases = objects(&suite);
        assert!(cases.len() <= 50 && cases.iter().all(|case| case["why"].is_string()));
        assert!(cases.iter().any(|case| case["expected"].as_i64() >= Some(longest)));
        assert!(
            output("grade", &suite).contains(&format!("catches {0} of {0} ", P::MISTAKES.len()))
        );
    }
    check::<Board>(394);
    check::<Grid>(6500);
}

#[test]
fn a_suite_is_written_as_pairs_but_never_over_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("suite snakes --out {}", folder.path().display());
    let count = output(&command, "").lines().count();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * count);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let answer = read("04.in").parse::<AnyBoard>().unwrap().solve().unwrap();
    assert_eq!(read("04.ans"), format!("{answer}\n"));

    fs::write(folder.path().join("07.in"), "mine").unwrap();
    assert_eq!((run(&command, "").0, read("07.in").as_str()), (2, "mine"));
}

#[test]
fn grade_lists_invalid_boards_wrong_answers_and_missed_mistakes() {
    let tests = [
        r#"{"board":["S.D",".*."],"expected":-1}"#,
        r#"{"board":["S.S",".*."],"expected":-1}"#,
        r#"{"board":["SX*","..D"],"expected":-1}"#,
        r#"{"board":["*D.S"],"expected":2}"#,
    ];
    let (code, score, _) = run("grade --json", &tests.join("\n"));
    let score = objects(&score).remove(0);
    assert_eq!(
        (code, &score["boards"], score["invalid"].as_array().unwrap().len()),
        (1, &json!(4), 2)
    );
    assert_eq!(score["wrong_answers"], json!(["<stdin>:3: it expects -1, but the answer is 3"]));
    let missed = |name: &str| {
        score["missed"].as_array().unwrap().iter().any(|mistake| mistake["name"] == name)
    };
    assert!(missed("no-dam") && !missed("tie-to-walker"));
}

#[test]
fn grade_reads_the_pairs_that_suite_writes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    output(&format!("suite snakes --out {path}"), "");
    let score = objects(&output(&format!("grade --json {path}"), "")).remove(0);
    assert_eq!(score["answers"], score["boards"]);
    fs::write(folder.path().join("01.ans"), "99\r\n").unwrap();
    let (code, score, _) = run(&format!("grade {path}/01.in"), "");
    assert!(code == 1 && score.contains("01.in:1: it expects 99, but the answer is 1"), "{score}");
    for miscounted in ["", "1 1"] {
        fs::write(folder.path().join("01.ans"), miscounted).unwrap();
        let (code, _, message) = run(&format!("grade {path}"), "");
        assert!(code == 2 && message.contains("one answer for each board"), "{message}");
    }
}

/// As release 0.1 stored them. Every later release has to open this very text.
#[test]
fn stored_suites_and_counterexamples_open() {
    let stored = concat!(
        r#"{"board":[[-1,-1],[-1,-1]],"expected":1,"why":"the smallest board"}"#,
        "\n",
        r#"{"board":[["S",".","D"],[".","*","."]],"expected":-1}"#
    );
    assert_eq!(output("solve", stored), "1\n-1\n");
    assert_eq!(objects(&output("verify --replay - --json", stored))[0]["boards"], 2);
}

#[test]
fn the_examples_in_the_readme_run() {
    if Command::new("python3").arg("--version").output().is_err()
        && std::env::var_os("CI").is_none()
    {
        // Written past the test harness, which would hide it.
        return writeln!(std::io::stderr(), "SKIPPED: the README's examples need python3").unwrap();
    }
    trycmd::TestCases::new()
        .register_bin("boardproof", std::path::Path::new(env!("CARGO_BIN_EXE_boardproof")))
        .case("README.md");
}
