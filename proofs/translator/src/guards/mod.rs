//! Refuses what could change the meaning of a function, or of a theorem, from outside its own text.

pub mod build;
pub mod elsewhere;
pub mod validated;
