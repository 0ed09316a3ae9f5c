//! Where a campaign's boards come from. A board depends on its position alone.

use std::sync::Arc;

use super::verifiable::Verifiable;
use crate::verify::generate::{Dice, Domain, Shape, Sides, exhaustive, large};

/// Far more positions than any run reaches, with room to count past them.
const ENDLESS: u64 = 1 << 62;

/// Over this many boards, those for someone's solution grow to the full size.
const RAMP: u64 = 400;

/// One board in so many is a large one. The number is prime, so that all shards get their share.
const LARGE_EVERY: u64 = 19_997;

/// A numbered sequence of boards, each with the name of its shape.
#[derive(Clone)]
pub struct Source<P> {
    count: u64,
    board: Arc<dyn Fn(u64) -> (&'static str, P) + Send + Sync>,
}

impl<P: Verifiable> Source<P> {
    pub(super) fn new(
        count: u64,
        board: impl Fn(u64) -> (&'static str, P) + Send + Sync + 'static,
    ) -> Self {
        Self { count, board: Arc::new(board) }
    }

    /// Every shape, mixed, without end.
    #[must_use]
    pub fn shaped(seed: u64, domain: impl Into<Domain<P>>) -> Self {
        let domain = domain.into();
        Self::new(ENDLESS, move |index| domain.roll(&mut Dice::at(seed, index)))
    }

    /// Every stress case and every shape, from 2^16 to 2^24 cells, without end.
    #[must_use]
    pub fn large(seed: u64) -> Self {
        Self::new(ENDLESS, move |index| large::board(seed, index))
    }

    /// After this many of its boards, [`Source::large`] goes on to another size.
    #[cfg(feature = "internals")]
    #[must_use]
    pub fn large_pass_length() -> u64 {
        large::pass_length::<P>() as u64
    }

    /// Every shape at the sizes that it likes, and now and then a large board.
    #[must_use]
    pub fn any_size(seed: u64) -> Self {
        let shaped = Self::shaped(seed, Sides::ANY);
        Self::new(ENDLESS, move |index| match (index + 1) % LARGE_EVERY {
            0 => ("stress", large::board(seed, index / LARGE_EVERY).1),
            _ => shaped.board(index),
        })
    }

    /// One shape, without end.
    #[must_use]
    pub fn of_shape(shape: &'static Shape<P>, seed: u64, sides: Sides) -> Self {
        Self::new(ENDLESS, move |index| {
            (shape.name(), P::of_shape(shape, &mut Dice::at(seed, index), sides))
        })
    }

    /// Every shape, starting small.
    #[must_use]
    pub fn growing(seed: u64, domain: impl Into<Domain<P>>) -> Self {
        let domain = domain.into();
        Self::new(ENDLESS, move |index| {
            let grown = (domain.sides.max as u64 * index.min(RAMP).pow(2) / RAMP.pow(2)) as usize;
            domain.at_most(grown + 4).roll(&mut Dice::at(seed, index))
        })
    }

    /// These boards, in order.
    #[must_use]
    pub fn given(boards: Vec<P>) -> Self {
        Self::new(boards.len() as u64, move |index| ("given", boards[index as usize].clone()))
    }

    /// Every board of at most `cells` cells that the statement allows, smallest first.
    #[must_use]
    pub fn exhaustive(cells: usize) -> Self {
        Self::exhaustive_within(P::STATEMENT, cells)
    }

    /// The same for other `sides`.
    #[must_use]
    pub fn exhaustive_within(sides: Sides, cells: usize) -> Self {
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

    /// At most the first `count` boards.
    #[must_use]
    pub fn take(self, count: u64) -> Self {
        Self { count: self.count.min(count), ..self }
    }

    /// These boards, and then those of `rest`.
    pub(super) fn followed_by(self, rest: Self) -> Self {
        Self::new(self.count.saturating_add(rest.count).min(ENDLESS), move |index| {
            index.checked_sub(self.count).map_or_else(|| self.board(index), |at| rest.board(at))
        })
    }

    /// Every `of`-th board, from the one at `first` on.
    #[must_use]
    pub fn shard(self, first: u64, of: u64) -> Self {
        let count = self.count.saturating_sub(first).div_ceil(of);
        Self::new(count, move |index| self.board(first + index * of))
    }

    /// How many boards there are.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The shape and the board at `position`, which must be below the count.
    #[must_use]
    pub fn board(&self, position: u64) -> (&'static str, P) {
        (self.board)(position)
    }

    /// The boards in order, without their shapes.
    pub fn boards(self) -> impl Iterator<Item = P> {
        (0..self.count).map(move |position| self.board(position).1)
    }
}
