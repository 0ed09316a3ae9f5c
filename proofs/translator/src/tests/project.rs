//! Changes to the build, or to files that are not translated.

use super::{assert_refused, translate};

const LIB: (&str, &str) =
    ("src/lib.rs", "mod other; pub struct Word { a: u8 } pub fn f(word: Word) {}");

#[track_caller]
fn refuses_elsewhere(text: &str, what: &str) {
    assert_refused(&[LIB, ("src/other.rs", &format!("\n{text}"))], "src/other.rs:2", what);
}

#[test]
fn a_manifest_that_redirects_code() {
    for setting in [
        "[lib]\npath = 'other.rs'",
        "[package]\nbuild = 'other.rs'",
        "[dependencies]\nmemchr = { path = 'fake' }",
        "[dependencies]\nmemchr = { package = 'fake', version = '1' }",
        "[dependencies]\nstd = '1'",
        "[target.'cfg(unix)'.dependencies]\nmemchr.workspace = true",
        "[patch.crates-io]\nmemchr = { git = 'fake' }",
    ] {
        assert_refused(&[LIB, ("Cargo.toml", setting)], "Cargo.toml:2", "this setting");
    }
    assert_refused(&[LIB, ("Cargo.toml", "[")], "Cargo.toml:1", "invalid TOML");
    assert_refused(&[LIB, ("Cargo.toml", "[package]")], "Cargo.toml:1", "no edition");
    let old = "[package]\nedition = '2021'";
    assert_refused(&[LIB, ("Cargo.toml", old)], "Cargo.toml:2", "any edition but");
}

#[test]
fn a_wide_that_the_meanings_were_not_written_for() {
    for setting in [
        "[dependencies]\nwide = '1.8'",
        "[dependencies]\nwide = { version = '=1.9.0' }",
        "[target.'cfg(unix)'.dependencies]\nwide.path = 'fake'",
        "[patch.crates-io]\nwide = { git = 'fake' }",
    ] {
        assert_refused(&[LIB, ("Cargo.toml", setting)], "Cargo.toml:2", "any `wide` but");
    }
    let fake = "[dependencies]\nwide = { version = '=1.8.0', path = 'fake' }";
    assert_refused(&[LIB, ("Cargo.toml", fake)], "Cargo.toml:2", "this setting of `path`");
}

#[test]
fn a_build_script_or_a_configuration_of_cargo() {
    for file in ["build.rs", ".cargo/config", ".cargo/config.toml"] {
        assert_refused(&[LIB, (file, "")], &format!("{file}:1"), "how the crate is built");
    }
}

#[test]
fn a_macro_that_takes_the_place_of_one_of_std() {
    refuses_elsewhere("macro_rules! vec { () => {} }", "shadow");
    refuses_elsewhere(
        "macro_rules! m { ($name:ident) => { macro_rules! $name { () => {} } } }",
        "shadow",
    );
    refuses_elsewhere("#![macro_use]", "macro_use");
}

#[test]
fn a_file_that_is_out_of_sight() {
    refuses_elsewhere("include!(\"hidden.txt\");", "include");
    refuses_elsewhere("use std::{include as paste};", "include");
    refuses_elsewhere("mod missing;", "cannot read");
    refuses_elsewhere("#[path = \"../hidden.rs\"] mod hidden;", "#[path]");
    refuses_elsewhere("#[cfg_attr(unix, path = \"../hidden.rs\")] mod hidden;", "#[path]");
    refuses_elsewhere("#[r#cfg_attr(true, r#path = \"../hidden.rs\")] mod hidden;", "#[path]");
    refuses_elsewhere("macro_rules! m { ($it:meta) => { #[$it] mod a; } }", "a module file");
}

#[test]
fn a_destructor_for_a_translated_type() {
    for destructor in [
        "impl Drop for crate::Word {}",
        "use crate::Word as Alias; impl Drop for Alias {}",
        "#[cfg(false)] struct Alias; use crate::Word as Alias; impl Drop for Alias {}",
        "struct Alias; fn g() { use crate::Word as Alias; impl Drop for Alias {} }",
        "use std::ops::Drop as Tidy; impl Tidy for crate::Word {}",
        "m! { struct Alias; Drop for Alias }",
        "m!(Drop, crate::Word);",
        "m!(std::ops::Drop);",
        "struct Alias; impl Drop<> for crate::Word {}",
        "#[cfg(unix)] struct Alias; #[cfg(windows)] impl Drop for Alias {}",
    ] {
        refuses_elsewhere(destructor, "`Drop`");
    }
    let lib = format!("{}\nimpl Drop for Word {{}}", LIB.1);
    assert_refused(&[("src/lib.rs", &lib), ("src/other.rs", "")], "src/lib.rs:2", "`Drop`");
}

#[test]
fn text_that_does_not_parse() {
    refuses_elsewhere("(", "not Rust");
    assert_refused(&[("src/lib.rs", "\nfn 1")], "src/lib.rs:2", "this syntax");
}

#[test]
fn a_root_that_is_missing_or_not_public() {
    for lib in ["", "pub(crate) fn f() {}"] {
        assert_refused(&[("src/lib.rs", lib)], "src/lib.rs:1", "no public `f`");
    }
}

#[test]
fn ordinary_work_elsewhere_is_let_through() {
    let manifest = "[package]\nedition = '2024'
        [dependencies]\nlibc = '0.2'\nwide = '=1.8.0'\n[package.metadata.a]\npath = 'a'\n[dev-dependencies]\nitself = { path = '.' }
        [[test]]\npath = 'tests/a.rs'\n[profile.dev.package.a]\nopt-level = 1";
    let other = "use std::io::*; struct Guard; impl Drop for Guard {} macro_rules! m { () => {} }
        #[cfg(unix)] unsafe fn g() {}
        enum Edit { Keep, Drop } fn h(it: Edit) -> bool { matches!(it, Edit::Drop) || !(Edit::Drop as u8 > 0) }
        #[cfg(unix)] struct Word; #[cfg(unix)] impl Drop for Word {}
        mod tests { struct Tidy<T>(T); impl<T> Drop for Tidy<T> {} }
        struct Options { #[cfg_attr(unix, arg(value_name = \"path\"))] include: bool }";
    let unused = [("src/.#other.rs", "("), ("src/scratch.rs", "impl Drop for Word {}")];
    let busy =
        translate(&[LIB, ("Cargo.toml", manifest), ("src/other.rs", other), unused[0], unused[1]]);
    assert_eq!(busy.unwrap(), translate(&[LIB, ("src/other.rs", "")]).unwrap());
}
