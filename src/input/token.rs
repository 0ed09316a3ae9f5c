//! The tokens of JSON, and of the literals of the usual programming languages.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::is_mark;
use super::error::{ErrorKind, Fault};
use super::text::Text;

/// The quotes of word processors. People mix up the two ends, so either opens and either closes.
const DOUBLE_QUOTES: [&str; 5] = ["\"", "“", "”", "„", "＂"];
const SINGLE_QUOTES: [&str; 4] = ["'", "‘", "’", "＇"];

/// Calls that change a value's type but not its cells.
const CONVERSIONS: [&str; 5] = [".to_vec", ".to_string", ".to_owned", ".into", ".toCharArray"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A bracket of any kind, given by the byte that closes it.
    Open(u8),
    Close(u8),
    Comma,
    Colon,
    /// What stands between two quotes.
    Quoted(Range<usize>),
    /// A number, a name, or a flood cell with no quotes.
    Word(Range<usize>),
    /// A quote that its line does not close.
    Unclosed,
    Other,
    End,
}

pub(super) struct Token {
    pub at: usize,
    pub kind: Kind,
}

impl Token {
    /// The error for finding this token where `wanted` belongs.
    pub fn unexpected(&self, wanted: &str) -> Fault {
        match self.kind {
            Kind::End => Fault::new(self.at, ErrorKind::CutOff),
            Kind::Unclosed => Fault::syntax(self.at, "this quote is not closed on its line"),
            _ => Fault::syntax(self.at, format!("expected {wanted} here")),
        }
    }
}

/// The next token, past blanks, comments and words such as `vec!` and `new int[]`.
#[inline]
pub(super) fn next(text: &mut Text) -> Token {
    // On small boards of JSON, a call for each of these would show.
    let kind = match text.rest().first() {
        Some(b'[') => Kind::Open(b']'),
        Some(b']') => Kind::Close(b']'),
        Some(b',') => Kind::Comma,
        _ => return any_token(text),
    };
    text.at += 1;
    Token { at: text.at - 1, kind }
}

fn any_token(text: &mut Text) -> Token {
    loop {
        let at = text.at;
        let Some(byte) = text.peek() else { return Token { at, kind: Kind::End } };
        let kind = match byte {
            b'[' | b'{' => Kind::Open(byte + 2),
            b'(' => Kind::Open(b')'),
            b']' | b'}' | b')' => Kind::Close(byte),
            b',' => Kind::Comma,
            b':' => Kind::Colon,
            b' ' | b'\t' | b'\n' => {
                text.skip_while(|byte| byte.is_ascii_whitespace());
                continue;
            }
            _ => match long_token(text, byte) {
                Some(kind) => return Token { at, kind },
                None => continue,
            },
        };
        text.at += 1;
        return Token { at, kind };
    }
}

/// `None` for text that means nothing to a board.
fn long_token(text: &mut Text, first: u8) -> Option<Kind> {
    let at = text.at;
    if is_word(first) {
        text.skip_while(is_word);
        while text.eat("::") {
            text.skip_while(is_word);
        }
        let range = at..text.at;
        let word = text.slice(range.clone());
        let ignored = if is_constructor(word) {
            // In Java, `[]` belongs to the type.
            while text.byte(text.at - 1) != Some(b'!') && text.eat("[]") {}
            true
        } else if word == "b" {
            matches!(text.peek(), Some(b'"' | b'\''))
        } else if matches!(word, ">" | "*") && text.starts_line(at) {
            // The margin of a Markdown quote or a block comment, which a row follows.
            let end = text.at;
            text.skip_while(|byte| byte == b' ');
            let is_margin = text.sees("[");
            text.rewind(end);
            is_margin
        } else {
            CONVERSIONS.contains(&word) && text.eat("()")
        };
        return (!ignored).then_some(Kind::Word(range));
    }
    for quotes in [&DOUBLE_QUOTES[..], &SINGLE_QUOTES] {
        if quotes.iter().any(|quote| text.eat(quote)) {
            return Some(string(text, if first.is_ascii() { &quotes[..1] } else { quotes }));
        }
    }
    if skip_comment(text) || text.eat("&") || text.eat("\\\n") {
        return None;
    }
    text.at += 1;
    text.skip_while(is_continuation);
    Some(Kind::Other)
}

/// Reads up to and past one of the `closers`.
fn string(text: &mut Text, closers: &[&str]) -> Kind {
    let (start, ascii) = (text.at, closers[0].as_bytes()[0]);
    loop {
        text.skip_while(|byte| byte != ascii && byte != b'\\' && byte != b'\n' && byte < 0xE2);
        let end = text.at;
        if closers.iter().any(|quote| text.eat(quote)) {
            return Kind::Quoted(start..end);
        }
        match text.peek() {
            None => return Kind::End,
            Some(b'\n') => return wrapped_marks(text, start, closers),
            Some(b'\\') if text.byte(end + 1).is_some_and(|byte| byte != b'\n') => text.at += 2,
            Some(_) => text.at += 1,
        }
    }
}

/// A terminal may wrap the line inside quoted cells, which began at `start`.
fn wrapped_marks(text: &mut Text, start: usize, closers: &[&str]) -> Kind {
    let line_end = text.at;
    if text.slice(start..line_end).chars().all(is_mark) {
        text.skip_while(|byte| byte == b'\n' || is_mark(byte.into()));
        let end = text.at;
        if closers.iter().any(|quote| text.eat(quote)) {
            return Kind::Quoted(start..end);
        }
    }
    text.rewind(line_end);
    Kind::Unclosed
}

/// Moves past the comment at the cursor, if there is one. A line's end is left.
pub(super) fn skip_comment(text: &mut Text) -> bool {
    if text.eat("/*") {
        while !text.eat("*/") && text.peek().is_some() {
            text.at += 1;
            text.skip_while(|byte| byte != b'*');
        }
    } else if text.eat("//") || text.eat("#") {
        text.at = text.line().end;
    } else {
        return false;
    }
    true
}

/// What a [`Kind::Quoted`] stands for. A bad escape stays as it is, and so is no cell.
pub(super) fn unquote<'a>(text: &'a Text, range: Range<usize>) -> Cow<'a, str> {
    let raw = text.slice(range).trim_matches('\n');
    if raw.contains('\\')
        && let Ok(plain) = serde_json::from_str::<String>(&format!("\"{raw}\""))
    {
        return plain.into();
    }
    raw.into()
}

pub(super) fn is_quote(c: char) -> bool {
    let quotes = || DOUBLE_QUOTES.iter().chain(&SINGLE_QUOTES);
    matches!(c, '"' | '\'') || !c.is_ascii() && quotes().any(|quote| quote.starts_with(c))
}

pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
        || matches!(byte, b'-' | b'+' | b'.' | b'*' | b'_' | b'!' | b'<' | b'>')
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// Whether `word` makes a list of what follows it.
pub(super) fn is_constructor(word: &str) -> bool {
    matches!(
        word,
        "vec!" | "new" | "int" | "char" | "String" | "string" | "List.of" | "Arrays.asList"
    ) || matches!(word, "listOf" | "arrayOf" | "intArrayOf" | "charArrayOf")
        || word.strip_prefix("std::").unwrap_or(word).starts_with("vector<")
}
