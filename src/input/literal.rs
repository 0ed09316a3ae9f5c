//! Boards in brackets, alone or inside an object.

use std::borrow::Cow;

use super::Entry;
use super::cells::{self, Cells, Checked, integer};
use super::error::{ErrorKind, Fault};
use super::text::Text;
use super::token::{self, Kind, Token, unquote};

/// The deepest that brackets may nest.
pub(super) const MAX_DEPTH: usize = 16;

/// How the cells are written. All go as the first does, so that the `...` of an abridged board can
/// never pass for cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Number,
    Quoted,
    Bare,
}

/// Reads a list of rows from the cursor.
pub(super) fn board(text: &mut Text) -> Result<Checked, Fault> {
    cells::gather(text, |text, cells| {
        let open = token::next(text);
        let Kind::Open(closer) = open.kind else { return Err(open.unexpected("a list of rows")) };
        let (mut style, mut wrapped) = (None, None);
        items(text, closer, |text, Token { at, kind }| {
            match kind {
                Kind::Open(closer) => row(text, closer, &mut style, cells)?,
                Kind::Quoted(range) if *style.get_or_insert(Style::Quoted) == Style::Quoted => {
                    let mut start = range.start;
                    for part in text.slice(range.clone()).split('\n') {
                        cells.push_marks(&unquote(text, start..start + part.len()), start)?;
                        start += part.len() + 1;
                    }
                    wrapped = text.slice(range).trim().contains('\n').then_some(at);
                }
                kind => return Err(Token { at, kind }.unexpected("a row, in brackets or quotes,")),
            }
            cells.end_row(at)
        })?;
        match (cells.rows(), wrapped) {
            (0, _) => Err(Fault::syntax(open.at, "this board is empty")),
            // No other row shows how wide the grid is.
            (1, Some(at)) => Err(Fault::syntax(at, "one row, or several? Quote each on one line")),
            _ => Ok(()),
        }
    })
}

/// Calls `item` with the first token of each item up to `closer`. One comma may follow each.
fn items(
    text: &mut Text,
    closer: u8,
    mut item: impl FnMut(&mut Text, Token) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut after_item = false;
    loop {
        let token = token::next(text);
        after_item = match token.kind {
            Kind::Close(byte) if byte == closer => return Ok(()),
            Kind::Close(_) => return Err(token.unexpected(&format!("`{}`", char::from(closer)))),
            Kind::Comma if after_item => false,
            _ => item(text, token).map(|()| true)?,
        };
    }
}

fn row(
    text: &mut Text,
    closer: u8,
    style: &mut Option<Style>,
    cells: &mut Cells,
) -> Result<(), Fault> {
    let mut after_cell = false;
    loop {
        if !after_cell && let Some(style) = *style {
            let taken = run(text.rest(), style, cells);
            (text.at, after_cell) = (text.at + taken, taken > 0);
        }
        let token = token::next(text);
        after_cell = match token.kind {
            Kind::Close(byte) if byte == closer => return Ok(()),
            Kind::Comma if after_cell => false,
            _ => cell(text, &token, style, cells).map(|()| true)?,
        };
    }
}

fn cell(
    text: &mut Text,
    token: &Token,
    style: &mut Option<Style>,
    cells: &mut Cells,
) -> Result<(), Fault> {
    match token.kind.clone() {
        Kind::Quoted(range) if *style.get_or_insert(Style::Quoted) == Style::Quoted => {
            cells.push_mark(&unquote(text, range), token.at)
        }
        Kind::Quoted(_) => Err(Fault::unknown_cell(token.at, text.slice(token.at..text.at))),
        Kind::Word(range) => {
            // A terminal may wrap the line inside a number. Were these two numbers, the row would
            // come out short and be refused.
            while text.sees("\n") && text.byte(text.at + 1).is_some_and(|b| b.is_ascii_digit()) {
                text.at += 1;
                text.skip_while(token::is_word);
            }
            if text.peek().is_none() {
                return Err(Fault::new(text.at, ErrorKind::CutOff));
            }
            let word = text.slice(token.at..text.at);
            let word: Cow<str> =
                if text.at > range.end { word.replace('\n', "").into() } else { word.into() };
            let seen = if integer(&word).is_some() { Style::Number } else { Style::Bare };
            if *style.get_or_insert(seen) != seen {
                Err(Fault::unknown_cell(token.at, &word))
            } else if seen == Style::Bare {
                cells.push_mark(&word, token.at)
            } else if matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]) {
                Err(Fault::syntax(
                    token.at,
                    "a leading zero means octal in some languages: drop it",
                ))
            } else {
                cells.push_number(&word, token.at)
            }
        }
        Kind::Open(_) => Err(Fault::syntax(
            token.at,
            "expected a cell here: this is nested too deep, or the row before is cut off",
        )),
        _ => Err(token.unexpected("a cell")),
    }
}

/// The inner loop. It takes plain JSON cells for as long as a comma or a `]` shows
/// that they are whole, and returns the offset after the last one taken.
#[inline]
fn run(bytes: &[u8], style: Style, cells: &mut Cells) -> usize {
    let (mut at, mut taken) = (0, 0);
    loop {
        while let Some(b' ' | b'\n') = bytes.get(at) {
            at += 1;
        }
        let rest = &bytes[at..];
        let (length, whole) = match (style, rest) {
            (Style::Number, [b'-', b'1', b',' | b']', ..]) => (2, cells.offer_number(-1)),
            (Style::Number, [b'1'..=b'9', ..]) => {
                let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit());
                let (length, number) = digits.fold((0, 0), |(length, sum), digit| {
                    (length + 1, sum * 10 + i32::from(digit - b'0'))
                });
                (
                    length,
                    matches!(rest.get(length), Some(b',' | b']')) && cells.offer_number(number),
                )
            }
            (Style::Quoted, &[b'"', mark @ b'*'..=b'X', b'"', b',' | b']', ..]) => {
                (3, cells.offer_mark(mark))
            }
            _ => return taken,
        };
        if !whole {
            return taken;
        }
        taken = at + length;
        if rest[length] == b']' {
            return taken;
        }
        at = taken + 1;
    }
}

/// Reads an object with `board` or `land` from the cursor.
pub(super) fn object(text: &mut Text) -> Result<Checked<Entry>, Fault> {
    let start = token::next(text).at;
    let (mut found, mut expected) = (None, None);
    items(text, b'}', |text, token| {
        let (Kind::Quoted(key) | Kind::Word(key)) = token.kind.clone() else {
            return Err(token.unexpected("a key"));
        };
        let colon = token::next(text);
        if colon.kind != Kind::Colon {
            return Err(colon.unexpected("`:`"));
        }
        let repeated = match &*unquote(text, key) {
            "board" | "land" => found.replace(board(text)?).is_some(),
            "expected" => expected.replace(answer(text)?).is_some(),
            _ => skip_value(text).map(|()| false)?,
        };
        if repeated {
            return Err(Fault::syntax(
                token.at,
                "an object has one board and one `expected` at most",
            ));
        }
        Ok(())
    })?;
    let line = text.line_of(start);
    let missing = || Err(Fault::syntax(start, "this object has no key `board` or `land`"));
    Ok(found.unwrap_or_else(missing).map(|board| Entry { board, expected, line }))
}

fn answer(text: &mut Text) -> Result<Option<u32>, Fault> {
    let token = token::next(text);
    if let Kind::Word(range) = token.kind.clone() {
        match integer(text.slice(range)).map(|digits| (digits, digits.parse())) {
            Some(("-1", _)) => return Ok(None),
            Some((_, Ok(answer))) => return Ok(Some(answer)),
            _ => {}
        }
    }
    if text.peek().is_none() {
        return Err(Fault::new(text.at, ErrorKind::CutOff));
    }
    Err(token.unexpected("an answer, which is a whole number or -1,"))
}

fn skip_value(text: &mut Text) -> Result<(), Fault> {
    let mut closers = Vec::new();
    loop {
        let token = token::next(text);
        match token.kind {
            Kind::Open(_) if closers.len() == MAX_DEPTH => {
                return Err(Fault::new(token.at, ErrorKind::TooDeep));
            }
            Kind::Open(closer) => closers.push(closer),
            Kind::Close(byte) if closers.pop() == Some(byte) => {}
            Kind::Quoted(_) | Kind::Word(_) => {}
            Kind::Comma | Kind::Colon if !closers.is_empty() => {}
            _ => return Err(token.unexpected("a value")),
        }
        if closers.is_empty() {
            return Ok(());
        }
        // A certificate is mostly such lists.
        text.skip_while(|byte| matches!(byte, b'0'..=b'9' | b',' | b'-'));
    }
}
