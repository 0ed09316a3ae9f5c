//! A Lean term, together with the two facts that decide where it may stand.
//!
//! A term with parts can only be made here, and it inherits their facts. So nothing has to search
//! the text for them.

use std::fmt;

use crate::lean;

#[derive(Clone, Default)]
pub struct Term {
    text: String,
    /// It holds a `←`, so it must neither be dropped nor be moved out of its branch.
    can_fail: bool,
    /// It reads a variable that changes, so it must not be moved past a statement.
    varies: bool,
    form: Form,
}

#[derive(Clone, Default)]
enum Form {
    #[default]
    Other,
    Natural(i128),
    /// `decide` of this proposition.
    Decision(String),
}

impl Term {
    /// A literal, a constructor, or a name that is bound once.
    pub fn fixed(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn variable(name: &str, varies: bool) -> Self {
        Self { varies, ..Self::fixed(name) }
    }

    pub fn natural(value: i128) -> Self {
        Self { form: Form::Natural(value), ..Self::fixed(value.to_string()) }
    }

    pub fn can_fail(&self) -> bool {
        self.can_fail
    }

    /// Whether it gives the same at any time.
    pub fn is_fixed(&self) -> bool {
        !self.can_fail && !self.varies
    }

    pub fn as_natural(&self) -> Option<i128> {
        if let Form::Natural(value) = self.form { Some(value) } else { None }
    }

    fn of(parts: &[Self], print: impl FnOnce(&[String]) -> String) -> Self {
        let text = print(&parts.iter().map(Self::to_string).collect::<Vec<_>>());
        let (can_fail, varies) =
            (parts.iter().any(Self::can_fail), parts.iter().any(|it| it.varies));
        Self { text, can_fail, varies, form: Form::Other }
    }

    /// Puts the parts in the place of each `$`, in order.
    pub fn fill(template: &str, parts: &[Self]) -> Self {
        let fill = |text: String, part: &String| text.replacen('$', part, 1);
        Self::of(parts, |parts| parts.iter().fold(template.to_owned(), fill))
    }

    pub fn atom(&self) -> Self {
        Self { text: lean::atom(&self.text), form: Form::Other, ..*self }
    }

    pub fn apply(function: &str, arguments: &[Self]) -> Self {
        Self::of(arguments, |arguments| lean::apply(function, arguments))
    }

    /// Applies a function that can fail. Lean runs it before the statement in which it stands.
    pub fn attempt(function: &str, arguments: &[Self]) -> Self {
        Self { can_fail: true, ..Self::fill("(← $)", &[Self::apply(function, arguments)]) }
    }

    pub fn infix(&self, operator: &str, right: &Self) -> Self {
        Self::fill(&format!("$ {operator} $"), &[self.atom(), right.atom()])
    }

    pub fn tuple(parts: &[Self]) -> Self {
        Self::of(parts, lean::tuple)
    }

    pub fn array(elements: &[Self]) -> Self {
        Self::of(elements, |elements| format!("#[{}]", elements.join(", ")))
    }

    /// The `Bool` that says whether this proposition holds.
    pub fn decided(self) -> Self {
        Self { text: format!("decide ({self})"), form: Form::Decision(self.text), ..self }
    }

    /// The proposition that this `Bool` is true.
    pub fn holds(self) -> Self {
        match self.form {
            Form::Decision(text) => Self { text, form: Form::Other, ..self },
            _ => self.infix("=", &Self::fixed("true")),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
