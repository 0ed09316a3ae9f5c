//! Writes boards, whole and damaged, among prose and code, and holds the readers to what they owe
//! for each. It shares no code with them.

mod forms;
mod texts;

use std::ops::RangeInclusive;

use encoding_rs::{GBK, WINDOWS_1252};

use super::input::read_whole_and_in_pieces;
use crate::input::{Entry, ErrorKind};
use crate::verify::{generate::Dice, laws::law};
use crate::{AnyBoard, flood::Grid, snakes::Board};
use forms::Owed::{self, Answers, AnswersAndNote, Error, ErrorOrNote, NoAnswer, Note, OneError};
use forms::{Owed::Silence, Owed::Unopened, Writer};

/// A file of boards, and what the readers owe for each part of it.
pub struct Spelt {
    /// The file before it is encoded.
    pub text: String,
    bytes: Vec<u8>,
    parts: Vec<Part>,
    /// How many bytes the reader gets at a time, the second time round.
    piece: u64,
    parses: bool,
}

impl Spelt {
    /// Each board is spelt by its own dice, and the rest by those of the `file`.
    pub fn new<'a>(
        boards: impl ExactSizeIterator<Item = (&'a AnyBoard, Dice<'a>)>,
        file: &mut Dice,
    ) -> Self {
        let (mut text, mut parts, has_counts) = (String::new(), Vec::new(), file.chance(50));
        let is_alone = boards.len() == 1 && file.chance(50);
        for (board, mut dice) in boards {
            let between = if is_alone { "" } else { dice.pick(texts::SILENT) };
            let (part, owed) = Writer::new(board, dice, has_counts).write(is_alone);
            // Words between JSON Lines get a note, which a label makes needless.
            let label = if between.is_empty() { "" } else { "Next:\n\n" };
            for (part, owed) in [(part, owed), ([label, between].concat(), Silence)] {
                let first = parts.last().map_or(1, |(lines, ..): &Part| lines.end() + 1);
                parts.push((first..=first + part.matches('\n').count() + 1, board.clone(), owed));
                text.extend([&part, "\n\n"]);
            }
        }
        let (piece, parses) = (file.pick(&[61, 7, 1]), file.chance(5));
        text.truncate(if piece == 7 { text.trim_end_matches('\n').len() } else { text.len() });
        let piece = if text.len() > 1 << 15 { piece * 1021 } else { piece };
        Self { bytes: encode(&text, file), text, parts, piece, parses }
    }

    /// A whole board reads back as itself, and a damaged one is refused. What is skipped has a note.
    /// The text between the boards gives nothing.
    ///
    /// # Errors
    /// What does not hold, and the text.
    pub fn is_accounted_for(&self) -> Result<(), String> {
        let Self { text, bytes, parts, piece, parses } = self;
        pays(parts, bytes, *piece)
            .and_then(|entries| if *parses { parses_as(text, entries.as_deref()) } else { Ok(()) })
            .map_err(|broken| format!("{broken}:\n{text}"))
    }
}

/// The `text` with look-alikes for some character, and with any line ends and encoding.
fn encode(text: &str, dice: &mut Dice) -> Vec<u8> {
    let (plain, alike) = dice.pick(texts::LOOK_ALIKES);
    let text = text.replace(plain, alike).replace('\n', dice.pick(&["\n", "\r\n", "\r", "\r\r\n"]));
    let encoding = dice.below(8);
    let shows_width = text.starts_with(|c: char| c.is_ascii()) || text.starts_with("示例");
    let is_marked = matches!(encoding, 1..=3) || matches!(encoding, 4 | 5) && !shows_width;
    let text = if is_marked { format!("\u{feff}{text}") } else { text };
    let (bytes, _, is_lossy) = match encoding {
        2 | 4 => return text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 | 5 => return text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        6 => GBK.encode(&text),
        // With the next character, each of these could be one character of GBK.
        7 if !text.contains(['é', '·', '¡']) => WINDOWS_1252.encode(&text),
        _ => return text.into_bytes(),
    };
    if is_lossy { text.into_bytes() } else { bytes.into_owned() }
}

type Lines = RangeInclusive<usize>;
/// Lines of the text, from 1, with the board that they are about.
type Part = (Lines, AnyBoard, Owed);

/// Each of the `parts` gets what it is owed. Returns the entries, unless there was an error.
fn pays(parts: &[Part], bytes: &[u8], piece: u64) -> Result<Option<Vec<Entry>>, String> {
    let (items, notes) = read_whole_and_in_pieces(bytes, piece)?;
    let errors = || items.iter().filter_map(|item| item.as_ref().err());
    let errors = || errors().filter(|it| !matches!(it.kind(), ErrorKind::NoBoard));
    let stop = errors().find(|error| error.is_fatal()).map(crate::input::Error::line);
    let has_loose_rows = parts.iter().any(|it| matches!(it.2, Unopened));
    let overlap = |a: &Lines, b: &Lines| a.start() <= b.end() && b.start() <= a.end();
    let mut after_damage = false;
    for (lines, board, owed) in parts {
        let entries = || items.iter().flatten().filter(|entry| lines.contains(&entry.line));
        let gives = |times, expected| {
            entries().count() == times
                && entries().all(|entry| entry.board == *board && entry.expected == expected)
        };
        let refusals = errors().filter(|error| lines.contains(&error.line())).count();
        let has_note = notes.iter().any(|note| overlap(lines, &note.lines));
        // A list of single cells may be a row that belongs with the rows of an unopened board.
        let may_be_row = has_loose_rows && matches!(board, AnyBoard::Flood(it) if it.width() == 1);
        after_damage |=
            may_be_row || !matches!(owed, Answers(..) | AnswersAndNote(_) | Silence | Note);
        // A board that is left open may run into the text after it, and stop the reader there.
        let is_last = items.iter().flatten().all(|entry| entry.line < *lines.start());
        let stopped = after_damage && stop.is_some_and(|line| line <= *lines.end() || is_last);
        let holds = match *owed {
            Answers(times, expected) if gives(times, expected) => refusals == 0 && !has_note,
            AnswersAndNote(times) if gives(times, None) => refusals == 0 && has_note,
            Unopened if gives(1, None) => true,
            _ if !gives(0, None) => false,
            Answers(..) => stopped || may_be_row && refusals > 0,
            AnswersAndNote(_) => stopped,
            Silence => stopped || refusals == 0 && !has_note,
            Note => stopped || refusals == 0 && has_note,
            Error => stopped || refusals > 0,
            OneError => refusals == 1 || stopped && refusals == 0,
            ErrorOrNote | Unopened => stopped || refusals > 0 || has_note,
            NoAnswer => true,
        };
        law!(holds, "lines {lines:?} are owed {owed:?}, but there are {items:?} {notes:?}");
    }
    Ok(items.into_iter().collect::<Result<_, _>>().ok())
}

/// `str::parse` gives the only board of its puzzle, and refuses any other text.
fn parses_as(text: &str, entries: Option<&[Entry]>) -> Result<(), String> {
    let only = if let Some([entry]) = entries { Some(&entry.board) } else { None };
    let typed = text.parse::<Board>().map(AnyBoard::from).or(text.parse::<Grid>().map(Grid::into));
    let parsed = [typed.ok(), text.parse().ok()];
    law!(parsed.iter().all(|it| it.as_ref() == only), "{only:?} is parsed as {parsed:?}");
    Ok(())
}
