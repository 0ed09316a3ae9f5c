//! The one loop: take a board, ask the subject, compare with the oracle, and look into the first
//! failure. It names no puzzle, and it prints nothing.

mod cause;
mod confirm;
mod failure;
mod feature;
mod investigation;
mod leak;
mod mistake;
mod pace;
mod retry;
mod run;
mod sample;
mod settings;
mod shrink;
mod source;
mod subject;
mod suite;
mod tally;
#[cfg(test)]
mod tests;
mod timings;
mod verifiable;

pub use failure::{Failure, Pace};
pub(crate) use feature::{Feature, Pattern};
pub use mistake::Mistake;
pub(crate) use mistake::{Twin, WHY_CHOSEN, likely_limits};
pub use retry::{Forgiven, lock};
pub use run::Outcome;
pub use settings::Campaign;
pub use source::Source;
pub use subject::{Fault, Subject, catch_panic};
pub use suite::{SuiteCase, suite};
pub use tally::Tally;
pub use timings::{Measurement, Timed};
pub(crate) use verifiable::Sealed;
pub use verifiable::Verifiable;
