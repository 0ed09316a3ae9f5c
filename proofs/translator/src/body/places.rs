//! Variables, fields and elements: how they are read, written and borrowed.
//!
//! A `&mut` argument is copied in and written back, which rustc's borrow checker makes exact. Any
//! other `&mut` *lends* its variable for good: the reference holds the value from then on, and a
//! later use of the variable is refused.

use syn::{Expr, Member, RangeLimits, UnOp};

use super::state::{Body, Value, Variable, unknown};
use crate::lean;
use crate::source::{At, OrRefuse, Result, refuse, refuse_if};
use crate::term::Term;
use crate::types::Type;

#[derive(Clone)]
pub struct Place {
    /// `None` for a temporary.
    pub variable: Option<usize>,
    pub root: Term,
    pub steps: Vec<Step>,
    pub ty: Type,
}

#[derive(Clone)]
pub enum Step {
    Field(String),
    /// A part of a tuple, as Lean's projections.
    Part(String),
    Index(Term),
    Range(Term, Option<Term>),
}

impl Place {
    fn temporary(value: Value) -> Self {
        Self { variable: None, root: value.code, steps: Vec::new(), ty: value.ty }
    }

    pub fn code(&self) -> Term {
        self.steps.iter().cloned().fold(self.root.clone(), |whole, step| match step {
            Step::Field(name) | Step::Part(name) => {
                Term::fill(&format!("$.{name}"), &[whole.atom()])
            }
            Step::Index(index) => Term::attempt("load", &[whole, index]),
            Step::Range(start, end) => {
                let end = end.unwrap_or_else(|| Term::fill("$.size", &[whole.atom()]));
                Term::attempt("slice", &[whole, start, end])
            }
        })
    }

    pub fn read(&self) -> Value {
        Value::new(self.code(), self.ty.referent())
    }

    /// What to call a new value of this place.
    pub fn name(&self) -> String {
        let name = if let Some(Step::Field(name)) = self.steps.last() {
            name
        } else {
            &self.root.to_string()
        };
        name.split('\'').next().filter(|_| self.variable.is_some()).unwrap_or("value").into()
    }

    fn then(mut self, step: Step, ty: Type) -> Self {
        self.steps.push(step);
        Self { ty, ..self }
    }
}

/// The first number past a range that is written with `end`. A `Nat` cannot overflow here.
pub fn past_the_end(range: &syn::ExprRange, end: Term) -> Term {
    if let RangeLimits::Closed(_) = range.limits { end.infix("+", &Term::natural(1)) } else { end }
}

impl Body<'_> {
    /// Any expression is a place, if only a temporary one.
    pub fn place(&mut self, expr: &Expr) -> Result<Place> {
        let place = self.place_or_jump(expr)?;
        refuse_if(place.ty.is("!"), expr, "a jump in the place of a value").map(|()| place)
    }

    pub fn place_or_jump(&mut self, expr: &Expr) -> Result<Place> {
        let mut place = match expr {
            Expr::Path(syn::ExprPath { path, qself: None, .. }) => {
                match self.variable_named(path) {
                    Some(variable) => self.variable(expr, variable)?,
                    None => Place::temporary(self.path(path)?),
                }
            }
            Expr::Paren(it) => self.place_or_jump(&it.expr)?,
            Expr::Field(it) => self.field(it)?,
            Expr::Index(it) => self.element(it)?,
            Expr::Unary(it) if matches!(it.op, UnOp::Deref(_)) => {
                let place = self.place(&it.expr)?;
                let is_own = self.items.declaration(&place.ty).is_some();
                refuse_if(is_own, expr, "a `*` that could call `Deref`")?;
                Place { ty: place.ty.referent(), ..place }
            }
            _ => Place::temporary(self.temporary(expr)?),
        };
        place.ty = self.known(&place.ty);
        // So no error is ever a reference, which `?` would convert with the crate's own `From`.
        let is_fresh = matches!(expr, Expr::Struct(_) | Expr::Path(_)) && place.variable.is_none();
        refuse_if(self.items.is_error(&place.ty) && !is_fresh, expr, "an error that is not new")?;
        Ok(place)
    }

    pub fn variable(&self, at: At, index: usize) -> Result<Place> {
        self.check_not_lent(at, index)?;
        let Variable { lean, ty, declared, .. } = &self.now.variables[index];
        let code = Term::variable(lean, self.facts.changed.contains(declared));
        Ok(Place { variable: Some(index), ..Place::temporary(Value::new(code, ty.clone())) })
    }

    fn field(&mut self, expr: &syn::ExprField) -> Result<Place> {
        let whole = self.place(&expr.base)?;
        let ty = whole.ty.referent();
        match (&expr.member, self.items.declaration(&ty)) {
            (Member::Unnamed(member), _) if ty.is("tuple") || ty.is("Reverse") => {
                let position = member.index as usize;
                let mut path = vec!["2"; position];
                path.extend((position + 1 < ty.parts.len() || ty.is("Reverse")).then_some("1"));
                let part = ty.parts.get(position).or_refuse(expr, "this field")?;
                Ok(whole.then(Step::Part(path.join(".")), part.clone()))
            }
            (Member::Named(name), Some(owner)) if !owner.is_enum => {
                let mut fields = owner.variants[0].fields.iter();
                let field = fields
                    .find(|it| it.0 == expr.member && self.scope.module.sees(owner.module, it.2));
                let (_, ty, _) = field.or_refuse(expr, "a field that only `Deref` could give")?;
                Ok(whole.then(Step::Field(lean::name(name)), ty.clone()))
            }
            _ => refuse(expr, "this field"),
        }
    }

    fn element(&mut self, expr: &syn::ExprIndex) -> Result<Place> {
        let (whole, element) = (self.place(&expr.expr)?, unknown(expr, "element"));
        let slice = Type::of("slice", [element.clone()]);
        self.unify(expr, &whole.ty.referent(), &slice)?;
        let mut index =
            |it: &Expr| self.term(it, |body| Ok(body.value_as(it, &Type::plain("usize"))?.code));
        let Expr::Range(range) = &*expr.index else {
            return Ok(whole.then(Step::Index(index(&expr.index)?), element));
        };
        let start = range.start.as_deref().map_or(Ok(Term::natural(0)), &mut index)?;
        let end = range.end.as_deref().map(index).transpose()?;
        Ok(whole.then(Step::Range(start, end.map(|end| past_the_end(range, end))), slice))
    }

    /// Fixes the indices of `place`, so that it can be written back to after a call.
    pub fn pin_indices(&mut self, place: &mut Place) {
        for step in &mut place.steps {
            if let Step::Index(index) | Step::Range(index, _) = step {
                self.pin(index, self.now.lines.len());
            }
            if let Step::Range(_, Some(end)) = step {
                self.pin(end, self.now.lines.len());
            }
        }
    }

    pub fn write(&mut self, at: At, mut place: Place, mut code: Term) -> Result<Value> {
        let variable = place.variable.or_refuse(at, "a change to a temporary")?;
        self.check_not_lent(at, variable)?;
        while let Some(step) = place.steps.pop() {
            code = match step {
                Step::Field(name) => {
                    Term::fill(&format!("{{ $ with {name} := $ }}"), &[place.code(), code])
                }
                Step::Index(index) => Term::attempt("store", &[place.code(), index, code]),
                Step::Range(start, _) => Term::attempt("splice", &[place.code(), start, code]),
                Step::Part(_) => return refuse(at, "a change to a part of a tuple"),
            };
        }
        self.emit(format!("{} := {code}", place.root));
        self.now.assigned.push(variable);
        let declared = self.now.variables[variable].declared;
        self.facts.changed.insert(declared);
        if variable < self.frame.first_variable {
            self.facts.captured.entry(self.frame.site).or_default().insert(declared);
        }
        Ok(Value::unit())
    }

    pub fn lend(&mut self, at: At, place: &Place) -> Result<()> {
        let Some(variable) = place.variable else { return Ok(()) };
        self.now.variables[variable].is_lent = true;
        self.now.loans += 1;
        let is_outside = variable < self.now.first_in_loop.max(self.frame.first_variable);
        refuse_if(is_outside, at, "keeping a `&mut` of a variable from outside the loop or closure")
    }

    pub fn check_not_lent(&self, at: At, variable: usize) -> Result<()> {
        let Variable { rust, is_lent, .. } = &self.now.variables[variable];
        refuse_if(*is_lent, at, &format!("using `{rust}` after a `&mut` of it was kept"))
    }
}
