//! A failure as reports give it, and the file that replays it.

use std::fmt;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::AnyBoard;
use crate::cli::commands::flags;
use crate::cli::{draw, output};
use crate::printable::visible;
use crate::puzzle::answer_number;
use crate::verify::campaign::{Case, Failure, Fault};
use crate::verify::verifiable::{Law, Verifiable};
use crate::verify::{counterexample::account, diagnose::Diagnosis, save};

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

/// A board with more cells is not drawn.
const PRINTED_CELLS: usize = 10_000;

impl Finding {
    pub fn board(&self) -> anyhow::Result<AnyBoard> {
        self.board.get().parse().context("it is damaged: its failure has no valid board")
    }

    /// Saves the board in the current directory, or else among the temporary files.
    pub fn save<P: Verifiable>(
        failure: &Failure<P>,
        diagnosis: &Diagnosis,
        laws: &[Law<P>],
    ) -> Self {
        let Failure { case: Case { board, expected, .. }, fault, .. } = failure;
        let saved = save::board("", board, *expected);
        let unsaved =
            |error: &_| output::error(format_args!("cannot save the counterexample: {error}"));
        let file = saved.inspect_err(unsaved).ok().map(|path| path.display().to_string());
        let quoted = file.as_ref().and_then(|file| shlex::try_quote(file).ok());
        let replay = quoted.map(|file| format!("boardproof verify --replay {file}"));

        let is_broken = |law: &&Law<P>| law.test(board, *expected).is_err();
        let law = (*fault != Fault::Timeout).then(|| laws.iter().find(is_broken)).flatten();
        let mut text = account(law, board, *expected, fault, diagnosis) + "\n";
        if board.cell_count() <= PRINTED_CELLS {
            text = format!("{text}\n{}\n", draw::explain(&board.clone().into()));
        }
        let saved = replay.as_ref().map(|replay| format!("Saved. To replay it: {replay}"));
        Self {
            puzzle: P::NAME.into(),
            verdict: fault.verdict().into(),
            board: to_raw_value(board).expect("a board is JSON"),
            expected: answer_number(*expected),
            got: flags::got(fault),
            text: Some(format!("{text}\n{}\n", saved.unwrap_or_else(|| board.to_string()))),
            file,
            replay,
        }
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
