use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{pace::Pace, *};
use crate::verify::Verifiable;
use crate::verify::campaign::{Campaign, Case, Fault, Pass, Source, Subject, Verdict};
use crate::verify::generate::{Domain, Generate, Sides, hash};
use crate::{flood::Grid, judge::Judge, puzzle::Puzzle, snakes::Board};

/// So long for a board that the clock ends no stage.
const AMPLE: Duration = Duration::from_hours(1);

/// Looks into `subject` on so many growing `boards`, and gives each trial as many.
fn outcome<P: Verifiable>(domain: Domain<P>, boards: u64, subject: impl Subject<P>) -> Outcome<P> {
    let source = Source::growing(1, domain).take(boards);
    let campaign = Campaign::new(source, Arc::new(P::TEXTBOOK), domain, AMPLE);
    run(&Campaign { jobs: 1, trial_boards: boards, ..campaign }, subject, Inquiry::in_full, |_| {
        true
    })
}

/// A subject that is a function of the case, and of the number of the call since the last restart.
#[derive(Clone)]
struct Scripted<F>(F, u64);

impl<P: Clone, F> Subject<P> for Scripted<F>
where
    F: Fn(&Case<P>, u64) -> Result<Option<Duration>, Fault> + Clone + Send + 'static,
{
    fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        self.1 += 1;
        self.0(case, self.1).map(|time| Pass { time, kernel: None }).map_err(|it| case.failure(it))
    }

    fn restart(&mut self) {
        self.1 = 0;
    }
}

/// A right solver, but for the faults that `script` gives it. That is told the number of the call
/// since the last restart, and in all, both from 1.
fn scripted(script: fn(u64, u64) -> Option<Fault>) -> (Option<Fault>, Outcome<Board>) {
    let in_all = Arc::<AtomicU64>::default();
    let test =
        move |_: &_, call| script(call, in_all.fetch_add(1, Relaxed) + 1).map_or(Ok(None), Err);
    let mut outcome = outcome(Board::STATEMENT.into(), 200, Scripted(test, 0));
    (outcome.failure.take().map(|it| it.fault), outcome)
}

#[test]
fn a_timeout_that_the_same_boards_repeat_is_a_leak() {
    let (fault, Outcome { diagnosis, .. }) =
        scripted(|call, _| (call >= 5).then_some(Fault::Timeout));
    assert_eq!(
        (fault, diagnosis.earlier.len(), diagnosis.is_erratic),
        (Some(Fault::Timeout), 4, false)
    );
}

#[test]
fn memory_that_fills_up_is_a_leak_even_if_it_fills_later_the_next_time() {
    let script = |call, all| (call >= if all <= 30 { 30 } else { 35 }).then_some(Fault::Memory);
    let (fault, outcome) = scripted(script);
    assert_eq!((fault, outcome.diagnosis.earlier.len()), (Some(Fault::Memory), 29));
}

#[test]
fn a_busy_machine_is_forgiven_and_counted() {
    // Call 25 is in the replay of call 20, but on another board.
    let (fault, outcome) = scripted(|_, all| match all {
        20 | 25 | 90 => Some(Fault::Timeout),
        200 => Some(Fault::Memory),
        _ => None,
    });
    assert_eq!(fault, None);
    assert_eq!((outcome.tally.boards, outcome.forgiven), (200, Forgiven { timeout: 2, memory: 1 }));
}

#[test]
fn forgiveness_has_a_limit() {
    let (fault, outcome) = scripted(|_, all| (all % 2 == 1).then_some(Fault::Timeout));
    assert_eq!((fault, outcome.diagnosis.is_erratic), (Some(Fault::Timeout), true));
    assert_eq!(outcome.forgiven.timeout, 10);
}

/// A right solver whose clock is simulated. A board takes this `share` of its time, and the whole of
/// that ends in `fault`. Also gives how many times the limit for one board it took in all.
fn paced(fault: Fault, share: fn(&Grid) -> f64) -> (Outcome<Grid>, u64) {
    let seconds = Arc::<AtomicU64>::default();
    let spent = seconds.clone();
    let test = move |case: &Case<Grid>, _| {
        let time = AMPLE.mul_f64(share(&case.board).min(2.0) + 1e-4).min(case.time_limit);
        spent.fetch_add(time.as_secs(), Relaxed);
        match time {
            AMPLE => Err(fault.clone()),
            _ if time == case.time_limit => Err(Fault::Timeout),
            _ => Ok(Some(time)),
        }
    };
    let outcome = outcome(Sides { min: 1, max: 30 }.into(), 2000, Scripted(test, 0));
    (outcome, seconds.load(Relaxed) / AMPLE.as_secs())
}

fn never_if(hangs: bool) -> f64 {
    if hangs { f64::INFINITY } else { 0.0 }
}

#[test]
fn a_hang_where_there_is_no_route_is_called_so_in_a_bounded_time() {
    for fault in [Fault::Timeout, Fault::Memory] {
        let (outcome, limits) =
            paced(fault.clone(), |grid| never_if(Grid::TEXTBOOK(grid).is_none()));
        let failure = outcome.failure.unwrap();
        assert_eq!((&failure.fault, failure.case.board.cell_count()), (&fault, 3));
        assert_eq!(outcome.diagnosis.sentences()[0], "It likely hangs where there is no route.");
        assert!(limits <= 8, "{limits}");
    }
}

#[test]
fn another_hang_is_shrunk_and_gets_its_pattern() {
    let (outcome, _) = paced(Fault::Timeout, |grid| never_if(grid.width() > 12));
    assert_eq!(outcome.failure.unwrap().case.board.dimensions(), (1, 13));
    assert!(matches!(outcome.diagnosis.pace, Some(Pace::Hangs { no_route: false, .. })));
    assert_eq!(outcome.diagnosis.pattern.unwrap().conditions, ["the number of columns is 13"]);
}

#[test]
fn a_slow_solver_is_told_how_its_time_grows() {
    let pace = |share| paced(Fault::Timeout, share).0.diagnosis.pace.unwrap().summary();
    let quadratic = pace(|grid| (grid.cell_count() as f64 / 300.0).powi(2));
    assert_eq!(quadratic, "is too slow: its time grows about as fast as cells^2.0");
    let exponential = pace(|grid| (grid.cell_count() as f64 - 30.0).exp2());
    assert_eq!(exponential, "is too slow: its time grows faster than cells^4");
}

#[test]
fn a_sudden_allocation_and_a_hang_beside_slow_answers_get_no_false_pace() {
    let pace = |fault, share| {
        let (outcome, _) = paced(fault, share);
        outcome.failure.map(|_| outcome.diagnosis.pace).unwrap()
    };
    assert_eq!(pace(Fault::Memory, |grid| never_if(grid.width() > 12)), None);
    let both = |grid: &Grid| grid.cell_count() as f64 / 8000.0 + never_if(grid.cell_count() > 500);
    assert_eq!(pace(Fault::Timeout, both), None);
}

#[test]
fn a_pass_gives_its_slowest_board_and_not_a_hiccup() {
    let (mut outcome, _) = paced(Fault::Timeout, |grid| grid.cell_count() as f64 / 1e4);
    assert_eq!(outcome.timings.slowest(usize::MAX, |_: &Grid| None).unwrap().0.size, (30, 30));

    let mut timings = timings::Timings::default();
    let [small, large] = ["SD", "S......D"].map(|row| Grid::new(&[row]).unwrap());
    timings.record(&small, Duration::from_millis(90));
    timings.record(&large, Duration::from_millis(8));
    let again = |grid: &Grid| Some(Duration::from_millis(grid.cell_count() as u64));
    assert_eq!(timings.slowest(usize::MAX, again).unwrap().1, large);
}

#[test]
fn a_program_may_say_anything_for_unreachable_if_it_is_always_the_same() {
    let cause = |no_route: fn(&Board) -> Result<i64, Fault>| {
        let mistake = mistakes::<Board>().into_iter().find(|it| it.name == "one-pass-dp").unwrap();
        // No legal board tells these two mistakes apart.
        let both = format!("may have to be taken; or it {}", mistake.description);
        let solve = Arc::new(mistake.solve);
        let test = move |Case { board, expected, .. }: &Case<Board>, _| {
            let got = solve(board).map_or_else(|| no_route(board), |rolls| Ok(rolls.into()));
            Fault::compare(got?, *expected).map(|()| None)
        };
        let outcome = outcome(Judge::Boj16928.domain(), 1000, Scripted(test, 0));
        outcome
            .failure
            .map(|_| outcome.diagnosis.likely_cause)
            .unwrap()
            .map(|it| it.ends_with(&both))
    };
    assert_eq!(cause(|_| Ok(0)), Some(true));
    assert_eq!(cause(|board| Ok(999 + board.occupied_cells() as i64)), Some(true));
    assert_eq!(cause(|_| Err(Fault::Malformed(String::new()))), Some(true));
    assert_eq!(cause(|board| Ok(board.occupied_cells() as i64)), None);
}

/// What is said of a solver that is wrong where `bug` holds. It must be asked about legal boards only.
fn diagnosis<P: Verifiable>(
    domain: Domain<P>,
    bug: impl Fn(&P) -> bool + Send + Sync + 'static,
) -> Diagnosis {
    let illegal = Arc::new(AtomicU64::new(0));
    let count = illegal.clone();
    let solver = Arc::new(move |board: &P| {
        count.fetch_add(domain.check(board).is_err().into(), Relaxed);
        if bug(board) { Some(0) } else { P::TEXTBOOK(board) }
    });
    let outcome = outcome(domain, 30_000, solver);
    assert!(outcome.failure.is_some() && illegal.load(Relaxed) == 0);
    outcome.diagnosis
}

fn conditions<P: Verifiable>(domain: Domain<P>, bug: fn(&P) -> bool) -> String {
    let diagnosis = diagnosis(domain, bug);
    assert_eq!(diagnosis.likely_cause, None);
    let mut conditions = diagnosis.pattern.unwrap().conditions;
    conditions.sort();
    conditions.join("; ")
}

#[test]
fn snakes_mistakes_outside_the_catalogue_get_their_pattern() {
    let pattern = |bug| conditions::<Board>(Board::STATEMENT.into(), bug);
    assert_eq!(pattern(|b| b.rows()[0][0] != -1), "n is odd and the top left square holds a jump");
    assert_eq!(pattern(|b| b.side() > 16), "n is at least 17");
    assert_eq!(
        pattern(|b| b.side() % 2 == 0 && Board::TEXTBOOK(b).is_none()),
        "n is even; the goal cannot be reached"
    );
    assert_eq!(
        conditions(Judge::Boj16928.domain(), |b: &Board| b.jump(99).is_some()),
        "the square before the goal holds a jump"
    );
}

#[test]
fn flood_mistakes_outside_the_catalogue_get_their_pattern() {
    let pattern = |bug| conditions::<Grid>(Sides { min: 1, max: 12 }.into(), bug);
    assert_eq!(pattern(|g| g.height() > g.width()), "there are more rows than columns");
    assert_eq!(pattern(|g| Grid::TEXTBOOK(g) == Some(1)), "S is next to D");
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
        assert_eq!(diagnosis::<Board>(Board::STATEMENT.into(), one_in(odds)).pattern, None);
        let sometimes = one_in(odds);
        let gives_up = move |grid: &Grid| sometimes(grid) && Grid::TEXTBOOK(grid).is_some();
        assert_eq!(diagnosis(Sides { min: 1, max: 12 }.into(), gives_up).pattern, None);
    }
}
