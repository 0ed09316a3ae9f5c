//! Lean's syntax: names, brackets and tuples.

use std::fmt::Display;

use crate::source::is_among;

/// Lean's keywords, and each name that the translator prints without a prefix.
const RESERVED: &str = include_str!("reserved.txt");

/// A Rust name in Lean. It gets a prime, which no Rust name has, if Lean has another use for it.
pub fn name(rust: &impl Display) -> String {
    let rust = rust.to_string();
    if is_among(RESERVED, &rust) { rust + "'" } else { rust }
}

/// `code` in brackets, unless it is one term already.
pub fn atom(code: &str) -> String {
    let mut depth = 0;
    for letter in code.chars() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ' ' if depth == 0 => return format!("({code})"),
            _ => {}
        }
    }
    code.to_owned()
}

pub fn apply(function: &str, arguments: &[impl AsRef<str>]) -> String {
    arguments.iter().fold(function.to_owned(), |code, next| code + " " + &atom(next.as_ref()))
}

pub fn tuple(parts: &[String]) -> String {
    if let [only] = parts { only.clone() } else { format!("({})", parts.join(", ")) }
}

/// The type of a [`tuple()`].
pub fn product(parts: &[String]) -> String {
    match parts {
        [] => "Unit".into(),
        [only] => only.clone(),
        _ => parts.iter().map(|part| atom(part)).collect::<Vec<_>>().join(" × "),
    }
}

/// One line. The text may hold a file's name, which must neither end it nor open a comment in it.
pub fn docstring(text: &str) -> String {
    format!("/-- {} -/\n", text.replace("-/", "- /").replace("/-", "/ -").replace('\n', " "))
}

pub fn indent(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

pub fn definition(header: String, lines: Vec<String>) -> String {
    [header].into_iter().chain(indent(lines)).map(|line| line + "\n").collect()
}
