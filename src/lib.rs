//! Property tests, fuzzing and Lean proofs for fast solvers of two shortest-path puzzles.
//!
//! ```
//! let board = [vec![-1, -1], vec![-1, 3]];
//! assert_eq!(boardproof::snakes::min_rolls(&board), Ok(Some(1)));
//! assert_eq!(boardproof::flood::min_seconds(&["D.*", "...", ".S."]), Ok(Some(3)));
//! ```
//!
//! An answer is an `Option<u32>`, and `None` means that the goal cannot be reached.
//!
//! | Feature | Gives |
//! | --- | --- |
//! | none | the solvers in [`snakes`] and [`flood`], the readers in [`input`], and [`certificate`] |
//! | `verify` | `verify`: reference models, board generators, and a check for your own solver |
//! | `cli` (default) | the `boardproof` binary |

// Some items serve only the higher features, or Unix. The default build still finds what nothing uses.
#![cfg_attr(not(all(feature = "cli", unix)), allow(dead_code, unused_imports))]

mod any_board;
pub mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod evidence;
pub mod flood;
pub mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod printable;
mod puzzle;
pub mod snakes;
#[cfg(feature = "verify")]
pub mod verify;

pub use any_board::AnyBoard;
pub use puzzle::MAX_CELLS;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
