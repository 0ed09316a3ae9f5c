//! The theorems about a board are about what its constructor returns. This guard makes sure that
//! there is no other: the fields are private, and in their file nothing else builds or changes them.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, ImplItem, Item, Member, Visibility};

use super::elsewhere::MACROS;
use crate::attributes;
use crate::names::{Meaning, Module, Names};
use crate::source::{self, At, Result, is_among, refusal, refuse_if, spelling};

struct Search<'a> {
    names: &'a mut Names,
    module: &'static Module,
    owner: &'static syn::ItemStruct,
    fields: Vec<Member>,
    constructor: &'a str,
    /// Whether this is a method that cannot change `self`.
    only_reads: bool,
    outcome: Result<()>,
}

/// `constructor` is a public path, such as `snakes::Board::new`.
pub fn check(names: &mut Names, constructor: &str) -> Result<()> {
    let Meaning::Item(module, Item::Struct(owner), rest) = names.resolve_text(constructor)? else {
        return Err(refusal(&names.root.file, 1, &format!("a crate with no `{constructor}`")));
    };
    let fields = owner.fields.members().collect();
    let mut search =
        Search { names, module, owner, fields, constructor, only_reads: false, outcome: Ok(()) };
    for field in &owner.fields {
        search.refuse_if(!matches!(field.vis, Visibility::Inherited), field, "a visible field");
    }
    for derive in module.derives(&attributes::of(owner)) {
        search.refuse_if(derive == "Default", &owner.ident, "`derive(Default)`");
    }
    for item in module.items {
        let Item::Impl(block) = item else {
            search.visit_item(item);
            continue;
        };
        let is_own = owner.ident == block.self_ty.to_token_stream().to_string();
        for member in &block.items {
            let function = if let ImplItem::Fn(it) = member { Some(&it.sig) } else { None };
            search.only_reads = function.and_then(syn::Signature::receiver).is_some_and(|it| {
                let is_plain = it.mutability.is_none() && it.colon_token.is_none();
                is_plain && (is_own || it.reference.is_some())
            });
            let has_its_name = function.is_some_and(|it| rest.contains(&it.ident));
            if !(is_own && block.trait_.is_none() && has_its_name) {
                search.visit_impl_item(member);
            }
        }
    }
    search.outcome
}

impl Search<'_> {
    fn refuse_if(&mut self, is_open: bool, at: At, what: &str) {
        let why =
            format!("{what}, which could give a board that `{}` has not checked", self.constructor);
        self.outcome = self.outcome.clone().and_then(|()| refuse_if(is_open, at, &why));
    }

    /// A literal or a pattern. Its path could be an alias, unless it leads to another declaration.
    fn check<'m>(&mut self, path: &syn::Path, mut members: impl Iterator<Item = &'m Member>) {
        let is_other = match self.names.look_up(self.module, &path.segments[0].ident) {
            Ok(Some(Meaning::Item(_, Item::Struct(it), _))) => it.ident != self.owner.ident,
            found => matches!(found, Ok(Some(Meaning::Item(_, Item::Enum(_), _)))),
        };
        let is_open = !is_other && members.any(|it| self.fields.contains(it));
        self.refuse_if(is_open, path, "this use of the fields");
    }
}

impl<'ast> Visit<'ast> for Search<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let is_test = |it: &syn::Meta| it.to_token_stream().to_string() == "cfg (test)";
        let is_top = self.module.items.as_ptr_range().contains(&&raw const *item);
        let hides_code =
            matches!(item, Item::Mod(_)) || !is_top && matches!(item, Item::Use(_) | Item::Type(_));
        if !attributes::of(item).iter().any(is_test) {
            self.refuse_if(hides_code, item, "a module, or a local import or alias, in this file");
            let only_reads = std::mem::take(&mut self.only_reads);
            visit::visit_item(self, item);
            self.only_reads = only_reads && !is_top;
        }
    }

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        let all = attributes::of(attribute);
        self.outcome = self.outcome.clone().and_then(|()| self.module.check_attributes(&all));
        // With `serde(remote)`, even the derive of another type can build this one.
        let reads = self.module.derives(&all).contains(&"serde::Deserialize".into());
        self.refuse_if(reads, attribute, "`derive(Deserialize)`");
    }

    fn visit_expr_field(&mut self, expr: &'ast syn::ExprField) {
        let is_self = matches!(&*expr.base, Expr::Path(it) if it.path.is_ident("self"));
        let is_open = self.fields.contains(&expr.member) && !(is_self && self.only_reads);
        self.refuse_if(is_open, expr, "a field that is not reached through `&self`");
        visit::visit_expr_field(self, expr);
    }

    fn visit_expr_struct(&mut self, expr: &'ast syn::ExprStruct) {
        self.check(&expr.path, expr.fields.iter().map(|it| &it.member));
        visit::visit_expr_struct(self, expr);
    }

    fn visit_pat_struct(&mut self, pattern: &'ast syn::PatStruct) {
        self.check(&pattern.path, pattern.fields.iter().map(|it| &it.member));
        visit::visit_pat_struct(self, pattern);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let (name, tokens) = (spelling(&call.path), &call.tokens);
        let is_std = is_among(MACROS, &name) && self.module.binding(&name).is_none();
        match source::parse(quote::quote!([#tokens])) {
            Ok(arguments) if is_std => visit::visit_expr(self, &arguments),
            _ => self.refuse_if(true, call, "this macro"),
        }
    }
}
