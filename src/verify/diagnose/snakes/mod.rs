//! How snakes and ladders is got wrong.

pub mod features;
mod mistakes;
mod rules;
mod twins;

use super::mistake::Catalogue;

pub const CATALOGUE: Catalogue<crate::snakes::Board> = Catalogue {
    mistakes: mistakes::all,
    twins: twins::all,
    features: features::FEATURES,
    default_cases: 50_000,
};
