//! How flood escape is got wrong.

mod features;
mod mistakes;
mod twins;
mod variant;

use super::mistake::Catalogue;

pub const CATALOGUE: Catalogue<crate::flood::Grid> = Catalogue {
    mistakes: mistakes::all,
    twins: twins::all,
    features: features::FEATURES,
    default_cases: 15_000,
};
