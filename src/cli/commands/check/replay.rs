//! A command that shows a failure again.

use std::path::Path;

use clap::ValueEnum;

use super::args::Args;
use super::report::Report;
use crate::AnyBoard;
use crate::verify::Verifiable;
use crate::verify::campaign::{Failure, Fault};

/// Longer boards are replayed from the seed, which is easier to paste.
const PASTE_BYTES: usize = 4000;
/// A leak needs its very boards, so they go in as long as a command line surely holds them.
const COMMAND_LINE_BYTES: usize = 100_000;

type Flag = (&'static str, String);

impl<P: Verifiable> Report<'_, P> {
    /// `board` as a value of `--board`, on one line.
    pub fn inline(&self, board: &AnyBoard) -> String {
        self.settings.inputs.text(board).replace('\n', "/")
    }

    /// Whether it takes the whole run to show the failure: memory fills up bit by bit, and the
    /// earlier boards only just fill it.
    pub fn needs_seed(&self, failure: &Failure<P>) -> bool {
        let diagnosis = &self.outcome.diagnosis;
        let fills_up = failure.fault == Fault::Memory && !diagnosis.earlier.is_empty();
        (fills_up || diagnosis.is_erratic) && self.settings.given.is_empty()
    }

    /// A command that needs no file but the solution.
    pub fn replay(&self, failure: &Failure<P>) -> String {
        let (diagnosis, last) = (&self.outcome.diagnosis, failure.case.board.clone().into());
        let boards: Vec<_> =
            diagnosis.earlier.iter().chain([&last]).map(|it| self.inline(it)).collect();
        let room = if diagnosis.earlier.is_empty() { PASTE_BYTES } else { COMMAND_LINE_BYTES };
        let fits = boards.iter().map(String::len).sum::<usize>() <= room;
        if (fits && !self.needs_seed(failure)) || !self.settings.given.is_empty() {
            self.replay_boards(boards)
        } else {
            self.replay_seed(failure)
        }
    }

    /// A command with these values of `--board`.
    pub fn replay_boards(&self, boards: Vec<String>) -> String {
        self.command(boards.into_iter().map(|board| ("--board", board)).collect())
    }

    fn replay_seed(&self, failure: &Failure<P>) -> String {
        let (args, seed) = (self.settings.args, self.settings.seed);
        let (mut flags, diagnosis) = (Vec::new(), &self.outcome.diagnosis);
        if !args.exhaustive {
            let cases = self.outcome.tally.boards * if self.needs_seed(failure) { 2 } else { 1 };
            // The large boards come after however many usual ones there are.
            let cases = if args.large { args.campaign.cases } else { Some(cases) };
            flags.push(("--seed", seed.to_string()));
            flags.extend(cases.map(|cases| ("--cases", cases.to_string())));
        }
        let time = args.campaign.time.filter(|_| args.large);
        flags.extend(time.map(|time| ("--time", humantime::format_duration(time).to_string())));
        flags.extend(args.max_size.map(|size| ("--max-size", size.to_string())));
        flags.extend((!diagnosis.earlier.is_empty()).then(|| ("--jobs", "1".into())));
        self.command(flags) + if args.exhaustive { " --exhaustive" } else { "" }
    }

    fn command(&self, boards: Vec<Flag>) -> String {
        let program = std::env::args_os().next().unwrap_or_else(|| "boardproof".into());
        let mut words = vec![quoted(&program.to_string_lossy()), "check".into()];
        if let Some(file) = self.file.map(Path::to_string_lossy) {
            let looks_like_flag = file.starts_with('-') && file != "-";
            words.push(quoted(&if looks_like_flag { format!("./{file}").into() } else { file }));
        }
        words.extend(self.settings.args.large.then(|| "--large".into()));
        let flags = subject_flags(self.settings.args).chain(boards);
        words.extend(flags.map(|(flag, value)| format!("{flag} {}", quoted(&value))));
        words.join(" ")
    }
}

/// The flags that were given to say what to run, and how.
fn subject_flags(args: &Args) -> impl Iterator<Item = Flag> {
    fn name(value: Option<&impl ValueEnum>) -> Option<String> {
        Some(value?.to_possible_value()?.get_name().into())
    }
    let path = |path: Option<&Path>| path.map(|path| path.display().to_string());
    let timeout = args.timeout.map(humantime::format_duration);
    [
        ("--cmd", args.cmd.clone()),
        ("--judge", name(args.judge.as_ref())),
        ("--puzzle", name(args.puzzle.as_ref())),
        ("--lang", name(args.lang.as_ref())),
        ("--compiler", path(args.compiler.as_deref())),
        ("--interpreter", path(args.interpreter.as_deref())),
        ("--timeout", timeout.map(|time| time.to_string())),
        ("--memory", args.memory.map(|bytes| format!("{}M", bytes >> 20))),
    ]
    .into_iter()
    .filter_map(|(flag, value)| Some((flag, value?)))
}

/// `word` for a shell. A control character is spelt out, so that it does not reach the terminal.
fn quoted(word: &str) -> String {
    if let Some((at, control)) = word.match_indices(|it: char| it.is_control() && it != '\n').next()
    {
        let octal: Vec<_> = control.bytes().map(|byte| format!("\\{byte:o}")).collect();
        let (before, after) = (quoted(&word[..at]), quoted(&word[at + control.len()..]));
        return format!("{before}\"$(printf '{}')\"{after}", octal.concat());
    }
    // Quoting fails only for a NUL, which no argument holds.
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
