//! Just enough of a lexer to tell code from comments and strings.

use std::ops::Range;

/// How a language writes comments and strings.
pub struct Syntax {
    pub line_comment: &'static str,
    /// The quotes whose strings may span lines. Those of `"` and `'` otherwise end with the line.
    pub long_quotes: &'static [&'static str],
    /// In Rust, `'a` may be a name, and block comments nest.
    pub is_rust: bool,
}

/// A word or a punctuation mark outside comments and strings.
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// How many braces are open before it.
    pub depth: usize,
}

impl Syntax {
    pub const C: Self = Self { line_comment: "//", long_quotes: &[], is_rust: false };

    pub fn tokens<'a>(&self, source: &'a str) -> Vec<Token<'a>> {
        let (mut found, mut at, mut depth) = (Vec::new(), 0, 0_usize);
        while let Some(first) = source[at..].chars().next() {
            let rest = &source[at..];
            if let Some(length) = self.comment(rest).or_else(|| self.literal(rest)) {
                at += length;
                continue;
            }
            // A number may hold apostrophes: 1'000.
            let in_word =
                |c: char| c.is_alphanumeric() || c == '_' || (c == '\'' && first.is_ascii_digit());
            let length = rest.find(|c| !in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            if !first.is_whitespace() {
                found.push(Token { text: &rest[..length], span: at..at + length, depth });
            }
            depth = (depth + usize::from(first == '{')).saturating_sub(usize::from(first == '}'));
            at += length;
        }
        found
    }

    pub fn words<'a>(&self, source: &'a str) -> Vec<&'a str> {
        self.tokens(source).iter().map(|token| token.text).collect()
    }

    /// `source` with spaces over some tokens, so that all others keep their places. At each token
    /// outside braces, `unwanted` gets the words from there on, and says how many have to go.
    pub fn blank(&self, source: &str, unwanted: impl Fn(&[&str]) -> usize) -> String {
        let (code, mut text) = (self.tokens(source), source.to_owned());
        let words: Vec<_> = code.iter().map(|token| token.text).collect();
        for start in (0..code.len()).filter(|&at| code[at].depth == 0) {
            for Token { span, .. } in &code[start..][..unwanted(&words[start..])] {
                text.replace_range(span.clone(), &" ".repeat(span.len()));
            }
        }
        text
    }

    /// The length of the comment that `text` starts with.
    fn comment(&self, text: &str) -> Option<usize> {
        if text.starts_with(self.line_comment) {
            return Some(text.find('\n').unwrap_or(text.len()));
        }
        if !text.starts_with("/*") {
            return None;
        }
        let (mut open, mut at) = (1, 2);
        while open > 0 && at < text.len() {
            match text.as_bytes()[at..] {
                [b'*', b'/', ..] => (open, at) = (open - 1, at + 2),
                [b'/', b'*', ..] if self.is_rust => (open, at) = (open + 1, at + 2),
                _ => at += 1,
            }
        }
        Some(at)
    }

    /// The length of the string or character that `text` starts with.
    fn literal(&self, text: &str) -> Option<usize> {
        let quote = self.long_quotes.iter().chain(&["\"", "'"]).find(|q| text.starts_with(**q))?;
        let mut letters = text.char_indices().skip(quote.len());
        while let Some((at, letter)) = letters.next() {
            if text[at..].starts_with(quote) {
                return Some(at + quote.len());
            }
            let is_lifetime = self.is_rust && *quote == "'" && at > 1 && !text.starts_with("'\\");
            if is_lifetime || (letter == '\n' && !self.long_quotes.contains(quote)) {
                break;
            }
            if letter == '\\' {
                letters.next();
            }
        }
        None
    }
}
