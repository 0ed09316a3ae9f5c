//! The reference: an explicit graph and petgraph's Dijkstra, short enough to trust by reading.
//!
//! Nothing here imports from the rest of the crate. A helper that the model shared with a solver
//! would be a bug that neither could see.

pub mod flood;
pub mod snakes;
pub mod textbook;
