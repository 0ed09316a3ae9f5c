//! Turns a function into a Lean `do` block in `Option`.
//!
//! An expression becomes some statements and then a term. The term may fail, but it changes nothing
//! and never jumps. What a function changes through `&mut`, it returns after its result.
//!
//! A function is translated several times. Each pass learns types, and which variables change, for
//! the next. The pass that counts is one that learns nothing, and so knew it all beforehand.

mod calls;
mod constructors;
mod control;
mod expressions;
mod frames;
mod operators;
mod places;
mod state;

use crate::functions::Function;
use crate::items::Items;
use crate::library::Library;
use crate::source::Result;
use state::{Body, Facts, Frame, Progress};

/// Returns the definition in Lean, and the functions that it calls.
pub fn translate(
    items: &mut Items,
    library: &Library,
    function: &Function,
) -> Result<(String, Vec<Function>)> {
    let (Function { scope, signature, syntax, .. }, mut facts) = (function, Facts::default());
    loop {
        let (known, frame) = (facts.count(), Frame::new(syntax, signature.result.clone(), 0));
        let mut body = Body { items, library, scope, facts, frame, now: Progress::default() };
        let definition = body.function(signature, syntax)?;
        if body.facts.has_types && body.facts.count() == known {
            return Ok((definition, body.now.callees));
        }
        facts = Facts { has_types: true, ..body.facts };
    }
}
