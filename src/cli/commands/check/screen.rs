//! The report of a failure, which fits one screen whatever the board.

use super::report::{Report, headline};
use crate::AnyBoard;
use crate::cli::draw::{self, counted};
use crate::cli::output;
use crate::judge::Judge;
use crate::verify::campaign::{Failure, Fault};
use crate::verify::{Verifiable, save};

const ROWS: usize = 40;
const COLUMNS: usize = 100;
/// Boards that take more bytes or lines than this go to a file.
const SHOWN_BYTES: usize = 170;
const SHOWN_LINES: usize = 18;
/// The solution's own output gets at least and at most this many rows.
const OUTPUT_ROWS: (usize, usize) = (4, 16);

impl<P: Verifiable> Report<'_, P> {
    pub fn screen(&self, failure: &Failure<P>) -> String {
        let (mut facts, mut values) = (Vec::new(), Vec::new());
        let (needs_seed, diagnosis) = (self.needs_seed(failure), &self.outcome.diagnosis);
        let board = failure.case.board.clone().into();
        if needs_seed && !diagnosis.earlier.is_empty() {
            facts.push(format!("earlier:  {}", counted(diagnosis.earlier.len(), "board")));
        } else if !diagnosis.earlier.is_empty() {
            facts.push(self.show("earlier:", &diagnosis.earlier, &mut values));
        }
        let label = if self.settings.judge == Judge::Leetcode { "board:" } else { "input:" };
        facts.push(self.show(label, std::slice::from_ref(&board), &mut values));
        let [expected, got] = self.answers(failure);
        facts.extend([format!("expected: {expected}"), format!("got:      {got}")]);
        if self.input_unread {
            facts.push(
                "The program never read its standard input. Does it open a file instead?".into(),
            );
        }
        facts.extend(diagnosis.sentences());
        facts.extend(self.limit(failure));
        facts.extend(self.forgiven());

        let replay = if needs_seed { self.replay(failure) } else { self.replay_boards(values) };
        let mut paragraphs = vec![
            format!("{}: found after {}", headline(failure.fault.verdict()), self.extent()),
            facts.join("\n"),
            format!("Replay:\n  {replay}"),
        ];
        // A program's answer is in its output too, and once is enough.
        let is_shown = matches!(&failure.fault, Fault::Malformed(text) if *text == failure.output);
        if !failure.output.is_empty() && failure.output != got && !is_shown {
            // The heading takes a row, and the route two.
            let room = rows_left(&paragraphs).saturating_sub(3).clamp(OUTPUT_ROWS.0, OUTPUT_ROWS.1);
            paragraphs.insert(2, format!("Last output:\n{}", excerpt(&failure.output, room)));
        }
        paragraphs.insert(2, draw::sketch(&board, rows_left(&paragraphs)));
        paragraphs.join("\n\n")
    }

    /// `boards` as a program reads them, or else the name of a file that holds them. Adds the
    /// values of `--board` that give them.
    fn show(&self, label: &str, boards: &[AnyBoard], values: &mut Vec<String>) -> String {
        let inputs = &self.settings.inputs;
        let text: String = boards.iter().map(|board| inputs.text(board) + "\n").collect();
        let lines = text.lines().count();
        if text.len() > SHOWN_BYTES || lines > SHOWN_LINES {
            match save::text::<P>("", "txt", &text) {
                Ok(path) => {
                    let (rows, columns) = boards[0].dimensions();
                    let what = match boards.len() {
                        1 => format!("{rows} × {columns}"),
                        count => counted(count, "board"),
                    };
                    values.push(path.display().to_string());
                    return format!("{label:10}{what}, saved in {}", path.display());
                }
                Err(error) => output::warn(format_args!("cannot save the board: {error}")),
            }
        }
        values.extend(boards.iter().map(|board| self.inline(board)));
        // Several lines start at the margin, so that they can be pasted as they are.
        let label = if lines == 1 { format!("{label:10}") } else { format!("{label}\n") };
        label + text.trim_end()
    }

    /// The limit that the solution broke, and how far it got within it.
    fn limit(&self, failure: &Failure<P>) -> Option<String> {
        let limits = self.settings.args.limits();
        let limit = match failure.fault {
            Fault::Timeout => humantime::format_duration(failure.case.time_limit).to_string(),
            Fault::Memory => format!("{} MiB", limits.memory >> 20),
            _ => return None,
        };
        Some(match self.outcome.timings.largest {
            Some((rows, columns)) => format!(
                "The limit is {limit}. Other answers were right, on boards of up to {rows} × {columns}."
            ),
            None => format!("The limit is {limit}."),
        })
    }
}

/// How many rows one more paragraph may take.
fn rows_left(paragraphs: &[String]) -> usize {
    let lines = paragraphs.iter().flat_map(|paragraph| paragraph.lines().chain([""]));
    ROWS.saturating_sub(lines.map(|line| line.chars().count().div_ceil(COLUMNS).max(1)).sum())
}

/// `text`, indented, in at most `rows` rows. Both ends stay, as a traceback may have its cause at
/// either.
fn excerpt(text: &str, rows: usize) -> String {
    let cut = |line: &str| match line.char_indices().nth(COLUMNS - 3) {
        Some((end, _)) => format!("  {}…", &line[..end]),
        None => format!("  {line}"),
    };
    let mut lines: Vec<String> = text.lines().map(cut).collect();
    if lines.len() > rows {
        lines.splice((rows - 1) / 2..lines.len() - rows / 2, ["  …".into()]);
    }
    lines.join("\n")
}
