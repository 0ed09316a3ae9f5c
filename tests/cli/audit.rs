//! `boardproof audit`

use serde_json::json;

use crate::{objects, output, run};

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

/// The longest certificates have a long route, and a number of many digits for each cell.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow: boards of 2^24 cells"]
fn the_largest_certificates_are_made_and_audited_in_2_gib() {
    const SIDE: usize = 1 << 12;
    let chase = format!("*S{}D", ".".repeat(SIDE * SIDE - 3));
    let grid = |width| {
        let rows = chase.as_bytes().chunks(width).map(|row| str::from_utf8(row).unwrap());
        serde_json::to_string(&rows.collect::<Vec<_>>()).unwrap()
    };
    // Each snake leads five squares back, so a roll gains one.
    let mut snakes = vec![vec![-1; SIDE]; SIDE];
    for square in 2..SIDE * SIDE {
        let (row, column) = boardproof::snakes::square_to_cell(SIDE, square).unwrap();
        snakes[row][column] = (square as i32 - 5).max(1);
    }
    for (board, answer) in [
        (grid(1), SIDE * SIDE - 2),
        (grid(SIDE), 2 * SIDE - 3),
        (grid(SIDE * SIDE), SIDE * SIDE - 2),
        (serde_json::to_string(&snakes).unwrap(), SIDE * SIDE - 6),
    ] {
        let mut shell = std::process::Command::new("sh");
        let script = r#"ulimit -v 2097152 && "$0" solve --certificate | "$0" audit"#;
        shell.args(["-c", script, env!("CARGO_BIN_EXE_boardproof")]);
        let verdict = format!("<stdin>:1: holds: the answer is {answer}\n");
        assert_eq!(crate::finish(shell, &board), (0, verdict, String::new()));
    }
}
