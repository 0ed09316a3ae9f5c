//! Bytes to text: encodings, line ends, HTML entities and look-alikes of ASCII.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{GBK, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) type Transcoded<R> = DecodeReaderBytes<Marked<R>, Vec<u8>>;

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. Other bytes are left for [`to_text`].
pub(crate) fn transcode<R: Read>(source: R) -> Transcoded<R> {
    let source = Marked { start: None, source };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

// `Marked` and `to_text` guess, which they do only because the first release promised to read
// unmarked UTF-16, GBK and Windows-1252. Add no other guess.

/// Gives unmarked UTF-16 its mark. A zero byte betrays it, or 输入 or 示例 at the start.
pub(crate) struct Marked<R> {
    start: Option<Cursor<Vec<u8>>>,
    source: R,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(start) = &mut self.start {
            return start.chain(&mut self.source).read(buffer);
        }
        let mut start = Vec::new();
        self.source.by_ref().take(4).read_to_end(&mut start)?;
        let mark: &[u8] = match (&start[..], start.iter().position(|&byte| byte == 0)) {
            ([0xFE, 0xFF, ..] | [0xFF, 0xFE, ..] | [0xEF, 0xBB, 0xBF, ..], _) => b"",
            (b"\x8F\x93\x51\x65" | b"\x79\x3A\x4F\x8B", _) | (_, Some(0 | 2)) => b"\xFE\xFF",
            (b"\x93\x8F\x65\x51" | b"\x3A\x79\x8B\x4F", _) | (_, Some(_)) => b"\xFF\xFE",
            _ => b"",
        };
        self.start.insert(Cursor::new([mark, &start].concat())).read(buffer)
    }
}

/// Decodes each run of bytes past ASCII on its own. So a wrong guess can garble a word, but can
/// never swallow the bracket or the cell after it, as a GBK decoder would.
pub(crate) fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    let decode = |run| {
        // Two of Windows-1252's quotes, dashes and spaces would pass for one rare GBK character.
        let is_punctuation = <[u8]>::iter(run).all(|byte| matches!(byte, 0x91..=0x97 | 0xA0));
        let mut encodings = [UTF_8, GBK].into_iter().filter(|_| !is_punctuation);
        encodings
            .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(run))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(run).0)
    };
    let runs = bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii());
    str::from_utf8(bytes)
        .map_or_else(|_| runs.map(decode).collect::<String>().into(), Cow::Borrowed)
}

/// Appends `piece` with a line feed for each kind of line end, and ASCII for its look-alikes.
///
/// `returns` counts the carriage returns just passed. Text that was converted twice has two before
/// each line feed, so what follows the second one decides whether that ends a line too.
pub(super) fn normalise(piece: &str, returns: &mut usize, text: &mut String) {
    for (index, mut part) in piece.split('\r').enumerate() {
        if index > 0 {
            *returns += 1;
            text.extend((*returns != 2).then_some('\n'));
        }
        if !part.is_empty() {
            match (std::mem::take(returns), part.strip_prefix('\n')) {
                (1.., Some(rest)) => part = rest,
                (2.., None) => text.push('\n'),
                _ => {}
            }
        }
        if part.is_ascii() && !part.contains('&') {
            text.push_str(part);
            continue;
        }
        for part in part.split_inclusive(';') {
            let (plain, entity) = part.split_at(part.rfind('&').unwrap_or(part.len()));
            text.extend(plain.chars().filter_map(fold));
            match html_escape::decode_html_entities(entity) {
                Cow::Borrowed(same) => text.extend(same.chars().filter_map(fold)),
                Cow::Owned(decoded) => text.extend(decoded.chars().filter_map(defuse)),
            }
        }
    }
}

/// An entity must end neither a line nor a JSON string that holds it.
fn defuse(c: char) -> Option<char> {
    match c {
        '"' | '\'' | '\\' => char::from_u32(u32::from(c) + 0xFEE0),
        '\n' | '\r' => Some(' '),
        _ => fold(c),
    }
}

/// Quotes and backslashes stay as they are: inside a string, the ASCII ones would change its end.
fn fold(c: char) -> Option<char> {
    match c {
        '\0'..='\x7f' | '＂' | '＇' | '＼' => Some(c),
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
            None
        }
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => Some('-'),
        '∗' => Some('*'),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
