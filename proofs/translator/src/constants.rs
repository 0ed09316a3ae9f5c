//! Works out integer constants, which stand in the Lean as numbers.

use syn::{BinOp, Expr, Item, Lit, UnOp};

use crate::items::{Items, Scope};
use crate::names::{Meaning, Module, identifiers};
use crate::source::{OrRefuse, Result};
use crate::types::Type;

impl Items {
    /// The value and the type of a `const`, or of a path such as `u32::MAX`.
    pub fn constant(&mut self, meaning: Meaning) -> Result<Option<(i128, Type)>> {
        Ok(match meaning {
            Meaning::Item(module, Item::Const(it), rest) if rest.is_empty() => {
                let ty = self.read_type(&Scope::of(module), &it.ty)?;
                Some((self.evaluate(module, &it.expr, &ty)?, ty))
            }
            Meaning::External(path) => {
                let ty = Type::plain(path.strip_suffix("::MAX").unwrap_or_default());
                ty.range().map(|range| (*range.end(), ty))
            }
            _ => None,
        })
    }

    /// Each step has to fit `ty`, so this arithmetic is the same as Rust's.
    fn evaluate(&mut self, module: &'static Module, expr: &Expr, ty: &Type) -> Result<i128> {
        let mut evaluate = |part| self.evaluate(module, part, ty);
        let value = match expr {
            Expr::Lit(it) => literal(&it.lit).map(|(value, _)| value),
            Expr::Unary(it) if matches!(it.op, UnOp::Neg(_)) => Some(-evaluate(&it.expr)?),
            Expr::Binary(it) => match (it.op, evaluate(&it.left)?) {
                (BinOp::Add(_), left) => left.checked_add(evaluate(&it.right)?),
                (BinOp::Mul(_), left) => left.checked_mul(evaluate(&it.right)?),
                (BinOp::Shl(_), left) => shift_amount(&it.right).map(|amount| left << amount),
                _ => None,
            },
            Expr::Path(it) if it.qself.is_none() => {
                let meaning = self.names.resolve(module, &identifiers(&it.path)?)?;
                self.constant(meaning)?.map(|(value, _)| value)
            }
            _ => None,
        };
        let fits = |value: &i128| ty.range().is_some_and(|range| range.contains(value));
        value.filter(fits).or_refuse(expr, "this constant")
    }
}

/// The value of an integer, a byte or a character, and its type's name if the literal gives one.
pub fn literal(literal: &Lit) -> Option<(i128, &str)> {
    match literal {
        Lit::Int(it) => Some((it.base10_parse().ok()?, it.suffix())),
        Lit::Byte(it) => Some((it.value().into(), "u8")),
        Lit::Char(it) => Some((u32::from(it.value()).into(), "char")),
        _ => None,
    }
}

/// A literal from 0 to 63. It shifts by that much whichever type it has.
pub fn shift_amount(expr: &Expr) -> Option<u8> {
    let Expr::Lit(syn::ExprLit { lit: Lit::Int(amount), .. }) = expr else { return None };
    amount.base10_parse().ok().filter(|&amount| amount < 64)
}
