//! Every command, end to end, and what each release promised.

mod audit;
mod campaigns;
mod check;
mod findings;
mod folder;
mod generate;
mod grade;
mod readme;
#[path = "../release_165cdd2/main.rs"]
mod release_165cdd2;
#[path = "../release_e5d3da9/main.rs"]
mod release_e5d3da9;
#[path = "../release_eeb9516/main.rs"]
mod release_eeb9516;
mod solve;
mod suite;
mod usage;
mod verify;

use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// The binary, with the words of `arguments`.
fn boardproof(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardproof"));
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

/// For a test that talks to the process while it runs.
fn start(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit code, standard output and standard error.
fn finish(command: Command, input: &str) -> (i32, String, String) {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    finish(boardproof(arguments), input)
}

#[track_caller]
fn output(command: &str, input: &str) -> String {
    let (code, stdout, stderr) = run(command, input);
    assert_eq!((code, stderr.as_str()), (0, ""), "{command}");
    stdout
}

/// Expects exit 2, no result, and a message with `cause` in it.
#[track_caller]
fn refused(command: Command, cause: &str) {
    let shown = format!("{command:?}");
    let (code, stdout, stderr) = finish(command, "");
    assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{shown}: {stderr}");
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
