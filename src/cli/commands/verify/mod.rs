//! `boardproof verify`

mod args;
mod checkpoint;
mod finding;
mod merge;
mod part;
mod plan;
mod record;
mod report;
mod turns;

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, ensure};

use super::{files, flags};
use crate::any_board::with_puzzle;
use crate::cli::interrupt::interrupt;
use crate::cli::output::{self, Exit};
pub use args::Args;
use checkpoint::Checkpoint;
pub use part::StandIn;
use part::{Part, PartOf};
use plan::Mode;
use record::Record;
use report::Report;
use turns::Run;

pub fn run(args: &Args, stand_in: Option<StandIn>) -> anyhow::Result<Exit> {
    let report = verify(args, stand_in)?;
    output::print(if args.json { serde_json::to_string(&report)? } else { report.to_string() })?;
    Ok(report.exit())
}

fn verify(args: &Args, stand_in: Option<StandIn>) -> anyhow::Result<Report> {
    if !args.merge.is_empty() {
        let record = merge::merge(&args.merge)?;
        return Ok(Report { counts: record.plan.counts(), record, interrupted: false });
    }
    let (plan, path) = (args.plan(), args.checkpoint.as_deref());
    ensure!(
        plan.shard.is_none() || args.campaign.seed.is_some() || !plan.mode.uses_seed(),
        "--shard requires --seed, so that all the shards split the same boards"
    );
    let refusal = || {
        let path = path.unwrap_or(Path::new("")).display();
        format!("cannot go on from the checkpoint {path}, which is left as it is")
    };
    let (mut checkpoint, saved) =
        path.map(Checkpoint::open).transpose().with_context(refusal)?.unzip();
    let saved = saved.flatten();
    let seed = args.campaign.seed.or(saved.as_ref().map(|saved| saved.seed));
    let seed = seed.unwrap_or_else(flags::new_seed);
    let parts = parts(args, stand_in, seed)?;
    let mut record = Record::new(plan, seed, parts.iter().fold(0, |all, part| all ^ part.digest()));
    if let Some(saved) = saved {
        record = record.resume(saved).with_context(refusal)?;
    }

    // The handlers are in place before anyone can see that the run has begun.
    let interrupt = interrupt();
    checkpoint.as_mut().map(|checkpoint| checkpoint.save(&record)).transpose()?;
    if plan.mode.uses_seed() {
        output::note(format_args!("seed {seed}"));
    }
    if record.boards() > 0 {
        output::note(format_args!("going on after {} boards", record.boards()));
    }
    let bar = args.campaign.progress_bar(parts.iter().map(|part| part.boards()).sum());
    let record = Run::new(record, checkpoint, bar).take_turns(&parts);
    let interrupted = interrupt.load(Ordering::Relaxed);
    ensure!(
        record.boards() > 0 || interrupted || plan.time.is_none(),
        "--time ran out before the first board"
    );
    let counts = parts.iter().map(|part| (part.puzzle(), part.boards())).collect();
    Ok(Report { record, counts, interrupted })
}

fn parts(args: &Args, stand_in: Option<StandIn>, seed: u64) -> anyhow::Result<Vec<Box<dyn Part>>> {
    let given: Vec<_> = files::boards(args.replay.as_slice()).collect::<Result<_, _>>()?;
    let plan = args.plan();
    let part = |&name| -> Box<dyn Part> {
        with_puzzle!(name, |P| {
            let given = given.iter().filter_map(|located| located.board.get::<P>().cloned());
            Box::new(PartOf::new(args, stand_in, seed, given.collect()))
        })
    };
    let wanted = |part: &dyn Part| part.boards() > 0 || plan.mode != Mode::Replay;
    let parts: Vec<_> = plan.puzzles().iter().map(part).filter(|part| wanted(&**part)).collect();
    ensure!(!parts.is_empty(), "the file holds no board of that puzzle");
    Ok(parts)
}
