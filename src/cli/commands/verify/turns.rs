//! The puzzles take turns, so that both are covered whenever a run stops.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::checkpoint::Checkpoint;
use super::finding::Finding;
use super::part::Part;
use super::record::Record;
use crate::cli::interrupt::interrupt;
use crate::cli::output;
use crate::verify::campaign::Tally;

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A run under way: its record, and the two places that follow the record.
pub struct Run {
    record: Record,
    checkpoint: Option<Checkpoint>,
    bar: ProgressBar,
    started: Instant,
    /// How long it had been going before.
    earlier: Duration,
    saved_at: Instant,
    has_warned: bool,
}

impl Run {
    pub fn new(record: Record, checkpoint: Option<Checkpoint>, bar: ProgressBar) -> Self {
        let (started, earlier) = (Instant::now(), Duration::from_secs_f64(record.seconds));
        let bar = bar.with_elapsed(earlier).with_position(record.boards());
        Self { record, checkpoint, bar, started, earlier, saved_at: started, has_warned: false }
    }

    /// Goes on until the boards or the time run out, a board fails, or a signal comes.
    pub fn take_turns(mut self, parts: &[Box<dyn Part>]) -> Record {
        let left = self.record.plan.time.map(|time| time.saturating_sub(self.earlier));
        let end = left.and_then(|left| self.started.checked_add(left));
        let out_of_time = || end.is_some_and(|end| Instant::now() >= end);
        let had_time = !out_of_time();
        while let Some((part, before)) = self.furthest_behind(parts) {
            // Each puzzle gets its first board, whatever happens after the start.
            let must_begin = before.boards == 0 && had_time;
            if !must_begin && (out_of_time() || interrupt().load(Relaxed)) {
                break;
            }
            let turn = before.boards..end_of_turn(before.boards).min(part.boards());
            let (tally, finding) = part.advance(turn, end, &mut |more| {
                self.count(part, &before, more);
                if self.saved_at.elapsed() >= SAVE_EVERY {
                    self.save();
                }
            });
            if let Some(finding) = finding {
                return self.fail(finding, part, &before, &tally);
            }
            self.count(part, &before, &tally);
        }
        self.save();
        self.record
    }

    fn furthest_behind<'a>(&self, parts: &'a [Box<dyn Part>]) -> Option<(&'a dyn Part, Tally)> {
        let tallied = parts.iter().map(|part| (&**part, self.record.tally(part.puzzle())));
        let unfinished = tallied.filter(|(part, tally)| tally.boards < part.boards());
        unfinished.min_by_key(|(_, tally)| tally.boards)
    }

    /// The checkpoint stays in front of the board that fails, so that going on finds it again.
    fn fail(mut self, finding: Finding, part: &dyn Part, before: &Tally, more: &Tally) -> Record {
        self.record.failure = Some(finding);
        self.save();
        self.count(part, before, more);
        self.record
    }

    fn count(&mut self, part: &dyn Part, before: &Tally, more: &Tally) {
        let mut tally = before.clone();
        tally.add(more);
        self.record.puzzles.insert(part.puzzle().into(), tally);
        self.bar.set_position(self.record.boards());
    }

    fn save(&mut self) {
        self.saved_at = Instant::now();
        self.record.seconds = (self.earlier + self.started.elapsed()).as_secs_f64();
        // A full disk is no reason to give up hours of work.
        if let Some(Err(error)) = self.checkpoint.as_mut().map(|file| file.save(&self.record))
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.bar.suspend(|| output::error(format_args!("{error:#}")));
        }
    }
}

/// Where the turn ends that includes the board at `position`. Turns are counted in boards, so that
/// no machine's speed changes them. They grow with the run, because cores idle at the end of each,
/// but neither puzzle gets ahead by more than 8 boards or a quarter.
fn end_of_turn(position: u64) -> u64 {
    position.checked_ilog2().map_or(1, |log| (position + 1).next_multiple_of(8.max((1 << log) / 4)))
}
