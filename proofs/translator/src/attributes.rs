//! Which attributes are known to leave code alone. Any other could be a macro, or a condition.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Meta;
use syn::spanned::Spanned;

use crate::source::{Result, is_among, refuse_if, spelling};

/// The one conditional statement that is allowed. Unit tests count rounds with it.
const COUNT_ROUND: &str = "#[cfg(test)]tests::count_round();";

/// Those of rustc and rustfmt, and then those that only the derives below read.
const HARMLESS: &str = "allow cold deny deprecated derive doc expect forbid inline macro_export
    must_use non_exhaustive recursion_limit repr rustfmt::skip track_caller warn
    default error from serde source value";

/// Each adds one `impl` of a trait, and nothing else.
pub const DERIVES: &str =
    "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd std::fmt::Debug
    std::hash::Hash clap::ValueEnum serde::Deserialize serde::Serialize thiserror::Error";

pub fn is_harmless(name: &str) -> bool {
    is_among(HARMLESS, name)
}

/// What does not parse is given the name `unknown`, which is not harmless.
fn parse(tokens: TokenStream) -> Meta {
    let span = tokens.span();
    syn::parse2(tokens).unwrap_or_else(|_| syn::parse_quote_spanned!(span=> unknown))
}

/// What stands between the brackets of a list, such as `derive(..)`.
pub fn listed(attribute: &Meta) -> Vec<Meta> {
    let Meta::List(list) = attribute else { return Vec::new() };
    let tokens = Vec::from_iter(list.tokens.clone());
    let parts = tokens.split(|token| token.to_string() == ",").filter(|part| !part.is_empty());
    parts.map(|part| parse(part.iter().cloned().collect())).collect()
}

/// The attributes that one may stand for, since `cfg_attr` holds others.
fn unconditionally(attribute: Meta) -> Vec<Meta> {
    if spelling(attribute.path()) != "cfg_attr" {
        return vec![attribute];
    }
    listed(&attribute).into_iter().skip(1).flat_map(unconditionally).collect()
}

/// The attributes that `tokens` start with.
pub fn leading(mut tokens: &[TokenTree]) -> Vec<Meta> {
    let mut found = Vec::new();
    while word(tokens, 0) == "#" {
        let brackets = 1 + usize::from(word(tokens, 1) == "!");
        let Some(TokenTree::Group(group)) = tokens.get(brackets) else { break };
        found.extend(unconditionally(parse(group.stream())));
        tokens = &tokens[brackets + 1..];
    }
    found
}

pub fn of(code: &impl ToTokens) -> Vec<Meta> {
    leading(&Vec::from_iter(code.to_token_stream()))
}

/// The identifier or the punctuation mark at a position, or else nothing.
pub fn word(tokens: &[TokenTree], at: usize) -> String {
    match tokens.get(at) {
        None | Some(TokenTree::Group(_) | TokenTree::Literal(_)) => String::new(),
        Some(token) => token.to_string().trim_start_matches("r#").to_owned(),
    }
}

pub fn counts_round(statement: &impl ToTokens) -> bool {
    statement.to_token_stream().to_string().replace(' ', "") == COUNT_ROUND
}

/// Refuses `cfg`, `path` and every other attribute that could matter, anywhere in `code`. Names are
/// compared as text, so it also refuses those that have a second spelling.
pub fn check_item(code: &impl ToTokens) -> Result<()> {
    let tokens = Vec::from_iter(code.to_token_stream());
    for (at, token) in tokens.iter().enumerate() {
        check_spelling(token)?;
        if let TokenTree::Group(group) = token {
            check_item(&group.stream())?;
        }
        for attribute in leading(&tokens[at..]) {
            let (name, rest) = (spelling(attribute.path()), tokens[at..].iter().take(8).cloned());
            let is_allowed = is_harmless(&name) || counts_round(&rest.collect::<TokenStream>());
            refuse_if(!is_allowed, &attribute, &format!("the attribute `{name}` here"))?;
        }
    }
    Ok(())
}

pub fn check_spelling(token: &TokenTree) -> Result<()> {
    let name = if let TokenTree::Ident(name) = token { name.to_string() } else { String::new() };
    refuse_if(!name.is_ascii() || name.starts_with("r#"), token, "a name that is raw or not ASCII")
}
