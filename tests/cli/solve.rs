//! `boardproof solve`

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use boardproof::certificate::Certificate;
use tempfile::TempDir;

use crate::{boardproof, finish, start};

const SNAKES: &str = "[[-1,-1],[-1,3]]\n";
const FLOOD: &str = "[\"D.*\",\"...\",\".S.\"]\n";
const DROWNED: &str = "[\"S.D\",\".*.\"]\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn command(folder: &TempDir, args: &[&str]) -> Command {
    let mut command = boardproof("solve");
    command.args(args).current_dir(folder);
    command
}

fn solve_in(folder: &TempDir, args: &[&str], input: &str) -> (i32, String, String) {
    finish(command(folder, args), input)
}

fn solve(args: &[&str], input: &str) -> (i32, String, String) {
    solve_in(&folder(&[]), args, input)
}

#[test]
fn answers_come_one_a_line_in_the_order_of_the_files() {
    let folder = folder(&[("a", &[SNAKES, DROWNED].concat()), ("b", "S.D")]);
    let result = solve_in(&folder, &["a", "-", "b"], FLOOD);
    assert_eq!(result, (0, "1\n-1\n3\n2\n".into(), String::new()));
}

#[test]
fn json_adds_the_route() {
    let (code, out, _) =
        solve(&["--json"], &[SNAKES, DROWNED, r#"{"land":["SD"],"expected":1}"#].concat());
    let lines = [
        r#"{"puzzle":"snakes","answer":1,"route":[1,4]}"#,
        r#"{"puzzle":"flood","answer":-1,"route":[]}"#,
        r#"{"puzzle":"flood","answer":1,"route":[[0,0],[0,1]],"expected":1}"#,
    ];
    assert_eq!((code, out.lines().collect()), (0, lines.to_vec()));
}

#[test]
fn certificates_hold_and_read_back_as_their_boards() {
    let (_, out, _) = solve(&["--certificate"], &[SNAKES, FLOOD, DROWNED].concat());
    let proved = out.lines().map(|line| line.parse::<Certificate>().unwrap().audit().unwrap());
    assert_eq!(proved.collect::<Vec<_>>(), [Some(1), Some(3), None]);
    assert_eq!(solve(&[], &out).1, "1\n3\n-1\n");
}

#[test]
fn a_mismatch_is_reported_and_the_rest_is_still_solved() {
    let (code, out, err) =
        solve(&[], &[SNAKES, "{\"land\":[\"SD\"],\"expected\":-1}\n", FLOOD].concat());
    assert_eq!((code, &*out), (1, "1\n1\n3\n"));
    assert_eq!(err, "<stdin>:2: mismatch: expected -1, but the answer is 1\n");
}

#[test]
fn a_bad_board_stops_the_run_with_a_marked_excerpt() {
    let folder = folder(&[("a", &[SNAKES, "[[-1,-1],[-1,9]]\n", FLOOD].concat()), ("b", FLOOD)]);
    let (code, out, err) = solve_in(&folder, &["a", "b"], "");
    assert_eq!((code, &*out), (2, "1\n"));
    assert!(err.starts_with("error: a:2:14: target 9"), "{err}");
    assert!(err.contains("2 | [[-1,-1],[-1,9]]\n  |              ^"), "{err}");
}

#[test]
fn a_skipped_board_is_named_on_standard_error() {
    let result = solve(&[], &format!("{FLOOD}# {SNAKES}# {SNAKES}"));
    let note = "<stdin>:2: note: skipped a board in a comment, down to line 3\n";
    assert_eq!(result, (0, "3\n".into(), note.into()));
}

#[test]
fn files_as_people_save_them_are_answered_or_refused_with_the_cause() {
    for (name, exit, answers, message) in [
        ("rows.yaml", 2, "", "brackets round all rows"),
        ("nested.json", 0, "2 3", ""),
        ("wrapped.json", 0, "1", ""),
        ("with-answers.txt", 0, "5 5", ""),
        ("answer-after-arrow.txt", 0, "2 -1", ""),
        ("rule.txt", 0, "3 3", ""),
        ("title-3x3.txt", 0, "3", ""),
        ("letters.txt", 0, "2", ":3: note"),
        ("bold-heading.md", 0, "1", ""),
        ("directions-after-example.md", 0, "1", ""),
        ("index-named-idx.txt", 0, "1", ""),
        ("last-row-other-symbols.txt", 2, "", ":2:1: unknown cell 'OWO'"),
        ("last-row-typo-and-remark.txt", 2, "", ":2:3: unknown cell 'O'"),
        ("ladder-goes-down.txt", 2, "", ":3:1: the header disagrees: it says 1 ladders"),
        ("repeated-key.json", 2, "", "repeats the key `land`"),
        ("quoted.json", 2, "", "no quotes"),
        ("pandas.csv", 2, "", "index column"),
        ("json-in-cell.csv", 2, "", "quotes are doubled"),
    ] {
        let path = format!("{}/tests/cli/inputs/{name}", env!("CARGO_MANIFEST_DIR"));
        let (code, out, err) = solve(&[&path], "");
        assert_eq!((code, out.replace('\n', " ").trim()), (exit, answers), "{name}: {err}");
        assert!(err.contains(message) && err.is_empty() == message.is_empty(), "{name}: {err}");
    }
}

#[test]
fn an_excerpt_is_trimmed_and_holds_no_control_character() {
    let dots = ".".repeat(5000);
    let (code, _, err) = solve(&[], &format!("SD{dots}\x1b]0\x07{dots}"));
    assert!(code == 2 && err.len() < 500 && err.contains(r"\u{7}"), "{err}");
    assert!(!err.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn missing_and_empty_files_are_named() {
    let folder = folder(&[("empty", "")]);
    for (name, cause) in [("absent", "cannot open"), ("empty", "no board"), (".", "cannot")] {
        let (code, out, err) = solve_in(&folder, &[name], "");
        assert_eq!((code, &*out), (2, ""));
        assert!(err.starts_with(&format!("error: {name}:")) && err.contains(cause), "{err}");
    }
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let folder = folder(&[]);
    let mut child = start(command(&folder, &[]));
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, answer) in [(SNAKES, "1"), (FLOOD, "3"), ("S.D\n\n", "2")] {
        input.write_all(board.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for args in [&[][..], &["--explain"]] {
        let folder = folder(&[]);
        let mut child = start(command(&folder, args));
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        while input.write_all(SNAKES.as_bytes()).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
    }
}

#[test]
fn a_file_is_checked_to_its_end_though_nobody_reads_the_answers() {
    for (last, code) in [(1, 0), (7, 1)] {
        let line = |expected| format!("{{\"board\":[[-1,-1],[-1,3]],\"expected\":{expected}}}\n");
        let folder = folder(&[]);
        std::fs::write(folder.path().join("many"), line(1).repeat(5000) + &line(last)).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(&folder, &["many"]).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
    }
}

#[test]
fn explain_lists_the_moves_of_each_board_without_colour_in_a_pipe() {
    let (code, out, _) = solve(&["--explain"], "[[-1,-1,-1],[-1,-1,-1],[-1,9,-1]]");
    assert!(
        code == 0 && out.contains("roll 1: land on 2, ladder to 9") && !out.contains('\x1b'),
        "{out}"
    );
    let explain = |input: &str| solve(&["--explain"], input).1;
    assert_eq!(
        explain(&[SNAKES, FLOOD].concat()),
        format!("{}\n{}", explain(SNAKES), explain(FLOOD))
    );
    assert_eq!(solve(&["--explain", "--json"], SNAKES).0, 2);
}

#[test]
fn svg_draws_one_board_or_leaves_the_file_alone() {
    let folder = folder(&[("out.svg", SNAKES)]);
    let picture = || fs::read_to_string(folder.path().join("out.svg")).unwrap();
    for (file, input, cause) in [
        ("-", &*[SNAKES, FLOOD].concat(), "exactly one board"),
        ("-", &format!("SD{}", ".".repeat(200)), "cannot draw"),
        ("-", "S.S", "second S"),
        ("./out.svg", "", "overwrite"),
        ("-", FLOOD, "no SVG"),
    ] {
        let (code, out, err) = solve_in(&folder, &["--svg", "out.svg", file], input);
        assert_eq!((code, &*out, &*picture()), (2, "", SNAKES));
        assert!(err.contains(cause), "{err}");
    }
    fs::write(folder.path().join("out.svg"), "<?xml version='1.0'?>\n<!-- old -->\n<svg/>")
        .unwrap();
    assert_eq!(solve_in(&folder, &["--svg", "out.svg"], FLOOD), (0, "3\n".into(), String::new()));
    assert!(picture().contains("<svg") && picture().trim_end().ends_with("</svg>"));
    assert!(
        solve_in(&folder, &["--svg", "no/out.svg"], FLOOD).2.contains("cannot write no/out.svg")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_never_replaces_the_file_on_standard_input() {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, FLOOD).unwrap();
    for target in [input.path(), "-".as_ref()] {
        let mut solve = Command::new(env!("CARGO_BIN_EXE_boardproof"));
        solve.args(["solve", "--svg"]).arg(target).stdin(input.reopen().unwrap());
        assert_eq!(solve.output().unwrap().status.code(), Some(2));
    }
    assert_eq!(fs::read_to_string(&input).unwrap(), FLOOD);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_nothing_cut_off() {
    let folder = folder(&[("old.svg", "<svg/>")]);
    for args in ["solve --svg old.svg", "solve --svg new.svg", "suite flood --out ."] {
        let mut limited = Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {args}");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_boardproof")]).current_dir(&folder);
        let (code, _, err) = finish(limited, FLOOD);
        assert!(code == 2 && err.contains("cannot write"), "{err}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{args}");
        assert_eq!(fs::read_to_string(folder.path().join("old.svg")).unwrap(), "<svg/>");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_keeps_links_and_permissions_and_may_go_to_a_device() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder(&[("plain", ""), ("private", "")]);
    let path = |name| folder.path().join(name);
    let mode = |name| path(name).metadata().unwrap().permissions().mode() & 0o777;
    fs::set_permissions(path("private"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target, wanted) in [("a", "private", 0o640), ("b", "new", mode("plain"))] {
        symlink(target, path(link)).unwrap();
        assert_eq!(solve_in(&folder, &["--svg", link], FLOOD).0, 0);
        assert!(fs::read_to_string(path(target)).unwrap().contains("<svg"));
        assert_eq!((path(link).is_symlink(), mode(target)), (true, wanted));
    }
    let (code, out, _) = solve(&["--svg", "/dev/stdout"], FLOOD);
    assert!(code == 0 && out.contains("</svg>") && out.ends_with("3\n"), "{out}");
}
