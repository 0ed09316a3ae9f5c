//! Builds and runs someone else's code, within limits. This is no sandbox.

mod build;
mod executable;
mod group;
mod languages;
mod process;
mod program;
mod sanitizer;
mod solution;
mod streams;
mod submission;
mod toolchain;
mod usage;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::inputs::Inputs;
use crate::any_board::PuzzleName;
use build::Build;
use executable::{Executable, FileNames};
use group::Reaper;
pub use languages::Language;
use process::Launch;
pub use process::Limits;
use program::Program;
use solution::Solution;
use streams::Pipes;
pub use submission::Submission;
use toolchain::locate;

/// Makes something that answers out of one submission or command line. Drop it after all that it
/// made: it then removes every process and file that they left.
pub struct Runner<'a> {
    /// Before the workspace, so that nothing writes there while it is removed.
    _reaper: Reaper,
    _workspace: TempDir,
    /// What all launches start from.
    launch: Launch,
    /// The programs to use in place of a language's usual ones.
    pub compiler: Option<&'a Path>,
    pub interpreter: Option<&'a Path>,
}

impl Runner<'_> {
    /// Once `stop` is set, every wait for a process ends. `note` tells the user something.
    pub fn new(limits: Limits, stop: Arc<AtomicBool>, note: fn(&str)) -> anyhow::Result<Self> {
        let workspace =
            TempDir::with_prefix("boardproof-").context("cannot make a temporary directory")?;
        let launch = Launch {
            program: PathBuf::new(),
            arguments: Vec::new(),
            environment: Vec::new(),
            directory: None,
            // Runtimes print the path without its symbolic links.
            workspace: workspace.path().canonicalize()?,
            pipes: Pipes::Standard,
            stack_bytes: None,
            limits,
            stop,
            note,
            overtime_wasted: Arc::default(),
        };
        let (compiler, interpreter) = (None, None);
        Ok(Self { _reaper: Reaper::new(), _workspace: workspace, launch, compiler, interpreter })
    }

    /// A program and its arguments, quoted as for a shell. It runs in the current directory, where
    /// the paths among them start.
    pub fn command(&self, command_line: &str, inputs: &Inputs) -> anyhow::Result<Program> {
        let words = shlex::split(command_line).context("--cmd has a quote that is not closed")?;
        let (program, arguments) = words.split_first().context("--cmd names no program")?;
        let launch = Launch {
            program: program.into(),
            arguments: arguments.iter().map(OsString::from).collect(),
            directory: Some(".".into()),
            ..self.launch.clone()
        };
        Ok(Program::new(Executable { launch, names: FileNames::default(), fallback: None }, inputs))
    }

    /// Builds a class or function in LeetCode's form.
    pub fn solution(&self, file: &Submission, puzzle: PuzzleName) -> anyhow::Result<Solution> {
        let solution = file.language.profile().solution;
        solution(&self.prepare(file)?, file.method(puzzle)).map(Solution::new)
    }

    /// Builds a program that reads standard input, as Baekjoon would.
    pub fn program(&self, file: &Submission, inputs: &Inputs) -> anyhow::Result<Program> {
        ensure!(
            file.is_program() || !file.is_solution(),
            "{} is in LeetCode's form, and reads no standard input: leave out --judge",
            file.name
        );
        Ok(Program::new((file.language.profile().program)(&self.prepare(file)?)?, inputs))
    }

    fn prepare<'a>(&self, submission: &'a Submission) -> anyhow::Result<Build<'a>> {
        let (profile, file) = (submission.language.profile(), &submission.name);
        ensure!(
            self.compiler.is_none() || profile.compiler.is_some(),
            "{file} is not compiled: use --interpreter"
        );
        ensure!(
            self.interpreter.is_none() || profile.interpreter.is_some(),
            "{file} needs no interpreter: use --compiler"
        );
        let mut hidden = vec![format!("{}/", self.launch.workspace.display())];
        hidden.extend(profile.insertions.iter().map(ToString::to_string));
        let copy = format!("boardproof_solution.{}", profile.extension);
        let build = Build {
            text: &submission.text,
            origin: &submission.directory,
            names: FileNames { file: file.clone(), copy, hidden },
            compiler: locate(self.compiler, profile.compiler)?,
            interpreter: locate(self.interpreter, profile.interpreter)?,
            launch: self.launch.clone(),
        };
        let tool = if profile.compiler.is_some() { &build.compiler } else { &build.interpreter };
        profile.oldest.check(&build, tool)?;
        Ok(build)
    }
}
