//! What a caller needs to know of a function, be it the crate's or the library's.

use syn::FnArg;

use crate::items::{Items, Scope};
use crate::source::{Result, refuse_if};
use crate::types::Type;

#[derive(Clone)]
pub struct Signature {
    pub lean: String,
    /// `self` counts as one.
    pub parameters: Vec<Type>,
    pub result: Type,
    /// Which of `method`, `sized`, `can_fail`, `advances` and `lends` apply to it.
    /// A sized function has a const parameter, and `library.txt` explains the last three.
    pub marks: Vec<String>,
}

impl Signature {
    pub fn is(&self, mark: &str) -> bool {
        self.marks.iter().any(|it| it == mark)
    }
}

impl Items {
    pub fn signature(
        &mut self,
        scope: &Scope,
        it: &syn::Signature,
        lean: &str,
    ) -> Result<Signature> {
        let is_plain = it.asyncness.is_none() && it.unsafety.is_none() && it.abi.is_none();
        refuse_if(!is_plain, it, "a function that is async, unsafe or extern")?;
        let types = it.inputs.iter().map(|input| match input {
            FnArg::Receiver(receiver) => &*receiver.ty,
            FnArg::Typed(typed) => &*typed.ty,
        });
        let (parameters, result) =
            (self.read_types(scope, types)?, self.read_result(scope, &it.output)?);
        let mut marks = Vec::from_iter(it.receiver().map(|_| "method".to_owned()));
        marks.extend(it.generics.const_params().map(|_| "sized".to_owned()));
        Ok(Signature { lean: lean.into(), parameters, result, marks })
    }
}
