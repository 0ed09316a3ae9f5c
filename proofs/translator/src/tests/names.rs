//! Items, attributes and types that could change what a name means.

use super::{assert_refused, lean, refuses};

const CALLS_G: &str = "pub fn f() { g(); }";

#[test]
fn conditional_or_rewritten_code() {
    refuses(CALLS_G, "#[cfg(unix)] fn g() {}", "the attribute `cfg`");
    refuses(CALLS_G, "#[rewrite] fn g() {}", "the attribute `rewrite`");
    refuses(CALLS_G, "#[inline::rewrite] fn g() {}", "`inline::rewrite`");
    refuses(CALLS_G, "fn g() { #[cfg(test)] return; }", "the attribute `cfg`");
    refuses("", "pub fn f(#[cfg(false)] a: u8) {}", "the attribute `cfg`");
    refuses("pub fn f(a: A) {}", "struct A { #[cfg(unix)] a: u8 }", "the attribute `cfg`");
    refuses("struct A {} pub fn f() { A::g(); }", "#[cfg(unix)] impl A { fn g() {} }", "`cfg`");
    refuses("", "#![no_implicit_prelude] pub fn f() {}", "no_implicit_prelude");
    refuses("", "#![cfg_attr(unix, no_std)] pub fn f() {}", "`no_std`");
}

#[test]
fn a_macro_on_an_item_that_is_not_translated() {
    for (neighbour, what) in [
        ("#[easy_ext::ext] impl Vec<u8> { fn len(&self) {} }", "`easy_ext::ext`"),
        ("#[cfg_attr(unix, cfg_attr(all(), rewrite))] fn g() {}", "`rewrite`"),
        ("#[derive(Clone, extend::Trait)] struct A;", "`derive(extend::Trait)`"),
        ("#[cfg_attr(unix, derive(Other))] struct A;", "`derive(Other)`"),
        ("#[cfg_attr(true, r#derive(Other))] struct A;", "`derive(Other)`"),
        ("use other::Extend as Clone; #[derive(Clone)] struct A;", "`derive(other::Extend)`"),
        ("use other as serde; #[derive(serde::Serialize)] struct A;", "other::Serialize"),
        ("mod serde; #[derive(serde::Serialize)] struct A;", "self::serde::Serialize"),
        ("use easy_ext::ext as error; #[error] impl A {}", "`easy_ext::ext`"),
    ] {
        refuses("pub fn f() {}", neighbour, what);
    }
}

#[test]
fn lints_and_known_derives_are_let_through() {
    let noisy = "#![forbid(unsafe_code)] #![cfg_attr(unix, deny(missing_docs), warn(unused))]
        #[cfg_attr(unix, derive(serde::Serialize))] #[derive(Default)] enum A { #[default] B }
        #[cfg(test)] mod tests { #[rewrite] fn g() {} }
        #[rustfmt::skip] #[cfg_attr(unix, inline)] #[track_caller] pub fn f() {}";
    assert_eq!(lean(noisy), lean("pub fn f() {}"));
}

#[test]
fn a_module_that_is_not_its_own_file() {
    refuses("pub use a::f;", "#[path = \"b.rs\"] mod a;", "the attribute `path`");
    refuses("pub fn f() { mem::g(); }", "mod mem { pub fn g() {} }", "an inline module");
    let lib = ("src/lib.rs", "mod a;\npub use a::f;");
    assert_refused(&[lib, ("src/a.rs", "")], "src/lib.rs:2", "the name `f`");
}

#[test]
fn items_that_bind_names_out_of_sight() {
    refuses(CALLS_G, "use other::*;", "a glob");
    refuses(CALLS_G, "define!(g);", "could bind any name");
    refuses(CALLS_G, "extern crate fake as wide;", "could bind any name");
    refuses(CALLS_G, "use ::fake::g;", "could bind any name");
    refuses(CALLS_G, "use g::g;", "an import of itself");
    refuses("", "pub fn f() { use other::g; }", "an item");
    refuses("", "pub fn f() { ::std::process::abort(); }", "starts with `::`");
}

#[test]
fn a_name_with_two_meanings_or_spellings() {
    refuses(CALLS_G, "fn g() {} struct g {}", "two meanings");
    refuses(CALLS_G, "fn r#g() {}", "raw or not ASCII");
    refuses("", "pub fn f(é: u8) {}", "raw or not ASCII");
    refuses(CALLS_G, "struct None {}", "`None`");
    refuses(
        "const a: u8 = 0;",
        "pub fn f(o: Option<u8>) { if let Some(a) = o {} }",
        "could be a constant",
    );
    refuses(
        "enum E { A { a: u8 } } use E::A;",
        "pub fn f(e: E) { let A = e; }",
        "could be a constant",
    );
    refuses("const i16: u32 = 64;", "pub fn f() -> u32 { i16::BITS }", "this name as a value");
    refuses("struct size_of {}", "pub fn f() { size_of::<u8>(); }", "this path");
    refuses("struct drop {}", "pub fn f() { let a = drop; }", "this name as a value");
}

#[test]
fn a_trait_that_could_take_over_a_method() {
    refuses(
        "pub fn f() {}",
        "trait Short { fn len(self) -> usize; }",
        "the trait `Short` in scope",
    );
    refuses("pub fn f() {}", "use itertools::Itertools as _;", "import of `itertools::Itertools`");
    let context = "struct A {} pub fn f(a: A) { a.count(); }";
    refuses(context, "impl A { fn count(&self) {} }", "another could take over");
    let takes_rows = "pub fn f(rows: impl Rows) {}";
    refuses(takes_rows, "trait Rows: Iterator<Item = u8> + other::Short {}", "this bound");
    refuses(takes_rows, "trait Rows: Iterator<Item = u8> where Self: Short {}", "`where`");
    refuses(takes_rows, "trait Rows {}", "no bound");
}

#[test]
fn what_only_deref_could_give() {
    let other = ("src/a.rs", "pub struct A { x: u8 }\nimpl A { fn g(&self) {} }");
    let lib = |body| format!("mod a;\npub fn f(it: a::A) {{ {body}; }}");
    assert_refused(&[("src/lib.rs", &lib("it.x")), other], "src/lib.rs:2", "only `Deref`");
    assert_refused(&[("src/lib.rs", &lib("*it")), other], "src/lib.rs:2", "could call `Deref`");
    assert_refused(&[("src/lib.rs", &lib("it.g()")), other], "src/a.rs:2", "could take over");
    refuses(
        "struct A {} impl A { fn g(a: &A) {} }",
        "pub fn f(a: A) { a.g(); }",
        "the method `g` of `A`",
    );
    refuses("struct A {}", "pub fn f(a: A) -> &[u8] { &a }", "a conversion from `A` to `[u8]`");
}

#[test]
fn types_and_signatures_that_it_does_not_know() {
    for (culprit, what) in [
        ("pub fn f(a: u128) {}", "this type"),
        ("pub fn f(a: *const u8) {}", "this type"),
        ("pub fn f(a: std::cell::Cell<u8>) {}", "this type"),
        ("pub fn f(a: crate) {}", "this type"),
        ("pub fn f<Row: AsRef<[u8]>>(a: Row::Item) {}", "an associated type"),
        ("pub fn f<const N: usize>() {}", "this generic parameter"),
        ("pub fn f<T: Clone>(a: T) {}", "this bound"),
        ("pub unsafe fn f() {}", "async, unsafe or extern"),
        ("pub fn f() { f(); }", "a recursive function"),
        ("struct A { a: Vec<A> } pub fn f(a: A) {}", "a recursive type"),
        ("struct A<T> { a: T } pub fn f(a: A<u8>) {}", "a generic type"),
        ("struct A(u8); pub fn f(a: A) {}", "a field with no name"),
        ("type A<T> = T; pub fn f(a: A<u8>) {}", "this item as a type"),
        ("const A: u8 = 3 << 7; pub fn f() -> u8 { A }", "this constant"),
        ("const A: u8 = g(); pub fn f() -> u8 { A }", "this constant"),
        ("static A: u8 = 1; pub fn f() -> u8 { A }", "this name as a value"),
    ] {
        refuses("", culprit, what);
    }
}
