//! What release eeb9516 promised beyond e5d3da9, used as a client would use it. A test here
//! changes only together with an entry in `CHANGELOG.md`.
//!
//! `stored/` holds files that the release's own binary wrote. Of each suite, only the start is kept.

mod checkpoints;
mod commands;
mod library;
