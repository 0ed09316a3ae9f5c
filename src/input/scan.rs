//! Walks through prose to each board, and hands it to its reader.

use std::ops::Range;

use super::cells::Checked;
use super::error::{ErrorKind, Fault};
use super::line::{Line, words};
use super::opening::{self, Opening, Setting};
use super::prose::{self, Prose};
use super::table::{self, Header};
use super::text::Text;
use super::token::{self, Kind};
use super::{Entry, hackerrank, literal};

/// A board or an invalid board, if there is one. After the outer error, there is no telling where
/// another board would start.
type Found = Result<Option<Checked<Entry>>, Fault>;

/// The most lines and brackets of prose before a board, so that an endless stream is refused soon.
const MAX_PROSE: usize = 1 << 22;

/// What is remembered from one board to the next.
#[derive(Default)]
pub(super) struct Scanner {
    /// Whether a board has been found, valid or not.
    pub started: bool,
    within: Within,
    /// Whether there has been nothing but boards in brackets, each at the start of its line.
    json_lines: bool,
    in_comment: bool,
}

#[derive(Clone, Copy, Default)]
enum Within {
    #[default]
    Prose,
    /// A list of boards, and the byte that closes it.
    Batch(u8),
    /// HackerRank's format, with so many cases to come.
    Cases(usize),
    /// The line of a damaged board, which has been reported.
    DamagedLine,
}

impl Scanner {
    pub fn next(&mut self, text: &mut Text) -> Found {
        let found = match self.within {
            Within::Batch(closer) => Self::batch_item(text, closer)?,
            Within::Cases(left) => self.case(text, left)?,
            Within::DamagedLine if !reach_next_board(text) => {
                let message = "reading stops: this may be more of the damaged board above";
                return Err(Fault::syntax(text.at, message));
            }
            Within::DamagedLine | Within::Prose => None,
        };
        let found = if found.is_some() { found } else { self.search(text)? };
        self.started |= found.is_some();
        Ok(found)
    }

    fn search(&mut self, text: &mut Text) -> Found {
        let mut prose = Prose::default();
        self.within = Within::Prose;
        let mut steps = 0;
        loop {
            text.skip_while(|byte| byte == b' ' || byte == b'\t');
            let at = text.at;
            let found = match text.peek() {
                None => return prose.check_promise().map(|()| self.intruder(&prose).map(Err)),
                Some(b'\n') => {
                    prose.title.take_if(|title| title.end < at);
                    text.at += 1;
                    continue;
                }
                Some(b'[' | b'{' | b'(') => self.bracket(text, &mut prose)?,
                Some(_) => None,
            };
            if found.is_some() {
                return Ok(found);
            }
            steps += 1;
            if steps > MAX_PROSE {
                return Err(Fault::syntax(at, "no board found: there is too much other text"));
            }
            if text.at == at
                && text.starts_line(at)
                && let Some(found) = self.line(text, &mut prose)?
            {
                self.json_lines = false;
                return Ok(Some(found));
            }
            if text.at == at {
                prose::skip(text, &mut self.in_comment)?;
            }
        }
    }

    /// In JSON Lines, other text is a damaged board, and skipping it would shift the later answers.
    fn intruder(&self, prose: &Prose) -> Option<Fault> {
        let at = prose.first_line.filter(|_| self.json_lines && !prose.deliberate)?;
        Some(Fault::syntax(at, "this line is no board: if it is a comment, start it with #"))
    }

    /// Reads the table that starts on this line, if one does. Otherwise the cursor stays, unless
    /// the line cannot hold a board in brackets.
    fn line(&mut self, text: &mut Text, prose: &mut Prose) -> Found {
        let at = text.at;
        text.at = text.before(at).len();
        let Some((range, line)) = table::peek_line(text) else { return Ok(None) };
        let is_output =
            prose.remark_end.is_some() && words(text.slice(range.clone())).nth(1).is_none();
        match line {
            Line::Blank => prose.title = None,
            Line::Rule => prose.title = Some(range.clone()),
            Line::Marks if table::is_rule_of_stars(text, &range) => {}
            Line::Count(_) | Line::Numbers if is_output => {}
            Line::Count(_) | Line::Pair(..) | Line::Numbers | Line::Marks if !self.in_comment => {
                if let Some(found) = self.table(text, &range, line, prose.title.clone())? {
                    return Ok(Some(found));
                }
                prose.note(text, range.clone(), line, !self.started)?;
            }
            _ => {
                text.at = at;
                return prose.note(text, range, line, !self.started).map(|()| None);
            }
        }
        text.pass(&range);
        Ok(None)
    }

    /// `None` for a lone number that heads nothing.
    fn table(
        &mut self,
        text: &mut Text,
        range: &Range<usize>,
        line: Line,
        title: Option<Range<usize>>,
    ) -> Found {
        let at = range.start;
        // The top row of a board of side 2 starts with -1, so it is never taken for a header.
        let header = match line {
            Line::Count(rows) => Header { at, rows, columns: None },
            Line::Pair(rows @ 1.., columns @ 1..) => Header { at, rows, columns: Some(columns) },
            _ => {
                let board = table::read(text, line == Line::Marks, None, title)?;
                return Ok(Some(entry(text, at, board)));
            }
        };
        text.pass(range);
        let flood = match (table::next_line(text).map(|(_, line)| line), header.columns) {
            (Some(Line::Count(_)), None) if header.rows > 0 => return self.case(text, header.rows),
            (Some(Line::Numbers), _) | (Some(Line::Pair(..) | Line::Count(_)), Some(_)) => false,
            (Some(Line::Marks), _) | (Some(_), Some(_)) => true,
            (None, Some(_)) => return Err(Fault::new(text.at, ErrorKind::CutOff)),
            (_, None) => {
                text.rewind(at);
                return Ok(None);
            }
        };
        let board = table::read(text, flood, Some(header), None)?;
        Ok(Some(entry(text, at, board)))
    }

    fn case(&mut self, text: &mut Text, left: usize) -> Found {
        self.within = if left > 1 { Within::Cases(left - 1) } else { Within::Prose };
        table::next_line(text);
        let at = text.at;
        let board = hackerrank::read(text)?;
        Ok(Some(entry(text, at, Ok(board.into()))))
    }

    /// Reads what the bracket at the cursor opens. If that is only prose, the cursor stays.
    fn bracket(&mut self, text: &mut Text, prose: &mut Prose) -> Found {
        let (at, starts_line) = (text.at, text.starts_line(text.at));
        let opening = match prose.setting(text).map(|setting| opening::probe(text, setting)) {
            None | Some(Opening::Prose) => return Ok(None),
            Some(opening) => opening,
        };
        if starts_line && let Some(fault) = self.intruder(prose) {
            return Ok(Some(Err(fault)));
        }
        self.json_lines =
            (self.json_lines || !self.started) && starts_line && prose.first_line.is_none();
        if let Opening::Batch = opening
            && let Kind::Open(closer) = token::next(text).kind
        {
            self.within = Within::Batch(closer);
            return Self::batch_item(text, closer);
        }
        match read(text, opening, true) {
            Err(fault) if starts_line => self.recover(text, at, fault),
            other => other.map(Some),
        }
    }

    /// Goes on after the damaged board that starts the line at `start`, if that can be done.
    fn recover(&mut self, text: &mut Text, start: usize, fault: Fault) -> Found {
        text.rewind(start);
        if !text.rest().iter().take(fault.at - start).any(|&byte| byte == b'\n') {
            // The next line may be long in coming, and the message must not wait for it.
            self.within = Within::DamagedLine;
            return Ok(Some(Err(fault)));
        }
        // If the next line is another board, the fault there shows that this line stopped short.
        let end = text.line().end;
        if reach_next_board(text) {
            Ok(Some(Err(Fault::new(end, ErrorKind::CutOff))))
        } else {
            Err(fault)
        }
    }

    fn batch_item(text: &mut Text, closer: u8) -> Found {
        let mut token = token::next(text);
        if token.kind == Kind::Comma {
            token = token::next(text);
        }
        if token.kind == Kind::Close(closer) {
            return Ok(None);
        }
        if let Kind::Open(_) = token.kind {
            text.rewind(token.at);
            let opening = opening::probe(text, Setting::Prominent);
            return read(text, opening, false).map(Some);
        }
        Err(token.unexpected("a board"))
    }
}

/// Reads the one board that starts at the cursor.
fn read(text: &mut Text, opening: Opening, alone: bool) -> Result<Checked<Entry>, Fault> {
    let at = text.at;
    match opening {
        Opening::Object => literal::object(text),
        Opening::Bad(fault) => Err(fault),
        _ => {
            let board = literal::board(text)?;
            if alone {
                opening::check_end(text, matches!(opening, Opening::Column))?;
            }
            Ok(entry(text, at, board))
        }
    }
}

fn entry(text: &mut Text, at: usize, board: Checked<crate::AnyBoard>) -> Checked<Entry> {
    board.map(|board| Entry { board, expected: None, line: text.line_of(at) })
}

/// Moves from the start of a damaged board to the next line, and says whether that is surely
/// another board, or the end.
fn reach_next_board(text: &mut Text) -> bool {
    let indent = |text: &Text| text.at - text.before(text.at).len();
    let (damaged_indent, lists_strings) = (indent(text), text.sees("[\""));
    text.at = text.line().end;
    text.skip_while(|byte| byte.is_ascii_whitespace());
    let next = text.line();
    let next = text.slice(next).trim_end();
    let is_board = next.starts_with("{\"") && next.contains("\":")
        || next.starts_with("[[")
        || lists_strings && next.starts_with("[\"") && next.ends_with("\"]");
    next.is_empty() || is_board && indent(text) == damaged_indent
}
