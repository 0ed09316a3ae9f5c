//! `verify` as a record: what a report covers, `--merge`, and checkpoints that grow or are in use.

use serde_json::{Value, json};

use crate::finish;
use crate::folder::Folder;

fn untimed(mut report: Value) -> Value {
    for key in ["seconds", "boards_per_second"] {
        report[key].take().as_f64().unwrap();
    }
    report
}

#[test]
fn a_report_says_what_was_covered() {
    let folder = Folder::new();
    // A narrow grid, open ground, more walls than the bitboards get round, and a grid of one word.
    let walled = |row: usize| match row % 8 {
        3 => "XXXXXXXXXXXXXXXXXXX.",
        7 => ".XXXXXXXXXXXXXXXXXXX",
        _ => "....................",
    };
    let mut rows: Vec<_> = (0..18).map(walled).collect();
    (rows[0], rows[17]) = ("S...................", "D...................");
    let narrow = ["S....", ".....", ".....", ".....", "....D"].map(|row| format!("{row}XXXXX"));
    let grids = [json!(narrow), json!(["S....................D"]), json!(rows), json!(["SD"])];
    folder.write("grids", grids.map(|grid| grid.to_string()).join("\n"));

    // Only our own solver has kernels.
    let replay = |flags| crate::run(&format!("verify --replay - {flags}"), &folder.read("grids")).1;
    let report: Value = replay("--json").parse().unwrap();
    let flood = &report["puzzles"]["flood"];
    assert_eq!(flood["kernels"], json!({"bitboard": 1, "queue": 1, "fallback": 1, "tiny": 1}));
    assert_eq!(flood["sizes"], json!({"16": 1, "256": 2, "4096": 1}));
    assert_eq!(
        ["version", "mode", "asked", "complete"].map(|key| report[key].clone()),
        [json!(env!("CARGO_PKG_VERSION")), json!("replay"), json!({"boards": 4}), json!(true)]
    );
    let text = replay("");
    for part in
        [env!("CARGO_PKG_VERSION"), "4 boards, replay mode, complete", "fallback 1", "≤ 256 2"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn shards_merge_into_the_whole_run_and_nothing_else_does() {
    let folder = Folder::new();
    let run = "--puzzle flood --seed 5 --cases 40";
    let reports =
        [1, 2, 3].map(|k| folder.report(&format!("{run} --shard {k}/3 --checkpoint {k}")));
    folder.write("all", reports.each_ref().map(Value::to_string).join("\n"));
    let utf16 = format!("\u{feff}{:#}", reports[1]);
    folder.write("windows", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let whole = untimed(folder.report(run));
    assert_eq!(whole["complete"], true);
    for files in ["1 2 3", "all", "3 windows 1"] {
        assert_eq!(untimed(folder.report(&format!("--merge {files}"))), whole, "{files}");
    }

    folder.refuses("--merge 1 3", "shard 2/3 is missing");
    folder.refuses("--merge all 2", "shard 2/3 is repeated");
    let shorter = folder.report("--puzzle flood --seed 5 --cases 30 --shard 3/3");
    for (key, value, cause) in [
        ("seed", json!(6), "another seed"),
        ("settings", shorter["settings"].clone(), "another count"),
        ("settings", json!("verify --puzzle flood --cases 40 --shard 3/4"), "other settings"),
        ("settings", json!("verify --cases 40 --shard 3/3"), "other settings"),
        ("version", json!("9.9.9"), "another release"),
        ("generators", json!("0123456789abcdef"), "other code"),
        ("code", json!("fedcba9876543210"), "other code"),
        ("code", Value::Null, "other code"),
        ("puzzles", shorter["puzzles"].clone(), "shard 3/3 is unfinished"),
        ("format", json!(2), "version 2"),
        ("seconds", json!(-1), "damaged"),
    ] {
        let mut other = reports[2].clone();
        other[key] = value;
        folder.write("other", other.to_string());
        folder.refuses("--merge 1 2 other", cause);
    }
    for (text, cause) in [("", "empty"), ("{}", "no report"), ("{\"version\"", "no --json report")]
    {
        folder.write("other", text);
        folder.refuses("--merge 1 2 other", cause);
    }
}

#[test]
fn exhaustive_shards_merge_whatever_their_seeds() {
    let folder = Folder::new();
    for k in 1..=2 {
        folder.report(&format!("--exhaustive --shard {k}/1000000 --seed {k} --checkpoint {k}"));
    }
    folder.refuses("--merge 1 2", "error: shard 3/1000000 is missing");
}

#[test]
fn a_larger_count_extends_a_run_and_a_smaller_one_is_refused() {
    let folder = Folder::new();
    let flags = |cases| format!("--seed 3 --shard 2/3 --cases {cases}");
    folder.report(&format!("{} --checkpoint place", flags(40)));
    let extended = folder.report(&format!("{} --checkpoint place", flags(100)));
    assert_eq!(untimed(extended), untimed(folder.report(&flags(100))));
    for other in ["--cases 99", "--time 1h", ""] {
        folder
            .refuses(&format!("--seed 3 --shard 2/3 --checkpoint place {other}"), "other settings");
    }
}

#[test]
fn a_longer_time_extends_a_run() {
    let folder = Folder::new();
    folder.report("--puzzle snakes --seed 3 --cases 20 --checkpoint place");
    // A run of an hour that has finished.
    let mut place: Value = folder.read("place").parse().unwrap();
    (place["settings"], place["seconds"]) =
        (json!("verify --puzzle snakes --time 1h"), json!(3600));
    folder.write("place", place.to_string());
    let flags = |time| format!("--puzzle snakes --checkpoint place --time {time}");
    assert_eq!(folder.report(&flags("1h"))["boards"], 20);
    let extended = folder.report(&flags("3600.2"));
    assert!(extended["seconds"].as_f64().unwrap() >= 3600.2 && extended["complete"] == true);
    let unbroken =
        folder.report(&format!("--puzzle snakes --seed 3 --cases {}", extended["boards"]));
    assert_eq!(extended["puzzles"], unbroken["puzzles"]);
    folder.refuses(&flags("1h"), "other settings");
}

#[test]
fn other_code_inherits_no_pass_and_its_tally_stays_in_the_file() {
    let (folder, flags) = (Folder::new(), "--seed 1 --cases 100 --checkpoint place");
    let first = folder.report(flags);
    let run = |code, planted| {
        let mut command = folder.command(&format!("--json {flags}"));
        command.env("CODE", code).env("PLANTED", planted);
        let (exit, report, _) = finish(command, "");
        (exit, report.parse::<Value>().unwrap())
    };
    let (exit, broken) = run("1111111111111111", "capped");
    assert_eq!((exit, &broken["carried_over"]), (1, &json!(200)));
    assert_eq!(broken["code"], "1111111111111111");

    let (exit, mended) = run("2222222222222222", "");
    assert_eq!((exit, &mended["puzzles"]), (0, &first["puzzles"]));
    let place: Value = folder.read("place").parse().unwrap();
    assert_eq!(
        (&place["earlier"][0]["puzzles"], &place["failure"]),
        (&first["puzzles"], &Value::Null)
    );
    assert_eq!(place["earlier"][1]["code"], broken["code"]);
}

#[cfg(unix)]
mod unix {
    use std::process::Command;

    use rustix::process::{Pid, Signal, kill_process};

    use crate::folder::{Folder, begun, signalled};

    #[test]
    fn a_checkpoint_serves_one_run_at_a_time() {
        let folder = Folder::new();
        std::os::unix::fs::symlink("place", folder.path("link")).unwrap();
        let (mut first, _) = begun(folder.command("--time 1h --jobs 1 --checkpoint place"));
        let at_the_start = folder.read("place");
        folder.refuses("--time 1h --checkpoint link", "in use");
        while folder.read("place") == at_the_start {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        folder.refuses("--time 1h --checkpoint place", "in use");
        first.kill().unwrap();
        first.wait().unwrap();
        folder.refuses("--cases 1 --checkpoint place", "other settings");
    }

    #[test]
    fn a_run_whose_checkpoint_cannot_be_saved_is_no_success() {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("gone")).unwrap();
        let (child, _) = begun(folder.command("--time 0.3 --jobs 1 --checkpoint gone/place"));
        let signal = |signal| kill_process(Pid::from_child(&child), signal).unwrap();
        signal(Signal::STOP);
        std::fs::rename(folder.path("gone"), folder.path("moved")).unwrap();
        let place: serde_json::Value = folder.read("moved/place").parse().unwrap();
        let is_over = place["seconds"].as_f64() >= Some(0.3);
        signal(Signal::CONT);
        assert!(child.wait_with_output().unwrap().status.code() == Some(2) || is_over);
    }

    #[test]
    fn a_checkpoint_has_to_be_a_regular_file() {
        let folder = Folder::new();
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        for path in ["pipe", ".", "/dev/null", "/dev/stdout"] {
            folder.refuses(&format!("--cases 1 --checkpoint {path}"), "no regular file");
        }
    }

    #[test]
    fn under_nohup_a_hang_up_does_not_end_the_run() {
        let mut command = Command::new("nohup");
        command.arg(env!("CARGO_BIN_EXE_stand-in"));
        command.args(["verify", "--json", "--seed", "1", "--cases", "200"]);
        let (_, report) = signalled(begun(command).0, Signal::HUP);
        assert!(report["interrupted"] == false && report["complete"] == true, "{report}");
    }
}
