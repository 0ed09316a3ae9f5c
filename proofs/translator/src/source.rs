//! The project's files, and how a place in them is refused.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;

use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

/// The error says what is refused, and where.
pub type Result<T> = std::result::Result<T, String>;

/// A piece of syntax, for its place.
pub type At<'a> = &'a dyn Spanned;

/// Gives the text of a file, by its path from the project's root.
type Reader = dyn Fn(&str) -> Option<String>;

/// A crate. A file is read only if a module leads to it, as in rustc.
pub struct Project {
    /// The file of the root module.
    pub root: String,
    pub read: Box<Reader>,
}

thread_local! {
    /// The real name and the text of each file, by the name that its spans give.
    static FILES: RefCell<HashMap<String, (String, String)>> = RefCell::default();
}

impl Project {
    /// A crate of one file.
    #[must_use]
    pub fn lone(name: &str, text: String) -> Self {
        let root = name.to_owned();
        Self { root: root.clone(), read: Box::new(move |it| (it == root).then(|| text.clone())) }
    }

    /// The file of the module at `path`, and its tokens. `at` declares it.
    pub(crate) fn module(&self, at: At, path: &[String]) -> Result<(String, TokenStream)> {
        let places = [".rs", "/mod.rs"].map(|ending| format!("src/{}{ending}", path.join("/")));
        let places = if path.is_empty() { vec![self.root.clone()] } else { places.into() };
        match places.into_iter().find_map(|file| Some(((self.read)(&file)?, file))) {
            Some((text, file)) => tokens(&file, &text).map(|tokens| (file, tokens)),
            None if path.is_empty() => Err(refusal(&self.root, 1, "a file that it cannot read")),
            None => refuse(at, "a module whose file it cannot read"),
        }
    }
}

pub fn tokens(file: &str, text: &str) -> Result<TokenStream> {
    let tokens = text.parse::<TokenStream>();
    let span = tokens.as_ref().map_or_else(proc_macro2::LexError::span, Spanned::span);
    FILES.with_borrow_mut(|files| files.insert(span.file(), (file.into(), text.into())));
    tokens.ok().or_refuse(&span, "text that is not Rust")
}

pub fn parse<T: syn::parse::Parse>(tokens: TokenStream) -> Result<T> {
    syn::parse2(tokens).or_else(|error| refuse(&error.span(), &format!("this syntax: {error}")))
}

pub fn refusal(file: &str, line: usize, what: &str) -> String {
    format!("{file}:{line}: the translator refuses {what}")
}

/// The refusal is followed by the line that it is about, with a mark under the place.
pub fn refuse<T>(at: At, what: &str) -> Result<T> {
    let span: Span = at.span();
    let (file, text) = FILES.with_borrow(|it| it.get(&span.file()).cloned()).unwrap_or_default();
    let mut message = refusal(&file, span.start().line, what);
    if let Some(line) = text.lines().nth(span.start().line.saturating_sub(1)) {
        _ = write!(message, "\n    {line}\n    {}^", " ".repeat(span.start().column));
    }
    Err(message)
}

pub fn refuse_if(is_unknown: bool, at: At, what: &str) -> Result<()> {
    if is_unknown { refuse(at, what) } else { Ok(()) }
}

pub trait OrRefuse<T> {
    fn or_refuse(self, at: At, what: &str) -> Result<T>;
}

impl<T> OrRefuse<T> for Option<T> {
    fn or_refuse(self, at: At, what: &str) -> Result<T> {
        self.map_or_else(|| refuse(at, what), Ok)
    }
}

/// Whether `word` is one of those in `list`.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// A path without its generic arguments, and with no `r#`.
pub fn spelling(path: &syn::Path) -> String {
    path.segments.iter().map(|it| it.ident.unraw().to_string()).collect::<Vec<_>>().join("::")
}
