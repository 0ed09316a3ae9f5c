//! The puzzles take turns, so that both are covered whenever a run stops.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::checkpoint::Checkpoint;
use super::finding::Finding;
use super::part::Part;
use super::record::Record;
use crate::cli::commands::flags::Stopwatch;
use crate::cli::interrupt::interrupt;
use crate::cli::output;
use crate::verify::campaign::Tally;

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// A run under way: its record, and the two places that follow the record.
pub struct Run {
    pub record: Record,
    checkpoint: Option<Checkpoint>,
    bar: ProgressBar,
    stopwatch: Stopwatch,
    saved_at: Instant,
    /// Whether the last save worked.
    pub is_saved: bool,
}

impl Run {
    pub fn new(record: Record, checkpoint: Option<Checkpoint>, bar: ProgressBar) -> Self {
        let earlier = Duration::from_secs_f64(record.seconds);
        let stopwatch = Stopwatch::starting_at(earlier);
        let bar = bar.with_elapsed(earlier).with_position(record.boards());
        Self { record, checkpoint, bar, stopwatch, saved_at: Instant::now(), is_saved: true }
    }

    /// Tries the board of the recorded failure, which `retry` has. Then goes on until the boards or
    /// the time run out, a board fails, or a signal comes.
    pub fn take_turns(&mut self, retry: Option<&Part>, parts: &[Part]) {
        if let Some(part) = retry
            && let (tally, Some(finding)) = (part.advance)(0..1, &mut |_| true)
        {
            return self.fail(finding, part, &self.record.tally(part.puzzle), &tally);
        }
        self.record.failure = None;
        let had_time = self.has_time();
        while let Some((part, before)) = self.furthest_behind(parts) {
            // Each puzzle gets its first board, whatever happens after the start.
            let must_begin = before.boards == 0 && had_time;
            if !must_begin && (!self.has_time() || interrupt().load(Relaxed)) {
                break;
            }
            let turn = before.boards..end_of_turn(before.boards).min(part.boards);
            let (tally, finding) = (part.advance)(turn, &mut |more| {
                self.count(part, &before, more);
                if self.saved_at.elapsed() >= SAVE_EVERY {
                    self.save();
                }
                self.has_time()
            });
            if let Some(finding) = finding {
                return self.fail(finding, part, &before, &tally);
            }
            self.count(part, &before, &tally);
        }
        self.save();
    }

    fn has_time(&mut self) -> bool {
        let worked = self.stopwatch.read();
        self.record.seconds = worked.as_secs_f64();
        self.record.plan.time.is_none_or(|time| worked < time)
    }

    fn furthest_behind<'a>(&self, parts: &'a [Part]) -> Option<(&'a Part, Tally)> {
        let tallied = parts.iter().map(|part| (part, self.record.tally(part.puzzle)));
        let unfinished = tallied.filter(|(part, tally)| tally.boards < part.boards);
        unfinished.min_by_key(|(_, tally)| tally.boards)
    }

    /// The checkpoint stays in front of the board that fails, so that a later run tries that too.
    fn fail(&mut self, finding: Finding, part: &Part, before: &Tally, more: &Tally) {
        self.record.failure = Some(finding);
        self.record.seconds = self.stopwatch.read().as_secs_f64();
        self.save();
        self.count(part, before, more);
    }

    fn count(&mut self, part: &Part, before: &Tally, more: &Tally) {
        let mut tally = before.clone();
        tally.add(more);
        self.record.puzzles.insert(part.puzzle.into(), tally);
        self.bar.set_position(self.record.boards());
    }

    fn save(&mut self) {
        self.saved_at = Instant::now();
        let saved = self.checkpoint.as_ref().map_or(Ok(()), |file| file.save(&self.record));
        // A full disk is no reason to give up hours of work.
        if let (true, Err(error)) = (std::mem::replace(&mut self.is_saved, saved.is_ok()), saved) {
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
