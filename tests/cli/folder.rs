//! What the tests of `verify` share.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{finish, refused};

/// A folder in which `verify` runs.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `verify`, with the model for its solver.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stand-in"));
        command.arg("verify").args(flags.split_whitespace()).current_dir(&self.0);
        command
    }

    /// The report of a run that has to find the `planted` bug.
    #[track_caller]
    pub fn failing(&self, planted: &str, flags: &str) -> Value {
        let mut command = self.command(&format!("--json {flags}"));
        command.env("PLANTED", planted);
        let (code, stdout, stderr) = finish(command, "");
        assert_eq!(code, 1, "{flags}: {stdout}{stderr}");
        stdout.parse().unwrap()
    }

    #[track_caller]
    pub fn report(&self, flags: &str) -> Value {
        let (code, stdout, stderr) = finish(self.command(&format!("--json {flags}")), "");
        assert_eq!(code, 0, "{flags}: {stderr}");
        stdout.parse().unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, flags: &str, cause: &str) {
        refused(self.command(flags), cause);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }
}

/// A run and its first note, the seed. By then it has its checkpoint and its signal handlers.
#[cfg(unix)]
pub fn begun(command: Command) -> (std::process::Child, String) {
    use std::io::{BufRead, BufReader};
    let mut child = crate::start(command);
    let seed = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    (child, seed)
}

/// The exit code and the JSON report of a run that gets `signal`.
#[cfg(unix)]
pub fn signalled(
    child: std::process::Child,
    signal: rustix::process::Signal,
) -> (Option<i32>, Value) {
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), signal).unwrap();
    let ended = child.wait_with_output().unwrap();
    (ended.status.code(), serde_json::from_slice(&ended.stdout).unwrap())
}
