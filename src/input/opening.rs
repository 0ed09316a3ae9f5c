//! Tells the bracket that opens a board from those of prose and code, such as `board[i][j]`,
//! `[1, n²]` and `(0, 0)`. When in doubt it says board, since a wrong guess then ends in a message.

use super::cells::{integer, is_mark};
use super::error::{ErrorKind, Fault};
use super::literal::MAX_DEPTH;
use super::text::Text;
use super::token::{self, Kind, is_constructor, is_quote, is_word};

const LOOSE_ROW: &str = "this row stands outside a board: put one pair of brackets round all rows";

pub(super) enum Opening {
    Board,
    /// A list of single characters: a grid of one column, or one row of a grid.
    Column,
    Object,
    /// A list of boards or objects.
    Batch,
    Bad(Fault),
    Prose,
}

/// What the text before a bracket makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// It starts its line, or follows `board =`.
    Prominent,
    Ordinary,
    /// It is among the remarks that follow an example.
    Remark,
}

/// Whether `before` ends in `board =`, `myBoard2 =`, `land:`, `land = vec!` or the like.
pub(super) fn names_board(before: &str) -> bool {
    let stem = before.trim_end_matches(|c| u8::try_from(c).is_ok_and(is_word));
    let before = if is_constructor(&before[stem.len()..]) { stem } else { before };
    before.trim_end_matches(' ').strip_suffix(['=', ':']).is_some_and(|name| {
        let name = name.trim_end_matches(|c| c == ' ' || is_quote(c));
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        ["board", "Board", "land", "Land"].iter().any(|ending| name.ends_with(ending))
    })
}

/// What the bracket at the cursor opens. The cursor stays.
pub(super) fn probe(text: &mut Text, setting: Setting) -> Opening {
    let start = text.at;
    let opening = look(text, setting);
    text.rewind(start);
    opening
}

fn look(text: &mut Text, setting: Setting) -> Opening {
    let (start, prominent) = (text.at, setting == Setting::Prominent);
    let (mut outer, mut inner, mut depth) = (0, 0, 0);
    let first = loop {
        let token = token::next(text);
        let Kind::Open(closer) = token.kind else { break token.kind };
        (outer, inner, depth) = (if depth == 0 { closer } else { outer }, closer, depth + 1);
        if depth > MAX_DEPTH {
            return Opening::Bad(Fault::new(token.at, ErrorKind::TooDeep));
        }
    };
    let (quoted, content) = match first.clone() {
        Kind::Quoted(range) => (true, range),
        Kind::Word(range) => (false, range),
        _ => (false, start..start),
    };
    let word = text.slice(content);
    let (number, single) = (!quoted && integer(word).is_some(), word.len() == 1);
    let marks = !word.is_empty() && word.chars().all(is_mark);
    let cell = quoted || number || single && marks || matches!(word, "None" | "null" | "nil");
    let name = !cell && word.starts_with(char::is_alphabetic);
    let broken = matches!(first, Kind::End | Kind::Unclosed);
    let previous = text.before(start).chars().next_back().unwrap_or('\n');
    let is_value = prominent || "=:(!,]>".contains(previous);
    let bare_key = name && is_value && !matches!(word, "public" | "private" | "protected");

    let second = if quoted || bare_key { token::next(text).kind } else { Kind::Other };
    if inner == b'}' && second == Kind::Colon {
        return match (outer, depth) {
            (_, 1) => Opening::Object,
            (b']', 2) => Opening::Batch,
            _ => Opening::Prose,
        };
    }
    match depth {
        2 if outer == b')' && quoted && single && marks && appends(text.before(start)) => {
            Opening::Bad(Fault::syntax(start, LOOSE_ROW))
        }
        // Parentheses hold a board only as tuples, or in `List.of(List.of(…))`.
        1 if outer == b')' && !(quoted && prominent) => Opening::Prose,
        2.. if outer == b')' && !(depth == 2 && inner == b')' && cell && (prominent || quoted)) => {
            Opening::Prose
        }
        1 if number => {
            text.rewind(start);
            let is_row = holds_plain_square(text) && (prominent || is_continued(text));
            if is_row { Opening::Bad(Fault::syntax(start, LOOSE_ROW)) } else { Opening::Prose }
        }
        // After a word, these are an index and a set, as in `case["id"]` and `in {"S", "D"}`.
        1 if quoted && !is_value && (single || !marks && second == Kind::Close(b']')) => {
            Opening::Prose
        }
        1 if quoted && single => Opening::Column,
        1 if quoted || broken && is_value => Opening::Board,
        // Go's `[][]int` and Rust's `board: [[i32; 6]; 6]` are types.
        1 if prominent && matches!(first, Kind::Close(_)) && !starts_type(text) => Opening::Board,
        2 if name && previous == ':' => Opening::Prose,
        1 => Opening::Prose,
        _ if !(cell || broken || prominent) => Opening::Prose,
        _ if number && setting == Setting::Remark && {
            text.rewind(start);
            !holds_plain_square(text)
        } =>
        {
            Opening::Prose
        }
        2 => Opening::Board,
        3 => Opening::Batch,
        _ => Opening::Bad(Fault::new(start, ErrorKind::TooDeep)),
    }
}

/// Whether `before` ends in a call that builds a grid row by row.
fn appends(before: &str) -> bool {
    [".add", ".append", ".push", ".push_back"].iter().any(|call| before.ends_with(call))
}

fn starts_type(text: &mut Text) -> bool {
    text.peek().is_some_and(|byte| byte == b'[' || byte.is_ascii_alphabetic())
}

/// Moves past a list of numbers, and says whether it holds a -1, as every snakes board does.
fn holds_plain_square(text: &mut Text) -> bool {
    let (mut depth, mut plain) = (0, false);
    loop {
        match token::next(text).kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) if depth > 1 => depth -= 1,
            Kind::Comma => {}
            Kind::Word(word) => match integer(text.slice(word)) {
                Some(digits) => plain |= digits == "-1",
                None => return plain && depth > 1,
            },
            _ => return plain,
        }
    }
}

/// Whether another row, or the bracket that closes a list of rows, comes next.
fn is_continued(text: &mut Text) -> bool {
    text.sees("]") || text.eat(",") && token::next(text).kind == Kind::Open(b']')
}

/// Refuses a board that more rows follow, since a stray bracket must have closed it early.
pub(super) fn check_end(text: &mut Text, column: bool) -> Result<(), Fault> {
    let end = text.at;
    text.skip_while(|byte| byte == b' ');
    let at = text.at;
    let stray = if text.sees("]") {
        Some(Fault::syntax(at, "this bracket closes nothing"))
    } else if text.sees(",\"expected\"") || text.sees(", \"expected\"") {
        Some(Fault::syntax(at, "this `expected` stands outside an object: a `{` is missing"))
    } else if text.eat(",") || text.sees("[") || column && text.eat("\n") && text.has_arrived() {
        loose_row(text).map(|at| Fault::syntax(at, LOOSE_ROW))
    } else {
        None
    };
    text.rewind(end);
    stray.map_or(Ok(()), Err)
}

fn loose_row(text: &mut Text) -> Option<usize> {
    let token = token::next(text);
    let is_row = match token.kind {
        Kind::Quoted(row) => !row.is_empty() && text.slice(row).chars().all(is_mark),
        Kind::Open(_) => match token::next(text).kind {
            Kind::Quoted(cell) | Kind::Word(cell) => {
                let cell = text.slice(cell);
                cell == "-1" || cell.len() == 1 && cell.starts_with(is_mark)
            }
            _ => false,
        },
        _ => false,
    };
    is_row.then_some(token.at)
}
