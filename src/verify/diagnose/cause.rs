//! Tells which known mistake a failing subject makes. A false cause is worse than none, so the
//! mistake has to give the subject's answer on every board that is tried.

use std::collections::BTreeSet;

use super::catalogue::{catalogue, mistakes};
use super::mistake::Mistake;
use crate::puzzle::answer_number;
use crate::verify::campaign::{Failure, Fault, Source, Subject, Trial};
use crate::verify::verifiable::Verifiable;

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

/// `None` if it crashed, or ran out of time or memory.
fn reply(fault: &Fault) -> Option<Reply> {
    match fault {
        Fault::Wrong(number) => Some(Some(*number)),
        Fault::NotAnInteger(_) | Fault::Malformed(_) => Some(None),
        _ => None,
    }
}

/// Describes the right solver, for a subject whose one mistake is what it says for "no route".
const MISSPELLS: &str = "does not give the statement's answer where there is no route";

struct Suspect<P> {
    solver: Mistake<P>,
    /// On how many boards where its mistake shows it has given the subject's answer.
    matches: usize,
    /// What the subject first said where this solver finds no route, and whether no route on that
    /// board could be so long.
    no_route: Option<(Reply, bool)>,
}

impl<P: Verifiable> Suspect<P> {
    fn shows(&self, own_answer: Option<u32>, right: Option<u32>) -> bool {
        own_answer != right || (self.solver.description == MISSPELLS && right.is_none())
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
fn descriptions<P>(suspects: &[Suspect<P>]) -> BTreeSet<&'static str> {
    suspects.iter().map(|suspect| suspect.solver.description).collect()
}

/// What the subject does wrong, to follow "the solution".
pub fn likely_cause<P: Verifiable>(trial: &mut Trial<P, impl Subject<P>>) -> Option<String> {
    let (mut suspects, mut complete) = (suspects(&trial.failure), true);
    let source = Source::<P>::growing(0, trial.campaign.domain.at_most(P::STATEMENT.max));
    for position in 0..MAX_BOARDS {
        let wants_matches = suspects.iter().any(|suspect| suspect.matches < WANTED_MATCHES);
        let is_tied = position < MAX_TIE_BREAKERS && descriptions(&suspects).len() > 1;
        if !is_ordinary(position) && !wants_matches && !is_tied {
            continue;
        }
        complete = trial.has_budget();
        if suspects.is_empty() || !complete {
            break;
        }
        let (_, board) = source.board(position);
        if suspects.iter().any(|suspect| (suspect.solver.varies_on)(&board)) {
            continue;
        }
        let right = P::TEXTBOOK(&board);
        let answers: Vec<_> = suspects.iter().map(|it| (it.solver.solve)(&board)).collect();
        let shows = suspects.iter().zip(&answers).any(|(it, &answer)| it.shows(answer, right));
        let splits = answers.iter().any(|answer| *answer != answers[0]);
        if is_ordinary(position) || splits || (wants_matches && shows) {
            let (case, mut answers) = (trial.campaign.case_with(right, board), answers.into_iter());
            let failure = trial.test(&case).err();
            let reply = failure.map_or(Some(Some(answer_number(right))), |it| reply(&it.fault))?;
            suspects.retain_mut(|suspect| {
                let answer = answers.next().flatten();
                suspect.matches += usize::from(suspect.shows(answer, right));
                suspect.explains(&case.board, answer, reply)
            });
        }
    }
    // Mistakes that no board tells apart are named together, but twins yield to the catalogue.
    let is_catalogued = |suspect: &Suspect<P>| !suspect.solver.name.is_empty();
    if complete && suspects.iter().any(is_catalogued) {
        suspects.retain(is_catalogued);
    }
    let named = Vec::from_iter(descriptions(&suspects));
    let is_clear = named.len() == 1 || (named.len() == 2 && complete);
    let is_proven = suspects.iter().all(|suspect| suspect.matches >= ENOUGH_MATCHES);
    (is_clear && is_proven).then(|| named.join("; or it "))
}

/// The mistakes that account for the counterexample.
fn suspects<P: Verifiable>(Failure { case, fault, .. }: &Failure<P>) -> Vec<Suspect<P>> {
    let twins = (catalogue::<P>().twins)(case.expected);
    let all = mistakes().into_iter().chain(twins).chain([Mistake::twin(MISSPELLS, P::TEXTBOOK)]);
    let mut all: Vec<_> =
        all.map(|solver| Suspect { solver, matches: 0, no_route: None }).collect();
    all.retain_mut(|it| {
        let answer = (it.solver.solve)(&case.board);
        let got = reply(fault).filter(|_| it.shows(answer, case.expected));
        (it.solver.varies_on)(&case.board)
            || got.is_some_and(|got| it.explains(&case.board, answer, got))
    });
    all
}
