//! The `boardproof` command.

fn main() -> std::process::ExitCode {
    boardproof::cli::main(None)
}
