//! The functions of `std` and `wide` that the solvers may call, as `library.txt` lists them.

use syn::{ImplItem, Item};

use crate::items::{Items, Scope};
use crate::names::{Meaning, identifiers, last_segment};
use crate::signatures::Signature;
use crate::source::{Result, is_among};
use crate::types::Type;

/// The methods of the prelude's traits. rustc may prefer one to another method of the same name.
pub fn is_prelude_method(name: &str) -> bool {
    is_among(include_str!("prelude_methods.txt"), name)
}

pub fn functions_in(block: &syn::ItemImpl) -> impl Iterator<Item = &syn::ImplItemFn> {
    block.items.iter().filter_map(|item| if let ImplItem::Fn(it) = item { Some(it) } else { None })
}

pub struct Library {
    /// Each with its full path, such as `std::mem::swap`.
    functions: Vec<(String, Signature)>,
}

impl Library {
    pub fn read(items: &mut Items) -> Result<Self> {
        let (module, mut functions) = (items.names.library, Vec::new());
        for item in module.items {
            let Item::Impl(block) = item else { continue };
            let owner = match &*block.self_ty {
                syn::Type::Path(it) => items.names.resolve(module, &identifiers(&it.path)?)?,
                _ => Meaning::External("slice".into()),
            };
            let Meaning::External(owner) = &owner else { continue };
            for it in functions_in(block) {
                let mut scope = Scope::of(module);
                for generic in block.generics.type_params().chain(it.sig.generics.type_params()) {
                    let name = &generic.ident;
                    scope.types.push((name.to_string(), Type::plain(&format!("?{name}"))));
                }
                let this = items.read_type(&scope, &block.self_ty).unwrap_or(Type::plain(owner));
                scope.types.push(("Self".into(), this));
                let lean = format!("Rust.{}.{}", last_segment(owner), it.sig.ident);
                let mut signature = items.signature(&scope, &it.sig, &lean)?;
                let marks = it.attrs.iter().filter_map(|attribute| attribute.path().get_ident());
                signature.marks.extend(marks.map(ToString::to_string));
                functions.push((format!("{owner}::{}", it.sig.ident), signature));
            }
        }
        Ok(Self { functions })
    }

    pub fn function(&self, path: &str) -> Option<Signature> {
        self.functions.iter().find(|(it, _)| it == path).map(|(_, signature)| signature.clone())
    }

    pub fn method(&self, receiver: &Type, name: &str) -> Option<Signature> {
        let named = self.functions.iter().filter(|(path, _)| last_segment(path) == name);
        let mut methods = named.map(|(_, signature)| signature).filter(|it| it.is("method"));
        methods.find(|method| receiver.is(&method.parameters[0].referent().name)).cloned()
    }
}
