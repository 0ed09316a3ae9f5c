//! One puzzle's part of a `verify` run.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::finding::Finding;
use super::plan::Mode;
use crate::AnyBoard;
use crate::cli::commands::flags::Flags;
use crate::verify::campaign::{Campaign, Source, Tally};
use crate::verify::generate::{Sides, exhaustive};
use crate::verify::{Verifiable, laws::Law};

/// What the tests of `verify` give it in place of our solvers and their laws.
#[derive(Clone, Copy)]
pub struct StandIn {
    /// What reports call its code.
    pub code: &'static str,
    /// Answers a board.
    pub solve: fn(AnyBoard) -> Option<u32>,
    /// After this long on one small board, it counts as hung.
    pub timeout: Duration,
}

/// Hides the board type, so that the puzzles can take turns.
pub trait Part {
    fn puzzle(&self) -> &'static str;
    fn boards(&self) -> u64;
    /// Tries these boards until one fails, `progress` returns false or a signal comes. Neither of
    /// the last two keeps the very first board from being tried.
    fn advance(
        &self,
        positions: Range<u64>,
        progress: &mut dyn FnMut(&Tally) -> bool,
    ) -> (Tally, Option<Finding>);
}

pub struct PartOf<P: 'static> {
    campaign: Campaign<P>,
    laws: &'static [Law<P>],
    stand_in: Option<StandIn>,
}

impl<P: Verifiable> PartOf<P> {
    pub fn new(flags: &Flags, stand_in: Option<StandIn>, mode: Mode, source: Source<P>) -> Self {
        let (batch, laws) = match mode {
            Mode::Random => (16, Law::ALL),
            Mode::Large | Mode::Replay => (1, Law::ALL),
            Mode::Exhaustive => (exhaustive::BATCH, Law::ANSWERS),
        };
        let campaign = Campaign {
            batch,
            domain: Sides::ANY.into(),
            timeout: stand_in.map_or(Duration::from_secs(20), |it| it.timeout),
            ..flags.campaign(source)
        };
        Self { campaign, laws: if stand_in.is_some() { &[] } else { laws }, stand_in }
    }
}

impl<P: Verifiable> Part for PartOf<P> {
    fn puzzle(&self) -> &'static str {
        P::NAME
    }

    fn boards(&self) -> u64 {
        self.campaign.source.count()
    }

    fn advance(
        &self,
        positions: Range<u64>,
        progress: &mut dyn FnMut(&Tally) -> bool,
    ) -> (Tally, Option<Finding>) {
        let is_first = positions.start == 0;
        let stop = if is_first { Arc::default() } else { self.campaign.stop.clone() };
        let campaign = Campaign { positions, stop, ..self.campaign.clone() };
        let progress = |tally: &Tally| progress(tally) || is_first;
        let outcome = match (self.laws, self.stand_in) {
            (laws, None) => campaign.run(move || laws, progress),
            (_, Some(StandIn { solve, .. })) => {
                campaign.run(move || Arc::new(move |it: &P| solve(it.clone().into())), progress)
            }
        };
        (outcome.tally, outcome.failure.map(|failure| Finding::save(&failure, self.laws)))
    }
}
