//! What becomes of a span in brackets, from what it looks like and where it stands.

use super::state::{Blocks, DOUBTFUL, Found, Prose, Within};
use crate::AnyBoard;
use crate::input::error::{ErrorKind, Flaw};
use crate::input::item::entry;
use crate::input::span::{self, Likeness, Setting, Span};
use crate::input::text::Text;
use crate::input::token::{self, Kind};
use crate::input::{line, literal};

const LOOSE_ROW: &str = "this row stands outside a board: put one pair of brackets round all rows";
/// How many bytes may lie between a sentence of the statement and the first example.
const STATEMENT_REACH: usize = 4096;

impl Blocks {
    /// Reads what the bracket at the cursor opens. If that is no board, the cursor stays, or moves
    /// past a span that holds none.
    pub(super) fn span(&mut self, text: &mut Text, prose: &Prose, starts_line: bool) -> Found {
        let at = text.at;
        let near = at - prose.start < 4 && text.slice(prose.start..at).trim().len() < 2;
        let is_item = self.only_boards && (starts_line || self.started && near);
        let demanded = is_item && prose.intruders.is_none();
        let setting = if demanded { Setting::AmongBoards } else { span::setting(text.behind(at)) };
        if at < prose.comment_end {
            return Ok(self.skip(text, prose.comment_end, "a board in a comment"));
        } else if at < prose.remark_end && setting != Setting::Named {
            return Ok(self.skip(text, usize::MAX, "a board in an output or an explanation"));
        }
        let read = match literal::first_key(text) {
            Some(key) => object(text, demanded || starts_line && key == Kind::Quote),
            None => self.list(text, setting),
        };
        let found = match read {
            Ok(None) => return Ok(None),
            Err(flaw) if starts_line && self.within != Within::Batch => {
                self.recover(text, at, flaw)
            }
            other => other,
        };
        self.only_boards = is_item;
        if let Some(lines) = prose.intruders.clone().filter(|_| is_item) {
            self.notes.add(text, lines, "words where JSON Lines would have a board");
        }
        found
    }

    fn list(&mut self, text: &mut Text, setting: Setting) -> Found {
        let (at, demanded) = (text.at, text.sees("[") && setting == Setting::AmongBoards);
        let mut board = literal::board(text);
        let (end, valid) = (text.at, matches!(board, Ok(Ok(_))));
        // JSON Lines need no second look.
        if !(valid && demanded) {
            text.rewind(at);
            let span = Span::at(text, usize::MAX);
            let likeness = span.likeness(text, setting, valid);
            if likeness == Likeness::Container && demanded && !span.has_tuples() {
                if span.depth > 3 {
                    return Err(Flaw::new(at, ErrorKind::TooDeep));
                } else if span.depth > 1 && !span.deepens {
                    text.at += 1;
                    return self.batch_item(text);
                }
            } else if likeness < Likeness::Row {
                return Ok(self.pass(text, span.end, likeness, DOUBTFUL));
            } else if self.in_statement && is_in_statement(text, span.end) {
                return Ok(self.pass(text, span.end, likeness, "a board in the statement"));
            } else if likeness == Likeness::Row {
                return Err(Flaw::syntax(at, LOOSE_ROW));
            }
            text.at = end;
            if let (Err(flaw), Some(hash)) = (&mut board, span.hash)
                && hash < flaw.at
            {
                *flaw = Flaw::unknown_cell(hash, "#");
            }
        }
        let board = board?;
        let is_column = matches!(&board, Ok(AnyBoard::Flood(grid)) if grid.width() == 1);
        let is_flat = is_column && !text.slice(at + 1..end).contains(['[', '{', '(']);
        self.check_end(text, is_flat)?;
        Ok(Some(entry(text, at, board)))
    }

    /// Passes over a span that stands where no board is read.
    fn skip<T>(&mut self, text: &mut Text, limit: usize, what: &'static str) -> Option<T> {
        let span = Span::at(text, limit);
        let likeness = span.likeness(text, Setting::Ordinary, false);
        self.pass(text, span.end, likeness, what)
    }

    /// Moves to the `end` of a span unless it may hold a board, with a note if it looks like one.
    fn pass<T>(
        &mut self,
        text: &mut Text,
        end: usize,
        it: Likeness,
        what: &'static str,
    ) -> Option<T> {
        let range = text.at..end;
        if it >= Likeness::Faint {
            self.notes.add(text, range, what);
        }
        text.at = if it >= Likeness::OtherData { end } else { text.at };
        None
    }

    /// Refuses a board that more rows follow, since a stray bracket must have closed it early. A
    /// list of single cells may also be the first of several rows, each on its line.
    fn check_end(&self, text: &mut Text, is_column: bool) -> Result<(), Flaw> {
        let end = text.at;
        text.skip_blanks();
        let at = text.at;
        let stray = match text.peek() {
            Some(b']') if self.open_lists == 0 => Some((at, "this bracket closes nothing")),
            Some(b',') if text.sees(",\"expected\"") || text.sees(", \"expected\"") => {
                Some((at, "this `expected` stands outside an object: a `{` is missing"))
            }
            Some(b'\n') if !is_column => None,
            _ => {
                text.eat("\n");
                span::next_row(text, false).map(|at| (at, LOOSE_ROW))
            }
        };
        text.rewind(end);
        stray.map_or(Ok(()), |(at, message)| Err(Flaw::syntax(at, message)))
    }

    pub(super) fn batch_item(&mut self, text: &mut Text) -> Found {
        let mut token = token::next(text);
        if token.kind == Kind::Comma {
            token = token::next(text);
        }
        match token.kind {
            Kind::Close(b']') => return Ok(None),
            Kind::Open(_) => (self.within, text.at) = (Within::Batch, token.at),
            _ => return Err(token.unexpected("a board")),
        }
        if literal::first_key(text).is_some() {
            return object(text, true);
        }
        literal::board(text).map(|board| Some(entry(text, token.at, board)))
    }

    /// Goes on after the damaged board that starts the line at `start`, if that can be done.
    fn recover(&mut self, text: &mut Text, start: usize, flaw: Flaw) -> Found {
        text.rewind(start);
        if !(start..flaw.at).any(|at| text.byte(at) == Some(b'\n')) {
            // The next line may be long in coming, and the message must not wait for it.
            self.within = Within::DamagedLine;
            return Ok(Some(Err(flaw)));
        }
        // If the next line is another board, the flaw there shows that this line stopped short.
        let cut_off = Flaw::new(text.line().end, ErrorKind::CutOff);
        if reach_next_board(text) { Ok(Some(Err(cut_off))) } else { Err(flaw) }
    }
}

/// Reads the object at the cursor. Unless it is `demanded`, one with no board is only code.
fn object(text: &mut Text, demanded: bool) -> Found {
    let (at, mut has_list) = (text.at, false);
    let read = literal::object(text, &mut has_list);
    if demanded || has_list {
        return read.map(Some);
    }
    text.rewind(at);
    Ok(None)
}

/// Whether the span from the cursor to `end` has a sentence round it, and an example after it.
fn is_in_statement(text: &mut Text, end: usize) -> bool {
    let start = text.at;
    let is_call = span::follows_name(text, start);
    let before = text.behind(start).trim_end_matches("<code>");
    let last = before.chars().rfind(|&c| !line::is_wrapper(c) && !" *".contains(c));
    text.at = end;
    let rest = line::skip_markup(text.rest_of_line(80).trim_start_matches(line::is_wrapper));
    let is_word = |rest: &str| rest.trim_start().starts_with(char::is_alphabetic);
    let is_inside = match last {
        Some(c) => c.is_alphabetic() && (is_word(rest) || rest.starts_with([',', '.', ')', ':'])),
        None => rest.strip_prefix(',').is_some_and(is_word),
    };
    let is_statement = is_inside && !is_call && line::holds_example(text.ahead(STATEMENT_REACH));
    text.at = start;
    is_statement
}

/// Moves from the start of a damaged board to the next line, and says whether that is surely
/// another board, or the end.
pub(super) fn reach_next_board(text: &mut Text) -> bool {
    let (indent, lists_strings) = (text.place(text.at).1, text.sees("[\""));
    text.at = text.line().end;
    text.skip_while(|byte| byte.is_ascii_whitespace());
    let next = text.line();
    let next = text.slice(next).trim_end();
    let is_board = next.starts_with("{\"") && next.contains("\":")
        || next.starts_with("[[")
        || lists_strings && next.starts_with("[\"") && next.ends_with("\"]");
    next.is_empty() || is_board && text.place(text.at).1 == indent
}
