//! All about other people's programs: the judges that they are written for, and running them.

mod baekjoon;
mod inputs;
#[cfg(unix)]
pub mod runner;
mod site;

pub use inputs::Inputs;
pub use site::Judge;
