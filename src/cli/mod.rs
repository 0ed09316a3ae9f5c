//! The `boardproof` command. Only `main.rs` calls it, and it promises users of the library nothing.

mod commands;
mod draw;
mod interrupt;
mod json;
mod output;
mod save;

pub use commands::{StandIn, main};
