//! Calls. A `&mut` argument is copied in, and what comes out is written back.

use syn::{Expr, GenericArgument};

use super::places::Place;
use super::state::{Body, State, Value, codes, unknown};
use crate::functions::Function;
use crate::items::borrow_mutably;
use crate::lean;
use crate::library::is_prelude_method;
use crate::names::{Meaning, identifiers};
use crate::signatures::Signature;
use crate::source::{At, OrRefuse, Result, refuse, refuse_if, spelling};
use crate::term::Term;
use crate::types::Type;

const UNKNOWN: &str = "it finds neither in its library nor in the crate";

#[derive(Default)]
struct Call<'a> {
    arguments: Vec<&'a Expr>,
    /// What stands in `::<..>`. In Lean it comes before the arguments.
    sizes: Vec<Term>,
    /// The first argument, if it was needed to find the function.
    receiver: Option<Place>,
    /// The `&mut` arguments so far.
    borrowed: Vec<Place>,
    /// The state of a closure, be it the function or its last argument.
    state: State,
}

impl Body<'_> {
    pub fn call(&mut self, expr: &syn::ExprCall) -> Result<Value> {
        let Expr::Path(syn::ExprPath { path, qself, .. }) = &*expr.func else {
            return refuse(expr, "a call of anything but a path");
        };
        let mut call = Call { arguments: expr.args.iter().collect(), ..Call::default() };
        let signature = if let Some(owner) = qself {
            let ty = self.items.read_type(self.scope, &owner.ty)?;
            let method = self.library.method(&ty, &path.segments[0].ident.to_string());
            method.filter(|_| owner.position == 0)
        } else if let Some(callback) = self.variable_named(path) {
            call.state = Some(vec![callback + 1]);
            self.callback_signature(callback)
        } else if let Some(ty) = self.scope.leading_type(path) {
            let [_, name] = &identifiers(path)?[..] else { return refuse(path, "this path") };
            let function = self.items.method(self.scope.module, &ty, name)?;
            function.map(|it| self.calls(it))
        } else if let Meaning::External(name) = self.resolve(path)? {
            let target = Type::plain(name.strip_suffix("::from").unwrap_or_default());
            match (self.constructor(path)?, &call.arguments[..]) {
                (Some(it), &[field]) => return self.build(expr, it, &[(0.into(), field)]),
                (_, [value]) if target.integer().is_some() => return self.cast(value, target),
                _ => self.library.function(&name),
            }
        } else {
            let meaning = self.resolve(path)?;
            self.items.function_at(self.scope.module, meaning)?.map(|it| self.calls(it))
        };
        let is_plain = |it: &Signature| !(it.is("advances") || it.is("lends") || it.is("sized"));
        let unknown = format!("the function `{}`, which {UNKNOWN}", spelling(path));
        self.invoke(expr, &signature.filter(is_plain).or_refuse(path, &unknown)?, call)
    }

    /// Notes that `function` has to be translated too.
    fn calls(&mut self, function: Function) -> Signature {
        let signature = function.signature.clone();
        self.now.callees.push(function);
        signature
    }

    pub fn method_call(&mut self, expr: &syn::ExprMethodCall) -> Result<Value> {
        let name = expr.method.to_string();
        let receiver = self.place(&expr.receiver)?;
        let ty = receiver.ty.referent();
        let own = self.items.method(self.scope.module, &ty, &expr.method)?.map(|it| self.calls(it));
        let found = own.filter(|it| it.is("method")).or(self.library.method(&ty, &name));
        let signature = found
            .or_refuse(&expr.method, &format!("the method `{name}` of `{ty}`, which {UNKNOWN}"))?;

        let is_borrowed_integer = receiver.ty.is("&mut") && ty.integer().is_some();
        refuse_if(is_borrowed_integer && is_prelude_method(&name), expr, "a method of `&mut`")?;
        let is_reusable = !matches!(*expr.receiver, Expr::MethodCall(_));
        refuse_if(signature.is("advances") && is_reusable, expr, "advancing a named iterator")?;
        refuse_if(signature.is("sized") != expr.turbofish.is_some(), expr, "an inferred size")?;
        let mut sizes = Vec::new();
        for argument in expr.turbofish.iter().flat_map(|list| &list.args) {
            let GenericArgument::Const(size) = argument else {
                return refuse(argument, "this size");
            };
            sizes.push(self.term(expr, |body| body.value_as(size, &Type::plain("usize")))?.code);
        }
        if signature.is("lends") {
            self.lend(expr, &receiver)?;
        }
        let arguments = [&*expr.receiver].into_iter().chain(&expr.args).collect();
        let call = Call { arguments, sizes, receiver: Some(receiver), ..Call::default() };
        self.invoke(expr, &signature, call)
    }

    fn invoke(&mut self, at: At, signature: &Signature, mut call: Call) -> Result<Value> {
        let (parameters, count) = (&signature.parameters, call.arguments.len());
        refuse_if(parameters.len() != count, at, "this number of arguments")?;
        let instantiate = |ty: &Type| ty.substitute(&|parameter| unknown(at, &parameter.name));
        let mut codes = codes(self.in_order(count, |body, position| {
            let (borrowed, assigned) = (call.borrowed.len(), body.now.assigned.len());
            let value = body.argument(&mut call, position, &instantiate(&parameters[position]))?;
            let mut variables = call.borrowed[..borrowed].iter().filter_map(|it| it.variable);
            let is_stale = variables.any(|it| body.now.assigned[assigned..].contains(&it));
            refuse_if(is_stale, at, "an assignment between a `&mut` and its call").map(|()| value)
        })?);
        let state = call.state.iter().flatten().map(|&variable| self.variable(at, variable));
        let state = state.collect::<Result<Vec<_>>>()?;
        let state_codes: Vec<_> = state.iter().map(Place::code).collect();
        codes.extend(call.state.as_ref().map(|_| Term::tuple(&state_codes)));
        let apply = if signature.is("can_fail") { Term::attempt } else { Term::apply };
        let (code, result) =
            (apply(&signature.lean, &[call.sizes, codes].concat()), instantiate(&signature.result));
        if call.borrowed.is_empty() && call.state.is_none() {
            return Ok(Value::new(code, result));
        }

        let value = (!result.is_unit()).then(|| self.fresh_name("value"));
        let names: Vec<_> = call.borrowed.iter().map(|it| self.fresh_name(&it.name())).collect();
        let state_names: Vec<_> = state.iter().map(|it| self.fresh_name(&it.name())).collect();
        let mut outputs: Vec<_> = value.iter().chain(&names).cloned().collect();
        outputs.extend(call.state.map(|_| lean::tuple(&state_names)));
        self.emit(format!("let {} := {code}", lean::tuple(&outputs)));
        // The state holds whole variables, and an argument may be a field of one. So it goes first.
        for (place, name) in
            state.into_iter().chain(call.borrowed).zip([state_names, names].concat())
        {
            self.write(at, place, Term::fixed(name))?;
        }
        Ok(Value::fixed(value.unwrap_or("()".into()), result))
    }

    fn argument(&mut self, call: &mut Call, position: usize, ty: &Type) -> Result<Value> {
        let (expr, is_last) = (call.arguments[position], position + 1 == call.arguments.len());
        if ty.name.starts_with("Fn") && is_last && call.state.is_none() {
            return self.closure(expr, ty, &mut call.state);
        }
        let mut place = match (call.receiver.take(), expr) {
            (Some(receiver), _) => receiver,
            _ if !ty.is("&mut") => return self.value_as(expr, ty),
            (_, Expr::Reference(it)) => {
                let place = self.place(&it.expr)?;
                Place { ty: borrow_mutably(expr, place.ty.clone())?, ..place }
            }
            _ => self.place(expr)?,
        };
        self.unify(expr, &place.ty.referent(), &ty.referent())?;
        if ty.is("&mut") {
            self.pin_indices(&mut place);
            call.borrowed.push(place.clone());
        }
        Ok(place.read())
    }
}
