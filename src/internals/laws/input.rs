//! The readers' laws for any bytes.

use std::io::{self, Read};
use std::mem::discriminant;

use serde::Deserialize;
use serde_json::Value;

use crate::any_board::with_board;
use crate::input::{Entry, Error, ErrorKind, Note, Reader, decode};
use crate::puzzle::answer_number;
use crate::verify::{Verifiable, laws::law};
use crate::{AnyBoard, flood::Grid, snakes::Board};

/// The laws for any bytes, which are also tried between the ends of a board.
pub(crate) fn reader(bytes: &[u8], rest_of_board: [&str; 2]) -> Result<(), String> {
    let (items, notes) = read_whole_and_in_pieces(bytes, 1)?;
    law!(!items.is_empty(), "there is neither a board nor an error");
    let lengths = line_lengths(bytes);
    for (index, item) in items.iter().enumerate() {
        match item {
            Ok(entry) => {
                law!((1..=lengths.len()).contains(&entry.line), "{entry:?} is past the text");
                reads_back(&entry.board)?;
            }
            Err(error) => {
                law!(!error.is_fatal() || index + 1 == items.len(), "an item follows {error}");
                is_well_placed(error, &lengths)?;
            }
        }
    }
    for note in notes {
        let inside = *note.lines.start() >= 1 && *note.lines.end() <= lengths.len();
        law!(inside && !note.lines.is_empty(), "{note:?} lies outside the text");
    }
    // Few inputs are a whole board or object in JSON, so each is also tried as a part of one.
    let objects = [[r#"{"land":"#, "}"], [r#"{"board":["SD"],"x":"#, "}"]];
    [["", ""], rest_of_board].iter().chain(&objects).try_for_each(|[before, after]| {
        agrees_with_json(&[before.as_bytes(), bytes, after.as_bytes()].concat())
    })
}

/// The board that a JSON value is, or `Err` if it is invalid. `None` if it has no board's type.
fn json_board(json: &Value) -> Option<Result<AnyBoard, ()>> {
    if let Ok(rows) = Vec::<Vec<i32>>::deserialize(json) {
        return Some(Board::new(rows).map(AnyBoard::from).map_err(drop));
    }
    let cells = Vec::<Vec<char>>::deserialize(json);
    let joined = cells.map(|rows| rows.iter().map(String::from_iter).collect());
    let rows: Vec<String> = joined.or_else(|_| Vec::deserialize(json)).ok()?;
    // The readers take look-alikes and HTML entities that this oracle does not know.
    let rows = rows
        .iter()
        .map(|row| (row.is_ascii() && !row.contains('&')).then(|| row.to_ascii_uppercase()));
    Some(Grid::new(&rows.collect::<Option<Vec<_>>>()?).map(AnyBoard::from).map_err(drop))
}

/// A board with the answer that its object expects, or `Err` if it has to be refused.
type JsonEntry = Result<(AnyBoard, Option<i64>), ()>;

/// Each `board` and `land` in `json`, in order. `None` if this oracle cannot judge one of them.
fn keyed_boards(json: &Value) -> Option<Vec<JsonEntry>> {
    let mut boards = Vec::new();
    for item in json.as_array().into_iter().flatten() {
        boards.extend(keyed_boards(item)?);
    }
    for (key, value) in json.as_object().into_iter().flatten() {
        if !key.is_ascii() || key.contains('&') {
            return None;
        } else if !(value.is_array() && ["board", "land"].contains(&key.as_str())) {
            boards.extend(keyed_boards(value)?);
            continue;
        }
        let expected = match json.get("expected") {
            None => Ok(None),
            // The readers take `2.0` and `-0` as whole numbers, but not `2e0`.
            Some(it) if it.is_f64() || json.get("board").and(json.get("land")).is_some() => None?,
            Some(it) => it.as_i64().filter(|it| (-1..1 << 32).contains(it)).map(Some).ok_or(()),
        };
        boards.push(json_board(value)?.and_then(|board| Ok((board, expected?))));
    }
    Some(boards)
}

/// What `serde_json` reads as valid boards is answered, in order, and an invalid one is refused.
fn agrees_with_json(bytes: &[u8]) -> Result<(), String> {
    let Ok(json) = serde_json::from_slice::<Value>(bytes) else { return Ok(()) };
    let bare = || json_board(&json).map(|it| vec![it.map(|board| (board, None))]);
    let owed = if json.is_object() { keyed_boards(&json) } else { bare() };
    let count = |bytes: &[u8], of: u8| memchr::memchr_iter(of, bytes).count();
    let Some(owed) = owed.filter(|it| !it.is_empty() && count(bytes, b'[') <= 64) else {
        return Ok(());
    };
    // `serde_json` sorts the keys, and keeps only the last of those that are the same.
    let sorted = json.to_string();
    let has_each_key_once = count(bytes, b':') == count(sorted.as_bytes(), b':');
    for (bytes, in_order) in [(sorted.as_bytes(), true), (bytes, false)] {
        let entry = |it: Entry| (it.board, it.expected.map(answer_number));
        let read: Vec<_> = Reader::new(bytes).map(|it| it.map(entry).map_err(drop)).collect();
        let is_owed = read.iter().all(|it| owed.contains(it));
        let agrees = match (owed.contains(&Err(())), in_order) {
            (true, _) => is_owed && read.contains(&Err(())),
            (false, true) => read == owed,
            (false, false) => is_owed && read.len() == owed.len(),
        };
        law!(
            agrees || !in_order && !has_each_key_once,
            "{json} holds {owed:?}, but reads as {read:?}"
        );
    }
    Ok(())
}

/// What `bytes` read as, in order: each answer, `error@LINE` and `note@LINE`. That they hold no
/// board at all is left out.
pub fn reading(bytes: &[u8]) -> String {
    let (mut reader, mut events) = (Reader::new(bytes), Vec::new());
    loop {
        let item = reader.next();
        events.extend(reader.notes().iter().map(|note| format!("note@{}", note.lines.start())));
        match item {
            Some(Ok(entry)) => events.push(with_board!(entry.board, |it| answer(&it))),
            Some(Err(error)) if matches!(error.kind(), ErrorKind::NoBoard) => {}
            Some(Err(error)) => events.push(format!("error@{}", error.line())),
            None => return events.join(" "),
        }
    }
}

fn answer<P: Verifiable>(board: &P) -> String {
    answer_number(P::TEXTBOOK(board)).to_string()
}

fn reads_back(board: &AnyBoard) -> Result<(), String> {
    let again = board.to_string().parse::<AnyBoard>();
    law!(again.as_ref().ok() == Some(board), "{board} reads back as {again:?}");
    Ok(())
}

fn is_well_placed(error: &Error, lengths: &[usize]) -> Result<(), String> {
    let length = lengths.get(error.line().wrapping_sub(1));
    let inside = length.is_some_and(|length| (1..=length + 1).contains(&error.column()));
    law!(inside, "{error} lies outside the text");
    let (before, after) = &*error.excerpt;
    let shown = format!("{error}{before}{after}");
    law!(!shown.contains(char::is_control), "{shown:?} holds a control character");
    Ok(())
}

/// The characters in each line, which ends in a return, or in a line feed after up to two returns.
fn line_lengths(bytes: &[u8]) -> Vec<usize> {
    let mut transcoded = Vec::new();
    decode::transcode(bytes).read_to_end(&mut transcoded).expect("a slice can be read");
    let text = decode::to_text(&transcoded);
    let (text, last) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
    let parts = text.lines().map(|part| part.strip_suffix('\r').unwrap_or(part)).chain([last]);
    parts.flat_map(|part| part.split('\r')).map(|line| line.chars().count()).collect()
}

/// Gives at most so many bytes a call.
struct Pieces<'a>(&'a [u8], u64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

type Reading = (Vec<Result<Entry, Error>>, Vec<Note>);

fn facts(error: &Error) -> impl PartialEq {
    (error.to_string(), discriminant(error.kind()), &error.excerpt, error.is_fatal())
}

/// How the bytes arrive changes no board, no error and no note.
pub(super) fn read_whole_and_in_pieces(bytes: &[u8], piece: u64) -> Result<Reading, String> {
    let (mut whole, mut pieces) = (Reader::new(bytes), Reader::new(Pieces(bytes, piece)));
    let (mut items, mut notes) = (Vec::new(), Vec::new());
    loop {
        let (item, again) = (whole.next(), pieces.next());
        let same = match (&item, &again) {
            (Some(Ok(entry)), Some(Ok(other))) => entry == other,
            (Some(Err(error)), Some(Err(other))) => facts(error) == facts(other),
            _ => item.is_none() && again.is_none(),
        };
        law!(same, "{item:?} becomes {again:?} in pieces of {piece}");
        law!(whole.notes() == pieces.notes(), "the notes differ in pieces of {piece}");
        notes.extend_from_slice(whole.notes());
        let Some(item) = item else { return Ok((items, notes)) };
        items.push(item);
    }
}
