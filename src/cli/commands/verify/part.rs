//! One puzzle's part of a `verify` run.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::args::Args;
use super::finding::Finding;
use super::plan::Mode;
use crate::AnyBoard;
use crate::verify::campaign::{Campaign, Source, Tally};
use crate::verify::generate::{Sides, digest};
use crate::verify::{Verifiable, laws::Law};

/// What the tests of `verify` give it in place of our solvers and their laws.
#[derive(Clone, Copy)]
pub struct StandIn {
    /// Answers a board.
    pub solve: fn(AnyBoard) -> Option<u32>,
    /// After this long on one small board, it counts as hung.
    pub timeout: Duration,
}

/// Hides the board type, so that the puzzles can take turns.
pub trait Part {
    fn puzzle(&self) -> &'static str;
    fn boards(&self) -> u64;
    /// Differs, almost surely, if the same settings and seed give other boards.
    fn digest(&self) -> u64;
    /// Tries these boards until one fails, the deadline passes or a signal comes. Neither of the
    /// last two keeps the very first board from being tried.
    fn advance(
        &self,
        positions: Range<u64>,
        deadline: Option<Instant>,
        progress: &mut dyn FnMut(&Tally),
    ) -> (Tally, Option<Finding>);
}

pub struct PartOf<P: 'static> {
    campaign: Campaign<P>,
    digest: u64,
    laws: &'static [Law<P>],
    stand_in: Option<StandIn>,
}

impl<P: Verifiable> PartOf<P> {
    pub fn new(args: &Args, stand_in: Option<StandIn>, seed: u64, given: Vec<P>) -> Self {
        let (plan, all) = (args.plan(), Law::ALL);
        let source = plan.source(seed, given);
        let (samples, batch, laws) = match plan.mode {
            Mode::Random => (Source::samples(seed), 16, all),
            Mode::Large => (Source::samples(seed), 1, all),
            Mode::Replay => (source.clone(), 1, all),
            Mode::Exhaustive => {
                let samples = plan.whole().source(seed, Vec::new()).shard(0, 99_991);
                (samples, 4096, Law::ANSWERS)
            }
        };
        // The length of a list is part of it. A run on random boards may grow.
        let length = if plan.mode.uses_seed() { 0 } else { source.count() };
        let texts = samples.boards().map(|board| board.to_string());
        let digest = texts.fold(length, |all, text| digest(all, text.as_bytes()));
        let campaign = Campaign {
            batch,
            domain: Sides::ANY.into(),
            timeout: stand_in.map_or(Duration::from_secs(20), |it| it.timeout),
            ..args.campaign.campaign(source)
        };
        Self { campaign, digest, laws: if stand_in.is_some() { &[] } else { laws }, stand_in }
    }
}

impl<P: Verifiable> Part for PartOf<P> {
    fn puzzle(&self) -> &'static str {
        P::NAME
    }

    fn boards(&self) -> u64 {
        self.campaign.source.count()
    }

    fn digest(&self) -> u64 {
        self.digest
    }

    fn advance(
        &self,
        positions: Range<u64>,
        deadline: Option<Instant>,
        progress: &mut dyn FnMut(&Tally),
    ) -> (Tally, Option<Finding>) {
        let mut campaign = Campaign { positions, deadline, ..self.campaign.clone() };
        if campaign.positions.start == 0 {
            (campaign.deadline, campaign.stop) = Default::default();
        }
        let outcome = match (self.laws, self.stand_in) {
            (laws, None) => campaign.run(move || laws, progress),
            (_, Some(StandIn { solve, .. })) => {
                campaign.run(move || Arc::new(move |it: &P| solve(it.clone().into())), progress)
            }
        };
        (outcome.tally, outcome.failure.map(|failure| Finding::save(&failure, self.laws)))
    }
}
