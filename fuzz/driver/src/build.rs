//! Builds the fuzzers, and names the code in them.

use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files;
use crate::process::Process;

/// What a fuzzer is made of, but for the parts that only the command has.
const SOURCES: [&str; 4] = ["src", "fuzz/src", "fuzz/fuzz_targets", "fuzz/Cargo.lock"];
const LEFT_OUT: [&str; 2] = ["src/cli", "src/judge"];

pub struct Build {
    /// The same for the same source, on any host.
    pub code: String,
    /// The code with the compiler and the sanitizer. Counts of edges compare only within one.
    pub name: String,
    pub has_asan: bool,
    /// Where Cargo leaves the fuzzers.
    pub programs: PathBuf,
    scratch: TempDir,
}

pub fn targets() -> Result<Vec<String>> {
    let files = files::list("fuzz/fuzz_targets")?;
    let sources = files.iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
    Ok(sources.filter_map(|path| Some(path.file_stem()?.to_str()?.into())).collect())
}

impl Build {
    pub fn new(targets: &[&str], has_asan: bool) -> Result<Self> {
        let sanitizer = if has_asan { "address" } else { "none" };
        let rustc = Command::new("rustc").arg("-vV").output().context("cannot start rustc")?;
        let rustc = String::from_utf8(rustc.stdout)?;
        let host = rustc.lines().find_map(|line| line.strip_prefix("host: "));
        let programs = format!("fuzz/target/{sanitizer}/{}/release", host.context("no rustc")?);

        // An edit during the build would leave it open which code is in the fuzzers.
        let (mut code, mut before) = (source_digest()?, String::new());
        while before != code {
            if !targets.is_empty() {
                // Cargo takes one target or all of them, which it then builds side by side.
                let mut cargo = Command::new("fuzz/cargo");
                cargo.arg("build").args(targets.iter().filter(|_| targets.len() == 1));
                Process::run(cargo.env("SANITIZER", sanitizer).stdout(io::stderr()))?;
            }
            before = std::mem::replace(&mut code, source_digest()?);
        }
        let name = files::digest(format!("{code} {sanitizer} {rustc}").as_bytes());
        fs::create_dir_all("fuzz/target")?;
        let scratch = TempDir::with_prefix_in("run-", "fuzz/target")?;
        let build = Self { code, name, has_asan, programs: programs.into(), scratch };
        // A run has copies, so that a later build does not change the code that it tests.
        for target in targets {
            fs::create_dir(build.scratch_of(target))?;
            fs::copy(build.programs.join(target), build.scratch_of(target).join("fuzzer"))?;
        }
        Ok(build)
    }

    /// No other run has this name.
    pub fn run_name(&self) -> String {
        self.scratch.path().file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// A folder that lasts as long as the run. libFuzzer starts its children through a shell, and
    /// quotes nothing. So this path is relative, and holds no name that a user chose.
    pub fn scratch_of(&self, target: &str) -> PathBuf {
        ["fuzz/target", &self.run_name(), target].iter().collect()
    }
}

/// Line endings and an editor's files do not count.
fn source_digest() -> Result<String> {
    let mut all = Vec::new();
    for path in SOURCES.map(files::list).into_iter().collect::<Result<Vec<_>>>()?.concat() {
        let is_source = path.extension().is_some_and(|it| it == "rs" || it == "lock");
        if is_source && !LEFT_OUT.iter().any(|part| path.starts_with(part)) {
            all.extend(path.as_os_str().as_encoded_bytes());
            all.extend(files::read(&path)?.into_iter().flatten().filter(|&byte| byte != b'\r'));
        }
    }
    Ok(files::digest(&all))
}
