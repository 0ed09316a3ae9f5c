//! Reads the types that the source spells out, and declares each of the crate's own in Lean when it
//! is first needed.

use std::collections::HashMap;

use syn::punctuated::Punctuated;
use syn::{Fields, GenericArgument, GenericParam, Ident, Item, Member, PathArguments, ReturnType};
use syn::{TypeParamBound, Visibility};

use crate::lean;
use crate::names::{Meaning, Module, Names, identifiers, last_segment};
use crate::source::{At, OrRefuse, Result, is_among, refuse, refuse_if};
use crate::types::Type;

type Bounds = Punctuated<TypeParamBound, syn::Token![+]>;

pub struct Items {
    pub names: Names,
    /// By their names in Lean. An entry is `None` while it is being declared.
    types: HashMap<String, Option<&'static Declaration>>,
    pub definitions: Vec<String>,
}

/// Where a piece of syntax stands.
pub struct Scope {
    pub module: &'static Module,
    /// `Self`, and the type parameters.
    pub types: Vec<(String, Type)>,
}

impl Scope {
    pub fn of(module: &'static Module) -> Self {
        Self { module, types: Vec::new() }
    }

    /// The type that `path` starts with, if that is `Self` or a type parameter.
    pub fn leading_type(&self, path: &syn::Path) -> Option<Type> {
        self.types.iter().find(|(name, _)| path.segments[0].ident == name).map(|(_, ty)| ty.clone())
    }
}

/// A struct or an enum.
pub struct Declaration {
    pub module: &'static Module,
    pub name: &'static Ident,
    /// Those that stand under no condition.
    derives: Vec<String>,
    pub is_enum: bool,
    /// A struct has one.
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: Option<&'static Ident>,
    pub is_unit: bool,
    pub fields: Vec<(Member, Type, &'static Visibility)>,
}

pub fn lean_path(module: &Module, name: &Ident) -> String {
    let modules: String = module.path.iter().map(|module| lean::name(module) + ".").collect();
    format!("Code.{modules}{}", lean::name(name))
}

impl Items {
    pub fn new(names: Names) -> Self {
        Self { names, types: HashMap::new(), definitions: Vec::new() }
    }

    /// The path of each type that has been declared.
    pub fn paths(&self) -> Vec<Vec<String>> {
        let path = |it: &&Declaration| [it.module.path.clone(), vec![it.name.to_string()]].concat();
        self.types.values().flatten().map(path).collect()
    }

    pub fn declaration(&self, ty: &Type) -> Option<&'static Declaration> {
        *self.types.get(&ty.name)?
    }

    pub fn is_error(&self, ty: &Type) -> bool {
        self.declaration(ty).is_some_and(|it| it.derives("thiserror::Error"))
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
        self.names.check_traits_in_scope(module)?;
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
        let derives = module.derives(attributes.iter().map(|it| &it.meta));
        let declaration = Declaration { module, name, derives, is_enum, variants };
        self.definitions.push(declaration.lean(&lean));
        self.types.insert(lean.clone(), Some(Box::leak(declaration.into())));
        Ok(Type::plain(&lean))
    }

    /// Brings a function's type parameters into scope. The only one allowed is `T: AsRef<[u8]>`.
    pub fn read_generics(&mut self, scope: &mut Scope, generics: &syn::Generics) -> Result<()> {
        for parameter in &generics.params {
            match parameter {
                GenericParam::Lifetime(_) => {}
                GenericParam::Type(it) if self.read_bounds(scope, it, &it.bounds)?.is("AsRef") => {
                    scope.types.push((it.ident.to_string(), Type::plain("AsRef")));
                }
                _ => return refuse(parameter, "this generic parameter"),
            }
        }
        refuse_if(generics.where_clause.is_some(), &generics.where_clause, "a `where` clause")
    }

    pub fn read_type(&mut self, scope: &Scope, syntax: &syn::Type) -> Result<Type> {
        match syntax {
            syn::Type::Reference(it) => match self.read_type(scope, &it.elem)? {
                referent if self.is_error(&referent) => refuse(syntax, "a reference to an error"),
                referent if it.mutability.is_none() => Ok(referent.referent()),
                referent => borrow_mutably(syntax, referent),
            },
            syn::Type::Slice(it) => Ok(Type::of("slice", [self.read_type(scope, &it.elem)?])),
            syn::Type::Array(it) => Ok(Type::of("slice", [self.read_type(scope, &it.elem)?])),
            syn::Type::Tuple(it) if it.elems.len() != 1 => {
                Ok(Type::of("tuple", self.read_types(scope, it.elems.iter())?))
            }
            syn::Type::ImplTrait(it) => self.read_bounds(scope, it, &it.bounds),
            syn::Type::Path(it) if it.qself.is_none() => self.read_path(scope, &it.path),
            _ => refuse(syntax, "this type"),
        }
    }

    pub fn read_types<'a>(
        &mut self,
        scope: &Scope,
        all: impl Iterator<Item = &'a syn::Type>,
    ) -> Result<Vec<Type>> {
        all.map(|syntax| self.read_type(scope, syntax)).collect()
    }

    pub fn read_result(&mut self, scope: &Scope, syntax: &ReturnType) -> Result<Type> {
        let ReturnType::Type(_, ty) = syntax else { return Ok(Type::plain("tuple")) };
        self.read_type(scope, ty)
    }

    fn read_path(&mut self, scope: &Scope, path: &syn::Path) -> Result<Type> {
        if let Some(ty) = scope.leading_type(path) {
            return path.get_ident().map(|_| ty).or_refuse(path, "an associated type");
        }
        match self.names.resolve(scope.module, &identifiers(path)?)? {
            Meaning::Item(module, item, rest) if rest.is_empty() => self.declare(module, item),
            Meaning::External(name) => {
                let arguments = self.read_arguments(scope, path)?;
                let is_known = match arguments.len() {
                    0 => Type::plain(&name).range().is_some() || is_among("bool str", &name),
                    1 => is_among("Option Vec Iterator", &name),
                    _ => name == "Result",
                };
                refuse_if(!is_known && !self.names.is_listed(&name), path, "this type")?;
                Ok(Type::of(if name == "Vec" { "slice" } else { last_segment(&name) }, arguments))
            }
            _ => refuse(path, "this type"),
        }
    }

    /// The types at the end of `path`, as in `Vec<T>`, `Iterator<Item = T>` or `Fn(T) -> U`.
    fn read_arguments(&mut self, scope: &Scope, path: &syn::Path) -> Result<Vec<Type>> {
        match &path.segments[path.segments.len() - 1].arguments {
            PathArguments::None => Ok(Vec::new()),
            PathArguments::AngleBracketed(list) => {
                let types = list.args.iter().filter_map(|argument| match argument {
                    GenericArgument::Type(ty) => Some(ty),
                    GenericArgument::AssocType(it) => Some(&it.ty),
                    _ => None,
                });
                self.read_types(scope, types)
            }
            PathArguments::Parenthesized(list) => {
                let inputs = self.read_types(scope, list.inputs.iter())?;
                Ok([inputs, vec![self.read_result(scope, &list.output)?]].concat())
            }
        }
    }

    /// The type that some trait bounds describe. The first says what it is.
    fn read_bounds(&mut self, scope: &Scope, at: At, bounds: &Bounds) -> Result<Type> {
        let (mut described, bytes) = (None, Type::of("slice", [Type::plain("u8")]));
        for bound in bounds {
            let TypeParamBound::Trait(syn::TraitBound { path, .. }) = bound else { continue };
            let parts = self.read_arguments(scope, path)?;
            described =
                Some(match (self.names.resolve(scope.module, &identifiers(path)?)?, described) {
                    // A trait with no items only names its bounds.
                    (Meaning::Item(module, Item::Trait(it), _), None) if it.items.is_empty() => {
                        let mut scope = Scope::of(module);
                        self.read_generics(&mut scope, &it.generics)?;
                        self.read_bounds(&scope, it, &it.supertraits)?
                    }
                    (Meaning::External(name), first) => match (name.as_str(), &parts[..], first) {
                        ("Iterator" | "ExactSizeIterator", [_], None) => {
                            Type::of("Iterator", parts)
                        }
                        ("Clone" | "DoubleEndedIterator", [], Some(first)) => first,
                        ("AsRef", [target], None) if *target == bytes => Type::plain("AsRef"),
                        ("Fn" | "FnMut", _, None) => Type::of(&name, parts),
                        _ => return refuse(bound, "this bound"),
                    },
                    _ => return refuse(bound, "this bound"),
                });
        }
        described.or_refuse(at, "a type with no bound")
    }
}

/// `&mut referent`. Through a borrowed reference or iterator, code could change what is out of
/// sight.
pub fn borrow_mutably(at: At, referent: Type) -> Result<Type> {
    let is_indirect = ["&mut", "Fn", "FnMut", "Iterator"].iter().any(|name| referent.is(name));
    refuse_if(is_indirect, at, "`&mut` of a reference, a closure or an iterator")?;
    Ok(Type::of("&mut", [referent]))
}

impl Declaration {
    pub fn derives(&self, name: &str) -> bool {
        self.derives.iter().any(|it| it == name)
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
