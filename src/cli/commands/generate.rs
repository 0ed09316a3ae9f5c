//! `boardproof gen`

use anyhow::{Context, ensure};

use super::flags;
use crate::any_board::{PuzzleName, with_puzzle};
use crate::cli::output::{self, Exit};
use crate::judge::Judge;
use crate::verify::Verifiable;
use crate::verify::generate::{Dice, Domain, Sides};
use crate::{flood::Grid, snakes::Board};

/// Print random valid boards, one a line or in a judge's form
#[derive(clap::Args)]
#[command(after_help = EXAMPLE, after_long_help = long_help())]
pub struct Args {
    /// The puzzle
    #[arg(required_unless_present = "judge")]
    puzzle: Option<PuzzleName>,
    /// Only boards that are legal on this judge, as its programs read them
    #[arg(long, ignore_case = true)]
    judge: Option<Judge>,
    /// Only this shape; --help lists them [default: all, within the statement's sizes]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Exactly N rows and N columns, whatever the shape
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=Sides::LARGEST as i64))]
    size: Option<u16>,
    /// How many boards
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// Names the boards [default: a new one each run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

const EXAMPLE: &str =
    "Example:\n  boardproof gen flood --shape maze --size 15 | boardproof solve --explain";

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let judge = args.judge.unwrap_or_default();
    with_puzzle!(judge.puzzle(args.puzzle)?, |P| print::<P>(args, judge))
}

fn print<P: Verifiable>(args: &Args, judge: Judge) -> anyhow::Result<Exit> {
    let seed = args.seed.unwrap_or_else(flags::new_seed);
    let mut domain = judge.domain::<P>();
    if let Some(side) = args.size.map(usize::from) {
        let (name, Sides { min, max }) = (judge.name(), domain.sides);
        let legal = args.judge.is_none() || domain.sides.allow((side, side));
        ensure!(legal, "--size must be at least {min} and at most {max} on {name}");
        domain.sides = Sides { min: side, max: side };
    } else if args.shape.is_some() && args.judge.is_none() {
        domain.sides = Sides::ANY;
    }
    let find = |name: &String| {
        let unknown = || format!("unknown shape {name:?}\n\n{}", shape_table(P::NAME, domain));
        domain.shapes.iter().find(|shape| shape.name() == name).with_context(unknown)
    };
    let shape = args.shape.as_ref().map(find).transpose()?;
    let mut out = output::Lines::new();
    for index in 0..args.count {
        if out.is_closed() {
            break;
        }
        let dice = &mut Dice::at(seed, index);
        let board = match shape {
            Some(shape) => P::of_shape(shape, dice, domain.sides),
            None => domain.roll(dice).1,
        };
        out.line(judge.input(&board.into(), &[]))?;
    }
    out.flush()?;
    Ok(Exit::Success)
}

fn long_help() -> String {
    let snakes = shape_table::<Board>("snakes", Judge::Leetcode.domain());
    let baekjoon = shape_table::<Board>("snakes on Baekjoon", Judge::Boj16928.domain());
    let flood = shape_table::<Grid>("flood", Judge::Leetcode.domain());
    [&snakes, &baekjoon, &flood, EXAMPLE].join("\n")
}

fn shape_table<P: Verifiable>(title: &str, domain: Domain<P>) -> String {
    let rows = domain.shapes.iter().map(|it| format!("  {:16}{}\n", it.name(), it.about()));
    format!("Shapes for {title}:\n{}", rows.collect::<String>())
}
