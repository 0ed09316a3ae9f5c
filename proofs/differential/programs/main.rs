//! Tests the translator as a compiler is tested. It writes random programs, keeps those that both
//! rustc and the translator take, and runs each in both languages. The results have to be equal, and
//! the Lean has to fail exactly where the Rust panics.

mod generate;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::{env, fs};

use generate::Grammar;
use translator::{Program, Project};

const PRELUDE: &str = include_str!("prelude.rs");
const ARGUMENTS: &str = "[(0, 0), (1, 0), (0, 2), (2, 1), (3, 5), (8, 4)]";
const BATCH: usize = 500;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A program's number, and its one line of Rust.
type Case = (u64, String);

#[derive(Default)]
struct Tally {
    compiled: usize,
    translated: usize,
    calls: usize,
    panics: usize,
}

/// Program `i` of `cases` is on line `i + 1`.
fn source(cases: &[Case]) -> String {
    cases.iter().map(|(_, line)| line.as_str()).chain([PRELUDE]).collect::<Vec<_>>().join("\n")
}

/// Each program's number with its name, as a list in either language.
fn table(cases: &[Case], prefix: &str) -> String {
    let entries = cases.iter().map(|(number, _)| format!("({number}, {prefix}program{number})"));
    format!("[{}]", entries.collect::<Vec<_>>().join(", "))
}

fn rustc(folder: &Path, text: &str, flags: &[&str]) -> Result<Output> {
    // The derive tells the translator which types are errors, and adds nothing that is run.
    fs::write(folder.join("programs.rs"), text.replace("#[derive(thiserror::Error)]", ""))?;
    let common = ["programs.rs", "--edition=2024", "--cap-lints=allow", "--error-format=short"];
    Ok(Command::new("rustc").current_dir(folder).args(common).args(flags).output()?)
}

/// Drops the programs that rustc rejects, which is mostly for their borrows.
fn keep_valid(folder: &Path, cases: &mut Vec<Case>) -> Result<()> {
    loop {
        let output = rustc(folder, &source(cases), &["--crate-type=lib", "--emit=metadata"])?;
        let errors = String::from_utf8(output.stderr)?;
        let (before, mut lines) = (cases.len(), 1..);
        cases.retain(|_| !errors.contains(&format!("programs.rs:{}:", lines.next().unwrap_or(0))));
        if output.status.success() {
            return Ok(());
        } else if cases.len() == before {
            return Err(errors.into());
        }
    }
}

/// Drops the programs that the translator refuses, and returns the others in Lean.
fn keep_translated(cases: &mut Vec<Case>) -> Result<String> {
    let mut program = Program::new(Project::lone("programs.rs", source(cases)))?;
    cases.retain(|(number, _)| program.export(&format!("program{number}")).is_ok());
    Ok(program.take_lean(&[]))
}

/// Prints a line for each call: the program, its arguments, and its result.
fn run_rust(folder: &Path, cases: &[Case]) -> Result<String> {
    let main = format!(
        r#"fn main() {{
            std::panic::set_hook(Box::new(|_| {{}}));
            let all: &[(u64, fn(usize, usize) -> Option<Vec<usize>>)] = &{};
            for &(number, program) in all {{
                for (a, b) in {ARGUMENTS} {{
                    let result = std::panic::catch_unwind(|| program(a, b));
                    let text = result.map(|it| it.map_or("None".into(), |it| format!("{{it:?}}")));
                    println!("{{number}} ({{a}}, {{b}}) {{}}", text.unwrap_or("panic".into()));
                }}
            }}
        }}"#,
        table(cases, "")
    );
    let built = rustc(folder, &(source(cases) + &main), &["-Coverflow-checks"])?;
    if !built.status.success() {
        return Err(String::from_utf8(built.stderr)?.into());
    }
    Ok(String::from_utf8(Command::new(folder.join("programs")).output()?.stdout)?)
}

/// Prints the same lines.
fn run_lean(lake: &str, folder: &Path, cases: &[Case], mut lean: String) -> Result<String> {
    write!(
        lean,
        r#"
set_option maxRecDepth 10000 in
def main : IO Unit := do
  for (number, program) in {} do
    for (a, b) in {ARGUMENTS} do
      let text := (program a b).elim "panic" (·.elim "None" (toString ·.toList))
      IO.println s!"{{number}} ({{a}}, {{b}}) {{text}}"
"#,
        table(cases, "boardproof.")
    )?;
    let file = folder.join("Programs.lean");
    fs::write(&file, &lean)?;
    let proofs = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let output =
        Command::new(lake).current_dir(proofs).args(["env", "lean", "--run"]).arg(file).output()?;
    let printed = String::from_utf8(output.stdout)? + &String::from_utf8(output.stderr)?;
    // A warning counts, as it does in the proofs.
    let Some((_, complaint)) = printed.split_once("Programs.lean:") else { return Ok(printed) };
    let line = complaint.split(':').next().unwrap_or_default().parse()?;
    let definition = lean.lines().take(line).filter(|it| it.starts_with("def ")).last();
    let name = definition.and_then(|it| it.split(' ').nth(1)).unwrap_or_default();
    let number = name.trim_start_matches(|it: char| !it.is_ascii_digit());
    let complaint: Vec<_> = complaint.lines().take(8).collect();
    Err(report(
        folder,
        cases,
        number,
        &format!("Lean rejects it, at line {}", complaint.join("\n")),
    ))
}

fn report(folder: &Path, cases: &[Case], number: &str, fault: &str) -> Box<dyn Error> {
    let rust = cases.iter().find(|it| it.0.to_string() == number).map_or("", |it| &it.1);
    let folder = folder.display();
    format!(
        "random program {number} is mistranslated: {fault}\n\n{rust}\n\nBoth sides are in {folder}."
    )
    .into()
}

fn compare(lake: &str, folder: &Path, mut cases: Vec<Case>, tally: &mut Tally) -> Result<()> {
    keep_valid(folder, &mut cases)?;
    tally.compiled += cases.len();
    let lean = keep_translated(&mut cases)?;
    tally.translated += cases.len();
    if cases.is_empty() {
        return Ok(());
    }
    // The shortest program that fails is the one to show.
    cases.sort_by_key(|(_, line)| line.len());
    let (rust, lean) = (run_rust(folder, &cases)?, run_lean(lake, folder, &cases, lean)?);
    if let Some((rust, lean)) = rust.lines().zip(lean.lines()).find(|(rust, lean)| rust != lean) {
        let (number, rust) = rust.split_once(' ').unwrap_or_default();
        let (arguments, rust) = rust.split_once(") ").unwrap_or_default();
        let lean = lean.split_once(") ").map_or(lean, |it| it.1);
        let fault = format!("on {arguments}) the Rust gives {rust}, and the Lean {lean}");
        return Err(report(folder, &cases, number, &fault));
    }
    let calls = cases.len() * ARGUMENTS.matches('(').count();
    if rust.lines().count() != calls || lean.lines().count() != calls {
        return Err("the random programs did not all run to their end".into());
    }
    tally.calls += calls;
    tally.panics += rust.matches("panic").count();
    Ok(())
}

fn run() -> Result<()> {
    let [lake, seed, count] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: programs LAKE SEED COUNT".into());
    };
    let (seed, count): (u64, u64) = (seed.parse()?, count.parse()?);
    // It is kept only after a failure.
    let mut folder = tempfile::Builder::new().prefix("random-programs-").tempdir()?;
    let (grammar, mut tally) = (Grammar::new(), Tally::default());
    for first in (0..count).step_by(BATCH) {
        let cases = (first..count).take(BATCH).map(|it| (it, grammar.program(seed, it))).collect();
        compare(lake, folder.path(), cases, &mut tally)
            .inspect_err(|_| folder.disable_cleanup(true))?;
    }
    let Tally { compiled, translated, calls, panics } = tally;
    println!(
        "Of {count} random programs, {compiled} compile and {translated} are translated. \
         They agree on {calls} calls, of which {panics} panic."
    );
    // A translator that refused them all would pass otherwise.
    if compiled >= 100 && translated * 3 < compiled {
        return Err("the translator refuses too many of the random programs".into());
    }
    Ok(())
}

fn main() -> ExitCode {
    ExitCode::from(u8::from(run().inspect_err(|error| eprintln!("error: {error}")).is_err()))
}
