//! Python 3.

use super::lexer::Syntax;
use super::profile::{Build, Executable, Method, OldestVersion, Pipes, Profile};

pub const PROFILE: Profile = Profile {
    extension: "py",
    syntax: Syntax { line_comment: "#", long_quotes: &["\"\"\"", "'''"], is_rust: false },
    snake_case: false,
    class: Some("Solution"),
    program_words: &["input", "stdin", "open", "raw_input", "fileinput", "read"],
    compiler: None,
    interpreter: Some("python3"),
    oldest: OldestVersion { version: [3, 8], name: "Python 3.8", flag: "--version" },
    insertions: &[],
    solution,
    program,
};

/// What the launcher has resident, beside the copy of it that runs the program.
const LAUNCHER_BYTES: u64 = 16 << 20;

fn solution(build: &Build, method: Method) -> anyhow::Result<Executable> {
    script(build, Pipes::SolutionDriver, include_str!("driver.py"), method.name, 0)
}

fn program(build: &Build) -> anyhow::Result<Executable> {
    let memory = build.launch.limits.memory.to_string();
    script(build, Pipes::ProgramDriver, include_str!("launcher.py"), &memory, LAUNCHER_BYTES)
}

fn script(
    build: &Build,
    pipes: Pipes,
    text: &str,
    argument: &str,
    overhead: u64,
) -> anyhow::Result<Executable> {
    build.write(&[
        (&build.names.copy, build.text),
        ("driver.py", text),
        ("diagnosis.py", include_str!("diagnosis.py")),
        ("recursion.py", include_str!("recursion.py")),
    ])?;
    let arguments =
        vec!["-B".into(), "-Wignore".into(), build.path("driver.py").into(), argument.into()];
    let mut executable = build.executable(pipes, &build.interpreter, arguments, overhead);
    // A fixed hash seed makes the order of sets repeat.
    executable.launch.environment =
        vec![("PYTHONHASHSEED", "0".into()), ("PYTHONIOENCODING", "utf-8:replace".into())];
    Ok(executable)
}
