//! JavaScript, on Node.js.

use anyhow::bail;

use super::lexer::Syntax;
use super::profile::{Build, Executable, Method, OldestVersion, Pipes, Profile};
use crate::judge::runner::streams::first_lines;

pub const PROFILE: Profile = Profile {
    extension: "js",
    syntax: Syntax { long_quotes: &["`"], ..Syntax::C },
    snake_case: false,
    class: None,
    program_words: &["readFileSync", "createInterface", "stdin"],
    compiler: None,
    interpreter: Some("node"),
    oldest: OldestVersion { version: [16, 0], name: "Node.js 16", flag: "--version" },
    insertions: &[],
    solution,
    program,
};

/// What Node may have resident besides its heap, which it limits itself.
const OVERHEAD: u64 = 128 << 20;

fn solution(build: &Build, method: Method) -> anyhow::Result<Executable> {
    build.write(&[
        (&build.names.copy, &without_exports(build.text)),
        ("driver.cjs", include_str!("driver.cjs")),
        ("gaps.cjs", include_str!("gaps.cjs")),
        ("packages.cjs", include_str!("packages.cjs")),
        ("queues.cjs", include_str!("queues.cjs")),
    ])?;
    let mebibytes = (build.launch.limits.memory >> 20).to_string();
    let arguments = vec![build.path("driver.cjs").into(), mebibytes.into()];
    let mut executable =
        build.executable(Pipes::SolutionDriver, &build.interpreter, arguments, OVERHEAD);
    executable.launch.environment =
        vec![("BOARDPROOF_METHOD", method.name.into()), ("BOARDPROOF_ORIGIN", build.origin.into())];
    Ok(executable)
}

fn program(build: &Build) -> anyhow::Result<Executable> {
    let code = PROFILE.syntax.tokens(build.text);
    let is_module = code.iter().any(|token| token.depth == 0 && token.text == "import");
    build.write(&[
        (&build.names.copy, build.text),
        ("package.json", if is_module { r#"{"type":"module"}"# } else { "{}" }),
        ("gaps.cjs", include_str!("gaps.cjs")),
        ("launcher.cjs", include_str!("launcher.cjs")),
    ])?;
    // A syntax error is no verdict on a board.
    let check = build.tool(&build.interpreter, &format!("--check {}", build.names.copy));
    if let (false, messages) = build.attempt(&check)? {
        let messages = build.names.restore(&messages);
        let lines = messages.lines().take_while(|line| !line.starts_with("    at "));
        bail!("{} does not load:\n{}", build.names.file, first_lines(lines));
    }
    let arguments = vec![
        "--stack-size=65536".into(),
        format!("--max-old-space-size={}", build.launch.limits.memory >> 20).into(),
        "--require".into(),
        build.path("launcher.cjs").into(),
        build.path(&build.names.copy).into(),
    ];
    Ok(build.executable(Pipes::ProgramDriver, &build.interpreter, arguments, OVERHEAD))
}

fn without_exports(text: &str) -> String {
    PROFILE.syntax.blank(text, |words| match words {
        ["export", "{", ..] => words.iter().position(|&word| word == "}").map_or(0, |end| end + 1),
        ["export", "default", ..] => 2,
        ["export", ..] => 1,
        _ => 0,
    })
}
