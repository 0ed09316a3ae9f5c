//! Operators, casts and assignments. Whatever would overflow or lose bits fails.

use quote::ToTokens;
use syn::{BinOp, Expr, ExprBinary, UnOp};

use super::state::{Body, Value};
use crate::constants::shift_amount;
use crate::source::{At, Result, refuse, refuse_if};
use crate::term::Term;
use crate::types::Integer::{Int, Nat, Word};
use crate::types::Type;

const COMPARISONS: [(&str, &str); 6] =
    [("==", "="), ("!=", "≠"), ("<", "<"), ("<=", "≤"), (">", ">"), (">=", "≥")];

impl Body<'_> {
    pub fn unary(&mut self, expr: &syn::ExprUnary) -> Result<Value> {
        if let (UnOp::Neg(_), Expr::Lit(it)) = (expr.op, &*expr.expr) {
            return self.literal(&it.lit, -1);
        }
        let Value { code, ty } = self.read(&expr.expr)?;
        let ty = self.known(&ty);
        if ty.is("bool") {
            return Ok(Value::truth(Term::fill("¬$", &[code.holds().atom()])));
        }
        let code = match (expr.op, self.integer(expr, &ty)?) {
            (UnOp::Not(_), Word) => Term::fill("(~~~$)", &[code.atom()]),
            (UnOp::Neg(_), Int) => Term::attempt(&ty.name, &[Term::fill("(-$)", &[code.atom()])]),
            _ if self.facts.has_types => return refuse(expr, &format!("this operator on `{ty}`")),
            _ => code,
        };
        Ok(Value::new(code, ty))
    }

    pub fn binary(&mut self, expr: &ExprBinary) -> Result<Value> {
        let operator = expr.op.to_token_stream().to_string();
        let comparison = COMPARISONS.into_iter().find(|&(rust, _)| rust == operator);
        if operator == "&&" || operator == "||" {
            return self.short_circuit(expr);
        } else if let (Some(operator), None) = (operator.strip_suffix('='), comparison) {
            return self.update(expr, operator);
        }
        let sides =
            self.in_order(
                2,
                |body, at| if at == 0 { body.read(&expr.left) } else { body.right_side(expr) },
            )?;
        let Some((_, symbol)) = comparison else {
            return self.arithmetic(expr, &operator, &sides[0], &sides[1]);
        };
        self.unify(expr, &sides[1].ty, &sides[0].ty)?;
        // The crate's own types could be compared in any way, so none is.
        let mut parts = vec![self.known(&sides[0].ty)];
        while let Some(part) = parts.pop() {
            if !("=≠".contains(symbol) && (part.is("tuple") || part.is("bool"))) {
                self.integer(expr, &part)?;
            }
            parts.extend(part.parts);
        }
        Ok(Value::truth(sides[0].code.infix(symbol, &sides[1].code)))
    }

    fn right_side(&mut self, expr: &ExprBinary) -> Result<Value> {
        let operator = expr.op.to_token_stream().to_string();
        match shift_amount(&expr.right).filter(|_| is_shift(&operator)) {
            Some(amount) => Ok(Value::new(Term::natural(amount.into()), Type::plain("u32"))),
            None => self.read(&expr.right),
        }
    }

    fn short_circuit(&mut self, expr: &ExprBinary) -> Result<Value> {
        let (is_and, left) = (matches!(expr.op, BinOp::And(_)), self.condition(&expr.left)?);
        let (lines, right) = self.nested(|body| body.condition(&expr.right))?;
        if lines.is_empty() && !right.can_fail() {
            return Ok(Value::truth(left.infix(if is_and { "∧" } else { "∨" }, &right)));
        }
        let goes_on = (lines, Value::truth(right));
        let stops = (Vec::new(), Value::fixed((!is_and).to_string(), Type::plain("bool")));
        let (yes, no) = if is_and { (goes_on, stops) } else { (stops, goes_on) };
        self.choose(expr, &left, yes, no)
    }

    /// A `bool`, as a proposition.
    pub fn condition(&mut self, expr: &Expr) -> Result<Term> {
        Ok(self.value_as(expr, &Type::plain("bool"))?.code.holds())
    }

    fn arithmetic(&mut self, at: At, operator: &str, left: &Value, right: &Value) -> Result<Value> {
        if !is_shift(operator) {
            self.unify(at, &right.ty, &left.ty)?;
        }
        let (ty, sides) = (self.known(&left.ty), [left.code.clone(), right.code.clone()]);
        if let ("|", Some(or)) = (operator, self.library.method(&ty, "bitor")) {
            return Ok(Value::new(Term::apply(&or.lean, &sides), ty));
        }
        let (attempt, infix) = (|it| Term::attempt(it, &sides), |it| sides[0].infix(it, &sides[1]));
        let code = match (operator, self.integer(at, &ty)?, right.code.as_natural()) {
            ("-", Nat, _) => attempt("sub"),
            ("+" | "*" | "-", Nat | Int, _) => Term::attempt(&ty.name, &[infix(operator)]),
            ("/" | "%", Nat, Some(1..)) => infix(operator),
            ("/", Nat, _) => attempt("div"),
            ("%", Nat, _) => attempt("rem"),
            ("+", Word, _) => attempt("add64"),
            ("-", Word, _) => attempt("sub64"),
            ("*", Word, _) => attempt("mul64"),
            ("&" | "|" | "^", Nat | Word, _) | ("<<" | ">>", Word, Some(..64)) => {
                infix(&operator[..1].repeat(3))
            }
            ("<<" | ">>", Word, _) => {
                let sides = [left.code.clone(), self.convert(at, right, &Type::plain("usize"))?];
                Term::attempt(if operator == "<<" { "shl" } else { "shr" }, &sides)
            }
            _ if self.facts.has_types => return refuse(at, &format!("this operator on `{ty}`")),
            _ => Term::default(),
        };
        Ok(Value::new(code, ty))
    }

    /// `expr as target`, or `target::from(expr)`.
    pub fn cast(&mut self, expr: &Expr, target: Type) -> Result<Value> {
        let mut value = self.read(expr)?;
        if self.known(&value.ty).is("bool") {
            value = Value::new(
                Term::fill("if $ then 1 else 0", &[value.code.holds()]),
                Type::plain("u8"),
            );
        }
        Ok(Value::new(self.convert(expr, &value, &target)?, target))
    }

    fn convert(&self, at: At, value: &Value, target: &Type) -> Result<Term> {
        let (from, to) = (self.integer(at, &value.ty)?, self.integer(at, target)?);
        let mut code = match (from, to, value.code.clone()) {
            (Word, Word, code) => return Ok(code),
            (Word, _, code) => Term::apply("UInt64.toNat", &[code]),
            (Int, Nat | Word, code) => Term::attempt("ofInt", &[code]),
            (_, _, code) => code,
        };
        if to == Int && from != Int {
            code = Term::apply("Int.ofNat", &[code]);
        }
        let largest = |ty: &Type| ty.range().map(|range| *range.end());
        if largest(&self.known(&value.ty)) > largest(target) {
            code = Term::attempt(&target.name, &[code]);
        }
        Ok(if to == Word { Term::apply("Nat.toUInt64", &[code]) } else { code })
    }

    /// Rust works out the right side first.
    pub fn assign(&mut self, expr: &syn::ExprAssign) -> Result<Value> {
        let value = self.value(&expr.right)?;
        let place = self.term(expr, |body| body.place(&expr.left))?;
        refuse_if(place.ty.is("&mut"), expr, "pointing a `&mut` at something else")?;
        self.unify(expr, &value.ty, &place.ty)?;
        self.write(expr, place, value.code)
    }

    /// `left += right` and the like. Which side comes first depends on the types, so it must not
    /// matter.
    fn update(&mut self, expr: &ExprBinary, operator: &str) -> Result<Value> {
        let (lines, right) = (self.now.lines.len(), self.right_side(expr)?);
        let place = self.term(&expr.left, |body| body.place(&expr.left))?;
        let matters = self.now.lines.len() > lines && !place.steps.is_empty();
        refuse_if(matters, expr, "an update of a part whose right side has a branch or an effect")?;
        let updated = self.arithmetic(expr, operator, &place.read(), &right)?;
        self.write(expr, place, updated.code)
    }
}

fn is_shift(operator: &str) -> bool {
    operator.starts_with("<<") || operator.starts_with(">>")
}
