//! Boards for users: one at a time, through proptest, and through `arbitrary`.

use std::cell::Cell;
use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::generate::{Dice, Domain, Shape, Shrinker, Sides};
use super::verifiable::Verifiable;
use crate::{flood::Grid, snakes::Board};

impl<P: Verifiable> Shape<P> {
    /// The board of this shape that `seed` names, with its numbers of rows and columns in `sides`.
    /// A range with no valid board in it is widened. Shapes improve, so the board may differ in a
    /// later release.
    ///
    /// ```
    /// use boardproof::{snakes::Board, verify};
    /// let wall = verify::shapes::<Board>().iter().find(|shape| shape.name() == "wall").unwrap();
    /// assert_eq!(wall.generate(10..=10, 7).min_rolls(), None);
    /// ```
    #[must_use]
    pub fn generate(&self, sides: RangeInclusive<usize>, seed: u64) -> P {
        P::of_shape(self, &mut Dice::at(seed, 0), Sides::new(&sides))
    }
}

/// A proptest strategy for boards of every shape, within the statement's sizes. It shrinks at board
/// level, size first, and every board on the way is valid.
///
/// ```
/// use boardproof::{flood::Grid, verify};
/// use proptest::prelude::*;
///
/// proptest!(|(grid in verify::boards::<Grid>().sides(1..=12))| {
///     prop_assert_eq!(grid.min_seconds(), verify::model(&grid));
/// });
/// ```
pub fn boards<P: Verifiable>() -> Boards<P> {
    Boards { shape: None, sides: P::STATEMENT }
}

/// The strategy that [`boards`] returns.
#[derive(Clone, Debug)]
#[must_use]
pub struct Boards<P: 'static> {
    shape: Option<&'static Shape<P>>,
    sides: Sides,
}

impl<P> Boards<P> {
    /// Only boards of this shape.
    pub fn shape(self, shape: &'static Shape<P>) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Only boards with their numbers of rows and columns in `sides`. With `1..=usize::MAX`, a few
    /// have more than 65,536 cells.
    pub fn sides(self, sides: RangeInclusive<usize>) -> Self {
        Self { sides: Sides::new(&sides), ..self }
    }
}

impl<P: Verifiable> Strategy for Boards<P> {
    type Tree = Box<dyn ValueTree<Value = P>>;
    type Value = P;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut dice = Dice::at(proptest::num::u64::ANY.new_tree(runner)?.current(), 0);
        let board = match self.shape {
            Some(shape) => P::of_shape(shape, &mut dice, self.sides),
            None => Domain::from(self.sides).roll(&mut dice).1,
        };
        Ok(Box::new(Tree {
            shrinker: Shrinker::new(board, self.sides.into()),
            candidate: None,
            was_read: Cell::new(false),
            steps_left: runner.config().max_shrink_iters(),
        }))
    }
}

/// proptest calls `simplify` after a failure and `complicate` after a pass. When it gives up, it
/// calls `complicate` until that returns false, and reads none of those candidates.
struct Tree<P: Verifiable> {
    shrinker: Shrinker<P>,
    candidate: Option<P>,
    was_read: Cell<bool>,
    /// A filter reads every candidate, so there only the count tells when to stop.
    steps_left: u32,
}

impl<P: Verifiable> Tree<P> {
    fn propose(&mut self) {
        self.candidate = if self.steps_left > 0 { self.shrinker.propose() } else { None };
        self.steps_left = self.steps_left.saturating_sub(1);
        self.was_read.set(false);
    }
}

impl<P: Verifiable> ValueTree for Tree<P> {
    type Value = P;

    fn current(&self) -> P {
        self.was_read.set(true);
        self.candidate.as_ref().unwrap_or(&self.shrinker.best).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.candidate.take() {
            self.shrinker.accept(failing);
        }
        self.propose();
        self.candidate.is_some()
    }

    fn complicate(&mut self) -> bool {
        let had_candidate = self.candidate.take().is_some();
        if had_candidate && self.was_read.get() {
            self.propose();
        }
        had_candidate
    }
}

macro_rules! impl_arbitrary {
    ($board:ty, $decode:path) => {
        /// Any bytes give a valid board, with sides of up to 130. Each cell has bytes of its own,
        /// so a small mutation is a small change to the board.
        impl<'a> arbitrary::Arbitrary<'a> for $board {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok($decode(bytes.arbitrary()?, bytes.arbitrary()?))
            }

            fn arbitrary_take_rest(mut bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok($decode(bytes.arbitrary()?, bytes.take_rest()))
            }
        }

        /// The same as [`verify::boards`](crate::verify::boards).
        impl proptest::arbitrary::Arbitrary for $board {
            type Parameters = ();
            type Strategy = Boards<Self>;

            fn arbitrary_with((): ()) -> Boards<Self> {
                boards()
            }
        }
    };
}
impl_arbitrary!(Board, super::snakes::encoding::decode);
impl_arbitrary!(Grid, super::flood::encoding::decode);
