//! C++.

use super::lexer::Syntax;
use super::profile::{Build, Executable, Method, OldestVersion, Pipes, Profile};
use crate::judge::runner::process::Launch;
use crate::judge::runner::sanitizer::{self, Fallback};

pub const PROFILE: Profile = Profile {
    extension: "cpp",
    syntax: Syntax::C,
    snake_case: false,
    class: Some("Solution"),
    program_words: &["main"],
    compiler: Some("g++"),
    interpreter: None,
    oldest: OldestVersion { version: [11, 0], name: "GCC 11 or Clang 13", flag: "--version" },
    insertions: &[],
    solution,
    program,
};

/// The judges run on x86-64, where `char` is signed.
const COMMON: &str = "-fsigned-char -pthread -w -Wfatal-errors -idirafter .";

/// The ways to catch undefined behaviour, from the best down, each with what it misses.
const SANITIZERS: [(&str, &str); 5] = [
    ("-fsanitize=address,undefined -fno-sanitize-recover=all", ""),
    ("-fsanitize=address", "UndefinedBehaviorSanitizer, so a signed overflow"),
    ("-fsanitize=undefined -fno-sanitize-recover=all", "AddressSanitizer, so a bad pointer"),
    (
        "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
        "AddressSanitizer or other sanitizer library, so a crash has no line, and a bad pointer",
    ),
    ("", "sanitizer, so a bad pointer or a signed overflow"),
];

fn solution(build: &Build, Method { name, text_cells }: Method) -> anyhow::Result<Executable> {
    write(build, &without_optimizer_pragmas(build.text))?;
    build.write(&[("driver.cpp", include_str!("driver.cpp"))])?;
    let arguments = format!(
        "-std=gnu++2b {COMMON} -fno-optimize-sibling-calls -DBOARDPROOF_METHOD={name} \
         -DBOARDPROOF_TEXT_CELLS={text_cells} driver.cpp"
    );
    let (sanitizers, lack) = best_sanitizers(build)?;
    // Any more optimisation, and GCC drops the check of an overflow whose result is not used.
    build.compile(&["-Og -fno-tree-dce -g1"], &format!("{sanitizers} {arguments} -o sanitized"))?;
    if !lack.is_empty() {
        (build.launch.note)(&format!(
            "`{}` has no working {lack} may pass here and fail on LeetCode",
            build.compiler.display()
        ));
    }
    let start = |name| build.executable(Pipes::SolutionDriver, &build.path(name), Vec::new(), 0);
    let compiler = build.tool(&build.compiler, &format!("-O2 {arguments} -o plain"));
    let mut executable = start("sanitized");
    executable.launch.environment = sanitizer::environment();
    let fallback = Fallback::new(compiler, start("plain").launch, executable.launch.clone());
    executable.fallback = Some(fallback.into());
    Ok(executable)
}

/// Baekjoon runs no sanitizer, so none runs here. It offers several standards, and each refuses
/// some code of the others: since C++17, an array named `visit` clashes with `std::visit`.
fn program(build: &Build) -> anyhow::Result<Executable> {
    write(build, build.text)?;
    build.compile(
        &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++14", "-std=gnu++11"],
        &format!(
            "-O2 {COMMON} -fno-stack-protector -U_FORTIFY_SOURCE -DONLINE_JUDGE -DBOJ \
             boardproof_solution.cpp -o program"
        ),
    )?;
    Ok(build.executable(Pipes::Standard, &build.path("program"), Vec::new(), 0))
}

fn write(build: &Build, text: &str) -> anyhow::Result<()> {
    let mut text = text.to_owned();
    if let Some(at) = untyped_main(&text) {
        text.insert_str(at, "int ");
    }
    build.write(&[(&build.names.copy, &text), ("bits/stdc++.h", include_str!("stdc++.h"))])
}

/// The first with which a small program links and runs. Under `ulimit -v`, some link but cannot run.
fn best_sanitizers(build: &Build) -> anyhow::Result<(&'static str, &'static str)> {
    build.write(&[("probe.cpp", "int main(int count, char**) { return count * count - 1; }")])?;
    let probe =
        Launch { environment: sanitizer::environment(), ..build.tool(&build.path("probe"), "") };
    let [ways @ .., none] = SANITIZERS;
    for way @ (flags, _) in ways {
        let compiler = build.tool(&build.compiler, &format!("{flags} probe.cpp -o probe"));
        if build.attempt(&compiler)?.0 && build.attempt(&probe).is_ok_and(|(ran, _)| ran) {
            return Ok(way);
        }
    }
    Ok(none)
}

/// LeetCode's Clang ignores these lines. GCC would obey, and optimise checks away.
fn without_optimizer_pragmas(text: &str) -> String {
    let is_pragma = |line: &str| {
        matches!(PROFILE.syntax.words(line)[..], ["#", "pragma", "GCC", "optimize", ..])
            && !line.contains("/*")
            && !line.ends_with('\\')
    };
    text.lines().flat_map(|line| [if is_pragma(line) { "" } else { line }, "\n"]).collect()
}

/// Compilers take `main() {…}` with no return type, but not once the driver has renamed it.
fn untyped_main(text: &str) -> Option<usize> {
    let code = PROFILE.syntax.tokens(text);
    let at = code.iter().position(|token| token.depth == 0 && token.text == "main")?;
    let start = code[at].span.start;
    let starts_line = text[..start].trim_end_matches([' ', '\t']).ends_with('\n');
    let has_type = ["int", "signed", "int32_t", "void", "auto"].contains(&code[..at].last()?.text);
    (starts_line && !has_type).then_some(start)
}
