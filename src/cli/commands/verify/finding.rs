//! A failure as reports give it, and the file that replays it.

use std::fmt;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::AnyBoard;
use crate::cli::commands::flags;
use crate::cli::{draw, output};
use crate::puzzle::answer_number;
use crate::runner::visible;
use crate::verify::campaign::{Failure, Fault};
use crate::verify::{Verifiable, laws::Law, save};

#[derive(Serialize, Deserialize)]
pub struct Finding {
    puzzle: String,
    verdict: String,
    /// A large board would take gigabytes as a JSON value.
    board: Box<RawValue>,
    expected: i64,
    got: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    /// The account of the run that found it. One that was read from a file has none.
    #[serde(skip)]
    text: Option<String>,
}

/// A board with more cells is only saved, and not printed.
const PRINTED_CELLS: usize = 10_000;

impl Finding {
    pub fn board(&self) -> anyhow::Result<AnyBoard> {
        self.board.get().parse().context("it is damaged: its failure has no valid board")
    }

    /// Saves the board in the current directory, or else among the temporary files.
    pub fn save<P: Verifiable>(failure: &Failure<P>, laws: &[Law<P>]) -> Self {
        let board = to_raw_value(&failure.board).expect("a board is JSON");
        let (puzzle, fault, expected) = (P::NAME, &failure.fault, answer_number(failure.expected));
        let saved = save::board("", &failure.board, failure.expected);
        let unsaved =
            |error: &_| output::error(format_args!("cannot save the counterexample: {error}"));
        let file = saved.inspect_err(unsaved).ok().map(|path| path.display().to_string());
        let quoted = file.as_ref().and_then(|file| shlex::try_quote(file).ok());
        let replay = quoted.map(|file| format!("boardproof verify --replay {file}"));

        let (rows, columns) = failure.board.dimensions();
        let account = if rows * columns <= PRINTED_CELLS || file.is_none() {
            format!("{failure}\n\n{}", draw::explain(&failure.board.clone().into()))
        } else {
            format!("board:    {rows} × {columns}\nexpected: {expected}\ngot:      {fault}")
        };
        let is_broken = |law: &&Law<P>| law.test(&failure.board, failure.expected).is_err();
        let law = (*fault != Fault::Timeout).then(|| laws.iter().find(is_broken)).flatten();
        let law = law.map_or(String::new(), |law| format!("law:      {}\n", law.name));
        let mut text = format!("The {puzzle} solver fails:\n{law}{account}\n");
        text.extend(replay.iter().map(|replay| format!("\nSaved. To replay it: {replay}\n")));
        let (verdict, got, text) = (fault.verdict().into(), flags::got(fault), Some(text));
        Self { puzzle: puzzle.into(), verdict, board, expected, got, file, replay, text }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, board, expected, got, .. } = self;
        if let Some(text) = &self.text {
            return f.write_str(text);
        }
        let board = Some(board.get()).filter(|board| board.len() <= 4 * PRINTED_CELLS);
        let board = board.unwrap_or("too large to print; --json has it");
        writeln!(f, "The {} solver fails in a shard:", puzzle.escape_debug())?;
        let stored = format!("board:    {board}\nexpected: {expected}\ngot:      {got}");
        stored.lines().try_for_each(|line| writeln!(f, "{}", visible(line)))
    }
}
