//! Makes boards, and makes them smaller. Nothing here names a puzzle or judges an answer.

mod board;
mod dice;
mod domain;
pub mod encoding;
pub mod exhaustive;
pub mod large;
mod schedule;
mod shape;
mod shrinker;
mod size;

pub(crate) use board::{Extremes, Generate, StressCase, WHY_CHOSEN, any_pattern, take_digit};
pub use dice::Dice;
pub(crate) use dice::hash;
pub use domain::Domain;
pub(crate) use schedule::schedule;
pub use shape::Shape;
pub(crate) use shrinker::{Shrinker, end_pieces, halvings, minimise, pieces};
pub use size::{Sides, Size};
