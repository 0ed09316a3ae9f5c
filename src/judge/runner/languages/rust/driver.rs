//! Answers boards with a Rust solution. The protocol is described in ../../executable.rs.
//!
//! This is a module of the solution's crate, which is built with `no_main`: its own `main` is then
//! an ordinary function.

use std::fmt::Debug;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::str::FromStr;
use std::{env, panic, thread};

const STACK_BYTES: usize = 256 << 20;

/// Imported with a glob, so that the solution's own items win.
pub mod judge {
    pub use std::collections::*;

    pub struct Solution;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let thread = thread::Builder::new().name("solution".into()).stack_size(STACK_BYTES);
    let served = thread.spawn(|| serve(|board| crate::Solution::BOARDPROOF_METHOD(board)));
    i32::from(!matches!(served.map(thread::JoinHandle::join), Ok(Ok(Ok(())))))
}

fn serve<Cell: FromStr, Got: Debug>(solve: fn(Vec<Vec<Cell>>) -> Got) -> io::Result<()> {
    let boards = File::open(env::var_os("BOARDPROOF_BOARDS").unwrap_or_default())?;
    let mut answers = File::create(env::var_os("BOARDPROOF_ANSWERS").unwrap_or_default())?;
    answers.write_all(b"ready\n")?;
    for line in BufReader::new(boards).lines() {
        let line = line?;
        let reply = match panic::catch_unwind(|| format!("{:?}", solve(parse(&line)))) {
            Ok(got) if got.parse::<i128>().is_ok() => format!("integer {got}"),
            Ok(got) => format!("other {got}"),
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                format!("crash panicked: {}", text.or(panic.downcast_ref().copied()).unwrap_or(""))
            }
        };
        io::stdout().flush()?;
        let reply: String = reply.replace('\n', " ").chars().take(500).chain(['\n']).collect();
        answers.write_all(reply.as_bytes())?;
    }
    Ok(())
}

fn parse<Cell: FromStr>(line: &str) -> Vec<Vec<Cell>> {
    let cell = |text: &str| text.trim_matches('"').parse().ok().expect("a cell of the wrong type");
    line[2..line.len() - 2].split("],[").map(|row| row.split(',').map(cell).collect()).collect()
}
