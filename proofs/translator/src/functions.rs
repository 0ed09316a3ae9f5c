//! Finds the crate's function that a path or a method call names.

use std::iter;

use syn::{Ident, Item, Visibility};

use crate::attributes::check_item;
use crate::items::{Items, Scope, lean_path};
use crate::lean;
use crate::library::{functions_in, is_prelude_method};
use crate::names::{Meaning, Module};
use crate::signatures::Signature;
use crate::source::{Result, refuse_if};
use crate::types::Type;

pub struct Function {
    /// What its module calls it, such as `Frontier::pop`.
    pub name: String,
    pub scope: Scope,
    pub signature: Signature,
    pub syntax: syn::ItemFn,
}

impl Function {
    pub fn is_public(&self) -> bool {
        matches!(self.syntax.vis, Visibility::Public(_))
    }
}

impl Items {
    /// The crate's function that `meaning` stands for in the module `from`, if it is one.
    pub fn function_at(&mut self, from: &Module, meaning: Meaning) -> Result<Option<Function>> {
        let Meaning::Item(module, item, rest) = meaning else { return Ok(None) };
        match (item, &rest[..]) {
            (Item::Fn(it), []) => {
                let (name, lean) = (it.sig.ident.to_string(), lean_path(module, &it.sig.ident));
                self.function(name, Scope::of(module), &lean, it.clone()).map(Some)
            }
            (_, [name]) => self.declare(module, item).and_then(|ty| self.method(from, &ty, name)),
            _ => Ok(None),
        }
    }

    /// Looks for a type's own function in its module and those above. There can be no second one.
    pub fn method(&mut self, from: &Module, ty: &Type, name: &Ident) -> Result<Option<Function>> {
        // rustc prefers a variant to a function of the same name.
        let owner =
            self.declaration(ty).filter(|it| it.variants.iter().all(|it| it.name != Some(name)));
        let Some(owner) = owner else { return Ok(None) };
        let modules = iter::successors(Some(owner.module), |module| module.parent);
        for (module, item) in modules.flat_map(|module| iter::repeat(module).zip(module.items)) {
            let Item::Impl(block @ syn::ItemImpl { trait_: None, .. }) = item else { continue };
            let Some(it) = functions_in(block).find(|it| it.sig.ident == *name) else { continue };
            if self.read_type(&Scope::of(module), &block.self_ty)? != *ty {
                continue;
            }
            block.attrs.iter().try_for_each(check_item).and_then(|()| check_item(it))?;
            let is_weak = is_prelude_method(&name.to_string()) || !from.sees(module, &it.vis);
            refuse_if(is_weak, &it.sig, "a method that another could take over")?;
            // In Lean, fields and methods share a namespace.
            let mut fields = owner.variants.iter().flat_map(|variant| &variant.fields);
            let is_field = !owner.is_enum && fields.any(|field| field.0 == name.clone().into());
            let lean =
                format!("{}.{}", ty.name, lean::name(name)) + if is_field { "'" } else { "" };
            let scope = Scope { module, types: vec![("Self".into(), ty.clone())] };
            let name = format!("{}::{name}", owner.name);
            return self.function(name, scope, &lean, syn::parse_quote!(#it)).map(Some);
        }
        Ok(None)
    }

    fn function(
        &mut self,
        name: String,
        mut scope: Scope,
        lean: &str,
        syntax: syn::ItemFn,
    ) -> Result<Function> {
        self.names.check_traits_in_scope(scope.module)?;
        self.read_generics(&mut scope, &syntax.sig.generics)?;
        let mut signature = self.signature(&scope, &syntax.sig, lean)?;
        signature.marks.push("can_fail".into());
        Ok(Function { name, scope, signature, syntax })
    }
}
