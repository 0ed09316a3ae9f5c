//! How strong the suite and the shapes are, measured on wrong solvers from outside the catalogue.

mod caps;
mod limited;

use boardproof::internals::{Sides, suite};
use boardproof::verify::Verifiable;

fn suite_boards<P: Verifiable>(sides: Sides) -> Vec<P> {
    suite::<P>(sides).into_iter().map(|case| case.0).collect()
}
