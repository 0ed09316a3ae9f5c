//! Refuses what any file could do to the translated code: take the name of a macro of `std`, give a
//! translated type a destructor, or bring in a file that this guard does not see. It reads tokens,
//! so that it sees into macros and past every `cfg`.

use proc_macro2::{Delimiter, Span, TokenTree};
use quote::ToTokens;

use crate::attributes::{self, is_harmless, word};
use crate::source::{At, Project, Result, is_among, refuse, refuse_if, spelling};

/// The macros of `std` that the translator or a guard knows by name.
pub const MACROS: &str = "assert assert_eq debug_assert format matches panic vec write writeln";

/// Where some tokens stand.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    Import,
    Macro,
}

struct Scan<'a> {
    project: &'a Project,
    module: &'a [String],
    /// The paths of the translated types.
    types: &'a [Vec<String>],
}

pub fn check(project: &Project, types: &[Vec<String>]) -> Result<()> {
    Scan { project, module: &[], types }.file(&Span::call_site())
}

impl Scan<'_> {
    fn file(&self, declaration: At) -> Result<()> {
        let (_, tokens) = self.project.module(declaration, self.module)?;
        self.group(&Vec::from_iter(tokens), Context::Code, true)
    }

    fn group(&self, tokens: &[TokenTree], outer: Context, is_top: bool) -> Result<()> {
        let mut context = outer;
        for (at, token) in tokens.iter().enumerate() {
            match word(tokens, at).as_str() {
                "use" if outer != Context::Macro => context = Context::Import,
                ";" => context = outer,
                _ => {}
            }
            self.token(tokens, at, context, is_top)?;
            let TokenTree::Group(group) = token else { continue };
            let is_macro = before(tokens, at, 3) == "macro_rules"
                || before(tokens, at, 1) == "!" && is_name(&before(tokens, at, 2));
            let inner = if is_macro { Context::Macro } else { context };
            self.group(&Vec::from_iter(group.stream()), inner, false)?;
        }
        Ok(())
    }

    fn token(&self, tokens: &[TokenTree], at: usize, context: Context, is_top: bool) -> Result<()> {
        let (token, [name, next, third]) = (&tokens[at], [0, 1, 2].map(|it| word(tokens, at + it)));
        // A macro can put a name anywhere. A variant, as in `Edit::Drop`, and a field are safe.
        let is_variant = before(tokens, at, 1) == ":"
            && before(tokens, at, 3).starts_with(char::is_uppercase)
            && next != "for";
        let is_loose = context == Context::Macro && !is_variant && before(tokens, at, 1) != ".";
        let could_hide = is_loose || context == Context::Import && next == "as";
        match name.as_str() {
            "macro_rules" if third == "$" || is_among(MACROS, &third) => {
                refuse(token, "a macro that could shadow one of `std`")
            }
            "include" if next == "!" || could_hide => refuse(token, "`include`, which hides code"),
            "Drop" if could_hide => refuse(token, "a `Drop` that is renamed or given to a macro"),
            "Drop" if is_among("for < :", &next) && !self.is_own_destructor(tokens, at) => {
                refuse(token, "`Drop`, but for an untranslated type that is declared beside it")
            }
            "#" => attributes::leading(&tokens[at..]).iter().try_for_each(|attribute| {
                let name = spelling(attribute.path());
                refuse_if(is_among("path macro_use", &name), token, &format!("`#[{name}]`"))
            }),
            // Its name may be `$name`.
            "mod" if !is_block(tokens.get(at + 2 + usize::from(next == "$"))) => {
                // A macro could give this module a `#[path]`.
                refuse_if(!is_top, token, "a module file that is declared inside brackets")?;
                Scan { module: &[self.module, &[next]].concat(), ..*self }.file(token)
            }
            _ => Ok(()),
        }
    }

    /// Whether this is `Drop for Name`, of a type that is surely declared here, and so of no alias.
    fn is_own_destructor(&self, tokens: &[TokenTree], at: usize) -> bool {
        let name = word(tokens, at + 2);
        let ends_item = |it: &TokenTree| is_block(Some(it)) || it.to_string() == ";";
        let conditions = |item: &[TokenTree]| -> Vec<String> {
            let all = attributes::leading(item).into_iter();
            let others = all.filter(|it| !is_harmless(&spelling(it.path())));
            others.map(|it| it.to_token_stream().to_string()).collect()
        };
        let own = conditions(tokens[..at].rsplit(ends_item).next().unwrap_or_default());
        let declares = |item: &[TokenTree]| {
            item.windows(2).any(|it| is_among("struct enum", &word(it, 0)) && word(it, 1) == name)
                && conditions(item).iter().all(|it| own.contains(it) && it.starts_with("cfg "))
        };
        [word(tokens, at + 1), word(tokens, at + 3).replace('<', "")] == ["for", ""]
            && tokens.split(ends_item).any(declares)
            && !self.types.contains(&[self.module, &[name]].concat())
    }
}

fn before(tokens: &[TokenTree], at: usize, distance: usize) -> String {
    at.checked_sub(distance).map_or(String::new(), |it| word(tokens, it))
}

/// Whether a word can be a macro's name, and so is neither a keyword nor a punctuation mark.
fn is_name(word: &str) -> bool {
    syn::parse_str::<syn::Ident>(word).is_ok()
}

fn is_block(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
}
