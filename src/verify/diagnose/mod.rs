//! Why a subject fails: earlier boards, a known mistake, a pattern, or its pace. What is true of a
//! board is taken from the model here, and never from our solvers.

mod catalogue;
mod cause;
mod diagnosis;
mod feature;
mod flood;
mod inquiry;
mod mistake;
mod pace;
mod pardon;
mod sample;
pub mod snakes;
mod suite;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod timings;

pub use catalogue::{catalogue, mistakes};
pub use diagnosis::Diagnosis;
pub use inquiry::{Examiner, Inquiry, Outcome, run};
pub use mistake::Mistake;
pub use pardon::Forgiven;
pub use suite::{suite, suite_and_more};
pub use timings::{Measurement, time};
