//! Where a campaign's boards come from. A board depends on its position alone.

use std::sync::Arc;

use crate::verify::generate::{Dice, Domain, Generate, Sides, exhaustive, large};

/// Far more positions than any run reaches, with room to count past them.
const ENDLESS: u64 = 1 << 62;

/// Over this many boards, [`Source::growing`] gets to the full size.
const RAMP: u64 = 400;

/// One board in so many is a large one. The number is prime, so that all shards get their share.
const LARGE_EVERY: u64 = 19_997;

/// A numbered sequence of boards, each with the name of its shape.
#[derive(Clone)]
pub struct Source<P> {
    /// How many there are.
    pub count: u64,
    board: Arc<dyn Fn(u64) -> (&'static str, P) + Send + Sync>,
}

#[allow(private_bounds, reason = "only tests name this type, and they use `Verifiable`")]
impl<P: Generate> Source<P> {
    pub(crate) fn new(
        count: u64,
        board: impl Fn(u64) -> (&'static str, P) + Send + Sync + 'static,
    ) -> Self {
        Self { count, board: Arc::new(board) }
    }

    /// Every shape, mixed, without end.
    pub fn shaped(seed: u64, domain: impl Into<Domain<P>>) -> Self {
        let domain = domain.into();
        Self::new(ENDLESS, move |index| domain.roll(&mut Dice::at(seed, index)))
    }

    /// Every stress case and every shape, from 2^16 to 2^24 cells, without end.
    pub fn large(seed: u64) -> Self {
        Self::new(ENDLESS, move |index| large::board(seed, index))
    }

    /// Every shape at the sizes that it likes, and now and then a large board.
    pub fn any_size(seed: u64) -> Self {
        let shaped = Self::shaped(seed, Sides::ANY);
        Self::new(ENDLESS, move |index| match (index + 1) % LARGE_EVERY {
            0 => ("stress", large::board(seed, index / LARGE_EVERY).1),
            _ => shaped.board(index),
        })
    }

    /// Every shape, starting small.
    pub fn growing(seed: u64, domain: impl Into<Domain<P>>) -> Self {
        let domain = domain.into();
        Self::new(ENDLESS, move |index| {
            let grown = (domain.sides.max as u64 * index.min(RAMP).pow(2) / RAMP.pow(2)) as usize;
            domain.at_most(grown + 4).roll(&mut Dice::at(seed, index))
        })
    }

    /// Every board within `sides` that has at most `cells` cells, smallest first.
    pub fn exhaustive(sides: Sides, cells: usize) -> Self {
        let counts = exhaustive::sizes::<P>(sides, cells);
        Self::new(counts.iter().map(|&(_, count)| count).sum(), move |mut index| {
            for &(size, count) in &counts {
                if index < count {
                    return ("exhaustive", P::nth_of_size(size, index));
                }
                index -= count;
            }
            unreachable!("the position is past the last board")
        })
    }

    /// These boards, in order.
    pub fn given(kind: &'static str, boards: Vec<P>) -> Self {
        Self::new(boards.len() as u64, move |index| (kind, boards[index as usize].clone()))
    }

    /// At most the first `count` boards.
    pub fn take(self, count: u64) -> Self {
        Self { count: self.count.min(count), ..self }
    }

    /// These boards, and then those of `rest`.
    pub(crate) fn followed_by(self, rest: Self) -> Self {
        Self::new(self.count.saturating_add(rest.count).min(ENDLESS), move |index| {
            index.checked_sub(self.count).map_or_else(|| self.board(index), |at| rest.board(at))
        })
    }

    /// Every `of`-th board, from the one at `first` on.
    pub fn shard(self, first: u64, of: u64) -> Self {
        let count = self.count.saturating_sub(first).div_ceil(of);
        Self::new(count, move |index| self.board(first + index * of))
    }

    /// The shape and the board at `position`, which must be below the count.
    pub fn board(&self, position: u64) -> (&'static str, P) {
        (self.board)(position)
    }

    /// The boards in order, without their shapes.
    pub fn boards(self) -> impl Iterator<Item = P> {
        (0..self.count).map(move |position| self.board(position).1)
    }
}
