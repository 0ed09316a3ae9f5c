//! Counts what a span in brackets holds. No grammar is applied, so damage anywhere in a board
//! changes the counts only a little.

use super::draft::{ENDS, integer, is_mark, is_plain_mark};
use super::text::Text;
use super::token::{self, Kind};

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate observation")]
pub(super) struct Span {
    /// Its bracket, and just past its last cell or closing bracket.
    pub start: usize,
    pub end: usize,
    /// How many brackets open at the start, up to 4.
    pub depth: usize,
    /// The closers of the first and the last of those.
    pub outer: u8,
    pub inner: u8,
    pub holds_lists: bool,
    /// A later bracket opens deeper than those.
    pub deepens: bool,
    /// The innermost of those belongs to a call or an index.
    pub applied: bool,
    /// The first `#` that stands for a cell, though the grammar takes it for a comment.
    pub hash: Option<usize>,
    pub rows: usize,
    /// Numbers, single characters in quotes, and words that are mostly marks.
    pub cells: usize,
    /// The cells that are flood's, and how often those hold `S` or `D`.
    pub marks: usize,
    pub ends: usize,
    /// The strings of several marks in the first row.
    pub strings: usize,
    /// Everything else but brackets, commas and quotes.
    pub foreign: usize,
    pub quoted: bool,
    /// Every snakes board holds -1, and none holds 0.
    pub minus_ones: usize,
    pub zeros: usize,
    /// It holds a number beyond -1, 0 and 1.
    pub has_square: bool,
}

impl Span {
    /// Counts from the bracket at `start` until it closes, or is plainly no board, or `limit`.
    pub fn at(text: &mut Text, start: usize, limit: usize) -> Self {
        let (cursor, mut level, mut quote_end, mut leading) = (text.at, 0, None, true);
        let mut span = Self { start, end: start + 1, ..Self::default() };
        text.at = start;
        while span.foreign <= span.cells + 8 && span.depth < 4 && !span.holds_lists {
            let token = token::lex(text);
            let quoted = quote_end == Some(token.at);
            match token.kind {
                kind if kind == Kind::End || token.at >= limit => break,
                Kind::Open(closer) if leading => {
                    (level, span.depth, span.inner) = (level + 1, level + 1, closer);
                    span.outer = if level == 1 { closer } else { span.outer };
                    span.rows = usize::from(level > 1);
                    span.applied = closer != b'}'
                        && follows_name(text, token.at)
                        && !makes_list(text.behind(token.at));
                    continue;
                }
                Kind::Open(_) if level == span.depth => {
                    (span.holds_lists, span.deepens) = (level == 1 || span.cells <= 1, true);
                    break;
                }
                Kind::Open(_) => (level, span.rows) = (level + 1, span.rows + 1),
                // Go's `[]` is no token, so a closer can come first.
                Kind::Close(_) if level > 0 => (level, span.end) = (level - 1, text.at),
                Kind::Quote => (quote_end, span.quoted) = (Some(text.at), span.quoted || leading),
                Kind::Colon if span.inner == b'}' => span.holds_lists = true,
                Kind::Comment if !is_damaged_cell(text, token.at) => {
                    token::skip_comment(text, token.at);
                    continue;
                }
                Kind::Word | Kind::Comment => {
                    let word = text.slice(token.body);
                    span.hash = span.hash.or((word == "#").then_some(token.at));
                    span.count(word, quoted, text.at);
                    quote_end = quoted.then_some(text.at);
                }
                it => span.foreign += usize::from(it != Kind::Comma && it != Kind::Backslash),
            }
            leading = false;
            // Strings of marks are rows, so a list of them is a board, not a row.
            span.holds_lists |=
                span.depth > 2 || span.depth == 2 && span.strings > usize::from(!span.has_tuples());
            if level == 0 {
                break;
            }
        }
        text.rewind(start);
        text.at = cursor;
        span
    }

    fn count(&mut self, word: &str, quoted: bool, end: usize) {
        let (length, marks) = (word.chars().count(), word.matches(is_mark).count());
        let word = if matches!(word, "None" | "null" | "nil") { "-1" } else { word };
        self.quoted |= quoted;
        if let Some(number) = integer(word) {
            self.minus_ones += usize::from(number == "-1");
            self.zeros += usize::from(number == "0");
            self.has_square |= !matches!(number, "-1" | "0" | "1");
        } else if quoted && 2 * marks >= length || word.chars().all(is_plain_mark) {
            (self.marks, self.ends) = (self.marks + 1, self.ends + word.matches(ENDS).count());
            self.strings += usize::from(quoted && length > 1 && self.rows <= 1);
        } else if !quoted || length > 1 {
            self.foreign += 1;
            return;
        }
        (self.cells, self.end) = (self.cells + 1, end);
    }

    pub fn has_tuples(&self) -> bool {
        self.outer == b')' || self.inner == b')'
    }

    /// Whether it is a list of single cells.
    pub fn is_flat(&self) -> bool {
        self.depth == 1 && self.strings == 0
    }

    pub fn is_flood(&self) -> bool {
        let Self { rows, cells, marks, foreign, quoted, .. } = *self;
        2 * marks >= cells && cells >= foreign.max(1) && (quoted || rows > 1)
    }

    pub fn is_snakes(&self) -> bool {
        let Self { rows, cells, foreign, minus_ones, .. } = *self;
        cells > foreign && (minus_ones > 0 && cells > 1 || rows > 1 && cells > 3)
    }

    /// Whether it could be one row of a grid.
    pub fn is_loose_row(&self, text: &Text) -> bool {
        let is_code = self.applied || self.cells + self.strings < 2;
        self.depth == 1 && self.is_flood() && !is_code && !text.behind(self.start).ends_with(" in")
    }
}

/// Where a row starts, if one follows the list that ends at the cursor. A row of numbers counts
/// if it starts with -1, or with `any_number`. The cursor moves.
pub(super) fn next_row(text: &mut Text, any_number: bool) -> Option<usize> {
    text.skip_blanks();
    if !text.eat(",") && !text.sees("[") {
        return None;
    }
    let token = token::next(text);
    let first = if let Kind::Open(_) = token.kind { Some(token::next(text)) } else { None };
    let word = text.slice(first.as_ref().unwrap_or(&token).body.clone());
    let is_row = match first {
        Some(_) if integer(word).is_some() => any_number || word == "-1",
        Some(_) => word.len() == 1 && word.starts_with(is_mark),
        None => token.kind == Kind::Quote && !word.is_empty() && word.chars().all(is_mark),
    };
    is_row.then_some(token.at)
}

/// Whether the comment sign at `at` stands where a cell belongs, as in `[#,`, `# ]` and `"*#"`.
fn is_damaged_cell(text: &mut Text, at: usize) -> bool {
    if text.byte(at) == Some(b'#') {
        text.skip_blanks();
    }
    text.byte(at - 1).is_some_and(|byte| !b" \t\n,;[]{}()".contains(&byte))
        || text.peek().is_some_and(|byte| b",)]}".contains(&byte))
}

/// Whether the bracket at `at` touches a name, as that of a call or an index does.
pub(super) fn follows_name(text: &mut Text, at: usize) -> bool {
    at > 0 && text.byte(at - 1).is_some_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

pub(super) fn makes_list(name: &str) -> bool {
    ["!", ".of", "Of", "asList"].iter().any(|ending| name.ends_with(ending))
}
