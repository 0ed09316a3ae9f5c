use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::verifiable::Sealed;
use super::*;
use crate::puzzle::Puzzle;
use crate::verify::generate::{Domain, Generate, hash};
use crate::{flood::Grid, snakes::Board};

/// So long for a board that the clock ends no stage.
const AMPLE: Duration = Duration::from_hours(1);

/// A right solver, but for the faults that `script` gives it. That is told the number of the call
/// since the last restart, and in all, both from 1.
#[derive(Clone)]
struct Scripted {
    script: fn(u64, u64) -> Option<Fault>,
    since_restart: u64,
    in_all: Arc<AtomicU64>,
}

impl Subject<Board> for Scripted {
    fn test(&mut self, _: &Board, _: Option<u32>) -> Result<(), Fault> {
        self.since_restart += 1;
        let fault = (self.script)(self.since_restart, self.in_all.fetch_add(1, Relaxed) + 1);
        fault.map_or(Ok(()), Err)
    }

    fn restart(&mut self) {
        self.since_restart = 0;
    }
}

fn scripted(script: fn(u64, u64) -> Option<Fault>) -> Outcome<Board> {
    let subject = Scripted { script, since_restart: 0, in_all: Arc::default() };
    let campaign = Campaign::new(Source::growing(1, Board::STATEMENT).take(200));
    Campaign { jobs: 1, ..campaign }.with_timeout(AMPLE).run(move || subject.clone(), |_| true)
}

#[test]
fn a_timeout_that_the_same_boards_repeat_is_a_leak() {
    let failure = scripted(|call, _| (call >= 5).then_some(Fault::Timeout)).failure.unwrap();
    assert_eq!((failure.fault, failure.earlier.len(), failure.repeats), (Fault::Timeout, 4, true));
}

#[test]
fn memory_that_fills_up_is_a_leak_even_if_it_fills_later_the_next_time() {
    let script = |call, all| (call >= if all <= 30 { 30 } else { 35 }).then_some(Fault::Memory);
    let failure = scripted(script).failure.unwrap();
    assert_eq!((failure.fault, failure.earlier.len()), (Fault::Memory, 29));
}

#[test]
fn a_busy_machine_is_forgiven_and_counted() {
    // Call 25 is in the replay of call 20, but on another board.
    let outcome = scripted(|_, all| match all {
        20 | 25 | 90 => Some(Fault::Timeout),
        200 => Some(Fault::Memory),
        _ => None,
    });
    assert!(outcome.failure.is_none());
    assert_eq!((outcome.tally.boards, outcome.forgiven), (200, Forgiven { timeout: 2, memory: 1 }));
}

#[test]
fn forgiveness_has_a_limit() {
    let outcome = scripted(|_, all| (all % 2 == 1).then_some(Fault::Timeout));
    let failure = outcome.failure.unwrap();
    assert_eq!((failure.fault, failure.repeats), (Fault::Timeout, false));
    assert_eq!(outcome.forgiven.timeout, 10);
}

/// A right solver whose clock is simulated. `share` is the part of its time that a board takes.
#[derive(Clone)]
struct Paced {
    share: fn(&Grid) -> f64,
    /// What becomes of it once the whole of its time has passed.
    fault: Fault,
    limit: Duration,
    last: Duration,
    /// The simulated time of all its clones together, in seconds.
    spent: Arc<AtomicU64>,
}

impl Subject<Grid> for Paced {
    fn test(&mut self, grid: &Grid, _: Option<u32>) -> Result<(), Fault> {
        self.last = AMPLE.mul_f64((self.share)(grid).min(2.0) + 1e-4).min(self.limit);
        self.spent.fetch_add(self.last.as_secs(), Relaxed);
        match self.last {
            AMPLE => Err(self.fault.clone()),
            last if last == self.limit => Err(Fault::Timeout),
            _ => Ok(()),
        }
    }

    fn limit_time(&mut self, limit: Duration) {
        self.limit = limit;
    }

    fn last_time(&self) -> Option<Duration> {
        Some(self.last)
    }
}

/// The outcome, and how many times the limit for one board it took in all.
fn paced(fault: Fault, share: fn(&Grid) -> f64) -> (Outcome<Grid>, u64) {
    let spent = Arc::<AtomicU64>::default();
    let subject = Paced { share, fault, limit: AMPLE, last: AMPLE, spent: spent.clone() };
    let domain = Grid::BAEKJOON.at_most(30);
    let campaign = Campaign::new(Source::growing(1, domain).take(600)).with_timeout(AMPLE);
    let campaign = Campaign { jobs: 1, domain, stage_boards: 2000, ..campaign };
    let outcome = campaign.run(move || subject.clone(), |_| true);
    (outcome, spent.load(Relaxed) / AMPLE.as_secs())
}

fn never_if(hangs: bool) -> f64 {
    if hangs { f64::INFINITY } else { 0.0 }
}

#[test]
fn a_hang_where_there_is_no_route_is_called_so_in_a_bounded_time() {
    for fault in [Fault::Timeout, Fault::Memory] {
        let (outcome, limits) = paced(fault.clone(), |grid| never_if(grid.textbook().is_none()));
        let failure = outcome.failure.unwrap();
        assert_eq!((&failure.fault, failure.board.cell_count()), (&fault, 3));
        assert_eq!(failure.findings()[0], "It likely hangs where there is no route.");
        assert!(limits <= 8, "{limits}");
    }
}

#[test]
fn another_hang_is_shrunk_and_gets_its_pattern() {
    let failure = paced(Fault::Timeout, |grid| never_if(grid.width() > 12)).0.failure.unwrap();
    assert_eq!(failure.board.dimensions(), (1, 13));
    assert!(matches!(failure.pace, Some(Pace::Hangs { no_route: false, .. })), "{failure}");
    assert_eq!(failure.pattern.unwrap().conditions, ["the number of columns is 13"]);
}

#[test]
fn a_slow_solver_is_told_how_its_time_grows() {
    let pace = |share| paced(Fault::Timeout, share).0.failure.unwrap().pace.unwrap().summary();
    let quadratic = pace(|grid| (grid.cell_count() as f64 / 300.0).powi(2));
    assert_eq!(quadratic, "is too slow: its time grows about as fast as cells^2.0");
    let exponential = pace(|grid| (grid.cell_count() as f64 - 30.0).exp2());
    assert_eq!(exponential, "is too slow: its time grows faster than cells^4");
}

#[test]
fn a_sudden_allocation_and_a_hang_beside_slow_answers_get_no_false_pace() {
    let pace = |fault, share| paced(fault, share).0.failure.unwrap().pace;
    assert_eq!(pace(Fault::Memory, |grid| never_if(grid.width() > 12)), None);
    let both = |grid: &Grid| grid.cell_count() as f64 / 8000.0 + never_if(grid.cell_count() > 500);
    assert_eq!(pace(Fault::Timeout, both), None);
}

#[test]
fn a_pass_gives_its_slowest_board_and_not_a_hiccup() {
    let slowest = paced(Fault::Timeout, |grid| grid.cell_count() as f64 / 1e4).0.slowest.unwrap();
    assert_eq!(slowest.measurement().size, (30, 30));

    let mut timings = timings::Timings::default();
    let [small, large] = ["SD", "S......D"].map(|row| Grid::new(&[row]).unwrap());
    timings.record(&small, Duration::from_millis(90));
    timings.record(&large, Duration::from_millis(8));
    let again = |grid: &Grid| Some(Duration::from_millis(grid.cell_count() as u64));
    assert_eq!(timings.slowest(usize::MAX, again).unwrap().board, large);
}

/// A right solver, but for what it says where `mistake` finds no route.
struct Misspelling(&'static Mistake<Board>, fn(&Board) -> Result<i64, Fault>);

impl Subject<Board> for Misspelling {
    fn test(&mut self, board: &Board, expected: Option<u32>) -> Result<(), Fault> {
        let got = (self.0.solve)(board).map_or_else(|| self.1(board), |rolls| Ok(rolls.into()));
        Fault::compare(got?, expected)
    }
}

#[test]
fn a_program_may_say_anything_for_unreachable_if_it_is_always_the_same() {
    let cause = |no_route: fn(&Board) -> Result<i64, Fault>| {
        let mistake = Board::MISTAKES.iter().find(|it| it.name == "one-pass-dp").unwrap();
        let (domain, source) = (Board::BAEKJOON, Source::growing(1, Board::BAEKJOON));
        let campaign = Campaign { domain, stage_boards: 1000, ..Campaign::new(source) };
        let subject = move || Misspelling(mistake, no_route);
        let failure = campaign.with_timeout(AMPLE).run(subject, |_| true).failure.unwrap();
        // No legal board tells these two mistakes apart.
        let both = format!("may have to be taken; or it {}", mistake.description);
        failure.likely_cause.map(|cause| cause.ends_with(&both))
    };
    assert_eq!(cause(|_| Ok(0)), Some(true));
    assert_eq!(cause(|board| Ok(999 + board.occupied_cells() as i64)), Some(true));
    assert_eq!(cause(|_| Err(Fault::Malformed(String::new()))), Some(true));
    assert_eq!(cause(|board| Ok(board.occupied_cells() as i64)), None);
}

/// The failure of a solver that is wrong where `bug` holds. It must be asked about legal boards only.
fn failure_of<P: Verifiable>(
    domain: Domain<P>,
    bug: impl Fn(&P) -> bool + Send + Sync + 'static,
) -> Failure<P> {
    let illegal = Arc::new(AtomicU64::new(0));
    let count = illegal.clone();
    let solver = Arc::new(move |board: &P| {
        count.fetch_add((!domain.allows(board)).into(), Relaxed);
        if bug(board) { Some(0) } else { board.textbook() }
    });
    let campaign = Campaign::new(Source::growing(1, domain).take(20_000));
    let campaign = Campaign { jobs: 1, domain, ..campaign }.with_timeout(AMPLE);
    let failure = campaign.run(move || solver.clone(), |_| true).failure.unwrap();
    assert_eq!(illegal.load(Relaxed), 0);
    failure
}

fn conditions<P: Verifiable>(domain: Domain<P>, bug: fn(&P) -> bool) -> String {
    let failure = failure_of(domain, bug);
    assert_eq!(failure.likely_cause, None);
    let mut conditions = failure.pattern.unwrap().conditions;
    conditions.sort();
    conditions.join("; ")
}

#[test]
fn snakes_mistakes_outside_the_catalogue_get_their_pattern() {
    let pattern = |bug| conditions::<Board>(Board::STATEMENT.into(), bug);
    assert_eq!(pattern(|b| b.rows()[0][0] != -1), "n is odd and the top left square holds a jump");
    assert_eq!(pattern(|b| b.side() > 16), "n is at least 17");
    assert_eq!(
        pattern(|b| b.side() % 2 == 0 && b.textbook().is_none()),
        "n is even; the goal cannot be reached"
    );
    assert_eq!(
        conditions(Board::BAEKJOON, |b| b.jump(99).is_some()),
        "the square before the goal holds a jump"
    );
}

#[test]
fn flood_mistakes_outside_the_catalogue_get_their_pattern() {
    let pattern = |bug| conditions::<Grid>(Grid::BAEKJOON.at_most(12), bug);
    assert_eq!(pattern(|g| g.height() > g.width()), "there are more rows than columns");
    assert_eq!(pattern(|g| g.textbook() == Some(1)), "S is next to D");
    assert_eq!(
        pattern(|g| g.destination().1 == 0 && !g.cells().contains(&b'*')),
        "D is in the left column; there is no water"
    );
}

#[test]
fn failures_with_nothing_in_common_get_no_pattern() {
    fn one_in<P: Puzzle>(odds: u64) -> impl Fn(&P) -> bool {
        move |board| hash(board).is_multiple_of(odds)
    }
    for odds in [1, 2, 30, 1000] {
        assert_eq!(failure_of::<Board>(Board::STATEMENT.into(), one_in(odds)).pattern, None);
        let sometimes = one_in(odds);
        let gives_up = move |grid: &Grid| sometimes(grid) && grid.textbook().is_some();
        assert_eq!(failure_of(Grid::BAEKJOON.at_most(12), gives_up).pattern, None);
    }
}
