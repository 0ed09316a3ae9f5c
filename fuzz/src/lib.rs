//! What the fuzz targets share. The laws themselves are in `src/internals/fuzz.rs`.

pub mod harness;
pub mod solver;
