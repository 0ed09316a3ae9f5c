//! The `boardproof` command.

mod cli;
mod draw;
mod judge;

fn main() -> std::process::ExitCode {
    cli::main()
}
