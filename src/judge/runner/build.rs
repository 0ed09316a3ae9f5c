//! The steps that each language's build is made of.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};

use super::executable::{Executable, FileNames};
use super::process::{Launch, Limits};
use super::streams::{Pipes, first_lines};
use crate::verify::campaign::Fault;

const TOOL_LIMITS: Limits = Limits { time: Duration::from_mins(5), memory: 4 << 30 };
/// On Baekjoon, a program's stack may grow as far as its memory.
const PROGRAM_STACK_BYTES: u64 = 256 << 20;

/// What LeetCode calls with a board.
#[derive(Clone, Copy)]
pub struct Method {
    pub name: &'static str,
    /// Whether a cell is a string, and not an integer.
    pub text_cells: bool,
}

/// One submission on its way to an executable.
pub struct Build<'a> {
    pub text: &'a str,
    /// The directory of the user's file, near which its packages may be installed.
    pub origin: &'a Path,
    pub names: FileNames,
    pub compiler: PathBuf,
    pub interpreter: PathBuf,
    /// The user's limits, and a workspace for this build alone.
    pub launch: Launch,
}

impl Build<'_> {
    pub fn path(&self, name: &str) -> PathBuf {
        self.launch.workspace.join(name)
    }

    /// Writes each name and text into the workspace.
    pub fn write(&self, files: &[(&str, &str)]) -> anyhow::Result<()> {
        files.iter().try_for_each(|(name, text)| {
            let path = self.path(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.launch.workspace))
                .and_then(|()| fs::write(&path, text))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }

    /// How to run a step of the build in the workspace, with spaces between the `arguments`.
    pub fn tool(&self, program: &Path, arguments: &str) -> Launch {
        Launch {
            program: program.into(),
            arguments: words(arguments),
            directory: Some(self.launch.workspace.clone()),
            limits: TOOL_LIMITS,
            ..self.launch.clone()
        }
    }

    /// Whether a step succeeded, and all that it printed.
    pub fn attempt(&self, step: &Launch) -> anyhow::Result<(bool, String)> {
        let mut process = step.start("").map_err(anyhow::Error::msg)?;
        match process.next_reply(step.limits.time) {
            Err(Fault::Unavailable(cause)) => bail!("{cause}"),
            Err(Fault::Timeout | Fault::Memory) => {
                bail!("building {} takes more than 5 minutes or 4 GiB", self.names.file)
            }
            end => {
                Ok((end.is_ok(), process.streams.output.text() + &process.streams.printed.text()))
            }
        }
    }

    /// Runs the compiler with each of the `dialects` before the `arguments`, until one is accepted.
    /// If none is, the errors are those of the first that has the fewest.
    pub fn compile(&self, dialects: &[&str], arguments: &str) -> anyhow::Result<()> {
        let mut refusals = Vec::new();
        for dialect in dialects {
            match self.attempt(&self.tool(&self.compiler, &format!("{dialect} {arguments}")))? {
                (true, _) => return Ok(()),
                (false, messages) => refusals.push(messages),
            }
        }
        // A compiler that does not know a dialect says nothing about the file.
        let rank =
            |text: &&String| (!text.contains(&self.names.copy), text.matches("error").count());
        let messages = self.names.restore(refusals.iter().min_by_key(rank).map_or("", |it| it));
        let lines = messages.lines().filter(|line| !line.contains("included from driver."));
        bail!("{} does not compile:\n{}", self.names.file, first_lines(lines))
    }

    /// The result of the build. Its runtime may have `overhead` bytes besides the user's limit.
    pub fn executable(
        &self,
        pipes: Pipes,
        program: &Path,
        arguments: Vec<OsString>,
        overhead: u64,
    ) -> Executable {
        let Limits { time, memory } = self.launch.limits;
        let launch = Launch {
            program: program.into(),
            arguments,
            pipes,
            stack_bytes: (pipes != Pipes::SolutionDriver).then_some(PROGRAM_STACK_BYTES),
            limits: Limits { time, memory: memory.saturating_add(overhead) },
            ..self.launch.clone()
        };
        Executable { launch, names: self.names.clone(), fallback: None }
    }
}

pub fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}
