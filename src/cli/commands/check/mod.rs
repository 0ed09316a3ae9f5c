//! `boardproof check`

mod args;
mod batch;
mod given;
mod json;
mod replay;
mod report;
mod screen;
mod settings;
mod verdict;

use std::cell::RefCell;

pub use self::args::Args;
use self::settings::Settings;
use self::verdict::check;
use super::flags;
use crate::cli::output::{self, Exit};
use crate::judge::{Inputs, Judge};

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let judge = args.judge.unwrap_or_default();
    let puzzle =
        if judge == Judge::Leetcode { args.puzzle } else { Some(judge.puzzle(args.puzzle)?) };
    let seed = args.campaign.seed.or(args.exhaustive.then_some(0)).unwrap_or_else(flags::new_seed);
    let typed = args.board.iter().map(|value| given::boards_of(value));
    let typed = typed.collect::<Result<Vec<_>, _>>()?.concat();
    let (inputs, given) = (Inputs::new(judge, &typed), typed.into_iter().map(|it| it.0).collect());
    let is_batch = args.files.len() > 1 || args.files.iter().any(|it| batch::is_folder(it));
    let noted_sizes = RefCell::default();
    let settings = Settings { args, judge, puzzle, seed, is_batch, given, inputs, noted_sizes };
    if is_batch {
        return batch::run(&settings);
    }
    let file = args.files.first().map(AsRef::as_ref);
    let Some(verdict) = check(&settings, file)? else { return Ok(Exit::Interrupted) };
    output::print(verdict.text)?;
    Ok(verdict.exit)
}
