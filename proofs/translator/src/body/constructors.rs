//! Structs and variants: how values are put together, and how patterns take them apart.
//!
//! No pattern looks through a `&mut`, so each variable that one binds is a copy or an owner.

use syn::{Expr, Item, Member, Pat};

use super::state::{Body, Value, site, unknown};
use crate::lean;
use crate::names::{Meaning, identifiers};
use crate::source::{At, OrRefuse, Result, refuse, refuse_if};
use crate::term::Term;
use crate::types::Type;

pub struct Constructor {
    pub lean: String,
    pub ty: Type,
    pub is_unit: bool,
    fields: Vec<(Member, Type)>,
}

impl Constructor {
    /// The position and the type of a field.
    fn field(&self, at: At, member: &Member) -> Result<(usize, Type)> {
        let position = self.fields.iter().position(|(name, _)| name == member);
        position.map(|it| (it, self.fields[it].1.clone())).or_refuse(at, "this field")
    }
}

impl Body<'_> {
    pub fn constructor(&mut self, path: &syn::Path) -> Result<Option<Constructor>> {
        let (ty, rest) = match self.scope.leading_type(path) {
            Some(ty) => (ty, identifiers(path)?.split_off(1)),
            None => match self.resolve(path)? {
                Meaning::Item(module, item @ (Item::Struct(_) | Item::Enum(_)), rest) => {
                    (self.items.declare(module, item)?, rest)
                }
                Meaning::External(name) => return Ok(library_constructor(path, &name)),
                _ => return Ok(None),
            },
        };
        let mut variants = self.items.declaration(&ty).into_iter().flat_map(|it| &it.variants);
        Ok(variants.find(|variant| variant.name.into_iter().eq(&rest)).map(|it| Constructor {
            lean: format!("{}.{}", ty.name, it.name.map_or("mk".into(), lean::name)),
            ty,
            is_unit: it.is_unit,
            fields: it.fields.iter().map(|it| (it.0.clone(), it.1.clone())).collect(),
        }))
    }

    /// Applies a constructor to all its fields, which are worked out in the order given.
    pub fn build(&mut self, at: At, it: Constructor, fields: &[(Member, &Expr)]) -> Result<Value> {
        refuse_if(fields.len() != it.fields.len(), at, "a constructor without all its fields")?;
        let values = self.in_order(fields.len(), |body, position| {
            body.value_as(fields[position].1, &it.field(at, &fields[position].0)?.1)
        })?;
        let mut codes = vec![Term::default(); fields.len()];
        for ((member, _), value) in fields.iter().zip(values) {
            codes[it.field(at, member)?.0] = value.code;
        }
        Ok(Value::new(Term::apply(&it.lean, &codes), it.ty))
    }

    pub fn struct_literal(&mut self, expr: &syn::ExprStruct) -> Result<Value> {
        let constructor = self.constructor(&expr.path)?.or_refuse(expr, "this struct")?;
        let fields = expr.fields.iter().map(|field| (field.member.clone(), &field.expr));
        self.build(expr, constructor, &fields.collect::<Vec<_>>())
    }

    /// Declares the variables of a pattern that matches a `ty`, and returns it in Lean.
    pub fn pattern(&mut self, pattern: &Pat, ty: &Type) -> Result<String> {
        let (path, parts): (syn::Path, Vec<(Member, &Pat)>) = match pattern {
            Pat::Wild(_) => return Ok("_".into()),
            Pat::Reference(it) if it.mutability.is_none() => return self.pattern(&it.pat, ty),
            Pat::Tuple(it) if it.elems.len() != 1 => {
                let types: Vec<_> = it.elems.iter().map(|part| unknown(part, "part")).collect();
                self.unify(pattern, ty, &Type::of("tuple", types.clone()))?;
                let parts = it.elems.iter().zip(&types).map(|(part, ty)| self.pattern(part, ty));
                return Ok(lean::tuple(&parts.collect::<Result<Vec<_>>>()?));
            }
            Pat::Ident(it) if it.ident == "None" => (it.ident.clone().into(), Vec::new()),
            Pat::Ident(syn::PatIdent { ident, by_ref: None, subpat: None, .. }) => {
                refuse_if(!self.is_variable(ident)?, pattern, "a name that could be a constant")?;
                return Ok(self.declare(ident.to_string(), site(ident), ty.clone()));
            }
            Pat::TupleStruct(it) if it.qself.is_none() && it.elems.len() == 1 => {
                (it.path.clone(), vec![(0.into(), &it.elems[0])])
            }
            Pat::Struct(syn::PatStruct { path, qself: None, fields, .. }) => {
                (path.clone(), fields.iter().map(|it| (it.member.clone(), &*it.pat)).collect())
            }
            Pat::Path(it) if it.qself.is_none() => (it.path.clone(), Vec::new()),
            _ => return refuse(pattern, "this pattern"),
        };
        let constructor = self.constructor(&path)?.or_refuse(pattern, "this pattern")?;
        self.unify(pattern, ty, &constructor.ty)?;
        let mut codes = vec!["_".to_owned(); constructor.fields.len()];
        for (member, part) in parts {
            let (position, ty) = constructor.field(pattern, &member)?;
            codes[position] = self.pattern(part, &ty)?;
        }
        // Without brackets, `let` would take this for the definition of a function.
        Ok(lean::atom(&lean::apply(&constructor.lean, &codes)))
    }

    /// Whether a lone name in a pattern surely declares a variable.
    fn is_variable(&mut self, name: &syn::Ident) -> Result<bool> {
        Ok(match self.items.names.look_up(self.scope.module, name)? {
            None | Some(Meaning::Module(_) | Meaning::Item(_, Item::Fn(_), _)) => true,
            Some(Meaning::External(path)) => self.items.names.is_listed(&path),
            _ => false,
        })
    }
}

fn library_constructor(at: At, name: &str) -> Option<Constructor> {
    let [value, error] = ["value", "error"].map(|role| unknown(at, role));
    let result = Type::of("Result", [value.clone(), error.clone()]);
    let (lean, ty, field) = match name {
        "None" => ("none", Type::of("Option", [value]), None),
        "Some" => ("some", Type::of("Option", [value.clone()]), Some(value)),
        "Ok" => ("Except.ok", result, Some(value)),
        "Err" => ("Except.error", result, Some(error)),
        "std::cmp::Reverse" => {
            ("Rust.Reverse.mk", Type::of("Reverse", [value.clone()]), Some(value))
        }
        _ => return None,
    };
    let fields = Vec::from_iter(field.map(|ty| (0.into(), ty)));
    Some(Constructor { lean: lean.into(), ty, is_unit: fields.is_empty(), fields })
}
