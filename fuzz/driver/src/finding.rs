//! A failing input, made small, and what the user is told of it.

use std::path::PathBuf;
use std::{env, fmt};

use anyhow::Result;

use crate::files;
use crate::fuzzer::{Failure, Fuzzer};
use crate::minimise::minimise;

/// The most that is shown of a message, and of an input.
const LINES: usize = 40;
const COLUMNS: usize = 300;

/// Its fields are keys in the report of `--json`.
#[derive(serde::Serialize)]
pub struct Finding {
    #[serde(skip)]
    pub signature: String,
    #[serde(skip)]
    pub input: Vec<u8>,
    #[serde(skip)]
    target: String,
    /// The place of a panic, or what else ended the fuzzer.
    failure: String,
    message: String,
    /// The input as a board or a text.
    shown: String,
    file: PathBuf,
    replay: String,
}

impl Finding {
    /// Makes `input` as small as it can be with the same signature.
    pub fn new(target: &str, fuzzer: &Fuzzer, input: &[u8], failure: Failure) -> Result<Self> {
        let alike = |input: &[u8], flags: &[&str]| {
            anyhow::Ok(fuzzer.replay(input, flags)?.filter(|it| it.signature == failure.signature))
        };
        if let (shown, Some(smaller)) = fuzzer.explain(input)?
            && let Some(failure) = alike(&smaller, &[])?
        {
            return Self::save(target, fuzzer, smaller, failure, shown);
        }
        // The result is confirmed with the full time.
        let smaller = minimise(input, |it| Ok(alike(it, &["-timeout=1"])?.is_some()))?;
        match alike(&smaller, &[])? {
            Some(failure) => Self::again(target, fuzzer, &smaller, failure),
            None => Self::again(target, fuzzer, input, failure),
        }
    }

    /// For an input that is small already.
    pub fn again(target: &str, fuzzer: &Fuzzer, input: &[u8], failure: Failure) -> Result<Self> {
        Self::save(target, fuzzer, input.into(), failure, fuzzer.explain(input)?.0)
    }

    fn save(
        target: &str,
        fuzzer: &Fuzzer,
        input: Vec<u8>,
        failure: Failure,
        shown: String,
    ) -> Result<Self> {
        let file = fuzzer.artifacts.join(format!("finding-{}", files::digest(&input)));
        files::write(&file, &input)?;
        let checkout = format!("{}/", env::current_dir()?.display());
        Ok(Self {
            failure: match &failure.signature {
                _ if failure.is_timeout() => "no answer in time".into(),
                place => place.replacen(&checkout, "", 1).replacen("fuzz/../", "", 1),
            },
            signature: failure.signature,
            message: failure.message,
            replay: fuzzer.replay_command(&file),
            target: target.into(),
            shown,
            input,
            file,
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.failure)?;
        let lines: Vec<_> =
            self.message.lines().chain(self.shown.trim_end_matches('\n').lines()).collect();
        for line in lines.iter().take(LINES) {
            let more = if line.chars().count() > COLUMNS { "…" } else { "" };
            writeln!(f, "{}", format!("  {line:.COLUMNS$}{more}").trim_end_matches(' '))?;
        }
        if lines.len() > LINES {
            writeln!(f, "  …")?;
        }
        let (file, kept) = (self.file.display(), format!("fuzz/regressions/{}/", self.target));
        writeln!(f, "To replay this input:  {}", self.replay)?;
        write!(f, "To keep it as a test:  mkdir -p {kept} && cp {file} {kept}")
    }
}
