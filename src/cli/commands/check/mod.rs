//! `boardproof check`

mod args;
mod batch;
mod inputs;
mod json;
mod plan;
mod program;
mod replay;
mod report;
mod screen;
mod verdict;

use std::cell::RefCell;

pub use self::args::Args;
use self::inputs::Inputs;
use self::plan::Settings;
use self::report::Layout;
use self::verdict::check;
use super::flags;
use super::judge::Judge;
use crate::cli::output::{self, Exit};

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let judge = args.judge.unwrap_or_default();
    let puzzle =
        if judge == Judge::Leetcode { args.puzzle } else { Some(judge.puzzle(args.puzzle)?) };
    let seed = args.campaign.seed.or(args.exhaustive.then_some(0)).unwrap_or_else(flags::new_seed);
    let (given, inputs) = Inputs::read(&args.board, judge)?;
    let settings =
        Settings { args, judge, puzzle, seed, given, inputs, noted_sizes: RefCell::default() };

    let file = match &args.files[..] {
        [] => None,
        [file] if !batch::is_folder(file) => Some(file.as_path()),
        _ => return batch::run(&settings),
    };
    let Some(verdict) = check(&settings, file, Layout::Alone)? else {
        return Ok(Exit::Interrupted);
    };
    output::print(verdict.text)?;
    Ok(verdict.exit)
}
