//! `--exhaustive`: every small board, and a pass that claims no more than that.

use serde_json::json;

use super::{RIGHT, Workdir, right_after};

const FLOOD: &str = "
class Solution:
    def minimumSeconds(self, land):
        cells = {(r, c): x for r, row in enumerate(land) for c, x in enumerate(row)}
        near = lambda at: {(r + a, c + b) for r, c in at for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        holding = lambda kinds: {cell for cell in cells if cells[cell] in kinds}
        walker, water = holding('S'), holding('*')
        for seconds in range(1, len(cells)):
            water |= near(water) & holding('.S')
            walker = near(walker) & holding('.D') - water
            if walker & holding('D'):
                return seconds
        return -1
";

/// Right on every board of 2 × 2, where the goal is within one roll.
const ONE_ROLL: [&str; 5] = ["--cmd", "echo 1", "--puzzle", "snakes", "--exhaustive"];

#[test]
fn a_pass_names_the_sizes_that_were_finished() {
    let (workdir, arguments) =
        (Workdir::with("a", ""), [&ONE_ROLL[..], &["--max-size", "2"]].concat());
    let report = workdir.expect("pass", &arguments);
    assert_eq!((&report["boards"], &report["exhausted_cells"]), (&json!(25), &json!(4)));
    let text = workdir.text(&arguments);
    assert!(text.starts_with("pass: right on every board of up to 4 cells (25 snakes"), "{text}");
    assert!(text.contains("the same answer each time") && !text.contains("seed"), "{text}");
}

#[test]
fn the_first_failure_is_of_the_least_size() {
    let workdir = Workdir::with("a", "");
    let report = workdir.expect("wrong", &ONE_ROLL);
    assert_eq!((&report["boards"], &report["exhausted_cells"]), (&json!(26), &json!(4)));
    workdir.replay(&report);
    let report =
        workdir.expect("wrong", &["--cmd", "echo 1", "--judge", "boj-3055", "--exhaustive"]);
    assert_eq!(report["exhausted_cells"], 2, "Baekjoon allows a single row: {report}");
}

#[test]
fn flags_that_choose_other_boards_are_refused() {
    let workdir = Workdir::with("a", "");
    for flag in ["--cases=5", "--seed=5", "--large", "--board=S.D"] {
        workdir.refuses(&[&ONE_ROLL[..], &[flag]].concat(), "cannot be used with");
    }
    let ten_by_ten = ["--cmd", "echo 1", "--judge", "boj-16928", "--exhaustive"];
    workdir.refuses(&ten_by_ten, "--exhaustive does not apply");
    let slow = ["--cmd", "sh -c 'sleep 1; echo 1'", "--puzzle=snakes", "--exhaustive", "--jobs=1"];
    workdir.refuses(&[&slow[..], &["--time=1ms"]].concat(), "the last of the smallest boards");
}

#[test]
#[ignore = "slow: runs Python"]
fn a_size_that_is_left_out_is_not_claimed() {
    needs!("python3");
    let workdir = Workdir::with("flood.py", FLOOD).and("snakes.py", RIGHT);
    let report = workdir.expect("pass", &["flood.py", "--exhaustive", "--max-size", "3"]);
    // 3 × 3 was tried, but 2 × 4 was not.
    assert_eq!((&report["boards"], &report["exhausted_cells"]), (&json!(162_432), &json!(6)));
    let text = workdir.text(&[".", "--exhaustive", "--max-size", "2"]);
    assert!(text.contains("flood.py: pass on every grid of up to 4 cells"), "{text}");
}

#[test]
#[ignore = "slow: runs Python"]
fn a_solution_that_is_wrong_on_one_board_fails() {
    needs!("python3");
    let rare = "[[-1, -1, -1], [-1, -1, -1], [-1, 7, 5]]";
    let workdir = Workdir::with("a.py", right_after(&format!("if board == {rare}:\n    return 0")));
    let report = workdir.expect("wrong", &["a.py", "--exhaustive"]);
    assert_eq!(report["board"].to_string(), rare.replace(' ', ""));
}
