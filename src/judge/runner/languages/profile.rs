//! What a language has to say about itself, and the types that it says it in.

use super::lexer::Syntax;
pub use crate::judge::runner::build::{Build, Method};
pub use crate::judge::runner::{executable::Executable, streams::Pipes, toolchain::OldestVersion};

pub struct Profile {
    pub extension: &'static str,
    pub syntax: Syntax,
    /// Whether LeetCode's methods are named in snake case, and not in camel case.
    pub snake_case: bool,
    /// The class that has the method, if it needs one.
    pub class: Option<&'static str>,
    /// Words of which a whole program has at least one.
    pub program_words: &'static [&'static str],
    /// The usual programs on the `PATH`.
    pub compiler: Option<&'static str>,
    pub interpreter: Option<&'static str>,
    pub oldest: OldestVersion,
    /// What a build may insert into the submission, within its lines. Messages omit it.
    pub insertions: &'static [&'static str],
    /// Builds a class or function in LeetCode's form, with a driver that calls `Method`.
    pub solution: fn(&Build, Method) -> anyhow::Result<Executable>,
    /// Builds a whole program, as Baekjoon would.
    pub program: fn(&Build) -> anyhow::Result<Executable>,
}
