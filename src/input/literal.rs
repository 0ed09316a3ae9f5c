//! Boards in brackets.

use super::draft::{self, Checked, Draft, Gathered, integer};
use super::token::{self, Kind, Token, unquote};
use super::{ErrorKind, Flaw, Text};

const WRAPPED_ROW: &str = "one row, or several? Quote each on one line";
const OCTAL: &str = "a leading zero means octal in some languages: drop it";
const DEEP: &str = "expected a cell here: this is nested too deep, or the row before is cut off";

/// How the cells are written. All go as the first does, so that the `...` of an abridged board can
/// never pass for cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Number,
    Quoted,
    Bare,
}

/// Reads a list of rows from the cursor.
pub(super) fn board(text: &mut Text) -> Gathered {
    draft::gather(text, |text, draft| {
        let open = token::next(text);
        let Kind::Open(closer) = open.kind else { return Err(open.unexpected("a list of rows")) };
        let (mut style, mut wrapped) = (None, None);
        items(text, closer, false, |text, token| {
            match token.kind {
                Kind::Open(closer) => {
                    let length = plain_json(text.piece().as_bytes(), &mut style, draft);
                    text.at += length;
                    items(text, closer, length > 0, |text, token| {
                        draft.read_on(|draft| cell(text, &token, &mut style, draft))?;
                        if let Some(rest) = text.piece().strip_prefix(',') {
                            let length = plain_json(rest.as_bytes(), &mut style, draft);
                            text.at += length + usize::from(length > 0);
                        }
                        Ok(())
                    })?;
                }
                Kind::Quote => {
                    draft.read_on(|_| check_quotes(text, &token, &mut style))?;
                    let (mut start, body) = (token.body.start, text.slice(token.body));
                    for part in body.split('\n') {
                        let marks = unquote(text, start..start + part.len());
                        draft.read_on(|draft| draft.push_marks(&marks, start))?;
                        start += part.len() + 1;
                    }
                    wrapped = body.trim().contains('\n').then_some(token.at);
                }
                _ => return Err(token.unexpected("a row, in brackets or quotes,")),
            }
            draft.end_row(token.at)
        })?;
        style.ok_or_else(|| Flaw::syntax(open.at, "this board is empty"))?;
        // No other row shows how wide the grid is.
        let only_row = wrapped.filter(|_| draft.rows == 1);
        only_row.map_or(Ok(()), |at| Err(Flaw::syntax(at, WRAPPED_ROW)))
    })
}

/// Calls `item` with the first token of each item up to `closer`. One comma may follow each.
fn items(
    text: &mut Text,
    closer: u8,
    mut after_item: bool,
    mut item: impl FnMut(&mut Text, Token) -> Checked,
) -> Checked {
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

/// Takes cells of plain JSON without the lexer, for as long as a comma or a `]` shows that they are
/// whole, and returns the offset after the last one taken.
#[inline]
fn plain_json(bytes: &[u8], style: &mut Option<Style>, draft: &mut Draft) -> usize {
    let first = if bytes.first() == Some(&b'"') { Style::Quoted } else { Style::Number };
    let (known, mut at, mut taken) = (style.unwrap_or(first), 0, 0);
    while draft.room > 0 {
        while let Some(b' ' | b'\n') = bytes.get(at) {
            at += 1;
        }
        let (length, ()) = match (known, &bytes[at..]) {
            (Style::Number, [b'-', b'1', b',' | b']', ..]) => (2, draft.numbers.push(-1)),
            (Style::Number, rest @ [b'1'..=b'9', ..]) => {
                let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit());
                let (length, number) = digits.fold((0, 0), |(length, sum), digit| {
                    (length + 1, sum * 10 + i32::from(digit - b'0'))
                });
                let Some(b',' | b']') = rest.get(length) else { break };
                (length, draft.numbers.push(number))
            }
            (Style::Quoted, &[b'"', mark @ (b'*' | b'.' | b'A'..=b'X'), b'"', b',' | b']', ..]) => {
                (3, draft.marks.push(mark))
            }
            _ => break,
        };
        (taken, at, draft.room) = (at + length, at + length + 1, draft.room - 1);
        if bytes[taken] == b']' {
            break;
        }
    }
    *style = style.or((taken > 0).then_some(known));
    taken
}

/// Refuses a quoted cell or row whose quotes are what is wrong with it.
fn check_quotes(text: &mut Text, token: &Token, style: &mut Option<Style>) -> Checked {
    let body = text.slice(token.body.clone());
    let first = body.split(|c: char| c != '-' && !c.is_ascii_digit()).next().and_then(integer);
    let is_number = first.is_some_and(|it| style.is_none() && it == body || it == "-1");
    let advice = if is_number || *style.get_or_insert(Style::Quoted) != Style::Quoted {
        ". Numbers take no quotes, and flood's cells have them all or none"
    } else if token.body.is_empty() && text.peek().is_some_and(|it| !b",]".contains(&it)) {
        ". The quotes are doubled, as in a field of a CSV file: write each one once"
    } else {
        return Ok(());
    };
    Err(Flaw::unknown_cell(token.at, text.slice(token.at..text.at)).advise(advice))
}

fn cell(text: &mut Text, token: &Token, style: &mut Option<Style>, draft: &mut Draft) -> Checked {
    let at = token.at;
    match token.kind {
        Kind::Quote => {
            check_quotes(text, token, style)?;
            draft.push_mark(&unquote(text, token.body.clone()), at)
        }
        Kind::Word => {
            // A terminal may wrap the line inside a number. Were these two numbers, the row would
            // come out short and be refused.
            while text.sees("\n") && text.byte(text.at + 1).is_some_and(|b| b.is_ascii_digit()) {
                token::next(text);
            }
            if text.peek().is_none() {
                return Err(Flaw::new(text.at, ErrorKind::CutOff));
            }
            let word = &text.slice(at..text.at).replace('\n', "");
            let seen = if integer(word).is_some() { Style::Number } else { Style::Bare };
            match word.as_bytes() {
                _ if *style.get_or_insert(seen) != seen => Err(Flaw::unknown_cell(at, word)),
                _ if seen == Style::Bare => draft.push_mark(word, at),
                [b'0', b'0'..=b'9', ..] => Err(Flaw::syntax(at, OCTAL)),
                _ => draft.push_number(word, at),
            }
        }
        Kind::Open(_) => Err(Flaw::syntax(at, DEEP)),
        _ => Err(token.unexpected("a cell")),
    }
}
