//! Walks through the text, so that whatever looks like a board ends as an answer, an error or a
//! note. A block is a span in brackets, a run of rows, or prose.

mod rows;
mod spans;
mod state;

pub(super) use state::Blocks;

use super::draft::{Checked, Found};
use super::guess::{self, Place};
use super::line::{self, Line, Shape};
use super::{ErrorKind, Flaw, Text, pairs, span, table, token};
use crate::any_board::PuzzleName::Snakes;
use state::{DOUBTFUL, Prose, Within};

/// The most lines and brackets of prose before a board, so that an endless stream is refused soon.
const MAX_PROSE: usize = 1 << 22;

impl Blocks {
    pub fn next(&mut self, text: &mut Text) -> Found {
        self.prose = Prose::default();
        let found = match std::mem::take(&mut self.within) {
            Within::Table(shape) => table::check_end(text, shape).map(|()| None)?,
            Within::Jumps(left @ 1..) => {
                self.within = Within::Jumps(left - 1);
                pairs::read(text, None)?
            }
            Within::Jumps(0) => {
                if let Some((line, Line::Prose)) = table::peek_line(text)
                    && let words = text.slice(line.clone()).replace('-', " - ")
                    && words.trim_start().starts_with(char::is_numeric)
                    && guess::may_be_row(&words, Shape::of("2 99", Snakes))
                {
                    text.note(line, "what may be one jump more than the count above says");
                }
                None
            }
            Within::DamagedLine if !spans::reach_next_board(text) => {
                let message = "reading stops: this may be more of the damaged board above";
                return Err(Flaw::syntax(text.at, message));
            }
            Within::DamagedLine | Within::Prose => self.json.next(text)?,
        };
        self.prose.start = text.at;
        let found = if found.is_some() { found } else { self.search(text)? };
        (self.started, self.in_examples) = (self.started || found.is_some(), true);
        Ok(found)
    }

    fn search(&mut self, text: &mut Text) -> Found {
        for _ in 0..MAX_PROSE {
            text.skip_while(|byte| byte == b'\n');
            // An example with no board would shift the answers to all later ones.
            if text.peek().is_none() || text.failure.is_some() {
                return self.check_promise().map(|()| None);
            }
            let start = text.at;
            let starts_line = start == 0 || text.byte(start - 1) == Some(b'\n');
            text.skip_blanks();
            let at = text.at;
            self.is_indented = if starts_line { at > start } else { self.is_indented };
            // The line may be one of many boards, so it is not read whole unless this is prose.
            if matches!(text.peek(), Some(b'[' | b'{' | b'('))
                && let found @ Some(_) = self.span(text, starts_line)?
            {
                return Ok(found);
            }
            if starts_line {
                let resume = std::mem::replace(&mut text.at, start);
                if let found @ Some(_) = self.line(text)? {
                    return Ok(found);
                }
                text.rewind(resume);
            }
            if text.at == at && !matches!(text.peek(), None | Some(b'\n')) {
                self.step(text)?;
            }
        }
        Err(Flaw::syntax(text.at, "no board found: there is too much other text"))
    }

    fn check_promise(&self) -> Checked {
        self.prose.promise.map_or(Ok(()), |at| Err(Flaw::syntax(at, "no board follows this `=`")))
    }

    /// Reads the table that starts on this line, or takes note of what else the line is.
    fn line(&mut self, text: &mut Text) -> Found {
        let Some((range, kind)) = table::peek_line(text) else { return Ok(None) };
        if self.prose.title.end + 1 != range.start {
            self.prose.title = 0..0;
        }
        let above = self.prose.title.clone();
        // The arguments of a call may look like cells.
        let is_call = self.in_solution() && text.slice(above.clone()).ends_with('(');
        let is_code =
            is_call && line::words(text.slice(range.clone())).all(|it| "s d x".contains(it));
        if matches!(kind, Line::Input | Line::Remark | Line::Constraints) {
            self.check_promise()?;
            (self.is_page, self.loose_row) = (self.is_page || kind == Line::Input, None);
            self.in_examples = kind == Line::Input || self.in_examples && kind == Line::Remark;
            self.prose.is_input = kind == Line::Input;
            self.prose.remark_end = if kind == Line::Input { 0 } else { remark_end(text, kind) };
        } else if !self.in_block_comment
            && range.start >= self.prose.remark_end
            && !is_code
            && let found @ Some(_) = self.rows(text, kind)?
        {
            self.is_mixed = true;
            return Ok(found);
        }
        let lines = [text.slice(above.clone()), text.slice(range.clone())];
        if !above.is_empty() && guess::are_sketched_rows(lines) {
            text.note(above.start..range.end, DOUBTFUL);
        }
        self.prose.title = if self.in_block_comment { 0..0 } else { range.clone() };
        let words = text.slice(range.clone()).trim();
        if words.starts_with("```") {
            let is_data = |language| ["json", "jsonl", "text", "txt", "yaml"].contains(&language);
            self.in_fence = !line::words(words).next().is_none_or(is_data);
        }
        if kind == Line::Blank || words.starts_with(['#', '/']) || self.in_block_comment {
            return Ok(None);
        }
        self.is_page |= words.contains(" Solution");
        let names_board = words.ends_with('=') && guess::place(words) == Place::Named;
        if names_board && !self.in_solution() || kind == Line::Input && words.contains('=') {
            self.prose.promise = Some(range.start);
        }
        self.is_mixed |= !self.started || words.contains([':', '=']);
        // Among JSON Lines this is a missing board, and skipping it would shift the answers.
        if !self.is_mixed && matches!(words, "null" | "None" | "undefined") {
            text.at = range.end;
            let message = "this line is no board: if it is a comment, start it with #";
            return Ok(Some(Err(Flaw::syntax(range.start, message))));
        } else if line::divider(words).is_none() {
            self.open_table = None;
            self.prose.intruders.get_or_insert(range.clone()).end = range.end;
        }
        Ok(None)
    }

    /// Moves on by one byte at least, up to the next bracket, comment or line.
    fn step(&mut self, text: &mut Text) -> Checked {
        let start = text.at;
        if start >= self.prose.comment_end && starts_comment(text) {
            self.in_block_comment |= text.sees("/*");
            if !token::skip_comment(text, start) {
                return Err(Flaw::new(text.at, ErrorKind::CutOff));
            }
            // People keep a problem's examples in a comment above their solution.
            if !self.holds_example(text, start..text.at) {
                self.prose.comment_end = text.at;
            }
            text.rewind(start);
        }
        self.in_block_comment &= !text.sees("*/");
        self.open_lists += usize::from(text.sees("["));
        self.open_lists = self.open_lists.saturating_sub(text.sees("]").into());
        text.at += 1;
        let stops: &[u8] = if self.in_block_comment { b"\n[]{(#/*" } else { b"\n[]{(#/" };
        text.skip_while(|byte| !stops.contains(&byte));
        // A call or an index shows that the name before it is code.
        let passed = start..text.at + usize::from(text.sees("("));
        let mut is_index = |at| text.byte(at) == Some(b'[') && span::follows_name(text, at);
        let (indexes, it) = (is_index(start) || is_index(passed.end), text.slice(passed.clone()));
        let is_code = indexes && !it.contains(|c| c == 'S' || token::is_quote(c));
        if !is_code && guess::shows_cells(it) {
            text.note(passed, DOUBTFUL);
        }
        Ok(())
    }
}

/// Where the remark that starts at the cursor ends. A bare label has its value on the next line.
fn remark_end(text: &mut Text, label: Line) -> usize {
    let line = text.line();
    let is_bare = line::label(text.slice(line.clone())).is_some_and(|(_, value)| value.is_empty());
    text.pass(&line);
    let is_list = is_bare && text.sees("[");
    match is_bare.then(|| table::next_line(text)).flatten() {
        Some((next, Line::Count(_))) if label == Line::Remark => next.end,
        Some((next, _)) if is_list => next.end,
        _ => line.end,
    }
}

/// `#2`, `Case # 2`, `## Heading`, `https://` and `src/*.rs` start no comment.
fn starts_comment(text: &mut Text) -> bool {
    let at = text.at;
    let gap = usize::from(text.sees("# ") && text.behind(at).ends_with(char::is_alphabetic));
    let is_hash = text.sees("#") && !matches!(text.byte(at + 1 + gap), Some(b'#' | b'0'..=b'9'));
    (is_hash || text.sees("//") || text.sees("/*"))
        && (at == 0 || text.byte(at - 1).is_some_and(|byte| b" \t\n;,)]}".contains(&byte)))
}
