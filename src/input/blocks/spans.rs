//! What becomes of a span in brackets, from what it looks like and where it stands.

use std::ops::Range;

use super::state::{Blocks, DOUBTFUL, Within};
use crate::input::draft::{Checked, Found, entry};
use crate::input::guess::{self, Likeness, Place};
use crate::input::span::{self, Span, makes_list};
use crate::input::token::{self, Kind};
use crate::input::{ErrorKind, Flaw, Text, json, line, literal};
use crate::{AnyBoard, flood::Grid};

const LOOSE_ROW: &str = "this row stands outside a board: put one pair of brackets round all rows";
const PART: &str = ". If this is a row of a grid, put one pair of brackets round all rows";
const IN_REMARK: &str = "a board in an output or an explanation";
/// How many bytes may lie between a sentence of the statement and the first example. A long line,
/// such as a picture's, counts as a short one.
const STATEMENT_REACH: usize = 4096;
/// How many words and signs may lie between two rows that are each in brackets of their own.
const ROW_REACH: usize = 200;

impl Blocks {
    /// Reads what the bracket at the cursor opens. If that is no board, the cursor stays, or moves
    /// past a span that holds none.
    pub(super) fn span(&mut self, text: &mut Text, starts_line: bool) -> Found {
        let (at, prose) = (text.at, &self.prose);
        let near = at - prose.start < 4 && text.slice(prose.start..at).trim().len() < 2;
        let is_item = !self.is_mixed && (starts_line || self.started && near);
        let demanded = is_item && prose.intruders.is_none();
        let place = if demanded { Place::AmongBoards } else { guess::place(text.behind(at)) };
        let is_comment = at < prose.comment_end;
        if is_comment || at < prose.remark_end && place != Place::Named {
            let span = Span::at(text, at, if is_comment { prose.comment_end } else { usize::MAX });
            let likeness = guess::likeness(text, &span, Place::Ordinary, false, false);
            let skipped = if is_comment { "a board in a comment" } else { IN_REMARK };
            return Ok(pass(text, &span, likeness, skipped));
        }
        let is_apart = starts_line && !self.is_indented && !self.is_page && self.open_lists == 0;
        let found = match json::first_key(text, at) {
            Some(key) if demanded || is_apart && key == Kind::Quote => self.json.start(text),
            Some(_) => self.object_in_code(text),
            None => self.list(text, place),
        };
        let in_list = self.json.open.first().is_some_and(|it| it.closer != b'}');
        let found = match found {
            Ok(None) => return Ok(None),
            Err(flaw) if starts_line && !in_list => self.recover(text, at, flaw),
            other => other,
        };
        (self.is_mixed, self.open_table) = (!is_item, None);
        if let Some(lines) = self.prose.intruders.clone().filter(|_| is_item) {
            text.note(lines, "words where JSON Lines would have a board");
        }
        found
    }

    /// Reads the object at the cursor if it has a board of its own. Any other is only code.
    fn object_in_code(&mut self, text: &mut Text) -> Found {
        let (at, notes) = (text.at, text.notes.clone());
        self.json.awaited = Some(0);
        let found = self.json.start(text);
        if self.json.board_depth == Some(0) && (found.is_ok() || !self.in_solution()) {
            return found;
        }
        (self.json, text.notes) = (json::Json::default(), notes);
        text.rewind(at);
        Ok(None)
    }

    fn list(&mut self, text: &mut Text, place: Place) -> Found {
        let (at, demanded) = (text.at, text.sees("[") && place == Place::AmongBoards);
        let (mut board, end) = (literal::board(text), text.at);
        let valid = matches!(board, Ok(Ok(_)));
        let grid = board.iter().flatten().find_map(AnyBoard::get::<Grid>);
        let thin = grid.map(|it| (it.height(), it.width())).filter(|it| it.0 == 1 || it.1 == 1);
        text.rewind(at);
        // Code spells only the smallest boards by accident, and JSON Lines none at all.
        let is_tiny = matches!(&board, Ok(Ok(AnyBoard::Snakes(it))) if it.side() == 2);
        if !valid || thin.is_some() && !demanded || is_tiny && place == Place::Ordinary {
            let span = Span::at(text, at, usize::MAX);
            if span.is_loose_row(text) && span.ends == 0 {
                self.loose_row = Some(span.cells);
            }
            // On a page a plain tuple is code, even if pasting has lost its indent.
            let is_tuple = span.is_flat() && span.has_tuples() && !makes_list(text.behind(at));
            let is_code = is_tuple && !valid && self.is_page && !self.prose.is_input;
            match guess::likeness(text, &span, place, valid, is_code || self.in_solution()) {
                Likeness::Container if demanded && !span.has_tuples() => {
                    let is_batch = (2..=3).contains(&span.depth) && !span.deepens;
                    if is_batch || json::leads_to_object(text, at) {
                        return self.json.start(text);
                    } else if span.depth > 3 {
                        return Err(Flaw::new(at, ErrorKind::TooDeep));
                    }
                }
                Likeness::LooseRow => board = Err(Flaw::syntax(at, LOOSE_ROW)),
                Likeness::Board => {
                    if let (Ok(Err(flaw)), 0 | 1, 0 | 1) = (&mut board, span.rows, span.strings) {
                        flaw.advice = if flaw.lacks_end() { PART } else { flaw.advice };
                    }
                    let (ran_on, flaw) = (!valid && end > span.end, board.as_ref().err());
                    let hash = span.hash.filter(|&at| flaw.map_or(ran_on, |it| at < it.at));
                    board = hash.map_or(board, |at| Err(Flaw::unknown_cell(at, "#")));
                }
                likeness => return Ok(pass(text, &span, likeness, DOUBTFUL)),
            }
        }
        if !(demanded || self.in_examples)
            && let Some(span) = self.in_statement(text)
        {
            return Ok(pass(text, &span, Likeness::Board, "a board in the statement"));
        }
        // A list of single cells, or of one string, may be only a row.
        let is_flat = |text: &Text| !text.slice(at + 1..end).contains(['[', '{', '(']);
        let row = thin.filter(|&(_, width)| (width == 1 || place < Place::Named) && is_flat(text));
        let (board, above) = (board?, self.loose_row.take_if(|_| valid));
        if row.is_some_and(|(cells, _)| above == Some(cells)) {
            return Err(Flaw::syntax(at, LOOSE_ROW));
        }
        text.at = end;
        if row.is_some() || !text.sees("\n") {
            text.look_from(end, |text| self.check_end(text, at, row))?;
        }
        Ok(Some(entry(text, at, board)))
    }

    /// Refuses the board at `start` if more rows follow: a stray bracket closed it early, or it is
    /// itself only a `row`, with this height and width.
    fn check_end(&self, text: &mut Text, start: usize, row: Option<(usize, usize)>) -> Checked {
        text.skip_blanks();
        let at = text.at;
        if text.sees("]") && self.open_lists == 0 {
            return Err(Flaw::syntax(at, "this bracket closes nothing"));
        } else if text.sees(",\"expected\"") || text.sees(", \"expected\"") {
            return Err(Flaw::syntax(at, "this `expected` is outside an object: a `{` is missing"));
        }
        text.at += usize::from(matches!(row, Some((_, 1))) && text.sees("\n"));
        let next = span::next_row(text, false).or_else(|| later_row(text, start..at, row?.0));
        next.map_or(Ok(()), |at| Err(Flaw::syntax(at, LOOSE_ROW)))
    }

    /// The span at the cursor, if it has a sentence round it and an example after it.
    fn in_statement(&mut self, text: &mut Text) -> Option<Span> {
        let (at, before) = (text.at, text.behind(text.at).trim_end_matches("<code>"));
        let last = before.chars().rfind(|&c| !line::is_wrapper(c) && !" *".contains(c));
        if last.is_some_and(|c| !c.is_alphabetic()) || span::follows_name(text, at) {
            return None;
        }
        let span = Span::at(text, at, usize::MAX);
        text.look_from(span.end, |text| {
            let rest = text.rest_of_line(80).trim_start_matches(line::is_wrapper);
            let is_word = |rest: &str| rest.trim_start().starts_with(char::is_alphabetic);
            let is_inside = match (last, line::skip_markup(rest)) {
                (Some(_), rest) => is_word(rest) || rest.starts_with([',', '.', ')', ':']),
                (None, rest) => rest.strip_prefix(',').is_some_and(is_word),
            };
            let (mut reach, mut start) = (0, text.at);
            while is_inside && reach < STATEMENT_REACH && start - at < 1 << 26 {
                text.peek()?;
                text.skip_line();
                if self.holds_example(text, start..text.at) {
                    return Some(span);
                }
                text.eat("\n");
                (reach, start) = (reach + (text.at - start).min(200), text.at);
            }
            None
        })
    }

    /// Goes on after the damaged board that starts the line at `start`, if that can be done.
    fn recover(&mut self, text: &mut Text, start: usize, flaw: Flaw) -> Found {
        self.json = json::Json::default();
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

/// Moves to the end of a `span` unless it may hold a board, with a note if it looks like one.
fn pass<T>(text: &mut Text, span: &Span, it: Likeness, skipped: &'static str) -> Option<T> {
    if it >= Likeness::Doubtful {
        text.note(text.at..span.end, skipped);
    }
    text.at = if it >= Likeness::OtherData { span.end } else { text.at };
    None
}

/// Where a further row stands after the `list` of so many `cells`, before any board or output. It
/// has as many cells and no end, or else it stands just below.
fn later_row(text: &mut Text, list: Range<usize>, cells: usize) -> Option<usize> {
    let below = (text.place(list.end).0 + 1, text.place(list.start).1);
    text.rewind(list.end);
    for _ in 0..ROW_REACH {
        let token = token::lex(text);
        match token.kind {
            Kind::Comment if line::find_example(text.rest_of_line(80)).is_some() => break,
            Kind::Comment => drop(token::skip_comment(text, token.at)),
            Kind::Open(_) => {
                let span = Span::at(text, token.at, usize::MAX);
                if span.is_loose_row(text) {
                    let is_below = span.ends < 2 && text.place(token.at) == below;
                    return (is_below || span.ends + span.foreign == 0 && span.cells == cells)
                        .then_some(token.at);
                } else if span.rows > 1 && (span.is_flood() || span.is_snakes()) {
                    break;
                }
            }
            _ if token.kind == Kind::End || text.slice(token.body).contains("Output") => break,
            _ => {}
        }
    }
    None
}

/// Moves from the start of a damaged board to the next line, and says whether that is surely
/// another board, or the end.
pub(super) fn reach_next_board(text: &mut Text) -> bool {
    let (indent, lists_strings) = (text.place(text.at).1, text.sees("[\""));
    text.skip_line();
    text.skip_while(|byte| byte.is_ascii_whitespace());
    let next = text.line();
    let is_object = json::first_key(text, next.start) == Some(Kind::Quote);
    let next = text.slice(next).trim_end();
    let is_strings = lists_strings && next.starts_with("[\"") && next.ends_with("\"]");
    let is_board = is_object || is_strings || next.starts_with("[[");
    next.is_empty() || is_board && text.place(text.at).1 == indent
}
