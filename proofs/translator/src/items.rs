//! Translates each type and function when it is first needed, so that it comes before its uses.

use std::collections::HashMap;
use std::{iter, mem};

use syn::punctuated::Punctuated;
use syn::{Fields, Ident, ImplItem, Item, Member, Visibility};

use crate::guards::check_item;
use crate::library::{Library, is_prelude_method};
use crate::names::{Meaning, Module};
use crate::signatures::{Scope, Signature};
use crate::source::{Files, OrRefuse, Result, refusal, refuse, refuse_if};
use crate::types::Type;
use crate::{body, lean};

const HEADER: &str = "-- Generated from the Rust by proofs/translate. Do not edit.
import Boardproof.Rust.Std
import Boardproof.Rust.Wide

open Machine

set_option linter.unusedVariables false
";

pub struct Program {
    pub files: Files,
    pub root: &'static Module,
    pub modules: HashMap<String, &'static Module>,
    pub library: Library,
    /// By their names in Lean. An entry is `None` while it is being translated.
    types: HashMap<String, Option<&'static Declaration>>,
    functions: HashMap<String, Option<Signature>>,
    definitions: Vec<String>,
}

/// A struct or an enum.
pub struct Declaration {
    pub module: &'static Module,
    name: &'static Ident,
    attributes: &'static [syn::Attribute],
    pub is_enum: bool,
    /// A struct has one.
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: Option<&'static Ident>,
    pub is_unit: bool,
    pub fields: Vec<(Member, Type, &'static Visibility)>,
}

fn lean_path(module: &Module, name: &Ident) -> String {
    let modules: String = module.path.iter().map(|module| lean::name(module) + ".").collect();
    format!("Code.{modules}{}", lean::name(name))
}

impl Program {
    pub fn new(files: &Files) -> Result<Self> {
        let root = Module::parse("src/lib.rs", files.get("src/lib.rs").map_or("", |it| it))?;
        let (files, root, library) = (files.clone(), Box::leak(root.into()), Library::new()?);
        let (modules, types, functions) = Default::default();
        let definitions = vec![HEADER.into()];
        let mut program = Self { files, root, modules, library, types, functions, definitions };
        program.read_library().map(|()| program)
    }

    /// Translates the function that users call as `boardproof::path`, and gives it that name too.
    pub fn export(&mut self, path: &str) -> Result<()> {
        let names = path.split("::").map(|name| Ident::new(name, proc_macro2::Span::call_site()));
        let meaning = self.resolve(self.root, &names.collect::<Vec<_>>())?;
        let function = self.function_at(self.root, meaning)?.filter(|function| function.is("pub"));
        let missing = || refusal("src/lib.rs", 1, &format!("a crate with no public `{path}`"));
        let (name, function) = (path.replace("::", "."), function.ok_or_else(missing)?.lean);
        self.definitions.push(format!("abbrev boardproof.{name} := {function}\n"));
        Ok(())
    }

    /// A file of what has been translated since the last one. It may use the files in `imports`.
    pub fn take_lean(&mut self, imports: &[&str]) -> String {
        let imports = imports.iter().map(|file| format!("import Boardproof.Generated.{file}\n"));
        let definitions = mem::replace(&mut self.definitions, vec![HEADER.into()]);
        imports.chain([definitions.join("\n")]).collect()
    }

    pub fn type_names(&self) -> Vec<String> {
        self.types.values().flatten().map(|declaration| declaration.name.to_string()).collect()
    }

    pub fn declaration(&self, ty: &Type) -> Option<&'static Declaration> {
        *self.types.get(&ty.name)?
    }

    pub fn is_error(&self, ty: &Type) -> bool {
        self.declaration(ty).is_some_and(|it| it.derives("thiserror :: Error"))
    }

    /// The type that an item declares.
    pub fn declare(&mut self, module: &'static Module, item: &'static Item) -> Result<Type> {
        let (name, generics, attributes, shapes) = match item {
            Item::Type(it) if it.generics.params.is_empty() => {
                return self.read_type(&Scope::of(module), &it.ty);
            }
            Item::Struct(it) => (&it.ident, &it.generics, &it.attrs, vec![(None, &it.fields)]),
            Item::Enum(it) => {
                let variants = it.variants.iter().map(|it| (Some(&it.ident), &it.fields));
                (&it.ident, &it.generics, &it.attrs, variants.collect())
            }
            _ => return refuse(item, "this item as a type"),
        };
        let lean = lean_path(module, name);
        if let Some(done) = self.types.get(&lean) {
            return done.map(|_| Type::plain(&lean)).or_refuse(name, "a recursive type");
        }
        refuse_if(generics.lifetimes().count() < generics.params.len(), name, "a generic type")?;
        self.types.insert(lean.clone(), None);
        self.check_traits_in_scope(module)?;
        let mut variants = Vec::new();
        for (name, shape) in shapes {
            let mut fields = Vec::new();
            for (field, member) in shape.iter().zip(shape.members()) {
                refuse_if(field.ident.is_none() && name.is_none(), field, "a field with no name")?;
                fields.push((member, self.read_type(&Scope::of(module), &field.ty)?, &field.vis));
            }
            variants.push(Variant { name, is_unit: matches!(shape, Fields::Unit), fields });
        }
        let is_enum = matches!(item, Item::Enum(_));
        let declaration = Declaration { module, name, attributes, is_enum, variants };
        self.definitions.push(declaration.lean(&lean));
        self.types.insert(lean.clone(), Some(Box::leak(declaration.into())));
        Ok(Type::plain(&lean))
    }

    /// The crate's function that `meaning` stands for in the module `from`, if it is one.
    pub fn function_at(&mut self, from: &Module, meaning: Meaning) -> Result<Option<Signature>> {
        let Meaning::Item(module, item, rest) = meaning else { return Ok(None) };
        match (item, &rest[..]) {
            (Item::Fn(it), []) => {
                self.function(Scope::of(module), &lean_path(module, &it.sig.ident), it).map(Some)
            }
            (_, [name]) => self.declare(module, item).and_then(|ty| self.method(from, &ty, name)),
            _ => Ok(None),
        }
    }

    /// Looks for a type's own function in its module and those above. There can be no second one.
    pub fn method(&mut self, from: &Module, ty: &Type, name: &Ident) -> Result<Option<Signature>> {
        // rustc prefers a variant to a function of the same name.
        let is_free = |it: &&Declaration| it.variants.iter().all(|it| it.name != Some(name));
        let Some(owner) = self.declaration(ty).filter(is_free) else { return Ok(None) };
        let modules = iter::successors(Some(owner.module), |module| module.parent);
        for (module, item) in modules.flat_map(|module| iter::repeat(module).zip(module.items)) {
            let Item::Impl(block @ syn::ItemImpl { trait_: None, .. }) = item else { continue };
            let Some(it) = functions(block).find(|it| it.sig.ident == *name) else { continue };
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
            return self.function(scope, &lean, &syn::parse_quote!(#it)).map(Some);
        }
        Ok(None)
    }

    fn function(&mut self, mut scope: Scope, lean: &str, it: &syn::ItemFn) -> Result<Signature> {
        if let Some(done) = self.functions.get(lean) {
            return done.clone().or_refuse(&it.sig, "a recursive function");
        }
        self.functions.insert(lean.into(), None);
        self.check_traits_in_scope(scope.module)?;
        self.read_generics(&mut scope, &it.sig.generics)?;
        let mut signature = self.signature(&scope, &it.sig, lean)?;
        signature.marks.push("can_fail".into());
        signature.marks.extend(matches!(it.vis, Visibility::Public(_)).then(|| "pub".into()));
        let definition = body::translate(self, &scope, &signature, it)?;
        self.definitions.push(definition);
        self.functions.insert(lean.into(), Some(signature.clone()));
        Ok(signature)
    }
}

pub fn functions(block: &syn::ItemImpl) -> impl Iterator<Item = &syn::ImplItemFn> {
    block.items.iter().filter_map(|item| if let ImplItem::Fn(it) = item { Some(it) } else { None })
}

impl Declaration {
    pub fn derives(&self, name: &str) -> bool {
        let lists = self.attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
        let parse = Punctuated::<syn::Path, syn::Token![,]>::parse_terminated;
        let mut paths = lists.flat_map(|list| list.parse_args_with(parse)).flatten();
        paths.any(|path| quote::quote!(#path).to_string() == name)
    }

    fn lean(&self, name: &str) -> String {
        let binders = |variant: &Variant| -> Vec<String> {
            let binder = |(member, ty, _): &(Member, Type, _)| match member {
                Member::Named(name) => format!("{} : {}", lean::name(name), ty.lean()),
                Member::Unnamed(_) => format!("_ : {}", ty.lean()),
            };
            variant.fields.iter().map(binder).collect()
        };
        let case =
            |it: &Variant| lean::apply(&format!("| {}", lean::name(it.name?)), &binders(it)).into();
        // Only a derived order is known to be Lean's: field by field, from the first.
        let is_ordered = self.derives("Ord") && self.derives("PartialOrd");
        let (header, mut lines, instance) = if self.is_enum {
            // Lean cannot print the crate's structs.
            let mut fields = self.variants.iter().flat_map(|variant| &variant.fields);
            let text = if fields.any(|it| it.1.lean().contains("Code.")) { "" } else { ", Repr" };
            (format!("inductive {name}"), self.variants.iter().filter_map(case).collect(), text)
        } else {
            let order = if is_ordered { ", Ord" } else { "" };
            (format!("structure {name} where"), binders(&self.variants[0]), order)
        };
        lines.push(format!("deriving Inhabited{instance}"));
        lean::definition(header, lines)
    }
}
