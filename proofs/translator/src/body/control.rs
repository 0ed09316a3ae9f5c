//! Blocks, branches and loops.

use std::mem;

use syn::{BinOp, Expr, Pat, Stmt};

use super::places::past_the_end;
use super::state::{Body, Value, unknown};
use crate::attributes::counts_round;
use crate::lean::{self, indent};
use crate::source::{At, OrRefuse, Result, refuse, refuse_if};
use crate::term::Term;
use crate::types::Type;

/// Some statements, and the value that they end with.
type Branch = (Vec<String>, Value);

/// A branch, after the pattern or the line that leads into it.
type Arm = (String, Branch);

/// Translates a branch.
type Then<'a, Body> = &'a dyn Fn(&mut Body) -> Result<Value>;

impl Body<'_> {
    pub fn block(&mut self, block: &syn::Block) -> Result<Value> {
        let (visible, mut value) = (self.now.visible.len(), Value::unit());
        for statement in block.stmts.iter().filter(|statement| !counts_round(statement)) {
            refuse_if(value.ty.is("!"), statement, "unreachable code")?;
            self.discard(&value);
            value = match statement {
                Stmt::Local(it) => self.local(it)?,
                Stmt::Expr(it, _) => self.value_or_jump(it)?,
                _ => return refuse(statement, "an item or a macro as a statement"),
            };
            if matches!(statement, Stmt::Expr(_, Some(_))) && !value.ty.is("!") {
                self.discard(&mem::replace(&mut value, Value::unit()));
            }
        }
        self.now.visible.truncate(visible);
        Ok(value)
    }

    fn local(&mut self, local: &syn::Local) -> Result<Value> {
        let init = local.init.as_ref().filter(|init| init.diverge.is_none());
        let init = init.or_refuse(local, "a `let` with no value, or with an `else`")?;
        let (pattern, value) = if let Pat::Type(typed) = &local.pat {
            let ty = self.items.read_type(self.scope, &typed.ty)?;
            (&*typed.pat, self.value_as(&init.expr, &ty)?)
        } else {
            (&local.pat, self.value(&init.expr)?)
        };
        let first = self.now.variables.len();
        let (name, ty) = (self.pattern(pattern, &value.ty)?, self.known(&value.ty).lean());
        if self.changing(first) == [name.clone()] {
            self.emit(format!("let mut {name} : {ty} := {}", value.code));
        } else {
            self.emit(format!("let {name} : {ty} := {}", value.code));
            self.make_mutable(first);
        }
        Ok(Value::unit())
    }

    /// Emits an `if` or a `match`, which starts with `lines`.
    fn join(&mut self, at: At, mut lines: Vec<String>, arms: Vec<Arm>) -> Result<Value> {
        let mut ty = Type::plain("!");
        for (lead, (branch, value)) in arms {
            self.unify(at, &value.ty, &ty)?;
            ty = self.known(if ty.is("!") { &value.ty } else { &ty });
            let branch = ending_with(branch, value);
            if lead != "else" || branch != ["pure ()"] || !ty.is_unit() {
                lines.extend([lead].into_iter().chain(indent(branch)));
            }
        }
        if ty.is_unit() || ty.is("!") {
            self.now.lines.extend(lines);
            return Ok(Value::fixed("()", ty));
        }
        let name = self.fresh_name("value");
        self.emit(format!("let {name} : {} ← do", ty.lean()));
        self.now.lines.extend(indent(lines));
        Ok(Value::fixed(name, ty))
    }

    pub fn choose(&mut self, at: At, condition: &Term, yes: Branch, no: Branch) -> Result<Value> {
        let is_term = |(lines, value): &Branch| lines.is_empty() && !value.code.can_fail();
        if is_term(&yes) && is_term(&no) {
            let parts = [condition.clone(), yes.1.code.atom(), no.1.code.atom()];
            let code = Term::fill("if $ then $ else $", &parts);
            return self.unify(at, &no.1.ty, &yes.1.ty).map(|()| Value::new(code, yes.1.ty));
        }
        self.join(at, Vec::new(), vec![(format!("if {condition} then"), yes), ("else".into(), no)])
    }

    fn cases(&mut self, at: At, scrutinee: &Value, arms: Vec<Arm>) -> Result<Value> {
        let opening =
            format!("match ({} : {}) with", scrutinee.code, self.known(&scrutinee.ty).lean());
        let arms = arms.into_iter().map(|(pattern, branch)| (format!("| {pattern} =>"), branch));
        self.join(at, vec![opening], arms.collect())
    }

    /// Translates `then` with the variables of `pattern` in scope.
    fn arm(&mut self, pattern: &Pat, ty: &Type, then: Then<Self>) -> Result<Arm> {
        let (lines, (pattern, value)) = self.nested(|body| {
            let (first, pattern) = (body.now.variables.len(), body.pattern(pattern, ty)?);
            body.make_mutable(first);
            Ok((pattern, then(body)?))
        })?;
        Ok((pattern, (lines, value)))
    }

    /// Branches on a condition that may hold `let`s. Each link of such a chain has its own `no`.
    fn test(&mut self, condition: &Expr, yes: Then<Self>, no: Then<Self>) -> Result<Value> {
        match condition {
            Expr::Let(it) => {
                let scrutinee = self.value(&it.expr)?;
                let matched = self.arm(&it.pat, &scrutinee.ty, yes)?;
                let arms = vec![matched, ("_".into(), self.nested(no)?)];
                self.cases(condition, &scrutinee, arms)
            }
            Expr::Binary(it) if is_let_chain(condition) => {
                self.test(&it.left, &|body| body.test(&it.right, yes, no), no)
            }
            _ => {
                let (holds, yes, no) =
                    (self.condition(condition)?, self.nested(yes)?, self.nested(no)?);
                self.choose(condition, &holds, yes, no)
            }
        }
    }

    pub fn if_else(&mut self, expr: &syn::ExprIf) -> Result<Value> {
        let (otherwise, condition) = (expr.else_branch.as_ref(), &*expr.cond);
        let repeats_else = matches!(condition, Expr::Binary(_)) && is_let_chain(condition);
        refuse_if(otherwise.is_some() && repeats_else, expr, "a chain of `let`s with an `else`")?;
        let no =
            |body: &mut Self| otherwise.map_or(Ok(Value::unit()), |(_, no)| body.value_or_jump(no));
        self.test(condition, &|body| body.block(&expr.then_branch), &no)
    }

    pub fn match_arms(&mut self, expr: &syn::ExprMatch) -> Result<Value> {
        let (scrutinee, mut arms) = (self.value(&expr.expr)?, Vec::new());
        for arm in &expr.arms {
            refuse_if(arm.guard.is_some(), arm, "a guard")?;
            arms.push(self.arm(&arm.pat, &scrutinee.ty, &|body| body.value_or_jump(&arm.body))?);
        }
        self.cases(expr, &scrutinee, arms)
    }

    pub fn question_mark(&mut self, expr: &syn::ExprTry) -> Result<Value> {
        let tried = self.value(&expr.expr)?;
        let (name, mut ty) = (self.fresh_name("value"), self.known(&tried.ty));
        // `?` converts an error with `From`. That changes nothing if a signature makes the types
        // equal.
        let has_own_error = ty.is("Result") && self.items.is_error(&ty.parts[1]);
        let keeps_error = has_own_error && !self.frame.is_closure;
        refuse_if(!ty.is("Option") && !keeps_error, expr, "a `?` that could call `From`")?;
        let value = Value::fixed(&name, mem::replace(&mut ty.parts[0], unknown(expr, "result")));
        let error = lean::apply("Except.error", &[self.fresh_name("error")]);
        let failure = if keeps_error { error } else { "none".into() };
        let exit = self.nested(|body| body.leave(expr, &Value::fixed(&failure, ty)))?;
        if !keeps_error {
            self.emit(format!("let some {name} := {} | {}", tried.code, exit.0[0]));
            return Ok(value);
        }
        let success = (format!("Except.ok {name}"), (Vec::new(), value));
        self.cases(expr, &tried, vec![success, (failure, exit)])
    }

    pub fn jump(&mut self, keyword: &str) -> Value {
        self.emit(keyword);
        self.now.has_break |= keyword == "break";
        Value::never()
    }

    /// Emits a loop over `items`, and returns whether it has a `break`.
    fn each(&mut self, items: &Value, pattern: &Pat, pass: Then<Self>) -> Result<bool> {
        let first_in_loop = mem::replace(&mut self.now.first_in_loop, self.now.variables.len());
        let has_break = mem::take(&mut self.now.has_break);
        let (pattern, (lines, value)) = self.arm(pattern, &items.ty.parts[0], pass)?;
        self.emit(format!("for {pattern} in {} do", items.code));
        self.now.lines.extend(indent(ending_with(lines, value)));
        self.now.first_in_loop = first_in_loop;
        Ok(mem::replace(&mut self.now.has_break, has_break))
    }

    pub fn for_loop(&mut self, expr: &syn::ExprForLoop) -> Result<Value> {
        let items = if let Expr::Range(it) = &*expr.expr {
            self.range(it)?
        } else {
            self.value(&expr.expr)?
        };
        refuse_if(!["slice", "Iterator"].contains(&&*items.ty.name), expr, "a loop over this")?;
        self.each(&items, &expr.pat, &|body| body.block(&expr.body)).map(|_| Value::unit())
    }

    fn range(&mut self, range: &syn::ExprRange) -> Result<Value> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            return refuse(range, "a range with an open end");
        };
        let (start, end) = self.term(range, |body| Ok((body.read(start)?, body.read(end)?)))?;
        self.unify(range, &start.ty, &end.ty)?;
        let is_index = ["usize", "u32"].contains(&&*self.known(&start.ty).name);
        refuse_if(
            self.facts.has_types && !is_index,
            range,
            "a range of any type but `usize` and `u32`",
        )?;
        let code = Term::fill("[$:$]", &[start.code.atom(), past_the_end(range, end.code).atom()]);
        Ok(Value::new(code, Type::of("Iterator", [start.ty])))
    }

    fn forever(&mut self, pass: Then<Self>) -> Result<bool> {
        let items = Value::fixed("forever", Type::of("Iterator", [Type::plain("tuple")]));
        self.each(&items, &syn::parse_quote!(_), pass)
    }

    pub fn while_loop(&mut self, expr: &syn::ExprWhile) -> Result<Value> {
        let (yes, no) =
            (|it: &mut Self| it.block(&expr.body), |it: &mut Self| Ok(it.jump("break")));
        self.forever(&|body| body.test(&expr.cond, &yes, &no)).map(|_| Value::unit())
    }

    /// Lean cannot see that nothing follows a loop with no `break`, so a failure stands there.
    pub fn endless_loop(&mut self, block: &syn::Block) -> Result<Value> {
        let has_break = self.forever(&|body| body.block(block))?;
        Ok(if has_break { Value::unit() } else { self.jump("none") })
    }
}

/// A branch's statements, and then its value unless the last of them can stand for it.
fn ending_with(mut lines: Vec<String>, value: Value) -> Vec<String> {
    let is_whole = value.code.to_string() == "()"
        && value.ty.is_unit()
        && lines.last().is_some_and(|it| !it.starts_with("let "));
    lines.extend(
        (!is_whole && !value.ty.is("!")).then(|| Term::apply("pure", &[value.code]).to_string()),
    );
    lines
}

fn is_let_chain(condition: &Expr) -> bool {
    let Expr::Binary(it) = condition else { return matches!(condition, Expr::Let(_)) };
    matches!(it.op, BinOp::And(_)) && (is_let_chain(&it.left) || is_let_chain(&it.right))
}
