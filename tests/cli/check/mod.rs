//! `boardproof check`, end to end. A test that needs more than `sh` belongs to the slow tier.
#![cfg(unix)]

/// Ends a test whose toolchain is not installed.
macro_rules! needs {
    ($program:expr) => {
        if !crate::check::installed($program) {
            return;
        }
    };
}

mod batch;
mod cpp;
mod evidence;
mod exhaustive;
mod installed;
mod judges;
mod languages;
mod processes;
mod programs;
mod reports;
mod toolchains;
mod verdicts;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub use self::installed::installed;

const RIGHT: &str = include_str!("../../../examples/right.py");
const WRONG: &str = include_str!("../../../examples/wrong.py");
const SMALLEST: &str = "[[-1,-1],[-1,-1]]";

/// The right example, with `lines` at the start of its method.
fn right_after(lines: &str) -> String {
    let first = "        goal = n * n\n";
    RIGHT.replace(first, &format!("        {}\n{first}", lines.replace('\n', "\n        ")))
}

/// A user's directory with some files in it, and an empty directory for temporary files.
struct Workdir {
    home: TempDir,
    temporary: TempDir,
}

impl Workdir {
    fn with(name: &str, text: impl AsRef<[u8]>) -> Self {
        Self { home: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() }.and(name, text)
    }

    /// With one more file, whose name may have folders in it.
    fn and(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    /// With a shell script that can be run. A child writes it: a file that this process has open
    /// for writing leaks into the forks of other tests, and is then too "busy" to be run.
    fn and_script(self, name: &str, lines: &str) -> Self {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
        assert!(self.shell(write).args([name, lines]).status().unwrap().success());
        self
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.home).env("TMPDIR", self.temporary.path());
        command
    }

    fn shell(&self, line: &str) -> Command {
        let mut shell = self.command("sh");
        shell.args(["-c", line]);
        shell
    }

    fn check_command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_boardproof"));
        command.arg("check").args(arguments);
        if !arguments.contains(&"--exhaustive") {
            command.args(["--seed", "1"]);
        }
        // So that a busy machine fails no test.
        if !arguments.contains(&"--timeout") {
            command.args(["--timeout", "60s"]);
        }
        command
    }

    /// Runs `command`, which must leave no file behind.
    fn run(&self, mut command: Command) -> Output {
        let (before, output) = (self.file_counts(), command.output().unwrap());
        assert_eq!(self.file_counts(), before, "files are left");
        output
    }

    fn file_counts(&self) -> [usize; 2] {
        [&self.home, &self.temporary].map(|directory| fs::read_dir(directory).unwrap().count())
    }

    fn check(&self, arguments: &[&str]) -> Output {
        self.run(self.check_command(arguments))
    }

    /// The report in words.
    fn text(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.check(arguments).stdout).unwrap()
    }

    /// The JSON report, which must have this verdict.
    #[track_caller]
    fn expect(&self, verdict: &str, arguments: &[&str]) -> Value {
        self.expect_with_notes(verdict, arguments).0
    }

    /// The same, and standard error.
    #[track_caller]
    fn expect_with_notes(&self, verdict: &str, arguments: &[&str]) -> (Value, String) {
        let output = self.check(&[arguments, &["--json"]].concat());
        (report(&output, verdict), String::from_utf8(output.stderr).unwrap())
    }

    /// Runs a report's replay command in a shell, and expects the same failure.
    #[track_caller]
    fn replay(&self, first: &Value) {
        let shell = self.shell(&format!("{} --json", first["replay"].as_str().unwrap()));
        let again = report(&self.run(shell), first["verdict"].as_str().unwrap());
        for key in ["board", "expected", "got", "earlier"] {
            assert_eq!(again[key], first[key], "{key}");
        }
    }

    /// Expects exit 2, no report, and a message with `words` in it.
    #[track_caller]
    fn refuses(&self, arguments: &[&str], words: &str) {
        let output = self.check(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{output:?}");
        assert!(message.contains(words), "no `{words}` in: {message}");
    }
}

#[track_caller]
fn report(output: &Output, verdict: &str) -> Value {
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(report["verdict"], verdict, "{report}");
    assert_eq!(output.status.code(), Some(i32::from(verdict != "pass")));
    report
}
