//! What the translator refuses, and what makes no difference to it. That its output means what the
//! Rust means is tested by running both: see `proofs/differential`.

mod bodies;
mod names;
mod project;
mod validated;

use std::collections::HashMap;

use crate::source::Result;
use crate::{Program, Project};

/// A project whose files are given by name.
fn program(files: &[(&str, &str)]) -> Result<Program> {
    let files: HashMap<String, String> =
        files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    let read = Box::new(move |name: &str| files.get(name).cloned());
    Program::new(Project { root: "src/lib.rs".into(), read })
}

/// Translates `f`.
fn translate(files: &[(&str, &str)]) -> Result<String> {
    let mut program = program(files)?;
    program.export("f")?;
    program.check_other_files().map(|()| program.take_lean(&[]))
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], place: &str, what: &str) {
    assert_is_refusal(translate(files).map(drop), place, what);
}

#[track_caller]
fn assert_is_refusal(outcome: Result<()>, place: &str, what: &str) {
    let refusal = outcome.expect_err("this should be refused");
    // The lines below the first quote the source.
    let refusal = refusal.lines().next().unwrap();
    assert!(refusal.starts_with(&format!("{place}: ")) && refusal.contains(what), "{refusal}");
}

/// `src/lib.rs` is `context` and then `culprit`, and the line of the latter must be named.
#[track_caller]
fn refuses(context: &str, culprit: &str, what: &str) {
    assert_refused(&[("src/lib.rs", &format!("{context}\n{culprit}"))], "src/lib.rs:2", what);
}

fn lean(rust: &str) -> String {
    translate(&[("src/lib.rs", rust)]).unwrap()
}

#[test]
fn a_function_reads_like_its_rust() {
    let rust = "const STEP: u32 = 1 << 3;
        pub fn f(cells: &mut [u32], at: usize) -> bool {
            cells[at] += STEP;
            cells[0] == 0
        }";
    let expected = "/-- `f` in src/lib.rs -/
def Code.f (cells : Array Nat) (at' : Nat) :
    Option (Bool × (Array Nat)) := do
  let mut cells := cells
  cells := (← store cells at' (← u32 ((← load cells at') + (8 /- STEP -/))))
  return (decide ((← load cells 0) = 0), cells)
";
    assert!(lean(rust).contains(expected), "{}", lean(rust));
}

#[test]
fn comments_hints_and_the_round_counter_change_nothing() {
    let noisy = "/// Docs.\n#[inline]\npub fn f(a: u8) -> u8 {\n// Why.
        #[cfg(test)] tests::count_round(); a }";
    assert_eq!(lean(noisy), lean("pub fn f(a: u8) -> u8 { a }"));
}

#[test]
fn no_rust_name_captures_one_of_leans() {
    let lean =
        lean("fn load(a: u8) -> u8 { a } pub fn f(sub: u8, end: u8) -> u8 { load(sub - end) }");
    assert!(lean.contains("(← Code.load' (← sub sub' end'))"), "{lean}");
}

#[test]
fn a_literal_takes_its_type_from_a_later_use() {
    let lean = lean("pub fn f(a: u8) -> bool { let sum = 200 + 100; sum == a }");
    assert!(lean.contains("(← u8 (200 + 100))"), "{lean}");
}

#[test]
fn a_cast_that_could_lose_bits_is_checked() {
    assert!(lean("pub fn f(a: u32) -> u8 { a as u8 }").contains("(← u8 a)"));
    assert!(lean("pub fn f(a: i32) -> usize { a as usize }").contains("(← ofInt a)"));
}

#[test]
fn a_constant_is_the_one_that_its_path_names() {
    let other = ("src/other.rs", "pub const PLAIN: i32 = -2;");
    let lib = "mod other; const PLAIN: i32 = -1; pub fn f() -> [i32; 2] { [PLAIN, other::PLAIN] }";
    let lean = translate(&[("src/lib.rs", lib), other]).unwrap();
    assert!(lean.contains("#[((-1 : Int) /- PLAIN -/), ((-2 : Int) /- PLAIN -/)]"), "{lean}");
}

#[test]
fn a_module_of_the_crate_is_not_taken_for_one_of_std() {
    let mem = ("src/mem.rs", "pub fn swap(a: &mut u8, b: &mut u8) { *a = *b; }");
    let lib = "mod mem; pub fn f(a: &mut u8, b: &mut u8) { mem::swap(a, b); }";
    let lean = translate(&[("src/lib.rs", lib), mem]).unwrap();
    assert!(lean.contains("Code.mem.swap a b") && !lean.contains("Rust.mem"), "{lean}");
}

#[test]
fn only_a_derived_order_reaches_lean() {
    let uses = "struct Key { a: u8 } pub fn f(key: Key) {}";
    assert!(lean(&format!("#[derive(PartialOrd, Ord)] {uses}")).contains("Inhabited, Ord"));
    assert!(!lean(&format!("#[derive(Ord)] {uses}")).contains("Ord"));
}

#[test]
fn a_closure_hands_on_what_a_closure_inside_it_changes() {
    let lean = lean(
        "fn each(xs: &[u8], mut take: impl FnMut(u8)) { for &x in xs { take(x); } }
        pub fn f() -> u8 {
            let mut sum = 0u8;
            each(&[1], |a| each(&[2], |b| each(&[3], |c| sum += a * b * c)));
            sum
        }",
    );
    assert_eq!(lean.matches("let mut sum := state").count(), 3, "{lean}");
}

#[test]
fn a_refusal_in_a_lone_file_names_that_file_and_shows_the_place() {
    let rust = "pub fn f(a: usize) -> usize {\n    a.isqrt()\n}";
    let refusal = Program::new(Project::lone("mine/bfs.rs", rust.into())).unwrap().export("f");
    let expected = "mine/bfs.rs:2: the translator refuses the method `isqrt` of `usize`, \
        which it finds neither in its library nor in the crate
        a.isqrt()
          ^";
    assert_eq!(refusal.unwrap_err(), expected);
}

#[test]
fn a_files_name_stays_inside_its_comment() {
    let mut program = Program::new(Project::lone("a-/-\nb.rs", "pub fn f() {}".into())).unwrap();
    program.export("f").unwrap();
    assert!(program.take_lean(&[]).contains("\n/-- `f` in a- / - b.rs -/\ndef "));
}
