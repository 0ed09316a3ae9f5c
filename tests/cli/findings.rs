//! What `verify` does when the solver is wrong.

use serde_json::{Value, json};

use crate::finish;
use crate::folder::Folder;

/// The report of a failure, whose printed command has to fail again until the solver is mended.
fn replayed(folder: &Folder, planted: &str, flags: &str) -> Value {
    let report = folder.failing(planted, flags);
    assert_eq!(report["disagreements"], 1);
    let (board, replay) = (&report["failure"]["board"], report["failure"]["replay"].as_str());
    let flags = replay.unwrap().strip_prefix("boardproof verify ").unwrap();
    let mut in_words = folder.command(flags);
    in_words.env("PLANTED", planted);
    let (code, text, _) = finish(in_words, "");
    assert!(code == 1 && text.contains(replay.unwrap()), "{text}");
    assert!(text.contains(&format!("as JSON:  {board}\n")), "{text}");
    assert_eq!(folder.report(flags)["complete"], true);
    report
}

#[test]
fn a_disagreement_is_shrunk_saved_and_replayed_whatever_the_jobs() {
    let folder = Folder::new();
    let [one, three] =
        [1, 3].map(|jobs| replayed(&folder, "capped", &format!("--seed 1 --jobs {jobs}")));
    assert_eq!(one["puzzles"], three["puzzles"]);
    assert_eq!(one["failure"], three["failure"]);
    assert_eq!((&one["failure"]["verdict"], &one["failure"]["got"]), (&json!("wrong"), &json!(5)));
    assert_eq!(one["failure"]["board"].as_array().unwrap().len(), 4);
}

#[test]
fn a_board_that_cannot_be_saved_here_goes_among_the_temporary_files() {
    let folder = Folder::new();
    folder.write("board", r#"["S...D"]"#);
    let name = folder.failing("panics", "--replay board")["failure"]["file"].take();
    folder.write(name.as_str().unwrap(), "mine");
    std::fs::create_dir(folder.path("it's here")).unwrap();

    let mut command = folder.command("--json --replay board");
    command.env("PLANTED", "panics").env("TMPDIR", folder.path("it's here"));
    let report: Value = finish(command, "").1.parse().unwrap();
    let words = shlex::split(report["failure"]["replay"].as_str().unwrap()).unwrap();
    assert_eq!(words[3], folder.path("it's here").join(name.as_str().unwrap()).to_str().unwrap());
    assert!(std::fs::read_to_string(&words[3]).unwrap().contains(r#""expected":4"#));
    assert_eq!(folder.read(name.as_str().unwrap()), "mine");
}

#[test]
fn a_panic_is_shrunk_and_reported_with_its_message() {
    let failure = &replayed(&Folder::new(), "panics", "--seed 1 --puzzle flood")["failure"];
    assert_eq!(failure["verdict"], "crash");
    assert!(failure["got"].as_str().unwrap().contains("planted"));
    let rows = failure["board"].as_array().unwrap();
    assert_eq!((rows.len(), rows[0].as_array().unwrap().len()), (1, 5));
}

#[test]
fn a_hang_is_reported_with_its_board() {
    let folder = Folder::new();
    let failure = |flags: &str, milliseconds| {
        let mut command = folder.command(&format!("--json {flags}"));
        command.env("PLANTED", "hangs").env("HANG_MILLISECONDS", milliseconds);
        let (code, report, _) = finish(command, "");
        assert_eq!(code, 1);
        report.parse::<Value>().unwrap()["failure"].take()
    };
    // If a busy machine makes an earlier board late, the next try allows more time.
    let mut tries =
        ["200", "2000", "20000", "200000"].into_iter().map(|it| failure("--seed 1", it));
    let found = tries.find(|it| it["board"].as_array().unwrap().len() == 7).unwrap();
    assert_eq!(found["verdict"], "timeout");
    let replay = format!("--replay {}", found["file"].as_str().unwrap());
    assert_eq!(failure(&replay, "200"), found);
    assert_eq!(folder.report(&replay)["complete"], true);
}

#[test]
fn the_exhaustive_run_finds_a_solver_that_is_wrong_on_one_board() {
    let report = replayed(&Folder::new(), "wrong-once", "--exhaustive --puzzle flood");
    assert_eq!(report["failure"]["board"], json!([["S", "X", "*"], [".", ".", "D"]]));
}

#[test]
fn a_checkpoint_keeps_its_failure_until_that_board_passes() {
    for flags in ["--cases 200 --checkpoint place", "--time 1h --seed 4 --checkpoint place"] {
        let folder = Folder::new();
        let first = folder.failing("capped", flags);
        let mut place: Value = folder.read("place").parse().unwrap();
        place["seconds"] = json!(3600);
        folder.write("place", place.to_string());

        let again = folder.failing("capped", flags);
        assert_eq!((&again["seed"], &again["failure"]), (&first["seed"], &first["failure"]));
        let kept: Value = folder.read("place").parse().unwrap();
        assert_eq!((&kept["failure"], &kept["puzzles"]), (&place["failure"], &place["puzzles"]));
        assert_eq!(folder.report(flags)["complete"], true);
        assert!(!folder.read("place").contains("failure"));
    }
}

#[test]
fn a_fault_in_one_shard_is_a_fault_of_the_merged_run() {
    let (folder, flags) = (Folder::new(), "--seed 1 --cases 100 --shard");
    let mut failed = replayed(&folder, "capped", &format!("{flags} 2/2 --checkpoint checkpoint"));
    folder.write("report", failed.to_string());
    folder.write("other", folder.report(&format!("{flags} 1/2")).to_string());
    let in_words = |files| finish(folder.command(&format!("--merge {files}")), "").1;
    for files in ["other checkpoint", "other report", "report"] {
        let merged = folder.failing("", &format!("--merge {files}"));
        assert_eq!((&merged["complete"], &merged["failure"]), (&json!(false), &failed["failure"]));
        assert!(in_words(files).contains(&failed["failure"]["board"].to_string()));
    }

    // JSON may hold these control characters as they are, and a terminal obeys them.
    (failed["failure"]["board"], failed["failure"]["got"]) = (json!("\u{9b}2J"), json!("\u{9b}8m"));
    folder.write("report", failed.to_string());
    let text = in_words("report");
    assert!(text.contains("\u{fffd}2J") && text.contains("\u{fffd}8m"), "{text:?}");
}
