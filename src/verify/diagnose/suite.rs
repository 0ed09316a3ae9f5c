//! A few boards that together catch every catalogued mistake and reach the extremes.

use super::{catalogue::mistakes, mistake::Mistake};
use crate::verify::campaign::Source;
use crate::verify::generate::{Domain, Shrinker};
use crate::verify::verifiable::Verifiable;

/// How many boards a suite has, if its domain has that many.
const SIZE: usize = 50;
/// How many small boards are searched for each mistake. One that shows on none of them is left to
/// the extremes.
const POOL: u64 = 600;
const POOL_SIDE: usize = 7;

/// What someone's solution is tried on: the suite, then shaped boards from small to full size.
pub fn suite_and_more<P: Verifiable>(seed: u64, domain: Domain<P>) -> Source<P> {
    let boards = suite(domain).into_iter().map(|(board, _)| board).collect();
    Source::given("suite", boards).followed_by(Source::growing(seed, domain))
}

/// The boards of a domain's suite, smallest first, each with its reason. They are always the same.
pub fn suite<P: Verifiable>(domain: impl Into<Domain<P>>) -> Vec<(P, String)> {
    let (domain, mut cases) = (domain.into(), Vec::<(P, String)>::new());
    let small = small_witnesses(domain).into_iter().map(|board| ("", board));
    let spare = Source::shaped(1, domain).take(POOL).boards().map(|it| ("a random board", it));
    for (why, board) in small.chain((domain.extremes)(domain.sides)).chain(spare) {
        if cases.len() == SIZE {
            break;
        } else if cases.iter().all(|case| case.0 != board) {
            cases.push((board, why.into()));
        }
    }
    for mistake in mistakes() {
        if let Some((_, why)) = cases.iter_mut().find(|case| mistake.shows_on(&case.0)) {
            let separator = if why.is_empty() { "" } else { "; " };
            why.extend([separator, "catches a solution that ", mistake.description]);
        }
    }
    cases.sort_by_key(|case| case.0.cell_count());
    cases
}

/// A shrunk board for each mistake that none of the earlier ones shows.
fn small_witnesses<P: Verifiable>(domain: Domain<P>) -> Vec<P> {
    let mut pool: Vec<P> =
        Source::shaped(0, domain.at_most(POOL_SIDE)).take(POOL).boards().collect();
    pool.sort_by_cached_key(|board| (board.cell_count(), board.occupied_cells()));
    let mut witnesses = Vec::new();
    for mistake in &mistakes::<P>() {
        if !witnesses.iter().any(|board| mistake.shows_on(board)) {
            let found = pool.iter().find(|board| mistake.shows_on(board));
            witnesses.extend(found.map(|board| shrunk(mistake, board.clone(), domain)));
        }
    }
    witnesses
}

fn shrunk<P: Verifiable>(mistake: &Mistake<P>, board: P, domain: Domain<P>) -> P {
    let mut shrinker = Shrinker::new(board, domain);
    while let Some(candidate) = shrinker.propose() {
        if mistake.shows_on(&candidate) {
            shrinker.accept(candidate);
        }
    }
    shrinker.best
}
