//! Tells a subject that never ends from one that is too slow.
//!
//! One that hangs answers at once on boards as large as the failing one, or not at all. One that is
//! slow takes all the times in between, and more of it on larger boards.

use std::time::Duration;

use super::sample::Sample;
use super::timings::{Measurement, Timed, time};
use crate::verify::campaign::{Case, Fault, Subject, Trial, lock};
use crate::verify::{Verifiable, generate::minimise};

/// It takes this many failing boards, and as many passing ones, to say where a subject hangs.
const ENOUGH_BOARDS: usize = 5;
/// A measured power above this stands for growth that no power describes.
const STEEPEST: f64 = 4.0;

/// Why time or memory ran out.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Pace {
    /// The other boards of the failing one's size were answered at once. With `no_route`, no failing
    /// board of the sample has a route.
    Hangs { no_route: bool, slowest: Measurement },
    /// The time grows about as the cells to this `power`, which is fast enough to reach the limit.
    /// The `times` are of the slowest right answers up to a few sizes, smallest first.
    Slow { power: f64, times: Vec<Measurement> },
}

impl Pace {
    /// A clause that follows "it".
    pub fn summary(&self) -> String {
        match self {
            Self::Hangs { no_route: true, .. } => "likely hangs where there is no route".into(),
            Self::Hangs { .. } => "likely hangs, and is not just slow".into(),
            Self::Slow { power, .. } if *power > STEEPEST => {
                format!("is too slow: its time grows faster than cells^{STEEPEST}")
            }
            Self::Slow { power, .. } => {
                format!("is too slow: its time grows about as fast as cells^{power:.1}")
            }
        }
    }

    pub fn evidence(&self) -> String {
        match self {
            Self::Hangs { slowest, .. } => {
                format!("Its slowest right answer on a board up to this size took {slowest}.")
            }
            Self::Slow { times, .. } => {
                let times: Vec<_> = times.iter().map(Measurement::to_string).collect();
                format!("Its right answers took up to {}.", times.join(", "))
            }
        }
    }
}

/// The limit for a trial that expects timeouts, and cannot afford to wait for each: a tenth of the
/// usual one, beyond what a fresh process takes for an easy board.
pub fn cut_off<P: Verifiable>(trial: &mut Trial<P, Timed<impl Subject<P>>>) -> Duration {
    let (Timed { subject, timings }, limit) = (&mut trial.subject, trial.failure.case.time_limit);
    let warm_up = lock(timings).smallest().and_then(|easy| time(&trial.campaign, subject, easy));
    limit.min(limit / 10 + 2 * warm_up.unwrap_or_default())
}

/// A subject that hangs answers at once or never, so only the last candidate needs its full time.
/// False if the subject turns out to be slow instead.
pub fn shrink_hang<P: Verifiable>(trial: &mut Trial<P, Timed<impl Subject<P>>>) -> bool {
    let (time_limit, mut smallest, mut is_slow) = (cut_off(trial), None, false);
    minimise(trial.failure.case.board.clone(), trial.campaign.domain, |candidate| {
        (trial.has_budget() && !is_slow).then(|| {
            let verdict =
                trial.test(&Case { time_limit, ..trial.campaign.case(candidate.clone()) });
            is_slow = verdict.as_ref().is_ok_and(|pass| pass.time > Some(time_limit / 2));
            let late = verdict.err().filter(|it| it.fault.is_exhaustion());
            late.map(|it| smallest = Some(it.case.board)).is_some()
        })
    });
    trial.restart();
    smallest.is_none_or(|board| trial.fails(board)) && !is_slow
}

pub fn pace<P: Verifiable>(
    trial: &mut Trial<P, Timed<impl Subject<P>>>,
    sample: &Sample,
) -> Option<Pace> {
    let (cut_off, case) = (sample.cut_off?.as_secs_f64(), &trial.failure.case);
    let (cells, is_timeout) = (case.board.cell_count(), trial.failure.fault == Fault::Timeout);
    let (subject, mut timings) = (&mut trial.subject.subject, lock(&trial.subject.timings));
    let (overhead, (rows, columns)) = (timings.fastest?.as_secs_f64(), timings.largest?);
    let work = |it: Measurement| (it.seconds - overhead).max(1e-6);
    let mut slowest_up_to =
        |cells| Some(timings.slowest(cells, |board| time(&trial.campaign, subject, board))?.0);
    let slowest = slowest_up_to(cells)?;

    if work(slowest) < (cut_off - overhead) / 3.0 {
        let is_compared = 4 * rows * columns >= 3 * cells && sample.passing.len() >= ENOUGH_BOARDS;
        let no_route = case.expected.is_none()
            && !sample.fails_with_a_route
            && sample.failing.len() >= ENOUGH_BOARDS;
        // One large allocation is as sudden as a loop that fills the memory.
        return (is_compared && (is_timeout || no_route))
            .then_some(Pace::Hangs { no_route, slowest });
    }

    let middle = slowest_up_to(slowest.cells() / 2)?;
    let mut times: Vec<_> = slowest_up_to(middle.cells() / 2).into_iter().chain([middle]).collect();
    let ratio = |larger: usize, smaller: Measurement| larger as f64 / smaller.cells() as f64;
    // A size whose worst case was missed makes the growth look steeper, so the least counts.
    let slope =
        |&from: &Measurement| (work(slowest) / work(from)).log(ratio(slowest.cells(), from));
    let power = times.iter().map(slope).fold(f64::INFINITY, f64::min);
    times.push(slowest);
    let predicted = work(slowest) * ratio(cells, slowest).powf(power);
    (is_timeout && power >= 0.7 && predicted >= case.time_limit.as_secs_f64() / 4.0)
        .then(|| Pace::Slow { power: (power * 10.0).round() / 10.0, times })
}
