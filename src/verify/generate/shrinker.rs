//! Smaller boards that still fail. Every candidate is legal, and strictly
//! simpler than the best so far: fewer cells, or as many with less on them.

use std::collections::HashSet;
use std::ops::Range;

use super::board::Generate;
use super::dice::Dice;
use super::domain::Domain;
use super::size::Size;

/// `length`, half of it, a quarter, and so on down to 1.
pub(crate) fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |&length| (length > 1).then(|| length.div_ceil(2)))
}

/// Pieces of `0..length`, from the whole down to single items. It stops at 65,536 pieces, as the
/// list of edits for a huge board would not fit in memory.
pub(crate) fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(length).take(17).flat_map(move |piece| {
        (0..length).step_by(piece).map(move |start| start..length.min(start + piece))
    })
}

/// The first and the last piece of each length. These few find the least size by bisection.
pub(crate) fn end_pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(length).skip(1).flat_map(move |piece| [length - piece..length, 0..piece])
}

/// Goes through the edits of the best board, size first, until a whole pass finds none that works.
pub(crate) struct Shrinker<P: Generate> {
    pub best: P,
    domain: Domain<P>,
    /// The rest of this pass, last edit first.
    edits: Vec<P::Edit>,
    needs_pass: bool,
}

impl<P: Generate> Shrinker<P> {
    pub fn new(best: P, domain: Domain<P>) -> Self {
        Self { best, domain, edits: Vec::new(), needs_pass: true }
    }

    /// The next candidate. Not accepting it rejects it.
    pub fn propose(&mut self) -> Option<P> {
        loop {
            if self.edits.is_empty() && std::mem::take(&mut self.needs_pass) {
                self.edits = P::EDITS(&self.best);
                self.edits.reverse();
            }
            let candidate = P::EDITED(&self.best, self.edits.pop()?);
            if let Some(board) = candidate.filter(|board| self.is_simpler(board)) {
                return Some(board);
            }
        }
    }

    pub fn accept(&mut self, board: P) {
        if board.dimensions() != self.best.dimensions() {
            self.edits.clear();
        }
        (self.best, self.needs_pass) = (board, true);
    }

    fn is_simpler(&self, board: &P) -> bool {
        let weight = |board: &P| (board.cell_count(), board.occupied_cells());
        weight(board) < weight(&self.best) && self.domain.check(board).is_ok()
    }
}

/// Fresh boards are numbered. The first are tiny, the next are padded, and then the edits begin.
const FIRST_PADDED: u64 = 60;
const FIRST_AFTER_EDITS: u64 = 800;
const FRESH_BOARDS: u64 = 30_000;
/// Within this many cells, padded boards are cheap enough to go on with after the edits.
const CHEAP_CELLS: usize = 1000;

/// Calls `fails` with ever simpler boards until none is left, or until it returns `None`. The last
/// one that failed is the result. Edits stick in local minima, so smaller boards are also generated
/// afresh.
pub(crate) fn minimise<P: Generate>(
    board: P,
    domain: Domain<P>,
    mut fails: impl FnMut(&P) -> Option<bool>,
) -> Option<()> {
    let (mut shrinker, mut tried) = (Shrinker::new(board, domain), HashSet::new());
    for index in 0..FRESH_BOARDS {
        // After each fresh board that fails, the edits run again.
        while index >= FIRST_AFTER_EDITS
            && let Some(candidate) = shrinker.propose()
        {
            if fails(&candidate)? {
                shrinker.accept(candidate);
            }
        }
        let (size, dice) = (shrinker.best.dimensions(), &mut Dice::at(0, index));
        let (longer, cells) = (size.0.max(size.1), size.0 * size.1);
        let mut small =
            |most: usize| Some(domain.at_most(dice.between(3, most.min(longer + 1))).roll(dice).1);
        let fresh = match index {
            _ if longer <= domain.sides.min => None,
            ..FIRST_PADDED => small(5),
            FIRST_AFTER_EDITS.. if longer <= 16 || cells > CHEAP_CELLS || index % 2 == 0 => {
                small(9)
            }
            _ => across_a_word(dice, domain, size),
        };
        if let Some(fresh) = fresh.filter(|fresh| fresh.cell_count() < cells)
            && tried.insert(fresh.clone())
            && fails(&fresh)?
        {
            shrinker.accept(fresh);
        }
    }
    Some(())
}

/// A small board, padded within `size` so that it lies across the row or the column at which a word
/// ends. No edit moves a race that is lost elsewhere to that place.
fn across_a_word<P: Generate>(dice: &mut Dice, domain: Domain<P>, size: Size) -> Option<P> {
    let (_, small) = domain.at_most(dice.between(3, 5)).roll(dice);
    let (rows, columns) = small.dimensions();
    let mut stretched = |own: usize, most: usize| {
        let ends: Vec<_> = (4..usize::BITS).map(|it| 1 << it).filter(|&end| end < most).collect();
        let end = *ends.iter().rev().nth(dice.pick(&[0, 0, 1, 2])).filter(|_| dice.chance(60))?;
        Some(most.min(end + dice.between(1, own - 1)))
    };
    let padded = match (stretched(rows, size.0), stretched(columns, size.1)) {
        (None, None) => return None,
        (high, wide) => P::PADDED(&small, dice, (high.unwrap_or(rows), wide.unwrap_or(columns))),
    };
    domain.check(&padded).is_ok().then_some(padded)
}
