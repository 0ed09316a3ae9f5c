//! `boardproof verify`

use std::fs;

use serde_json::{Value, json};

use crate::{objects, run};

/// Standard output of a run that passes.
#[track_caller]
fn output(command: &str) -> String {
    let (code, stdout, stderr) = run(command, "");
    assert_eq!(code, 0, "{command}: {stderr}");
    stdout
}

#[track_caller]
fn verify(flags: &str) -> Value {
    objects(&output(&format!("verify --json {flags}"))).remove(0)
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
    let summary = output("verify --time 2s --seed 9");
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
fn the_large_run_honours_puzzle_cases_and_shard() {
    let report = verify("--large --puzzle flood --cases 5 --seed 1 --shard 5/5");
    let tally = &report["puzzles"]["flood"];
    assert_eq!((&report["boards"], &tally["largest"]), (&json!(1), &json!(1 << 24)));
}

#[test]
fn a_finished_checkpoint_repeats_its_summary_and_any_other_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("place.json");
    let flags = format!("--cases 50 --checkpoint {}", path.display());
    let [first, again] = [(); 2].map(|()| verify(&flags));
    assert_eq!((&first["seed"], &first["puzzles"]), (&again["seed"], &again["puzzles"]));

    let saved = fs::read_to_string(&path).unwrap();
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
        fs::write(&path, &text).unwrap();
        let (code, stdout, stderr) = run(&format!("verify {flags} {more_flags}"), "");
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{cause}: {stderr}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::path::Path;
    use std::{fs, thread, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::{Value, json};

    use super::verify;
    use crate::{boardproof, start};

    /// The boards that a checkpoint has counted, once there are more than `than`.
    fn saved_boards(path: &Path, than: u64) -> u64 {
        loop {
            // Whenever the file exists, it has to be whole.
            let saved = fs::read_to_string(path).map_or(Value::Null, |text| text.parse().unwrap());
            let tallies = saved["puzzles"].as_object().into_iter().flat_map(|all| all.values());
            let boards = tallies.map(|tally| tally["boards"].as_u64().unwrap()).sum();
            if boards > than {
                return boards;
            }
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn the_seed_comes_first_and_ctrl_c_or_a_hang_up_prints_the_summary() {
        // Under `nohup` a child would ignore the hang-up too, but it inherits no handler.
        signal_hook::flag::register(Signal::HUP.as_raw(), std::sync::Arc::default()).unwrap();
        for signal in [Signal::INT, Signal::HUP] {
            let mut child = start(boardproof("verify --json --time 1h"));
            let first =
                BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
            kill_process(Pid::from_child(&child), signal).unwrap();
            let ended = child.wait_with_output().unwrap();
            let summary: Value = serde_json::from_slice(&ended.stdout).unwrap();
            assert_eq!((ended.status.code(), &summary["interrupted"]), (Some(0), &json!(true)));
            assert_eq!(first, format!("seed {}", summary["seed"]));
        }
    }

    #[test]
    fn an_interrupted_list_of_boards_is_exit_130() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("place.json");
        let child = start(boardproof(&format!(
            "verify --json --exhaustive --checkpoint {}",
            path.display()
        )));
        saved_boards(&path, 0);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let ended = child.wait_with_output().unwrap();
        let summary: Value = serde_json::from_slice(&ended.stdout).unwrap();
        assert_eq!((ended.status.code(), &summary["interrupted"]), (Some(130), &json!(true)));
        assert_eq!(summary["boards"], saved_boards(&path, 0));
    }

    #[test]
    fn a_run_that_is_killed_ends_with_the_tally_of_an_unbroken_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("place.json");
        let flags = format!("--cases 5000 --checkpoint {}", path.display());
        let mut child = start(boardproof(&format!("verify --jobs 1 {flags}")));
        saved_boards(&path, 0);
        child.kill().unwrap();
        child.wait().unwrap();
        let resumed = verify(&flags);
        let unbroken = verify(&format!("--cases 5000 --seed {}", resumed["seed"]));
        assert_eq!(resumed["puzzles"], unbroken["puzzles"]);
    }
}
