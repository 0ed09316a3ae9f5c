//! Rust's types as the translator sees them, and their inference.
//!
//! Shared references are erased: nothing can change behind one, so it is as good as a copy. Slices,
//! arrays and vectors are all one type. So are all iterators.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::lean;

/// A type's name is one of these:
/// - a short name from the library, or the name in Lean of one of the crate's own types;
/// - `slice`, `tuple`, `&mut`, or `!` for the type of `return`, `break` and `continue`;
/// - `Fn` or `FnMut`, whose parts are its parameters and then its result;
/// - `?` and a label, for a type that is still to be inferred.
#[derive(Clone, PartialEq)]
pub struct Type {
    pub name: String,
    pub parts: Vec<Type>,
}

/// How an integer type is held in Lean. A `u64` is a `Word`, since the solvers use it for its bits.
#[derive(Clone, Copy, PartialEq)]
pub enum Integer {
    Nat,
    Int,
    Word,
}

impl Type {
    pub fn of(name: &str, parts: impl Into<Vec<Self>>) -> Self {
        Self { name: name.to_owned(), parts: parts.into() }
    }

    pub fn plain(name: &str) -> Self {
        Self::of(name, [])
    }

    pub fn is(&self, name: &str) -> bool {
        self.name == name
    }

    pub fn is_unit(&self) -> bool {
        self.is("tuple") && self.parts.is_empty()
    }

    pub fn is_unknown(&self) -> bool {
        self.name.starts_with('?')
    }

    /// The values of an integer type, on a 64-bit target.
    pub fn range(&self) -> Option<RangeInclusive<i128>> {
        Some(match self.name.as_str() {
            "u8" => 0..=u8::MAX.into(),
            "u32" => 0..=u32::MAX.into(),
            "u64" | "usize" => 0..=u64::MAX.into(),
            "char" => 0..=u32::from(char::MAX).into(),
            "i8" => i8::MIN.into()..=i8::MAX.into(),
            "i32" => i32::MIN.into()..=i32::MAX.into(),
            "i64" | "isize" => i64::MIN.into()..=i64::MAX.into(),
            _ => return None,
        })
    }

    pub fn integer(&self) -> Option<Integer> {
        let unsigned = if self.is("u64") { Integer::Word } else { Integer::Nat };
        Some(if self.range()?.contains(&-1) { Integer::Int } else { unsigned })
    }

    /// `T` for `&mut T`, and any other type as it is.
    pub fn referent(&self) -> Self {
        if self.is("&mut") { self.parts[0].clone() } else { self.clone() }
    }

    /// Replaces each unknown.
    pub fn substitute(&self, replace: &impl Fn(&Self) -> Self) -> Self {
        let parts: Vec<_> = self.parts.iter().map(|part| part.substitute(replace)).collect();
        if self.is_unknown() { replace(self) } else { Self::of(&self.name, parts) }
    }

    pub fn lean(&self) -> String {
        let parts: Vec<_> = self.parts.iter().map(Self::lean).collect();
        match (self.name.as_str(), self.integer()) {
            (_, Some(Integer::Nat)) => "Nat".into(),
            (_, Some(Integer::Int)) => "Int".into(),
            (_, Some(Integer::Word)) => "UInt64".into(),
            ("bool", _) => "Bool".into(),
            ("slice", _) => lean::apply("Array", &parts),
            ("Iterator", _) => lean::apply("List", &parts),
            ("Result", _) => lean::apply("Except", &[&parts[1], &parts[0]]),
            ("tuple" | "&mut", _) => lean::product(&parts),
            (name, _) if self.is_unknown() || name == "!" => "_".into(),
            (name, _) if name.starts_with("Code.") => name.into(),
            (name @ ("Option" | "σ"), _) => lean::apply(name, &parts),
            (name, _) => lean::apply(&format!("Rust.{name}"), &parts),
        }
    }
}

/// For messages, roughly as Rust writes it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self.name.rsplit('.').next().unwrap_or_default() {
            _ if self.is_unknown() => write!(f, "_"),
            "slice" => write!(f, "[{parts}]"),
            "tuple" => write!(f, "({parts})"),
            "&mut" => write!(f, "&mut {parts}"),
            name if parts.is_empty() => write!(f, "{name}"),
            name => write!(f, "{name}<{parts}>"),
        }
    }
}

/// Solves equations between types. Each equation is one that rustc also imposes, so a type that is
/// found here is the one that rustc finds. Nothing falls back to `i32`.
#[derive(Default)]
pub struct Inference {
    solutions: HashMap<String, Type>,
}

impl Inference {
    /// Fills in all that is known so far.
    pub fn known(&self, ty: &Type) -> Type {
        ty.substitute(&|it| self.solutions.get(&it.name).map_or(it.clone(), |it| self.known(it)))
    }

    /// How many unknowns have been solved.
    pub fn len(&self) -> usize {
        self.solutions.len()
    }

    /// Makes two types equal, and returns whether they can be.
    pub fn unify(&mut self, a: &Type, b: &Type) -> bool {
        let (a, b) = (self.known(a), self.known(b));
        if a == b || a.is("!") || b.is("!") {
            return true;
        }
        if a.is_unknown() || b.is_unknown() {
            let (unknown, solution) = if a.is_unknown() { (a, b) } else { (b, a) };
            return self.solutions.insert(unknown.name, solution).is_none();
        }
        (&a.name, a.parts.len()) == (&b.name, b.parts.len())
            && a.parts.iter().zip(&b.parts).all(|(a, b)| self.unify(a, b))
    }
}
