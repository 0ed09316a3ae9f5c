//! How long a subject took over the boards that it got right.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::AnyBoard;
use crate::verify::campaign::{Campaign, Case, Pass, Subject, Verdict, lock};
use crate::verify::{Verifiable, generate::Size};

/// A shorter time may be a hiccup of the machine, so it is measured again before it is reported.
const TRUSTED: Duration = Duration::from_millis(500);

/// A subject whose times are kept.
#[derive(Clone)]
pub struct Timed<S> {
    pub subject: S,
    pub timings: Arc<Mutex<Timings>>,
}

impl<P: Verifiable, S: Subject<P>> Subject<P> for Timed<S> {
    const CAN_HANG: bool = S::CAN_HANG;

    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        let verdict = self.subject.test(case);
        if let Ok(Pass { time: Some(time), .. }) = verdict {
            lock(&self.timings).record(&case.board, time);
        }
        verdict
    }

    fn restart(&mut self) {
        self.subject.restart();
    }
}

/// How long `subject` takes over a board that it has answered before.
pub fn time<P: Verifiable>(
    campaign: &Campaign<P>,
    subject: &mut impl Subject<P>,
    board: &P,
) -> Option<Duration> {
    subject.test(&campaign.case(board.clone())).ok()?.time
}

/// The wall-clock time that a board of some size took.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Measurement {
    pub size: Size,
    pub seconds: f64,
}

impl Measurement {
    pub(super) fn cells(self) -> usize {
        self.size.0 * self.size.1
    }
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (time, (rows, columns)) = (Duration::from_secs_f64(self.seconds), self.size);
        write!(f, "{time:.1?} on {rows} × {columns}")
    }
}

#[derive(Default)]
pub struct Timings {
    /// The slowest board of each class of sizes, after its least time and whether that is trusted.
    /// There are two classes to each doubling of cells.
    slowest: BTreeMap<u32, (Duration, bool, AnyBoard)>,
    /// The least time of all, which is about what starting and reading cost.
    pub fastest: Option<Duration>,
    pub largest: Option<Size>,
}

impl Timings {
    pub fn record(&mut self, board: &impl Verifiable, time: Duration) {
        let cells = board.cell_count();
        self.fastest = self.fastest.into_iter().chain([time]).min();
        if self.largest.is_none_or(|(rows, columns)| rows * columns < cells) {
            self.largest = Some(board.dimensions());
        }
        let class = (cells as u64).pow(2).ilog2();
        if self.slowest.get(&class).is_none_or(|slowest| slowest.0 < time) {
            self.slowest.insert(class, (time, time > TRUSTED, board.clone().into()));
        }
    }

    pub fn smallest<P: Verifiable>(&self) -> Option<&P> {
        self.slowest.values().next()?.2.get()
    }

    /// The slowest board of at most `cells` cells. The first new measurement may have a cold
    /// process against it, so there are two.
    pub fn slowest<P: Verifiable>(
        &mut self,
        cells: usize,
        mut measure: impl FnMut(&P) -> Option<Duration>,
    ) -> Option<(Measurement, P)> {
        loop {
            let within =
                self.slowest.values_mut().filter(|it| it.2.get().map(P::cell_count) <= Some(cells));
            let (time, is_trusted, board) = within.max_by_key(|it| it.0)?;
            let board: &P = board.get()?;
            if std::mem::replace(is_trusted, true) {
                let (size, seconds) = (board.dimensions(), time.as_secs_f64());
                return Some((Measurement { size, seconds }, board.clone()));
            }
            *time = (0..2).map_while(|_| measure(board)).fold(*time, Duration::min);
        }
    }
}
