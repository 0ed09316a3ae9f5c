//! `boardproof verify`

mod args;
mod checkpoint;
mod finding;
mod merge;
mod part;
mod plan;
mod record;
mod summary;
mod turns;

use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, ensure};

use super::{files, flags};
use crate::any_board::{AnyBoard, with_puzzle};
use crate::cli::interrupt::interrupt;
use crate::cli::output::{self, Exit};
pub use args::Args;
use checkpoint::Checkpoint;
use finding::Finding;
pub use part::StandIn;
use part::{Part, part};
use plan::{Mode, Plan};
use record::Record;
use summary::Summary;
use turns::Run;

pub fn run(args: &Args, stand_in: Option<StandIn>) -> anyhow::Result<Exit> {
    let report = verify(args, stand_in)?;
    output::print(if args.json { report.json().to_string() } else { report.to_string() })?;
    Ok(report.exit())
}

fn verify(args: &Args, stand_in: Option<StandIn>) -> anyhow::Result<Summary> {
    if !args.merge.is_empty() {
        let record = merge::merge(&args.merge)?;
        let counts = record.plan.counts();
        return Ok(Summary { record, counts, interrupted: false, is_saved: true });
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
    let (checkpoint, saved) = path.map(Checkpoint::open).transpose().with_context(refusal)?.unzip();
    let saved = saved.flatten();
    let seed = args.campaign.seed.or(saved.as_ref().map(|saved| saved.seed));
    let seed = seed.unwrap_or_else(flags::new_seed);
    let given = files::boards(args.replay.as_slice(), &|| {}).map(|it| Ok(it?.entry.board));
    let given: Vec<_> = given.collect::<anyhow::Result<_>>()?;
    // A replay has parts only for the puzzles that have boards among those given.
    let parts_of = |plan: Plan, given: &[AnyBoard]| -> Vec<Part> {
        let all = plan.puzzles().iter().map(|&name| {
            with_puzzle!(name, |P| {
                let given = given.iter().filter_map(AnyBoard::get::<P>).cloned().collect();
                part(&args.campaign, stand_in, plan.mode, plan.source(seed, given))
            })
        });
        all.filter(|it| it.boards > 0 || plan.mode != Mode::Replay).collect()
    };
    let parts = parts_of(plan, &given);
    ensure!(!parts.is_empty(), "the file holds no board of that puzzle");
    let code = stand_in.map_or(env!("BOARDPROOF_CODE"), |it| it.code);
    let mut record = Record::new(plan, seed, code, &given);
    if let Some(saved) = saved {
        record = record.resume(saved).with_context(refusal)?;
    }
    let failed = record.failure.as_ref().map(Finding::board).transpose().with_context(refusal)?;
    let retry = parts_of(Plan { mode: Mode::Replay, ..Plan::default() }, failed.as_slice()).pop();

    // The handlers are in place before anyone can see that the run has begun.
    let interrupt = interrupt();
    checkpoint.as_ref().map(|checkpoint| checkpoint.save(&record)).transpose()?;
    if plan.mode.uses_seed() {
        output::note(format_args!("seed {seed}"));
    }
    if record.boards() > 0 {
        output::note(format_args!("going on after {} boards", record.boards()));
    }
    let bar = args.campaign.progress_bar(parts.iter().map(|part| part.boards).sum());
    let mut run = Run::new(record, checkpoint, bar);
    run.take_turns(retry.as_ref(), &parts);
    let (Run { record, is_saved, .. }, interrupted) = (run, interrupt.load(Ordering::Relaxed));
    let has_begun = record.boards() > 0 || interrupted || plan.time.is_none();
    ensure!(has_begun, "--time ran out before the first board");
    let counts = parts.iter().map(|part| (part.puzzle, part.boards)).collect();
    Ok(Summary { record, counts, interrupted, is_saved })
}
