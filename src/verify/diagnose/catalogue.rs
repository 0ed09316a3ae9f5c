//! Each puzzle's catalogue, by its board type.

use super::mistake::{Catalogue, Mistake};
use super::{flood, snakes};
use crate::any_board::of_puzzle;
use crate::verify::verifiable::Verifiable;

pub fn catalogue<P: Verifiable>() -> &'static Catalogue<P> {
    of_puzzle(&snakes::CATALOGUE, &flood::CATALOGUE)
}

/// The catalogued mistakes.
pub fn mistakes<P: Verifiable>() -> Vec<Mistake<P>> {
    (catalogue().mistakes)()
}
