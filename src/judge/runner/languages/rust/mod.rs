//! Rust. `driver.rs` is no module of this crate: it is compiled with the solution.

use super::lexer::Syntax;
use super::profile::{Build, Executable, Method, OldestVersion, Pipes, Profile};

pub const PROFILE: Profile = Profile {
    extension: "rs",
    syntax: Syntax { long_quotes: &["\""], is_rust: true, ..Syntax::C },
    snake_case: true,
    class: Some("Solution"),
    program_words: &["main"],
    compiler: Some("rustc"),
    interpreter: None,
    oldest: OldestVersion { version: [1, 82], name: "Rust 1.82", flag: "--version" },
    insertions: &[PRELUDE],
    solution,
    program,
};

const PRELUDE: &str = "#![no_main] ";
const POSTLUDE: &str = "\nmod boardproof_driver; use boardproof_driver::judge::*;\n";
/// Each edition refuses some code of the others.
const EDITIONS: [&str; 3] = ["--edition 2021", "--edition 2024", "--edition 2018"];

fn solution(build: &Build, method: Method) -> anyhow::Result<Executable> {
    let driver = include_str!("driver.rs").replace("BOARDPROOF_METHOD", method.name);
    build.write(&[("boardproof_driver.rs", &driver)])?;
    let text = [PRELUDE, &standalone(build.text), POSTLUDE].concat();
    compile(build, &text, &EDITIONS[..2], Pipes::SolutionDriver)
}

fn program(build: &Build) -> anyhow::Result<Executable> {
    compile(build, build.text, &EDITIONS, Pipes::Standard)
}

fn compile(
    build: &Build,
    text: &str,
    editions: &[&str],
    pipes: Pipes,
) -> anyhow::Result<Executable> {
    build.write(&[(&build.names.copy, text)])?;
    build.compile(
        editions,
        "-C opt-level=2 --cap-lints allow --crate-type bin boardproof_solution.rs -o program",
    )?;
    let mut executable = build.executable(pipes, &build.path("program"), Vec::new(), 0);
    executable.launch.environment = vec![("RUST_BACKTRACE", "0".into())];
    Ok(executable)
}

/// Without what ties the text to a project of its own.
fn standalone(text: &str) -> String {
    PROFILE.syntax.blank(text, |words| match words {
        ["use", "crate" | "super", ":", ":", "Solution" | "*", ";", ..] => 6,
        _ => 0,
    })
}
