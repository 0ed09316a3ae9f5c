//! The tokens of JSON, and of the literals of the usual programming languages.

use std::{borrow::Cow, ops::Range};

use logos::Logos;

use super::draft::is_mark;
use super::{ErrorKind, Flaw, Text};

/// People mix up the two ends of a word processor's quotes, so either opens and either closes.
const QUOTES: [&[char]; 2] = [&['"', '“', '”', '„', '＂'], &['\'', '‘', '’', '＇']];

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(subpattern word = r#"[^ \t\n\x0c\[\]{}(),:;="“”„＂'‘’＇`#/&\\]+"#)]
pub(super) enum Kind {
    /// A bracket of any kind, given by the byte that closes it.
    #[token("[", |_| b']')]
    #[token("{", |_| b'}')]
    #[token("(", |_| b')')]
    Open(u8),
    #[regex(r"[\]})]", |lexer| lexer.slice().as_bytes()[0])]
    Close(u8),
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[regex(r#"b?["“”„＂'‘’＇]"#)]
    Quote,
    /// A number, a name, or a flood cell with no quotes.
    #[regex("(?&word)(::(?&word))*")]
    Word,
    #[regex(r"#|//|/\*")]
    Comment,
    /// White space, and what changes a value's type but not its cells.
    #[regex(r"[ \t\n\x0c]+|&|\\\n|\.(to_vec|to_string|to_owned|into|toCharArray)\(\)")]
    Blank,
    #[token("\\")]
    Backslash,
    /// A quote that its line does not close.
    Unclosed,
    Other,
    End,
}

pub(super) struct Token {
    pub at: usize,
    pub kind: Kind,
    /// Its text, without any quotes.
    pub body: Range<usize>,
}

impl Token {
    /// The error for finding this token where `wanted` belongs.
    pub fn unexpected(&self, wanted: &str) -> Flaw {
        let message = match self.kind {
            Kind::End => return Flaw::new(self.at, ErrorKind::CutOff),
            Kind::Unclosed => "this quote is not closed on its line",
            Kind::Backslash => "these quotes are escaped: drop each backslash",
            _ => &format!("expected {wanted} here"),
        };
        Flaw::syntax(self.at, message)
    }
}

/// The next token past any comments. A [`Kind::Quote`] is a whole string.
#[inline]
pub(super) fn next(text: &mut Text) -> Token {
    // On small boards of JSON, a call of the lexer for each of these would show.
    let (at, first) = (text.at, text.peek());
    let kind = match first {
        Some(b'[') if !text.sees("[]") => Kind::Open(b']'),
        Some(b']') => Kind::Close(b']'),
        Some(b',') => Kind::Comma,
        Some(b':') => Kind::Colon,
        Some(b'"') => return string(text, at..at + 1),
        _ => loop {
            let token = lex(text);
            match token.kind {
                Kind::Comment => drop(skip_comment(text, token.at)),
                Kind::Quote => return string(text, token.body),
                _ => return token,
            }
        },
    };
    text.at += 1;
    Token { at, kind, body: at..at + 1 }
}

/// Moves past the next token if it is of this `kind`.
pub(super) fn eat(text: &mut Text, kind: Kind) -> bool {
    let start = text.at;
    let is_next = next(text).kind == kind;
    text.rewind(if is_next { text.at } else { start });
    is_next
}

/// The next token, which for a string or a comment is only the sign that starts it.
pub(super) fn lex(text: &mut Text) -> Token {
    loop {
        let at = text.at;
        let mut lexer = Kind::lexer(text.piece());
        let kind = lexer.next().map_or(Kind::End, |kind| kind.unwrap_or(Kind::Other));
        text.at += lexer.span().end;
        let end = text.at;
        // In Go's `[]int{`, these brackets belong to the type.
        if kind == Kind::Open(b']')
            && text.sees("]")
            && text.byte(at + 2).is_some_and(|byte| byte.is_ascii_lowercase())
        {
            text.at += 1;
        } else if kind != Kind::Blank && !(kind == Kind::Word && leads_bracket(text, at..end)) {
            return Token { at, kind, body: at..end };
        }
    }
}

/// Whether `word` is only part of the bracket after it, as in `vec![`, `List.of(` and `new int[]{`,
/// or the margin of a Markdown quote or a block comment.
fn leads_bracket(text: &mut Text, word: Range<usize>) -> bool {
    let name = text.slice(word.clone());
    let openers: &[u8] = match name {
        "new" => {
            text.eat("[]");
            return true;
        }
        ">" | "*" if text.behind(word.start).is_empty() => b"[",
        _ if name.len() < 2 || !name.starts_with(char::is_alphabetic) => return false,
        _ if name.ends_with('!') => b"[{(",
        _ => b"{(",
    };
    text.skip_blanks();
    while openers == b"{(" && text.eat("[]") {
        text.skip_blanks();
    }
    let leads = text.peek().is_some_and(|byte| openers.contains(&byte));
    text.rewind(if leads { text.at } else { word.end });
    leads
}

/// Reads on to the end of the string that `quote` opens.
fn string(text: &mut Text, quote: Range<usize>) -> Token {
    let (start, opener) = (quote.end, text.slice(quote.clone()).trim_start_matches('b'));
    let family = QUOTES[usize::from(opener.starts_with(QUOTES[1]))];
    let closers = if opener.is_ascii() { &family[..1] } else { family };
    text.at = start;
    text.skip_while(|byte| matches!(byte, b' ' | b'('..=b'[' | b'a'..=b'z'));
    let mut only_marks = text.slice(start..text.at).chars().all(is_mark);
    let (mut escaped, mut first_break) = (false, None);
    let (kind, end) = loop {
        let Some(c) = text.piece().chars().next() else { break (Kind::End, text.at) };
        if closers.contains(&c) && !escaped {
            text.at += c.len_utf8();
            break (Kind::Quote, text.at - c.len_utf8());
        }
        // A terminal may wrap the line inside quoted cells, but no other string goes on.
        first_break = first_break.or((c == '\n').then_some(text.at));
        only_marks &= c == '\n' || is_mark(c);
        if let (Some(end), false) = (first_break, only_marks) {
            text.rewind(end);
            break (Kind::Unclosed, end);
        }
        escaped = c == '\\' && !escaped;
        text.at += c.len_utf8();
    };
    let kind = if kind == Kind::End && first_break.is_some() { Kind::Unclosed } else { kind };
    Token { at: quote.start, kind, body: start..end }
}

/// Moves past the comment that starts at `start`, and says whether it is closed.
pub(super) fn skip_comment(text: &mut Text, start: usize) -> bool {
    text.at = start;
    if !text.eat("/*") {
        text.skip_line();
        return true;
    }
    while text.peek().is_some() && !text.sees("*/") {
        text.at += 1;
    }
    text.eat("*/")
}

/// What the `body` of a string stands for. A bad escape stays as it is, and so is no cell.
pub(super) fn unquote<'a>(text: &'a Text, body: Range<usize>) -> Cow<'a, str> {
    let raw = text.slice(body).trim_matches('\n');
    let plain = raw.contains('\\').then(|| serde_json::from_str(&format!("\"{raw}\"")).ok());
    plain.flatten().map_or(Cow::Borrowed(raw), Cow::Owned)
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'') || !c.is_ascii() && QUOTES.iter().any(|family| family.contains(&c))
}
