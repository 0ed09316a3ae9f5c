//! `boardproof verify`

use std::fs;

use serde_json::{Value, json};

use crate::finish;
use crate::folder::Folder;

#[track_caller]
fn verify(flags: &str) -> Value {
    Folder::new().report(flags)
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
        for key in ["longest", "largest"] {
            assert_eq!(tally[key], parts(&format!("/{key}")).into_iter().max().unwrap());
        }
    }
}

#[test]
fn a_timed_run_covers_both_puzzles_and_says_what_it_covered() {
    let (code, summary, notes) = finish(Folder::new().command("--time 200ms --seed 9"), "");
    assert_eq!(code, 0, "{notes}");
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

#[test]
#[ignore = "slow: boards of 2^24 cells"]
fn the_large_run_honours_puzzle_cases_and_shard() {
    let command = "verify --json --large --puzzle flood --cases 5 --seed 1 --shard 5/5";
    let (code, report, _) = crate::run(command, "");
    let report: Value = report.parse().unwrap();
    assert_eq!(code, 0);
    let tally = &report["puzzles"]["flood"];
    assert_eq!((&report["boards"], &tally["largest"]), (&json!(1), &json!(1 << 24)));
}

#[test]
fn a_finished_checkpoint_repeats_its_summary_and_any_other_is_refused_and_kept() {
    let (folder, flags) = (Folder::new(), "--cases 50 --checkpoint place");
    let [first, again] = [(); 2].map(|()| folder.report(flags));
    assert_eq!((&first["seed"], &first["puzzles"]), (&again["seed"], &again["puzzles"]));

    let saved = folder.read("place");
    for (more_flags, text, cause) in [
        ("--puzzle flood", saved.clone(), "other settings"),
        ("--large", saved.clone(), "other settings"),
        ("--seed 1000000000", saved.clone(), "the seed"),
        ("", saved.replace("\"generators\":\"", "\"generators\":\"0"), "other boards"),
        ("", saved.replace("\"version\":1", "\"version\":2"), "version 2"),
        ("", saved.replace("\"boards\":50", "\"boards\":7"), "damaged"),
        ("", saved[..saved.len() / 2].into(), "no checkpoint"),
        ("", "[[-1,-1],[-1,3]]".into(), "no checkpoint"),
    ] {
        folder.write("place", &text);
        folder.refuses(&format!("{flags} {more_flags}"), cause);
        assert_eq!(folder.read("place"), text);
    }
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1);
}

#[cfg(unix)]
mod signals {
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::{Value, json};

    use super::verify;
    use crate::folder::{Folder, begun, signalled};
    use crate::start;

    /// The boards that the checkpoint `place` has counted, once there are any.
    fn saved_boards(folder: &Folder) -> u64 {
        loop {
            // Whenever the file exists, it has to be whole.
            let saved = fs::read_to_string(folder.path("place"));
            let saved = saved.map_or(Value::Null, |text| text.parse().unwrap());
            let tallies = saved["puzzles"].as_object().into_iter().flat_map(|all| all.values());
            let boards = tallies.map(|tally| tally["boards"].as_u64().unwrap()).sum();
            if boards > 0 {
                return boards;
            }
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn assert_shared(summary: &Value) {
        let [a, b] = ["snakes", "flood"].map(|p| summary["puzzles"][p]["boards"].as_u64().unwrap());
        assert!(a.min(b) > 0 && a.abs_diff(b) <= (a.min(b) / 4).max(8), "{summary}");
    }

    #[test]
    fn the_seed_comes_first_and_a_signal_prints_the_summary_and_is_exit_130() {
        // Under `nohup` a child would ignore the hang-up too, but it inherits no handler.
        signal_hook::flag::register(Signal::HUP.as_raw(), std::sync::Arc::default()).unwrap();
        for signal in [Signal::INT, Signal::HUP, Signal::TERM, Signal::QUIT] {
            let folder = Folder::new();
            let (child, first) = begun(folder.command("--json --time 1h"));
            let (code, summary) = signalled(child, signal);
            assert_eq!((code, &summary["interrupted"]), (Some(130), &json!(true)));
            assert_eq!(first, format!("seed {}", summary["seed"]));
            assert_shared(&summary);
        }
    }

    #[test]
    fn an_interrupted_list_of_boards_is_exit_130() {
        let folder = Folder::new();
        let child = start(folder.command("--json --exhaustive --jobs 1 --checkpoint place"));
        saved_boards(&folder);
        let (code, summary) = signalled(child, Signal::INT);
        assert_eq!((code, &summary["interrupted"]), (Some(130), &json!(true)));
        assert_eq!(summary["boards"], saved_boards(&folder));
        assert_shared(&summary);
    }

    #[test]
    fn a_suspended_run_uses_none_of_its_time() {
        let (folder, started) = (Folder::new(), Instant::now());
        let (mut child, _) = begun(folder.command("--jobs 1 --time 400ms"));
        let pid = Pid::from_child(&child);
        kill_process(pid, Signal::STOP).unwrap();
        thread::sleep(Duration::from_millis(500));
        kill_process(pid, Signal::CONT).unwrap();
        // A tenth of a second of the pause counts. A busy machine only makes the run longer.
        assert!(child.wait().unwrap().success() && started.elapsed() >= Duration::from_millis(800));
    }

    #[test]
    #[ignore = "slow: has to outlast its first checkpoint, and then runs twice more"]
    fn a_run_that_is_killed_ends_with_the_tally_of_an_unbroken_one() {
        let (folder, flags) = (Folder::new(), "--cases 5000 --checkpoint place");
        let mut child = start(folder.command(&format!("--jobs 1 {flags}")));
        saved_boards(&folder);
        child.kill().unwrap();
        child.wait().unwrap();
        let resumed = folder.report(flags);
        let unbroken = verify(&format!("--cases 5000 --seed {}", resumed["seed"]));
        assert_eq!(resumed["puzzles"], unbroken["puzzles"]);
    }
}
