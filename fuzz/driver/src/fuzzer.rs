//! One target's libFuzzer: how it is started, and what its log says.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::build::Build;
use crate::files;
use crate::process::Process;

/// As `cargo fuzz run` sets it: Rust's statics can trip this check.
const ASAN_OPTIONS: &str = "detect_odr_violation=0";

pub struct Fuzzer {
    /// Where failing inputs are saved.
    pub artifacts: PathBuf,
    pub scratch: PathBuf,
    /// The command for users, which takes an input.
    replay: String,
    limits: Vec<String>,
    options: Vec<String>,
    /// The signatures of the open findings.
    pub known: BTreeSet<String>,
}

/// How an input fails.
pub struct Failure {
    /// Inputs with the same signature count as one bug: the place of a panic, or libFuzzer's summary.
    pub signature: String,
    pub message: String,
}

impl Failure {
    pub fn is_timeout(&self) -> bool {
        self.signature == "libFuzzer: timeout"
    }
}

/// A libFuzzer that has been started.
pub struct Job {
    pub process: Process,
    file: File,
    pub log: String,
}

impl Fuzzer {
    pub fn new(target: &str, build: &Build) -> Result<Self> {
        let table = fs::read_to_string("fuzz/options").context("cannot read fuzz/options")?;
        let row = |name: &str| -> Vec<String> {
            let row = table.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
            row.unwrap_or_default().split_whitespace().map(String::from).collect()
        };
        let asan =
            if build.has_asan { format!("ASAN_OPTIONS={ASAN_OPTIONS} ") } else { String::new() };
        let (program, limits) = (build.programs.join(target), row("limits"));
        Ok(Self {
            artifacts: Path::new("fuzz/artifacts").join(target),
            scratch: build.scratch_of(target),
            replay: format!("{asan}{} {}", program.display(), limits.join(" ")),
            options: [row("all"), row(target)].concat(),
            limits,
            known: BTreeSet::new(),
        })
    }

    pub fn replay_command(&self, input: &Path) -> String {
        format!("{} {}", self.replay, input.display())
    }

    /// From now on, fuzzing and merging step over `input`.
    pub fn skip(&self, input: &[u8]) -> Result<()> {
        files::write(&self.scratch.join("skipped").join(files::digest(input)), input)
    }

    /// Starts to fuzz or merge. fuzz/src/harness.rs reads the two variables.
    pub fn start(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Job> {
        fs::create_dir_all(&self.artifacts)?;
        let mut command = self.command(&self.artifacts);
        command.args(&self.options).args(arguments);
        command.env("FUZZ_KNOWN", Vec::from_iter(self.known.clone()).join("\n"));
        self.job(command.env("FUZZ_SKIPPED", self.scratch.join("skipped")))
    }

    /// Tries `input` alone, in a fresh process.
    pub fn replay(&self, input: &[u8], flags: &[&str]) -> Result<Option<Failure>> {
        let mut job = self.job(self.command_for(input)?.args(flags))?;
        let status = job.process.wait()?;
        job.read()?;
        let unexplained = || Failure { signature: status.to_string(), message: job.tail() };
        Ok((!status.success()).then(|| job.failure().unwrap_or_else(unexplained)))
    }

    /// The target's own account of a failing input, and a smaller one if it can make that.
    pub fn explain(&self, input: &[u8]) -> Result<(String, Option<Vec<u8>>)> {
        let folder = self.scratch.join("explained");
        fs::create_dir(&folder)?;
        // A solver's board is shrunk in this process, which may take longer than any one input.
        let mut command = self.command_for(input)?;
        self.job(command.arg("-timeout=60").env("FUZZ_EXPLAIN", &folder))?.process.wait()?;
        let text = files::read(&folder.join("text"))?.unwrap_or_default();
        let smaller = files::read(&folder.join("smaller"))?;
        fs::remove_dir_all(folder)?;
        Ok((String::from_utf8_lossy(&text).into(), smaller))
    }

    fn command_for(&self, input: &[u8]) -> Result<Command> {
        let (mut command, path) = (self.command(&self.scratch), self.scratch.join("input"));
        fs::write(&path, input)?;
        command.arg(path);
        Ok(command)
    }

    fn command(&self, artifacts: &Path) -> Command {
        let mut command = Command::new(self.scratch.join("fuzzer"));
        let own = std::env::var("ASAN_OPTIONS").unwrap_or_default();
        command.env("ASAN_OPTIONS", format!("{own}:{ASAN_OPTIONS}")).env("TMPDIR", &self.scratch);
        command.env("RUST_BACKTRACE", "0").args(&self.limits);
        command.arg(format!("-artifact_prefix={}/", artifacts.display()));
        command
    }

    fn job(&self, command: &mut Command) -> Result<Job> {
        let log = NamedTempFile::new_in(&self.scratch)?;
        command.stdout(log.as_file().try_clone()?).stderr(log.as_file().try_clone()?);
        Ok(Job { file: log.reopen()?, process: Process::start(command)?, log: String::new() })
    }
}

impl Job {
    /// Adds to the log what has been written since.
    pub fn read(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        self.file.read_to_end(&mut bytes)?;
        self.log.push_str(&String::from_utf8_lossy(&bytes));
        Ok(())
    }

    /// The last number after `label` in a line of libFuzzer's figures.
    pub fn figure(&self, label: &str) -> Option<u64> {
        let whole_lines = &self.log[..self.log.rfind('\n')?];
        let mut lines =
            whole_lines.lines().rev().filter(|it| it.starts_with('#') || it.starts_with("stat::"));
        lines.find_map(|line| line.split_once(label)?.1.split_whitespace().next()?.parse().ok())
    }

    /// The failing inputs that it saved. A slow one is no failure.
    pub fn artifacts(&self) -> Vec<PathBuf> {
        let saved = self.log.lines().filter_map(|line| line.split_once("Test unit written to "));
        saved.filter(|(_, path)| !path.contains("/slow-unit-")).map(|it| it.1.into()).collect()
    }

    pub fn tail(&self) -> String {
        let lines: Vec<_> = self.log.lines().collect();
        lines[lines.len().saturating_sub(10)..].join("\n")
    }

    fn failure(&self) -> Option<Failure> {
        if let Some((_, panic)) = self.log.split_once(" panicked at ") {
            let (place, message) = panic.split_once(":\n")?;
            let message = message.lines().next().unwrap_or_default();
            return Some(Failure { signature: place.into(), message: message.into() });
        }
        let summary = self.log.lines().find_map(|line| line.strip_prefix("SUMMARY: "))?;
        Some(Failure { signature: summary.into(), message: String::new() })
    }
}
