//! The `boardproof` command.

mod cli;
mod draw;

fn main() -> std::process::ExitCode {
    cli::main()
}
