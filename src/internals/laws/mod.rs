//! Every law. Those that only tests and fuzz targets call are written here.

pub mod certificate;
pub mod conversion;
pub mod input;
mod solver;
pub mod spelling;

pub use crate::verify::laws::*;
pub use solver::*;
