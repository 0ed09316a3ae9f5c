//! Follows a path to its item as rustc does, from `src/lib.rs` down.
//!
//! Rust keeps types, values and macros in separate namespaces. Here there is one, and a name that a
//! module binds twice is refused. So are globs, macro calls and unknown attributes, which could bind
//! names that cannot be seen.

use std::collections::HashMap;

use proc_macro2::{Span, TokenStream};
use syn::{Ident, Item, Meta, UseTree, Visibility};

use crate::attributes::{self, DERIVES, check_item, check_spelling, is_harmless};
use crate::source::{self, OrRefuse, Project, Result, is_among, refuse, refuse_if, spelling};

pub struct Names {
    pub project: Project,
    pub root: &'static Module,
    /// `library.txt`, read as a module.
    pub library: &'static Module,
    modules: HashMap<Vec<String>, &'static Module>,
}

/// Modules are leaked, since each is needed until the program ends.
pub struct Module {
    pub file: String,
    pub path: Vec<String>,
    pub parent: Option<&'static Module>,
    pub items: &'static [Item],
    bindings: Vec<Binding>,
}

/// A name that a module declares, or imports from a path.
pub struct Binding {
    name: Ident,
    imported: Option<Vec<Ident>>,
    item: &'static Item,
}

pub enum Meaning {
    Module(&'static Module),
    /// An item, and the rest of the path: a variant, or an associated function.
    Item(&'static Module, &'static Item, Vec<Ident>),
    /// A path into the prelude or another crate, such as `Some` or `std::mem::swap`.
    External(String),
}

impl Module {
    fn parse((file, tokens): (String, TokenStream)) -> Result<Self> {
        let syntax: syn::File = source::parse(tokens)?;
        syntax.attrs.iter().try_for_each(check_item)?;
        let items = &*syntax.items.leak();
        let mut module = Self { file, path: Vec::new(), parent: None, items, bindings: Vec::new() };
        for item in items {
            match item {
                Item::Const(syn::ItemConst { ident, .. })
                | Item::Enum(syn::ItemEnum { ident, .. })
                | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
                | Item::Mod(syn::ItemMod { ident, .. })
                | Item::Static(syn::ItemStatic { ident, .. })
                | Item::Struct(syn::ItemStruct { ident, .. })
                | Item::Trait(syn::ItemTrait { ident, .. })
                | Item::Type(syn::ItemType { ident, .. }) => module.bind(ident, None, item)?,
                Item::Use(syn::ItemUse { leading_colon: None, tree, .. }) => {
                    module.import(item, tree, Vec::new())?;
                }
                Item::Macro(it) if it.mac.path.is_ident("macro_rules") => {}
                Item::Impl(_) => {}
                _ => return refuse(item, "an item that could bind any name"),
            }
        }
        items.iter().try_for_each(|item| module.check_attributes(&attributes::of(item)))?;
        Ok(module)
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.name == name)
    }

    /// The path of an attribute or a derive from outside the crate, after any import.
    fn macro_path(&self, path: &syn::Path) -> String {
        let mut names: Vec<_> = spelling(path).split("::").map(String::from).collect();
        let imports = self.bindings.iter().filter(|binding| binding.name == names[0]);
        let imports: Vec<_> = imports.filter_map(|it| it.imported.as_ref()).flatten().collect();
        names.splice(..usize::from(!imports.is_empty()), imports.iter().map(ToString::to_string));
        let is_local = names.len() > 1 && self.binding(&names[0]).is_some();
        if is_local { "self::" } else { "" }.to_owned() + &names.join("::")
    }

    /// The traits that these attributes derive.
    pub fn derives<'a>(&self, all: impl IntoIterator<Item = &'a Meta>) -> Vec<String> {
        let lists = all.into_iter().filter(|attribute| spelling(attribute.path()) == "derive");
        lists.flat_map(attributes::listed).map(|it| self.macro_path(it.path())).collect()
    }

    /// A macro on any item, translated or not, could put a trait or a name into this module.
    pub fn check_attributes(&self, attributes: &[Meta]) -> Result<()> {
        for attribute in attributes {
            let name = self.macro_path(attribute.path());
            let derives = self.derives([attribute]);
            let unknown = match derives.iter().find(|derive| !is_among(DERIVES, derive)) {
                Some(derive) => format!("derive({derive})"),
                None if is_harmless(&name) || is_among("cfg test", &name) => continue,
                None => name,
            };
            return refuse(
                attribute,
                &format!("the attribute `{unknown}`, which could add code here"),
            );
        }
        Ok(())
    }

    fn bind(&mut self, name: &Ident, from: Option<Vec<Ident>>, item: &'static Item) -> Result<()> {
        refuse_if(name == "None", name, "a second meaning of `None`")?;
        self.bindings.push(Binding { name: name.clone(), imported: from, item });
        check_spelling(&name.clone().into())
    }

    fn import(&mut self, item: &'static Item, tree: &UseTree, mut path: Vec<Ident>) -> Result<()> {
        let (name, alias) = match tree {
            UseTree::Path(it) => return self.import(item, &it.tree, with(path, &it.ident)),
            UseTree::Group(it) => {
                return it.items.iter().try_for_each(|tree| self.import(item, tree, path.clone()));
            }
            UseTree::Glob(_) => return refuse(tree, "a glob, which could bind any name"),
            UseTree::Rename(it) => (&it.ident, Some(&it.rename)),
            UseTree::Name(it) => (&it.ident, None),
        };
        path.extend((name != "self" || path.is_empty()).then(|| name.clone()));
        self.bind(alias.unwrap_or(&path[path.len() - 1]), Some(path.clone()), item)
    }

    /// Whether this module may use a field or a method of `owner`. If not, rustc looks for another.
    pub fn sees(&self, owner: &Self, visibility: &Visibility) -> bool {
        let audience = match visibility {
            Visibility::Public(_) => 0,
            Visibility::Restricted(to) if to.path.is_ident("crate") => 0,
            Visibility::Restricted(to) if to.path.is_ident("super") => owner.path.len() - 1,
            _ => owner.path.len(),
        };
        self.path.starts_with(&owner.path[..audience])
    }
}

fn with<T: Clone>(path: Vec<T>, last: &T) -> Vec<T> {
    [path, vec![last.clone()]].concat()
}

pub fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

pub fn identifiers(path: &syn::Path) -> Result<Vec<Ident>> {
    refuse_if(path.leading_colon.is_some(), path, "a path that starts with `::`")?;
    Ok(path.segments.iter().map(|segment| segment.ident.clone()).collect())
}

impl Names {
    pub fn new(project: Project) -> Result<Self> {
        let root = Module::parse(project.module(&Span::call_site(), &[])?)?;
        let library = source::tokens("library.txt", include_str!("library.txt"))?;
        let library = Module::parse(("library.txt".into(), library))?;
        let [root, library] = [root, library].map(|module| &*Box::leak(module.into()));
        Ok(Self { project, root, library, modules: HashMap::new() })
    }

    /// Follows a path such as `snakes::Board::new` from the root.
    pub fn resolve_text(&mut self, path: &str) -> Result<Meaning> {
        let names = source::parse(source::tokens("the list of what to translate", path)?)?;
        self.resolve(self.root, &identifiers(&names)?)
    }

    pub fn resolve(&mut self, from: &'static Module, path: &[Ident]) -> Result<Meaning> {
        let first = self.look_up(from, &path[0])?;
        let mut meaning = first.unwrap_or(Meaning::External(path[0].to_string()));
        for name in &path[1..] {
            match &mut meaning {
                Meaning::Module(it) => {
                    meaning = self
                        .look_up(it, name)?
                        .or_refuse(name, &format!("the name `{name}`, which it cannot find"))?;
                }
                Meaning::Item(_, _, rest) => rest.push(name.clone()),
                Meaning::External(path) => *path = format!("{path}::{name}"),
            }
        }
        Ok(meaning)
    }

    pub fn look_up(&mut self, module: &'static Module, name: &Ident) -> Result<Option<Meaning>> {
        let mut bindings = module.bindings.iter().filter(|binding| binding.name == *name);
        let Some(binding) = bindings.next() else {
            let keywords = [("crate", Some(self.root)), ("super", module.parent)];
            let named = keywords.into_iter().find(|it| name == it.0).and_then(|it| it.1);
            return Ok(named.map(Meaning::Module));
        };
        refuse_if(bindings.next().is_some(), &binding.name, "a name with two meanings")?;
        check_item(binding.item)?;
        match (&binding.imported, binding.item) {
            (Some(path), _) if path[0] == *name => refuse(binding.item, "an import of itself"),
            (Some(path), _) => self.resolve(module, path),
            (None, Item::Mod(child)) => self.child(module, child).map(Meaning::Module),
            (None, item) => Ok(Meaning::Item(module, item, Vec::new())),
        }
        .map(Some)
    }

    /// A module is read when a path first leads into it.
    fn child(&mut self, parent: &'static Module, child: &syn::ItemMod) -> Result<&'static Module> {
        refuse_if(child.content.is_some(), child, "an inline module")?;
        let path = with(parent.path.clone(), &child.ident.to_string());
        if !self.modules.contains_key(&path) {
            let module = Module::parse(self.project.module(child, &path)?)?;
            let module = Module { path: path.clone(), parent: Some(parent), ..module };
            self.modules.insert(path.clone(), Box::leak(module.into()));
        }
        Ok(self.modules[&path])
    }

    /// Whether the library imports `path`. Nothing that it imports is a trait or a macro.
    pub fn is_listed(&self, path: &str) -> bool {
        let mut imports = self.library.bindings.iter().filter_map(|it| it.imported.as_ref());
        imports.any(|import| import.iter().map(ToString::to_string).eq(path.split("::")))
    }

    /// A trait in scope could take over a method call, so only the prelude's may be.
    pub fn check_traits_in_scope(&mut self, module: &'static Module) -> Result<()> {
        for Binding { name, imported, item } in &module.bindings {
            let import = imported.as_ref().map(|path| self.resolve(module, path)).transpose()?;
            let what = match import.unwrap_or(Meaning::Item(module, item, Vec::new())) {
                Meaning::Item(_, Item::Trait(it), _) if !it.items.is_empty() => {
                    format!("the trait `{}` in scope, which could take over a method", it.ident)
                }
                Meaning::External(path) if !self.is_listed(&path) => {
                    format!("the import of `{path}`, which its library does not list")
                }
                _ => continue,
            };
            return refuse(name, &what);
        }
        Ok(())
    }
}
