//! How many small boards a second `boardproof check` gets through in Python: with one process for
//! them all, and with a process for each. Both runs are timed whole, start-up included.

use std::fs;
use std::process::Command;
use std::time::Instant;

const SOLUTION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/right.py");
const MAIN: &str = "import json\nprint(Solution().snakesAndLadders(json.loads(input())))\n";

fn boards_a_second(subject: &[&str], boards: u32) -> f64 {
    let mut check = Command::new(env!("CARGO_BIN_EXE_boardproof"));
    check.args(["check", "--puzzle", "snakes", "--max-size", "5", "--seed", "1", "--jobs", "1"]);
    check.args(["--json", "--cases", &boards.to_string()]).args(subject);
    let started = Instant::now();
    let output = check.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{output:?}");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["boards"], boards);
    f64::from(boards) / seconds
}

fn main() {
    // A version manager's shim would slow the process for each board, and flatter the ratio.
    let ask = ["-c", "import sys; print(sys.executable, end='')"];
    let python = Command::new("python3").args(ask).output().expect("python3 is on the PATH");
    let python = String::from_utf8(python.stdout).unwrap();
    let script = tempfile::NamedTempFile::new().unwrap();
    fs::write(&script, fs::read_to_string(SOLUTION).unwrap() + MAIN).unwrap();
    let program = shlex::try_join([&python, script.path().to_str().unwrap()]).unwrap();

    let one = boards_a_second(&[SOLUTION, "--interpreter", &python], 100_000);
    let each = boards_a_second(&["--cmd", &program], 300);
    println!("one process for all boards {one:>8.0} boards a second");
    println!("a process for each board   {each:>8.0} boards a second");
    println!("ratio                      {:>8.0} (target 100)", one / each);
}
