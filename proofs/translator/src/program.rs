//! Gathers the definitions of the Lean files, each before its uses.

use std::collections::HashMap;
use std::mem;

use crate::functions::Function;
use crate::items::Items;
use crate::library::Library;
use crate::names::Names;
use crate::source::{Project, Result, refusal, refuse_if};
use crate::{body, guards, lean};

const HEADER: &str = "-- Generated from the Rust by proofs/translate. Do not edit.
import Boardproof.Rust.Std
import Boardproof.Rust.Wide

open Machine

set_option linter.unusedVariables false
";

pub struct Program {
    items: Items,
    library: Library,
    /// Whether each function that has been reached is defined yet, by its name in Lean.
    is_defined: HashMap<String, bool>,
    definitions: Vec<String>,
}

impl Program {
    pub fn new(project: Project) -> Result<Self> {
        guards::build::check(&project)?;
        let mut items = Items::new(Names::new(project)?);
        let library = Library::read(&mut items)?;
        Ok(Self { items, library, is_defined: HashMap::new(), definitions: Vec::new() })
    }

    /// The names of the public functions in the root module.
    #[must_use]
    pub fn public_functions(&self) -> Vec<String> {
        let public = self.items.names.root.items.iter().filter_map(|item| match item {
            syn::Item::Fn(syn::ItemFn { vis: syn::Visibility::Public(_), sig, .. }) => Some(sig),
            _ => None,
        });
        public.map(|signature| signature.ident.to_string()).collect()
    }

    /// Translates the function that users call as `boardproof::path`, and gives it that name too.
    pub fn export(&mut self, path: &str) -> Result<()> {
        let (root, meaning) = (self.items.names.root, self.items.names.resolve_text(path)?);
        let function = self.items.function_at(root, meaning)?.filter(Function::is_public);
        let missing = || refusal(&root.file, 1, &format!("a crate with no public `{path}`"));
        let function = function.ok_or_else(missing)?;
        self.define(&function)?;
        let (name, function) = (path.replace("::", "."), function.signature.lean);
        self.definitions.push(format!("abbrev boardproof.{name} := {function}\n"));
        Ok(())
    }

    /// Makes sure that `constructor` is the only source of values of its type.
    pub fn seal(&mut self, constructor: &str) -> Result<()> {
        guards::validated::check(&mut self.items.names, constructor)
    }

    fn define(&mut self, function: &Function) -> Result<()> {
        let name = &function.signature.lean;
        if let Some(&is_defined) = self.is_defined.get(name) {
            return refuse_if(!is_defined, &function.syntax.sig, "a recursive function");
        }
        self.is_defined.insert(name.clone(), false);
        let (definition, callees) = body::translate(&mut self.items, &self.library, function)?;
        callees.iter().try_for_each(|callee| self.define(callee))?;
        // A failed proof quotes this. It has no line number, so that a new comment rebuilds nothing.
        let origin = format!("`{}` in {}", function.name, function.scope.module.file);
        self.definitions.push(lean::docstring(&origin) + &definition);
        self.is_defined.insert(name.clone(), true);
        Ok(())
    }

    /// Refuses what the rest of the crate could do to the code that has been translated.
    pub fn check_other_files(&self) -> Result<()> {
        guards::elsewhere::check(&self.items.names.project, &self.items.paths())
    }

    /// A file of what has been translated since the last one. It may use the files in `imports`.
    pub fn take_lean(&mut self, imports: &[&str]) -> String {
        let imports = imports.iter().map(|file| format!("import Boardproof.Generated.{file}\n"));
        let [types, functions] =
            [&mut self.items.definitions, &mut self.definitions].map(mem::take);
        imports.chain([[vec![HEADER.into()], types, functions].concat().join("\n")]).collect()
    }
}
