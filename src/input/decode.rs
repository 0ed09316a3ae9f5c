//! Bytes to UTF-8, as they arrive.

use std::io::{self, Read};

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 1 << 16;

/// Reads UTF-8, UTF-16, GBK or Windows-1252, and gives UTF-8 with no byte-order mark.
pub struct Decoder<R: ?Sized> {
    raw: Vec<u8>,
    /// How many bytes at the start of `raw` wait for the ones that follow them.
    held: usize,
    scheme: Scheme,
    text: String,
    /// How much of `text` has gone out through `Read`.
    given: usize,
    paused: bool,
    ended: bool,
    source: R,
}

enum Scheme {
    Unknown,
    Bytes,
    Utf16(encoding_rs::Decoder),
}

impl<R: Read> Decoder<R> {
    /// Nothing is read until the first call.
    pub fn new(source: R) -> Self {
        let (raw, scheme, text) = (vec![0; CHUNK], Scheme::Unknown, String::new());
        Self { source, raw, held: 0, scheme, text, given: 0, paused: false, ended: false }
    }
}

impl<R: Read + ?Sized> Decoder<R> {
    /// The next piece of text, which is empty only at the end.
    pub(super) fn next_piece(&mut self) -> io::Result<&str> {
        self.text.clear();
        self.given = 0;
        while self.text.is_empty() && !self.ended {
            let count = match self.source.read(&mut self.raw[self.held..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            let filled = self.held + count;
            (self.paused, self.ended) = (filled < CHUNK, count == 0);
            let used = self.decode(filled);
            self.raw.copy_within(used..filled, 0);
            self.held = filled - used;
        }
        Ok(&self.text)
    }

    /// Whether the source gave less than was asked, so that asking again may mean a wait.
    pub(super) fn is_paused(&self) -> bool {
        self.paused && self.held == 0 || self.ended
    }

    /// Decodes what it can of the first `filled` bytes, and returns how many that is.
    fn decode(&mut self, filled: usize) -> usize {
        let mut start = 0;
        if let Scheme::Unknown = self.scheme {
            if filled < 4 && !self.ended {
                return 0;
            }
            (self.scheme, start) = sniff(&self.raw[..filled]);
        }
        let bytes = &self.raw[start..filled];
        if let Scheme::Utf16(decoder) = &mut self.scheme {
            self.text.reserve(3 * (bytes.len() + 4));
            return start + decoder.decode_to_string(bytes, &mut self.text, self.ended).1;
        }
        let whole = match bytes.iter().rposition(u8::is_ascii) {
            _ if self.ended => bytes.len(),
            Some(last) => last + 1,
            None if filled < CHUNK => 0,
            None => bytes.iter().rposition(|&byte| byte >= 0xC0).unwrap_or(0).max(bytes.len() - 4),
        };
        decode_runs(&bytes[..whole], &mut self.text);
        start + whole
    }
}

/// The scheme, and the length of the byte-order mark. With no mark, UTF-16 is betrayed by a zero
/// byte, or by the Chinese for "input" or "example".
fn sniff(bytes: &[u8]) -> (Scheme, usize) {
    let zero = bytes.iter().take(4).position(|&byte| byte == 0);
    let starts_with_label = |encoding: &&'static Encoding| {
        let start = encoding.decode_without_bom_handling(&bytes[..bytes.len().min(4)]).0;
        matches!(&*start, "输入" | "示例")
    };
    let guess = zero
        .map(|at| if at % 2 == 0 { UTF_16BE } else { UTF_16LE })
        .or_else(|| [UTF_16BE, UTF_16LE].into_iter().find(starts_with_label))
        .unwrap_or(UTF_8);
    match Encoding::for_bom(bytes).unwrap_or((guess, 0)) {
        (encoding, mark) if encoding == UTF_8 => (Scheme::Bytes, mark),
        (encoding, mark) => (Scheme::Utf16(encoding.new_decoder_without_bom_handling()), mark),
    }
}

/// Decodes each run of bytes past ASCII on its own. So a wrong guess can garble a word, but can
/// never swallow the bracket or the cell after it, as a GBK decoder would.
fn decode_runs(bytes: &[u8], text: &mut String) {
    if let Ok(valid) = str::from_utf8(bytes) {
        return text.push_str(valid);
    }
    for run in bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        // Two of Windows-1252's quotes, dashes and spaces would pass for one rare GBK character.
        let is_punctuation = run.iter().all(|byte| matches!(byte, 0x91..=0x97 | 0xA0));
        let strict = [UTF_8, GBK]
            .into_iter()
            .filter(|_| !is_punctuation)
            .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(run));
        text.push_str(&strict.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(run).0));
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given == self.text.len() {
            self.next_piece()?;
        }
        let count = (&self.text.as_bytes()[self.given..]).read(buffer)?;
        self.given += count;
        Ok(count)
    }
}
