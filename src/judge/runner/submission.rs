//! Someone's file: its text, its language, and the puzzle that it solves.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::build::Method;
use super::languages::Language;
use crate::any_board::PuzzleName;
use crate::printable::visible;

const MAX_BYTES: u64 = 16 << 20;

pub struct Submission {
    /// The file's name in messages.
    pub name: String,
    pub(super) directory: PathBuf,
    pub(super) language: Language,
    pub(super) text: String,
}

impl Submission {
    /// The path `-` is standard input. Without `language`, the extension tells it.
    pub fn read(path: &Path, language: Option<Language>) -> anyhow::Result<Self> {
        let (name, source): (_, io::Result<Box<dyn Read>>) = if path == Path::new("-") {
            ensure!(language.is_some(), "a solution on standard input needs --lang");
            ("<stdin>".into(), Ok(Box::new(io::stdin())))
        } else {
            (visible(&path.to_string_lossy()), File::open(path).map(|file| Box::new(file) as _))
        };
        let mut bytes = Vec::new();
        let read = source.and_then(|source| source.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        let length = read.with_context(|| format!("cannot read {name}"))?;
        ensure!(length as u64 <= MAX_BYTES, "{name} is larger than 16 MiB, so it is no solution");
        let language = language.map_or_else(|| Language::of(path), Ok);
        let language = language.map_err(|advice| anyhow!("{name}: {advice}"))?;
        let mut directory = std::path::absolute(path)?;
        directory.pop();
        Ok(Self { name, directory, language, text: decode(bytes) })
    }

    /// The one puzzle whose LeetCode method the file has. With `chosen`, no other is looked for.
    pub fn puzzle(&self, chosen: Option<PuzzleName>) -> anyhow::Result<PuzzleName> {
        let (words, name) = (self.words(), &self.name);
        let wanted = chosen.as_ref().map_or(PuzzleName::ALL, std::slice::from_ref);
        let method = |puzzle: &PuzzleName| self.method(*puzzle).name;
        let mut present = wanted.iter().filter(|puzzle| words.contains(&method(puzzle)));
        let methods: Vec<_> = wanted.iter().map(|puzzle| format!("`{}`", method(puzzle))).collect();
        match (present.next(), present.next()) {
            (Some(puzzle), _) if !self.is_solution() => bail!(
                "`{}` belongs in `{} Solution`, and {name} has none. For a whole program, give {}",
                method(puzzle),
                if self.language == Language::Rust { "impl" } else { "class" },
                self.likely_judge(chosen)
            ),
            (None, _) if self.is_program() && !self.is_solution() => bail!(
                "{name} has no method {} in LeetCode's form, and looks like a whole program: give {}",
                methods.join(" or "),
                self.likely_judge(chosen)
            ),
            (Some(&puzzle), None) => Ok(puzzle),
            (None, _) => bail!("{name} has no method {}", methods.join(" or ")),
            _ => bail!("{name} has both {}: choose with --puzzle", methods.join(" and ")),
        }
    }

    pub(super) fn method(&self, puzzle: PuzzleName) -> Method {
        let (camel, snake, text_cells) = match puzzle {
            PuzzleName::Snakes => ("snakesAndLadders", "snakes_and_ladders", false),
            PuzzleName::Flood => ("minimumSeconds", "minimum_seconds", true),
        };
        Method { name: if self.language.profile().snake_case { snake } else { camel }, text_cells }
    }

    /// Whether it names the method of either puzzle.
    pub fn has_method(&self) -> bool {
        let words = self.words();
        PuzzleName::ALL.iter().any(|&puzzle| words.contains(&self.method(puzzle).name))
    }

    /// Whether it looks like a solution in LeetCode's form.
    pub(super) fn is_solution(&self) -> bool {
        let class = self.language.profile().class;
        self.has_method() && class.is_none_or(|class| self.words().contains(&class))
    }

    /// Whether it looks like a whole program.
    pub(super) fn is_program(&self) -> bool {
        self.words().iter().any(|word| self.language.profile().program_words.contains(word))
    }

    fn likely_judge(&self, chosen: Option<PuzzleName>) -> &'static str {
        let is_flood = self.text.contains("KAKTUS").then_some(PuzzleName::Flood);
        let has_100_squares = self.words().iter().any(|word| ["100", "101"].contains(word));
        let is_snakes =
            (has_100_squares && !self.text.contains("'*'")).then_some(PuzzleName::Snakes);
        match chosen.or(is_flood).or(is_snakes) {
            Some(PuzzleName::Flood) => "--judge boj-3055",
            Some(PuzzleName::Snakes) => "--judge boj-16928",
            None => "--judge boj-3055 for flood, or --judge boj-16928 for snakes",
        }
    }

    fn words(&self) -> Vec<&str> {
        self.language.profile().syntax.words(&self.text)
    }
}

/// Follows a byte order mark, and replaces what is not UTF-8.
fn decode(mut bytes: Vec<u8>) -> String {
    let is_utf_16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if !is_utf_16 && str::from_utf8(&bytes).is_err() {
        // In Big5, GBK and Shift JIS, a character's second byte may be that of a backslash. It would
        // join the next line to a comment, or escape a closing quote.
        let mut is_second = false;
        for byte in &mut bytes {
            if is_second && *byte == b'\\' {
                *byte = b'?';
            }
            is_second = !is_second && !byte.is_ascii();
        }
    }
    encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn only_a_backslash_that_is_half_a_character_goes() {
        let in_code = |encoding: &'static encoding_rs::Encoding, text| {
            decode(encoding.encode(text).0.into_owned()).matches('\\').count()
        };
        assert_eq!(in_code(encoding_rs::BIG5, "// 成功\n\"許\" 功\\n"), 1);
        assert_eq!(in_code(encoding_rs::SHIFT_JIS, "// 可能\n// 表\n"), 0);
        assert_eq!(in_code(encoding_rs::EUC_KR, "\"탈출\\n\" 물\\\n"), 2);
        assert_eq!(in_code(encoding_rs::UTF_8, "\"功\\n\" 물\\\n"), 2);
    }
}
