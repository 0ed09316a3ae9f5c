//! What release e5d3da9 promised, used as a client would use it. A test here
//! changes only together with an entry in `CHANGELOG.md`.
//!
//! `stored/` holds files that the release's own binary wrote. The counterexamples came from a copy
//! with a bug planted in each solver.
#![cfg(feature = "cli")]

mod commands;
mod library;
mod verify;
