//! What the translation of one function knows, and the statements that it has so far.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use crate::functions::Function;
use crate::items::{Items, Scope};
use crate::lean;
use crate::library::Library;
use crate::source::{At, Result, refuse, refuse_if};
use crate::term::Term;
use crate::types::{Inference, Type};

/// A Lean term, and its type in Rust.
#[derive(Clone)]
pub struct Value {
    pub code: Term,
    pub ty: Type,
}

impl Value {
    pub fn new(code: Term, ty: Type) -> Self {
        Self { code, ty }
    }

    /// A value that has no parts, and does not change.
    pub fn fixed(code: impl Into<String>, ty: Type) -> Self {
        Self::new(Term::fixed(code), ty)
    }

    pub fn unit() -> Self {
        Self::fixed("()", Type::plain("tuple"))
    }

    /// What a jump gives.
    pub fn never() -> Self {
        Self::fixed("()", Type::plain("!"))
    }

    /// Whether a proposition holds.
    pub fn truth(proposition: Term) -> Self {
        Self::new(proposition.decided(), Type::plain("bool"))
    }
}

pub fn codes(values: Vec<Value>) -> Vec<Term> {
    values.into_iter().map(|value| value.code).collect()
}

/// Identifies a piece of syntax by where it starts and ends, which is the same in every pass.
pub type Site = (usize, usize);

pub fn site(at: At) -> Site {
    (at.span().byte_range().start, at.span().byte_range().end)
}

/// The type, still to be inferred, that plays `role` at a site.
pub fn unknown(at: At, role: &str) -> Type {
    Type::plain(&format!("?{role}{:?}", site(at)))
}

pub struct Variable {
    pub rust: String,
    /// No other variable of the function has this name, so Lean's scopes need not match Rust's.
    pub lean: String,
    pub ty: Type,
    pub declared: Site,
    /// A `&mut` of it has been kept, which stands for it from then on.
    pub is_lent: bool,
}

/// What the passes learn. It only grows.
#[derive(Default)]
pub struct Facts {
    /// A whole pass has been made, so a type that is still unknown will stay so.
    pub has_types: bool,
    pub inference: Inference,
    /// The declarations of the variables that change.
    pub changed: BTreeSet<Site>,
    /// For each closure, those of them that it captures.
    pub captured: HashMap<Site, BTreeSet<Site>>,
}

impl Facts {
    pub fn count(&self) -> usize {
        let captures: usize = self.captured.values().map(BTreeSet::len).sum();
        self.inference.len() + self.changed.len() + captures
    }
}

/// Where a pass has got to. A variable is named by its position in `variables`.
#[derive(Default)]
pub struct Progress {
    pub lines: Vec<String>,
    pub variables: Vec<Variable>,
    /// The variables that are in scope, the innermost last.
    pub visible: Vec<usize>,
    pub uses_of_name: HashMap<String, usize>,
    /// The variables before this one outlive a pass through the innermost loop.
    pub first_in_loop: usize,
    pub has_break: bool,
    /// The variable of each assignment so far.
    pub assigned: Vec<usize>,
    pub loans: usize,
    pub callees: Vec<Function>,
}

/// The variables that a closure changes, if it is allowed to.
pub type State = Option<Vec<usize>>;

/// The function or the closure that `return` leaves.
pub struct Frame {
    pub site: Site,
    pub result: Type,
    pub first_variable: usize,
    pub is_closure: bool,
    /// The variables that it returns after its result: each `&mut` parameter,
    pub borrowed: Vec<usize>,
    /// and then the state of a closure, as one tuple.
    pub state: State,
}

impl Frame {
    pub fn new(at: At, result: Type, first_variable: usize) -> Self {
        let (site, borrowed) = (site(at), Vec::new());
        Self { site, result, first_variable, is_closure: false, borrowed, state: None }
    }
}

pub struct Body<'a> {
    pub items: &'a mut Items,
    pub library: &'a Library,
    pub scope: &'a Scope,
    pub facts: Facts,
    pub frame: Frame,
    pub now: Progress,
}

impl Body<'_> {
    pub fn known(&self, ty: &Type) -> Type {
        self.facts.inference.known(ty)
    }

    pub fn unify(&mut self, at: At, found: &Type, expected: &Type) -> Result<()> {
        if self.facts.inference.unify(found, expected) {
            return Ok(());
        }
        let (found, expected) = (self.known(found), self.known(expected));
        refuse(at, &format!("a conversion from `{found}` to `{expected}`"))
    }

    pub fn emit(&mut self, line: impl Into<String>) {
        self.now.lines.push(line.into());
    }

    /// Keeps only the failures of a value that is not used.
    pub fn discard(&mut self, value: &Value) {
        if value.code.can_fail() {
            self.emit(format!("let _ := {}", value.code));
        }
    }

    /// Runs `inner` in a scope of its own, and hands back its statements.
    pub fn nested<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<String>, T)> {
        let (outer, visible) = (mem::take(&mut self.now.lines), self.now.visible.len());
        let outcome = inner(self)?;
        self.now.visible.truncate(visible);
        Ok((mem::replace(&mut self.now.lines, outer), outcome))
    }

    /// Translates what has to be a term alone, so that it does not matter when it is worked out.
    /// Lending a variable is an effect too: the borrower may change it, unseen.
    pub fn term<T>(&mut self, at: At, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let loans = self.now.loans;
        let (lines, outcome) = self.nested(inner)?;
        refuse_if(
            self.now.loans > loans,
            at,
            "keeping a `&mut` inside an index, a range or a length",
        )?;
        refuse_if(!lines.is_empty(), at, "a branch or an effect here: give it a `let` of its own")?;
        Ok(outcome)
    }

    pub fn fresh_name(&mut self, rust: &str) -> String {
        let uses = self.now.uses_of_name.entry(rust.to_owned()).or_default();
        *uses += 1;
        if *uses == 1 { lean::name(&rust) } else { format!("{rust}'{uses}") }
    }

    pub fn declare(&mut self, rust: String, declared: Site, ty: Type) -> String {
        let lean = self.fresh_name(&rust);
        self.now.visible.push(self.now.variables.len());
        self.now.variables.push(Variable {
            rust,
            lean: lean.clone(),
            ty,
            declared,
            is_lent: false,
        });
        lean
    }

    pub fn variable_named(&self, path: &syn::Path) -> Option<usize> {
        self.now.visible.iter().copied().rfind(|&it| path.is_ident(&self.now.variables[it].rust))
    }

    /// The names in Lean of the variables from `first` on that change.
    pub fn changing(&self, first: usize) -> Vec<String> {
        let changes = |variable: &&Variable| self.facts.changed.contains(&variable.declared);
        self.now.variables[first..].iter().filter(changes).map(|it| it.lean.clone()).collect()
    }

    pub fn make_mutable(&mut self, first: usize) {
        for name in self.changing(first) {
            self.emit(format!("let mut {name} := {name}"));
        }
    }

    /// Works out `code` before the statement at `line`, unless it would give the same at any time.
    pub fn pin(&mut self, code: &mut Term, line: usize) {
        if !code.is_fixed() {
            let name = self.fresh_name("value");
            self.now.lines.insert(line, format!("let {name} := {code}"));
            *code = Term::fixed(name);
        }
    }

    /// Translates `count` operands from left to right. A term runs only when it is used, so it is
    /// pinned if a later operand has statements.
    pub fn in_order(
        &mut self,
        count: usize,
        mut operand: impl FnMut(&mut Self, usize) -> Result<Value>,
    ) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        for position in 0..count {
            values.push((operand(self, position)?, self.now.lines.len()));
        }
        let end = self.now.lines.len();
        for (value, line) in values.iter_mut().rev().filter(|(_, line)| *line < end) {
            self.pin(&mut value.code, *line);
        }
        Ok(values.into_iter().map(|(value, _)| value).collect())
    }
}
