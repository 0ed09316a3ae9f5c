//! Sends each kind of expression to its translation, and translates the plainest.

use syn::{Expr, Lit};

use super::state::{Body, Value, codes, unknown};
use crate::constants;
use crate::items::borrow_mutably;
use crate::names::{Meaning, identifiers};
use crate::source::{self, At, OrRefuse, Result, refuse, refuse_if};
use crate::term::Term;
use crate::types::{Integer, Type};

impl Body<'_> {
    /// An expression whose value may be kept. If that is a `&mut`, its variable is lent.
    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.value_or_jump(expr)?;
        refuse_if(value.ty.is("!"), expr, "a jump in the place of a value").map(|()| value)
    }

    /// A statement, or all of a branch.
    pub fn value_or_jump(&mut self, expr: &Expr) -> Result<Value> {
        let place = self.place_or_jump(expr)?;
        if place.ty.is("&mut") {
            self.lend(expr, &place)?;
        }
        Ok(Value::new(place.code(), place.ty))
    }

    /// An expression that is only looked at, through any reference.
    pub fn read(&mut self, expr: &Expr) -> Result<Value> {
        Ok(self.place(expr)?.read())
    }

    pub fn value_as(&mut self, expr: &Expr, expected: &Type) -> Result<Value> {
        let may_keep = self.known(expected).is("&mut") || self.known(expected).is_unknown();
        let value = if may_keep { self.value(expr)? } else { self.read(expr)? };
        self.unify(expr, &value.ty, expected).map(|()| value)
    }

    /// An expression that names no variable and no part of one.
    pub fn temporary(&mut self, expr: &Expr) -> Result<Value> {
        match expr {
            Expr::Array(it) => self.array(it),
            Expr::Assign(it) => self.assign(it),
            Expr::Binary(it) => self.binary(it),
            Expr::Block(it) if it.label.is_none() => self.block(&it.block),
            Expr::Break(syn::ExprBreak { label: None, expr: None, .. }) => Ok(self.jump("break")),
            Expr::Call(it) => self.call(it),
            Expr::Cast(it) => {
                let target = self.items.read_type(self.scope, &it.ty)?;
                self.cast(&it.expr, target)
            }
            Expr::Continue(it) if it.label.is_none() => Ok(self.jump("continue")),
            Expr::ForLoop(it) if it.label.is_none() => self.for_loop(it),
            Expr::If(it) => self.if_else(it),
            Expr::Lit(it) => self.literal(&it.lit, 1),
            Expr::Loop(it) if it.label.is_none() => self.endless_loop(&it.body),
            Expr::Macro(it) => self.vector(&it.mac),
            Expr::Match(it) => self.match_arms(it),
            Expr::MethodCall(it) => self.method_call(it),
            Expr::Reference(it) if it.mutability.is_none() => self.read(&it.expr),
            Expr::Reference(it) => {
                let place = self.place(&it.expr)?;
                self.lend(expr, &place)?;
                Ok(Value::new(place.code(), borrow_mutably(expr, place.ty)?))
            }
            Expr::Repeat(it) => self.repeat(it),
            Expr::Return(it) => {
                let result = self.frame.result.clone();
                let value =
                    it.expr.as_ref().map_or(Ok(Value::unit()), |it| self.value_as(it, &result))?;
                self.leave(expr, &value)
            }
            Expr::Struct(it) if it.qself.is_none() && it.dot2_token.is_none() => {
                self.struct_literal(it)
            }
            Expr::Try(it) => self.question_mark(it),
            Expr::Tuple(it) if it.elems.len() != 1 => {
                let parts = self.in_order(it.elems.len(), |body, at| body.value(&it.elems[at]))?;
                let types: Vec<_> = parts.iter().map(|part| part.ty.clone()).collect();
                Ok(Value::new(Term::tuple(&codes(parts)), Type::of("tuple", types)))
            }
            Expr::Unary(it) => self.unary(it),
            Expr::While(it) if it.label.is_none() => self.while_loop(it),
            Expr::Closure(_) => refuse(expr, "a closure that is not the last argument of a call"),
            Expr::Range(_) => refuse(expr, "a range that is neither an index nor that of a `for`"),
            _ => refuse(expr, "this kind of expression, or its label"),
        }
    }

    /// `sign` is 1, or -1 for a number after a minus.
    pub fn literal(&mut self, literal: &Lit, sign: i128) -> Result<Value> {
        match (literal, constants::literal(literal)) {
            (_, Some((value, ""))) => {
                self.number(literal, sign * value, unknown(literal, "literal"))
            }
            (_, Some((value, suffix))) => self.number(literal, sign * value, Type::plain(suffix)),
            (Lit::Bool(it), _) => Ok(Value::fixed(it.value.to_string(), Type::plain("bool"))),
            // Only `expect` takes a string, and its message makes no difference.
            (Lit::Str(_), _) => Ok(Value::fixed("()", Type::plain("str"))),
            _ => refuse(literal, "this literal"),
        }
    }

    fn number(&self, at: At, value: i128, ty: Type) -> Result<Value> {
        let overflows = self.known(&ty).range().is_some_and(|range| !range.contains(&value));
        refuse_if(overflows, at, "a number that does not fit its type")?;
        Ok(match self.integer(at, &ty)? {
            Integer::Nat => Value::new(Term::natural(value), ty),
            _ => Value::fixed(format!("({value} : {})", self.known(&ty).lean()), ty),
        })
    }

    /// How `ty` is held. In the first pass it may be unknown still, and then any answer will do.
    pub fn integer(&self, at: At, ty: &Type) -> Result<Integer> {
        match self.known(ty) {
            ty if ty.is_unknown() && !self.facts.has_types => Ok(Integer::Word),
            ty if ty.is_unknown() => refuse(at, "a number whose type it cannot tell: add a suffix"),
            ty => ty
                .integer()
                .or_refuse(at, &format!("`{ty}`, which is not an integer that it knows")),
        }
    }

    /// What a path means, if it neither starts with `Self` or a type parameter nor has a `::<..>`.
    pub fn resolve(&mut self, path: &syn::Path) -> Result<Meaning> {
        let has_arguments = path.segments.iter().any(|segment| !segment.arguments.is_none());
        refuse_if(has_arguments || self.scope.leading_type(path).is_some(), path, "this path")?;
        self.items.names.resolve(self.scope.module, &identifiers(path)?)
    }

    pub fn path(&mut self, path: &syn::Path) -> Result<Value> {
        if let Some(constructor) = self.constructor(path)?.filter(|it| it.is_unit) {
            return Ok(Value::fixed(constructor.lean, constructor.ty));
        }
        let meaning = self.resolve(path)?;
        let (value, ty) = self.items.constant(meaning)?.or_refuse(path, "this name as a value")?;
        let Value { code, ty } = self.number(path, value, ty)?;
        let name = &path.segments[path.segments.len() - 1].ident;
        Ok(Value::new(Term::fill(&format!("($ /- {name} -/)"), &[code]), ty))
    }

    /// `vec!` is the only macro. An assertion would make debug and release builds differ.
    fn vector(&mut self, call: &syn::Macro) -> Result<Value> {
        let is_shadowed = self.scope.module.binding("vec").is_some();
        refuse_if(!call.path.is_ident("vec") || is_shadowed, call, "any macro but `std`'s `vec!`")?;
        let (tokens, span) = (&call.tokens, call.delimiter.span().join());
        self.temporary(&source::parse(quote::quote_spanned!(span=> [#tokens]))?)
    }

    fn array(&mut self, array: &syn::ExprArray) -> Result<Value> {
        let (elements, ty) = (&array.elems, unknown(array, "elements"));
        let elements =
            self.in_order(elements.len(), |body, at| body.value_as(&elements[at], &ty))?;
        Ok(Value::new(Term::array(&codes(elements)), Type::of("slice", [ty])))
    }

    fn repeat(&mut self, expr: &syn::ExprRepeat) -> Result<Value> {
        let element = self.value(&expr.expr)?;
        let length = self.term(expr, |body| body.value_as(&expr.len, &Type::plain("usize")))?;
        refuse_if(
            !self.clones_exactly(&self.known(&element.ty)),
            expr,
            "a `Clone` that is not derived",
        )?;
        let code = Term::attempt("replicate", &[length.code, element.code]);
        Ok(Value::new(code, Type::of("slice", [element.ty])))
    }

    fn clones_exactly(&self, ty: &Type) -> bool {
        let Some(own) = self.items.declaration(ty) else {
            return ty.parts.iter().all(|part| self.clones_exactly(part));
        };
        let mut fields = own.variants.iter().flat_map(|variant| &variant.fields);
        own.derives("Clone") && fields.all(|(_, ty, _)| self.clones_exactly(ty))
    }
}
