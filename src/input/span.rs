//! What a span in brackets looks like, judged by counting its cells. No grammar is applied, so
//! damage anywhere in a board changes the counts only a little.

use super::draft::{integer, is_mark, is_plain_mark};
use super::line::{is_sketch, label};
use super::text::Text;
use super::token::{self, Kind, is_quote};

/// Calls that build a grid row by row.
const APPENDS: [&str; 4] = [".add", ".append", ".push", ".push_back"];

/// How strongly the place of a bracket says that a board starts there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    Ordinary,
    LineStart,
    /// After `board =`, `myBoard2 =`, `land:` or the like.
    Named,
    /// So far the text has held nothing but boards in brackets, as in JSON Lines.
    AmongBoards,
}

/// How much a span looks like a board, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// Prose or code, such as `board[i][j]` and `(0, 0)`. A board may stand inside.
    Unlike,
    /// Brackets round other lists, which may be boards.
    Container,
    /// Coordinates, the steps to a cell's neighbours, or a set of kinds of cell.
    OtherData,
    /// Worth a note, but neither an answer nor an error.
    Faint,
    /// A row with no brackets round its board.
    Row,
    /// A board, valid or not.
    Board,
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate observation")]
pub(super) struct Span {
    /// Just past the last cell or closing bracket.
    pub end: usize,
    /// How many brackets open at the start, up to 4.
    pub depth: usize,
    /// The closers of the first and the last of those.
    outer: u8,
    inner: u8,
    holds_lists: bool,
    /// A later bracket opens deeper than those.
    pub deepens: bool,
    /// The first `#` that stands for a cell, though the grammar takes it for a comment.
    pub hash: Option<usize>,
    rows: usize,
    /// Numbers, single characters in quotes, and words that are mostly marks.
    cells: usize,
    /// The cells that are flood's.
    marks: usize,
    /// The strings of several marks in the first row.
    strings: usize,
    /// Everything else but brackets, commas and quotes.
    foreign: usize,
    quoted: bool,

    /// It holds -1, as every snakes board does.
    plain: bool,
    /// It holds 0, as none does.
    zero: bool,
    /// It holds a number beyond -1, 0 and 1.
    large: bool,
    /// The innermost of the first brackets belongs to a call or an index.
    applied: bool,
}

impl Span {
    /// Counts from the bracket at the cursor until it closes, or is plainly no board, or `limit`.
    pub fn at(text: &mut Text, limit: usize) -> Self {
        let (start, mut level, mut quote_end, mut leading) = (text.at, 0, None, true);
        let mut span = Self { end: start + 1, ..Self::default() };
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
                Kind::Quote => quote_end = Some(text.at),
                Kind::Colon if span.inner == b'}' => span.holds_lists = true,
                Kind::Comment if !is_damaged_cell(text, token.at) => {
                    token::skip_comment(text, token.at);
                    continue;
                }
                Kind::Word | Kind::Comment => {
                    let cells = span.cells;
                    span.hash =
                        span.hash.or((text.byte(token.at) == Some(b'#')).then_some(token.at));
                    span.count(text.slice(token.body), quoted);
                    quote_end = quoted.then_some(text.at);
                    span.end = if span.cells > cells { text.at } else { span.end };
                }
                _ => span.foreign += usize::from(!",\\".contains(text.slice(token.body))),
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
        span
    }

    fn count(&mut self, word: &str, quoted: bool) {
        let (length, marks) = (word.chars().count(), word.matches(is_mark).count());
        let word = if matches!(word, "None" | "null" | "nil") { "-1" } else { word };
        self.quoted |= quoted;
        if let Some(number) = integer(word) {
            self.plain |= number == "-1";
            self.zero |= number == "0";
            self.large |= !matches!(number, "-1" | "0" | "1");
        } else if quoted && 2 * marks >= length || word.chars().all(is_plain_mark) {
            self.marks += 1;
            self.strings += usize::from(quoted && length > 1 && self.rows <= 1);
        } else if !quoted || length > 1 {
            self.foreign += 1;
            return;
        }
        self.cells += 1;
    }

    pub fn has_tuples(&self) -> bool {
        self.outer == b')' || self.inner == b')'
    }

    /// The likeness of the span at the cursor. `valid` says that it reads as a valid board.
    pub fn likeness(&self, text: &mut Text, setting: Setting, valid: bool) -> Likeness {
        let Self { depth, rows, cells, marks, strings, foreign, quoted, plain, zero, .. } = *self;
        let (start, is_row) = (text.at, depth == 1 && strings == 0);
        text.at = self.end;
        let after = text.rest_of_line(2).to_owned();
        let goes_on = is_row && !valid && cells > 1 && next_row(text, plain).is_some();
        text.rewind(start);
        let before = text.behind(start);

        // Where it stands.
        let is_list = self.outer != b')' || makes_list(before);
        let prominent = is_list && setting > Setting::Ordinary;
        let demanded = is_list && setting == Setting::AmongBoards;
        let is_call = self.outer == b')' && depth == 2;
        let appends = is_call && APPENDS.iter().any(|call| before.ends_with(call));
        let is_named_call = !is_list && before.ends_with(char::is_alphanumeric);
        let wraps = is_call && (self.inner != b')' || valid && is_named_call && !self.applied);
        // What it holds.
        let is_flood = 2 * marks >= cells && cells >= foreign.max(1) && (quoted || rows > 1);
        let is_snakes = cells > foreign && (plain && cells > 1 || rows > 1 && cells > 3);
        let is_empty = cells + foreign == 0
            && (self.outer == b']' && after.is_empty() || setting > Setting::LineStart)
            && !after.starts_with('[');
        let has_rows =
            is_list && !self.applied && (rows > 1 || quoted || depth == 2 && foreign == 0);
        let are_pairs = rows > 2 && cells == 2 * rows && (rows > 3 || zero || !plain);
        let are_steps = zero && !self.large && cells != rows * rows;
        let is_other = marks + foreign == 0 && (are_pairs || are_steps) && setting < Setting::Named;
        // Code spells tiny grids by accident: `c in ("S", "D")`, `find("SD")`, `[(s, d)]`.
        let is_set = is_row
            && (before.ends_with(" in")
                || after.len() == 2
                    && after.starts_with('.')
                    && after.ends_with(char::is_lowercase));
        let lists_kinds = is_row && marks == cells + foreign && label(before).is_none();
        let is_accident =
            self.applied && (is_row || cells <= rows.max(1)) || !quoted && !plain && cells < 3;

        match () {
            () if appends && is_flood && strings == 0 && !self.holds_lists => Likeness::Row,
            () if wraps && (!valid || rows == 1) => Likeness::Container,
            () if is_set && is_flood => Likeness::OtherData,
            () if valid && is_accident && setting == Setting::Ordinary => Likeness::Faint,
            () if valid => Likeness::Board,
            () if self.holds_lists || depth > 2 => Likeness::Container,
            () if demanded && (depth == 2 || quoted) || prominent && is_empty => Likeness::Board,
            () if is_other => Likeness::OtherData,
            () if !is_flood && !is_snakes && has_rows && is_sketch(text.slice(start..self.end)) => {
                Likeness::Faint
            }
            () if !is_flood && !is_snakes || is_accident && !goes_on => Likeness::Unlike,
            () if goes_on || is_row && is_snakes && prominent => Likeness::Row,
            () if is_row && !(is_list && is_flood) => Likeness::Unlike,
            () if prominent || is_flood && !lists_kinds && !self.applied || rows > 1 && plain => {
                Likeness::Board
            }
            () => Likeness::Faint,
        }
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

fn makes_list(name: &str) -> bool {
    ["!", ".of", "Of", "asList"].iter().any(|ending| name.ends_with(ending))
}

/// The setting of a bracket with `before` ahead of it on its line.
pub(super) fn setting(before: &str) -> Setting {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "._!".contains(c);
    let before =
        if makes_list(before) { before.trim_end_matches(is_name).trim_end() } else { before };
    let name = before.strip_suffix(['=', ':']).unwrap_or_default();
    let name =
        name.trim_end_matches(|c: char| c.is_ascii_digit() || " _".contains(c) || is_quote(c));
    if ["board", "Board", "land", "Land"].iter().any(|ending| name.ends_with(ending)) {
        Setting::Named
    } else if before.is_empty() {
        Setting::LineStart
    } else {
        Setting::Ordinary
    }
}
