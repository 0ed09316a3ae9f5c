//! The command line: one file a subcommand, arguments in and a report out.

mod audit;
#[cfg(unix)]
mod check;
mod files;
mod flags;
mod generate;
mod grade;
mod solve;
mod suite;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::output::{self, Exit};
pub use verify::StandIn;

/// Solve snakes and ladders (LeetCode 909) and flood escape (LeetCode 2814), and show that the
/// answers are right
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 for success, 1 when a check finds a fault, 2 for bad input or usage, 130 after a signal."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    #[cfg(unix)]
    Check(check::Args),
    Audit(audit::Args),
    Gen(generate::Args),
    Suite(suite::Args),
    Grade(grade::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  boardproof completions bash > ~/.boardproof.bash")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was given. Only tests give `verify` a `stand_in`.
#[must_use]
pub fn main(stand_in: Option<StandIn>) -> ExitCode {
    let exit = run(stand_in).unwrap_or_else(|error| {
        output::styled_error(format_args!("{error:#}"), error.is::<files::Diagnostic>());
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn run(stand_in: Option<StandIn>) -> anyhow::Result<Exit> {
    let is_raw = |word: OsString| word.to_string_lossy().contains(char::is_control);
    let is_check = std::env::args_os().nth(1).is_some_and(|word| word == "check");
    anyhow::ensure!(cfg!(unix) || !is_check, "`check` needs Unix; on Windows, use WSL");
    let cli = match Cli::try_parse() {
        // clap would repeat the word as it is, and a file's name can look like a flag.
        Err(error) if error.use_stderr() && std::env::args_os().any(is_raw) => {
            anyhow::bail!("{}", error.to_string().trim_start_matches("error: ").trim_end())
        }
        parsed => parsed.unwrap_or_else(|error| error.exit()),
    };
    match cli.command {
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args, stand_in),
        #[cfg(unix)]
        Command::Check(args) => check::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Suite(args) => suite::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "boardproof", &mut script);
            output::print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Exit::Success)
        }
    }
}
