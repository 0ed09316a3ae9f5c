//! One target: its fuzzer, its history and its open findings.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::build::Build;
use crate::files;
use crate::finding::Finding;
use crate::fuzzer::{Failure, Fuzzer};
use crate::history::{self, History};
use crate::screen::Screen;
use crate::totals::Totals;

pub struct Target {
    pub name: String,
    /// Whether this run is to fuzz it. The others only have their findings tried again.
    pub is_chosen: bool,
    pub fuzzer: Fuzzer,
    pub history: History,
    pub findings: Vec<Finding>,
}

/// Whether there is any input to try again.
pub fn has_failed_before(target: &str) -> Result<bool> {
    let runs = history::runs_in(Path::new("fuzz/corpus"), target)?;
    let saved = files::list(Path::new("fuzz/artifacts").join(target))?;
    Ok(!saved.is_empty() || runs.iter().any(|run| !run.findings.is_empty()))
}

impl Target {
    pub fn new(name: &str, is_chosen: bool, build: &Build) -> Result<Self> {
        let (fuzzer, history) = (Fuzzer::new(name, build)?, History::open(name, build)?);
        Ok(Self { name: name.into(), is_chosen, fuzzer, history, findings: Vec::new() })
    }

    pub fn folder(&self, kind: &str) -> PathBuf {
        ["fuzz", kind, &self.name].iter().collect()
    }

    /// The folders that hold its inputs, the working corpus first.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(self.folder("corpus"))?;
        let folders = ["corpus", "seeds", "regressions"].map(|kind| self.folder(kind));
        Ok(folders.into_iter().filter(|folder| folder.is_dir()).collect())
    }

    pub fn totals(&self) -> Totals {
        Totals::of(self.history.runs(), &self.history.own().code)
    }

    /// Tries every input that has ever failed: those in the history, and those that a plain
    /// `cargo fuzz` or a killed run has left.
    pub fn retry_findings(&mut self, screen: &Screen) -> Result<()> {
        let recorded: Vec<_> = self.history.runs().flat_map(|run| run.findings.clone()).collect();
        for input in &recorded {
            if self.findings.iter().all(|open| open.input != *input)
                && let Some(failure) = self.replay(input)?
                && !self.fuzzer.known.contains(&failure.signature)
            {
                self.open(Finding::again(&self.name, &self.fuzzer, input, failure)?, screen)?;
            }
        }
        for path in files::list(&self.fuzzer.artifacts)? {
            if let Some(input) = files::read(&path)?.filter(|it| !recorded.contains(it))
                && let Some(failure) = self.replay(&input)?
            {
                self.count(&input, failure, screen)?;
            }
        }
        Ok(())
    }

    /// Looks into an input that a fuzzer has just saved. It counts only if it fails again alone.
    pub fn triage(&mut self, path: &Path, screen: &Screen) -> Result<()> {
        // Two fuzzers may have saved the same one.
        let Some(input) = files::read(path)? else { return Ok(()) };
        let is_late = path.to_string_lossy().contains("/timeout-");
        let (name, shown) = (self.name.clone(), path.display());
        match self.replay(&input)? {
            Some(failure) => self.count(&input, failure, screen)?,
            None if is_late => screen.note(&format!("{name}: a timeout did not happen again")),
            None => {
                screen.note(&format!("{name}: {shown} did not fail again, so it does not count"));
                return Ok(());
            }
        }
        Ok(fs::remove_file(path)?)
    }

    fn replay(&self, input: &[u8]) -> Result<Option<Failure>> {
        let failure = self.fuzzer.replay(input, &[])?;
        // A hang cannot be caught as a panic can, and this one may be a seed.
        failure.as_ref().map(|_| self.fuzzer.skip(input)).transpose()?;
        Ok(failure)
    }

    fn count(&mut self, input: &[u8], failure: Failure, screen: &Screen) -> Result<()> {
        if self.fuzzer.known.contains(&failure.signature) {
            return Ok(());
        }
        let finding = Finding::new(&self.name, &self.fuzzer, input, failure)?;
        self.history.record(|run| run.findings.push(finding.input.clone()))?;
        self.open(finding, screen)
    }

    fn open(&mut self, finding: Finding, screen: &Screen) -> Result<()> {
        screen.print(&format!("FINDING in {}: {finding}\n", self.name));
        self.fuzzer.known.insert(finding.signature.clone());
        self.fuzzer.skip(&finding.input)?;
        self.findings.push(finding);
        Ok(())
    }
}
