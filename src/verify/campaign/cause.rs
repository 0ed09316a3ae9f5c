//! Tells which known mistake a failing subject makes. A false cause is worse than none, so the
//! mistake has to give the subject's answer on every board that is tried.

use super::investigation::Investigation;
use super::mistake::Twin;
use super::source::Source;
use super::subject::{Fault, Subject};
use super::verifiable::Verifiable;
use crate::puzzle::answer_number;

/// A mistake is named only if the subject matched it on this many boards where it shows.
const ENOUGH_MATCHES: usize = 12;
/// The search for such boards goes on until there are this many.
const WANTED_MATCHES: usize = 30;
/// How many boards are searched for those, and how many for one that tells two suspects apart.
const MAX_BOARDS: u64 = 20_000;
const MAX_TIE_BREAKERS: u64 = 2000;
/// The boards have reached the full size well before this position.
const ORDINARY_END: u64 = 800;

/// The subject answers these boards whether a mistake shows or not. Otherwise one that always says
/// -1, or does on all large boards, would match every mistake that gives up too early.
fn is_ordinary(position: u64) -> bool {
    position < 100 || (position < ORDINARY_END && position.is_multiple_of(8))
}

/// What a subject said: an integer, or `None` for anything else, such as nothing or `inf`.
type Reply = Option<i64>;

fn reply(result: Result<(), Fault>, right: Option<u32>) -> Result<Reply, Fault> {
    match result {
        Ok(()) => Ok(Some(answer_number(right))),
        Err(Fault::Wrong(number)) => Ok(Some(number)),
        Err(Fault::NotAnInteger(_) | Fault::Malformed(_)) => Ok(None),
        Err(other) => Err(other),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Catalogue,
    Twin,
    /// The right solver, for a subject whose one mistake is what it says where there is no route.
    RightSolver,
}

struct Suspect<P> {
    solver: Twin<P>,
    origin: Origin,
    varies_on: fn(&P) -> bool,
    /// On how many boards where its mistake shows it has given the subject's answer.
    matches: usize,
    /// What the subject first said where this solver finds no route, and whether no route on that
    /// board could be so long.
    no_route: Option<(Reply, bool)>,
}

impl<P: Verifiable> Suspect<P> {
    fn new(solver: Twin<P>, origin: Origin) -> Self {
        Self { solver, origin, varies_on: |_| false, matches: 0, no_route: None }
    }

    fn shows(&self, own_answer: Option<u32>, right: Option<u32>) -> bool {
        own_answer != right || (self.origin == Origin::RightSolver && right.is_none())
    }

    /// Where the suspect finds no route, the subject may say what it likes, but always the same,
    /// or always some "infinity". A program that is promised a route prints whatever its table holds.
    fn explains(&mut self, board: &P, own_answer: Option<u32>, reply: Reply) -> bool {
        if let Some(answer) = own_answer {
            return reply == Some(answer.into());
        }
        let is_infinite = reply >= Some(board.cell_count() as i64);
        let (first, was_infinite) = *self.no_route.get_or_insert((reply, is_infinite));
        reply == first || (is_infinite && was_infinite)
    }
}

/// The descriptions of `suspects`, each once.
fn descriptions<'a, P: 'a>(suspects: impl Iterator<Item = &'a Suspect<P>>) -> Vec<&'static str> {
    let mut all: Vec<_> = suspects.map(|suspect| suspect.solver.description).collect();
    all.sort_unstable();
    all.dedup();
    all
}

impl<P: Verifiable, S: Subject<P>> Investigation<P, S> {
    /// What the subject does wrong, to follow "the solution".
    pub(super) fn likely_cause(&mut self) -> Option<String> {
        self.begin_stage();
        let (mut suspects, mut complete) = (self.suspects(), true);
        let source = Source::<P>::growing(0, self.usual_domain());
        for position in 0..MAX_BOARDS {
            let wants_matches = suspects.iter().any(|suspect| suspect.matches < WANTED_MATCHES);
            let is_tied = position < MAX_TIE_BREAKERS && descriptions(suspects.iter()).len() > 1;
            if !is_ordinary(position) && !wants_matches && !is_tied {
                continue;
            }
            complete = self.has_budget();
            if suspects.is_empty() || !complete {
                break;
            }
            let (_, board) = source.board(position);
            if suspects.iter().any(|suspect| (suspect.varies_on)(&board)) {
                continue;
            }
            let right = board.textbook();
            let answers: Vec<_> = suspects.iter().map(|it| (it.solver.solve)(&board)).collect();
            let shows = suspects.iter().zip(&answers).any(|(it, &answer)| it.shows(answer, right));
            let splits = answers.iter().any(|answer| *answer != answers[0]);
            if is_ordinary(position) || splits || (wants_matches && shows) {
                let reply = reply(self.test(&board, right), right).ok()?;
                let mut answers = answers.iter();
                suspects.retain_mut(|suspect| {
                    let answer = answers.next().copied().flatten();
                    suspect.matches += usize::from(suspect.shows(answer, right));
                    suspect.explains(&board, answer, reply)
                });
            }
        }
        // Mistakes that no board tells apart are named together, but twins yield to the catalogue.
        let is_catalogued = |suspect: &Suspect<P>| suspect.origin == Origin::Catalogue;
        if complete && suspects.iter().any(is_catalogued) {
            suspects.retain(is_catalogued);
        }
        let named = descriptions(suspects.iter());
        let is_clear = named.len() == 1 || (named.len() == 2 && complete);
        let is_proven = suspects.iter().all(|suspect| suspect.matches >= ENOUGH_MATCHES);
        (is_clear && is_proven).then(|| named.join("; or it "))
    }

    /// The mistakes that account for the counterexample.
    fn suspects(&self) -> Vec<Suspect<P>> {
        let (board, right) = (&self.best.board, self.best.expected);
        let catalogued = P::MISTAKES.iter().map(|mistake| Suspect {
            varies_on: mistake.varies_on,
            ..Suspect::new(Twin::new(mistake.description, mistake.solve), Origin::Catalogue)
        });
        let twins = P::twins(right).into_iter().map(|twin| Suspect::new(twin, Origin::Twin));
        let misspells = "does not give the statement's answer where there is no route";
        let right_solver = Suspect::new(Twin::new(misspells, P::textbook), Origin::RightSolver);
        let mut suspects: Vec<_> = catalogued.chain(twins).chain([right_solver]).collect();
        let got = reply(Err(self.best.fault.clone()), right).ok();
        suspects.retain_mut(|suspect| {
            let answer = (suspect.solver.solve)(board);
            let shows = suspect.shows(answer, right);
            (suspect.varies_on)(board)
                || got.is_some_and(|got| shows && suspect.explains(board, answer, got))
        });
        suspects
    }
}
