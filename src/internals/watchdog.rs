//! How tests try the laws. Whether a kernel is wrong, panics or hangs, the test ends, and shows a
//! shrunk board.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{hint, io, panic, process, slice, thread};

use crate::verify::campaign::{Fault, Source, lock};
use crate::verify::generate::{Sides, minimise};
use crate::verify::verifiable::{Law, Verifiable, reference_answer};
use crate::verify::{counterexample::account, diagnose::Diagnosis, save};

/// A law hangs if it outlasts some number of ticks, and then as many turns in which the model solves
/// this many cells. A slow or busy machine holds up the model too, so it convicts nobody.
const TICK: Duration = Duration::from_millis(10);
const CELLS_A_TURN: usize = 100_000;
/// That number: at first, while the board is shrunk, and for the shrunk board.
const PATIENCE: [usize; 3] = [100, 1, 10];
/// Each hang leaves a thread running, so shrinking ends after this many.
const MAX_HANGS: usize = 20;

/// Tells whether the laws hold of a board with this right answer.
pub(super) type Ask<'a, P> = &'a dyn Fn(&P, Option<u32>) -> bool;

/// Tries `laws` on each of `boards`.
///
/// # Panics
/// With a report, if one does not hold. After a hang, the process ends instead.
#[track_caller]
pub fn assert_laws<P: Verifiable>(
    laws: &'static [Law<P>],
    boards: impl IntoIterator<Item = P> + Send + 'static,
) {
    let search = |holds: Ask<P>| _ = boards.into_iter().all(|it| holds(&it, reference_answer(&it)));
    if let Some(report) = broken_law_in(laws, search) {
        panic!("{report}");
    }
}

/// The report, if a board that `search` asks about breaks one of the `laws`. The last one counts.
pub fn broken_law_in<P: Verifiable>(
    laws: &'static [Law<P>],
    search: impl FnOnce(Ask<P>) + Send + 'static,
) -> Option<String> {
    let mut has_hung = false;
    let (account, path) = smallest_breach(laws, search, &mut has_hung)?.save("target");
    let report = format!(
        "{account}\n\nTo replay it:          cargo run -- verify --replay {path}\n\
         To keep it as a test:  cp {path} tests/regressions/\n"
    );
    if !has_hung {
        return Some(report);
    }
    // The threads that hang would starve the other tests, some of which would hang too.
    let test = thread::current().name().unwrap_or_default().to_owned();
    let _ = writeln!(io::stderr(), "\ntest {test} ... FAILED\n\n{report}");
    process::exit(101);
}

/// For a test of a part of a kernel, which Cargo runs before the invariants. If that test fails, its
/// output starts with a board, provided that a few hundred hold one that breaks a law.
pub fn print_a_broken_law<P: Verifiable>() {
    let mut boards = Source::<P>::growing(0, P::STATEMENT).take(600).boards();
    let search = move |holds: Ask<P>| _ = boards.all(|it| holds(&it, reference_answer(&it)));
    broken_law_in(Law::ANSWERS, search).inspect(|report| eprintln!("{report}"));
}

/// A board on which a law does not hold.
#[derive(Clone)]
pub(super) struct Breach<P: 'static> {
    law: &'static Law<P>,
    pub board: Arc<P>,
    expected: Option<u32>,
    fault: Fault,
}

/// Runs `search` on a thread of its own. Gives the last breach that `counts`, and the hang, if the
/// thread had to be abandoned.
fn watch<P: Verifiable>(
    laws: &'static [Law<P>],
    patience: usize,
    counts: impl Fn(&Fault) -> bool + Send + 'static,
    search: impl FnOnce(Ask<P>) + Send + 'static,
) -> [Option<Breach<P>>; 2] {
    // What is to be reported if the law that is being tried never ends.
    let in_flight = Arc::new(Mutex::new(None));
    let (published, (sender, breaches)) = (in_flight.clone(), mpsc::channel());
    let thread = thread::spawn(move || {
        search(&|board, expected| {
            let board = Arc::new(board.clone());
            let breach = Law::that_fit(laws, &board).iter().find_map(|law| {
                let breach = |fault| Breach { law, board: board.clone(), expected, fault };
                *lock(&published) = Some(breach(Fault::Timeout));
                law.test(&board, expected).err().filter(&counts).map(breach)
            });
            *lock(&published) = None;
            breach.map(|breach| sender.send(breach)).is_none()
        });
    });
    let mut last = None;
    loop {
        let suspect = lock(&in_flight).clone();
        match (breaches.recv_timeout(TICK * patience as u32), suspect) {
            (Ok(breach), _) => last = Some(breach),
            (Err(RecvTimeoutError::Disconnected), _) => break,
            (_, Some(Breach { board, .. })) => {
                let stuck = || lock(&in_flight).clone().filter(|it| Arc::ptr_eq(&it.board, &board));
                for _ in
                    (0..patience * (2 + CELLS_A_TURN / board.cell_count())).map_while(|_| stuck())
                {
                    hint::black_box(reference_answer(&*board));
                }
                if let Some(hang) = stuck() {
                    return [last, Some(hang)];
                }
            }
            (_, None) => {}
        }
    }
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
    [last, None]
}

/// What `search` finds, shrunk to a board that breaks the same law in the same way. It comes with
/// the first law that it breaks, as in a replay.
pub(super) fn smallest_breach<P: Verifiable>(
    laws: &'static [Law<P>],
    search: impl FnOnce(Ask<P>) + Send + 'static,
    has_hung: &mut bool,
) -> Option<Breach<P>> {
    static SHRINKING: Mutex<()> = Mutex::new(());
    let [last, hang] = watch(laws, PATIENCE[0], |_| true, search);
    *has_hung = hang.is_some();
    let found = hang.or(last)?;
    let (mut best, _alone) = (found.clone(), lock(&SHRINKING));
    for _ in 0..MAX_HANGS {
        let (board, fault) = (P::clone(&best.board), found.fault.clone());
        let search = |holds: Ask<P>| {
            _ = minimise(board, Sides::ANY.into(), |it| Some(!holds(it, reference_answer(it))));
        };
        let is_like = move |other: &Fault| other.is_like(&fault);
        let [smaller, hang] = watch(slice::from_ref(best.law), PATIENCE[1], is_like, search);
        *has_hung |= hang.is_some();
        let Some(hang) = hang.filter(|_| found.fault == Fault::Timeout) else {
            best = smaller.unwrap_or(best);
            break;
        };
        best = hang;
    }
    let again = move |holds: Ask<P>| _ = holds(&best.board, best.expected);
    let [breach, hang] = watch(Law::ALL, PATIENCE[2], |_| true, again);
    breach.or(hang).or(Some(found))
}

impl<P: Verifiable> Breach<P> {
    /// Gives its account, and the file that replays it.
    pub fn save(&self, directory: &str) -> (String, String) {
        let Self { law, ref board, expected, ref fault } = *self;
        let path = save::board(directory, &**board, expected).expect("the board can be saved");
        let account = account(Some(law), board, expected, fault, &Diagnosis::default());
        (account, path.display().to_string())
    }
}
