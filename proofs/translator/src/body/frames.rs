//! Functions and closures: their parameters, and what they return.
//!
//! A closure that changes what it captures takes those variables as a last argument, its *state*,
//! and returns them. A function that is given such a closure hands the state along.

use std::mem;

use syn::spanned::Spanned;
use syn::{Expr, FnArg, Pat, ReturnType};

use super::state::{Body, Frame, State, Value, Variable, site};
use crate::lean;
use crate::signatures::Signature;
use crate::source::{At, Result, refuse, refuse_if};
use crate::types::Type;

type Printer<'a> = &'a dyn Fn(&Variable) -> String;

impl Body<'_> {
    pub fn function(&mut self, signature: &Signature, function: &syn::ItemFn) -> Result<String> {
        let mut header = vec!["def".to_owned(), signature.lean.clone()];
        for (input, ty) in function.sig.inputs.iter().zip(&signature.parameters) {
            header.push(match input {
                FnArg::Receiver(syn::Receiver { self_token, .. }) => {
                    self.parameter(&syn::parse_quote!(#self_token), ty)?
                }
                FnArg::Typed(it) if ty.name.starts_with("Fn") => self.callback(&it.pat, ty)?,
                FnArg::Typed(it) => self.parameter(&it.pat, ty)?,
            });
        }
        let value = self.block(&function.block)?;
        self.leave(&function.sig, &value)?;
        let header = format!("{} :\n    {} := do", header.join(" "), self.frame_type());
        Ok(lean::definition(header, mem::take(&mut self.now.lines)))
    }

    /// Declares a parameter of the current frame, and returns its binder.
    fn parameter(&mut self, pattern: &Pat, ty: &Type) -> Result<String> {
        let first = self.now.variables.len();
        let mut name = self.pattern(pattern, ty)?;
        let is_variable = self.now.variables.get(first).is_some_and(|it| it.lean == name);
        if ty.is("&mut") {
            refuse_if(!is_variable, pattern, "a `&mut` parameter with no name")?;
            self.frame.borrowed.push(first);
        } else if !is_variable && name != "_" {
            let parts = mem::replace(&mut name, self.fresh_name("argument"));
            self.emit(format!("let {parts} := {name}"));
        }
        self.make_mutable(first);
        Ok(format!("({name} : {})", self.known(ty).lean()))
    }

    /// Declares a parameter of type `impl FnMut(..)`, and right after it its state.
    fn callback(&mut self, pattern: &Pat, ty: &Type) -> Result<String> {
        let (inputs, result) = ty.parts.split_at(ty.parts.len() - 1);
        let is_plain = result[0].is_unit() && !inputs.iter().any(|input| input.is("&mut"));
        refuse_if(!ty.is("FnMut") || !is_plain, pattern, "a callback of this type")?;
        refuse_if(self.frame.state.is_some(), pattern, "a second callback")?;
        let name = self.pattern(pattern, ty)?;
        let first = self.now.variables.len();
        let nowhere = (0, 0);
        let state = self.declare("state".into(), nowhere, Type::plain("σ"));
        self.now.visible.pop();
        self.make_mutable(first);
        self.frame.state = Some(vec![first]);
        let inputs: String = inputs.iter().map(|input| lean::atom(&input.lean()) + " → ").collect();
        Ok(format!("{{σ : Type}} ({name} : {inputs}σ → Option σ) ({state} : σ)"))
    }

    pub fn callback_signature(&self, variable: usize) -> Option<Signature> {
        let [callback, state, ..] = &self.now.variables[variable..] else { return None };
        let (mut parameters, marks) = (callback.ty.parts.clone(), vec!["can_fail".into()]);
        let result = parameters.pop().filter(|_| state.ty.is("σ"))?;
        Some(Signature { lean: callback.lean.clone(), parameters, result, marks })
    }

    /// Translates an argument of type `Fn` or `FnMut`. The latter sets `state`.
    pub fn closure(&mut self, expr: &Expr, ty: &Type, state: &mut State) -> Result<Value> {
        let closure = match expr {
            Expr::Path(_) => syn::parse_quote_spanned!(expr.span()=> |item| #expr(item)),
            Expr::Closure(it) if it.capture.is_none() && it.asyncness.is_none() => it.clone(),
            _ => return refuse(expr, "a closure that moves, or is not written in place"),
        };
        refuse_if(!matches!(closure.output, ReturnType::Default), expr, "a closure with `->`")?;
        let first = self.now.variables.len();
        let captured = self.facts.captured.get(&site(expr)).cloned().unwrap_or_default();
        let is_captured = |&it: &usize| captured.contains(&self.now.variables[it].declared);
        *state = ty.is("FnMut").then(|| (0..first).filter(is_captured).collect());
        refuse_if(state.is_none() && !captured.is_empty(), expr, "a closure with an effect here")?;
        let frame = Frame::new(expr, ty.parts[ty.parts.len() - 1].clone(), first);
        let frame = Frame { is_closure: true, state: state.clone(), ..frame };
        let outer = (mem::replace(&mut self.frame, frame), mem::take(&mut self.now.assigned));
        let (lines, binders) = self.nested(|body| body.closure_body(&closure, &ty.parts))?;
        let name = self.fresh_name("closure");
        self.emit(format!("let {name} {} : {} := do", binders.join(" "), self.frame_type()));
        self.now.lines.extend(lean::indent(lines));
        (self.frame, self.now.assigned) = outer;
        Ok(Value::fixed(name, ty.clone()))
    }

    /// Returns the closure's binders.
    fn closure_body(&mut self, closure: &syn::ExprClosure, types: &[Type]) -> Result<Vec<String>> {
        let binders = closure.inputs.iter().zip(types).map(|(input, ty)| self.parameter(input, ty));
        let mut binders = binders.collect::<Result<Vec<_>>>()?;
        if let Some(state) = self.frame.state.clone() {
            let name = self.fresh_name("state");
            let types = self.print(&state, &|it| self.known(&it.ty).lean());
            binders.push(format!("({name} : {})", lean::product(&types)));
            let variables = lean::tuple(&self.print(&state, &|it| it.lean.clone()));
            if !state.is_empty() {
                self.emit(format!("let mut {variables} := {name}"));
            }
        }
        let value = self.value_or_jump(&closure.body)?;
        self.leave(closure, &value).map(|_| binders)
    }

    fn print(&self, variables: &[usize], each: Printer) -> Vec<String> {
        variables.iter().map(|&variable| each(&self.now.variables[variable])).collect()
    }

    /// Puts together what the current frame returns. A result of type `()` is left out.
    fn outputs(&self, result: String, join: fn(&[String]) -> String, each: Printer) -> String {
        let mut outputs =
            if self.known(&self.frame.result).is_unit() { vec![] } else { vec![result] };
        outputs.extend(self.print(&self.frame.borrowed, each));
        outputs.extend(self.frame.state.iter().map(|state| join(&self.print(state, each))));
        join(&outputs)
    }

    fn frame_type(&self) -> String {
        let result = self.known(&self.frame.result).lean();
        let outputs = self.outputs(result, lean::product, &|it| self.known(&it.ty).lean());
        lean::apply("Option", &[outputs])
    }

    /// `return value`.
    pub fn leave(&mut self, at: At, value: &Value) -> Result<Value> {
        if !value.ty.is("!") {
            self.unify(at, &value.ty, &self.frame.result.clone())?;
            self.frame.borrowed.iter().try_for_each(|&it| self.check_not_lent(at, it))?;
            if self.known(&value.ty).is_unit() {
                self.discard(value);
            }
            let outputs = self.outputs(value.code.to_string(), lean::tuple, &|it| it.lean.clone());
            self.emit(format!("return {outputs}"));
        }
        Ok(Value::never())
    }
}
