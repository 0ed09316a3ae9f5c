//! One folder a language, with its `Profile` and the drivers that they build.

mod cpp;
mod java;
mod javascript;
mod lexer;
mod profile;
mod python;
mod rust;

use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    #[value(aliases = ["py", "python3"])]
    Python,
    #[value(aliases = ["c++", "cc", "cxx", "hpp"])]
    Cpp,
    Java,
    #[value(name = "javascript", aliases = ["js", "cjs", "mjs"])]
    JavaScript,
    #[value(alias = "rs")]
    Rust,
}

impl Language {
    /// The language that the extension of `path` tells, or else what to do about it.
    pub fn of(path: &Path) -> Result<Self, &'static str> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::from_str(&extension, true).map_err(|_| {
            if extension.eq_ignore_ascii_case("c") {
                "it is C: give --lang cpp, which takes most C, or use --cmd"
            } else {
                "it does not end in .py, .cpp, .java, .js or .rs: give --lang, or use --cmd"
            }
        })
    }

    pub(super) fn profile(self) -> &'static profile::Profile {
        match self {
            Self::Python => &python::PROFILE,
            Self::Cpp => &cpp::PROFILE,
            Self::Java => &java::PROFILE,
            Self::JavaScript => &javascript::PROFILE,
            Self::Rust => &rust::PROFILE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_not_code() {
        for (language, source, code) in [
            (Language::Python, "a // b # c\n'''d\n'e''' \"f\\\"#\" g", "a / / b g"),
            (Language::Cpp, "a /* b /* c */ 1'000 '\"' d // e", "a 1'000 d"),
            (Language::Java, "a \"\"\"\nb \" c\"\"\" '{' d", "a d"),
            (Language::JavaScript, "a `b\nc` /'/\né", "a / ' / é"),
            (
                Language::Rust,
                "a<'b, 'c> /* d /* e */ f */ '\\'' 'é' \"g\nh\" /* é",
                "a < ' b , ' c >",
            ),
        ] {
            let words = language.profile().syntax.words(source);
            assert_eq!(words.join(" "), code, "{source}");
        }
    }
}
