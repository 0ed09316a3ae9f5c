//! Statements and expressions whose meaning the translation would lose.

const CONTEXT: &str = "use std::mem; struct A { x: u8, y: u8 } struct Holder<'a> { x: &'a mut u8 } \
    #[derive(thiserror::Error)] enum Fault { One } fn fails() -> Result<u8, Fault> { Ok(1) } \
    fn next(n: &mut u8) -> u8 { *n += 1; *n } fn set(n: &mut u8, to: u8) { *n = to; } \
    fn claim(it: Holder) -> usize { *it.x = 9; 0 }";

/// Each case is the body of a function, and a part of its refusal.
#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    for (body, what) in cases {
        let parameters = "mut n: u8, i: i32, a: A, r: &mut u8, mut xs: Vec<u8>, o: Option<u8>";
        let function = format!("pub fn f({parameters}) -> Result<u8, Fault> {{ {body}; Ok(0) }}");
        super::refuses(CONTEXT, &function, what);
    }
}

#[test]
fn assertions_and_other_macros() {
    refuses(&[
        ("debug_assert!(next(&mut n) > 0)", "a macro"),
        ("debug_assert_ne!(n, 77)", "a macro"),
        ("let b = cfg!(unix)", "any macro but"),
    ]);
    super::refuses("fn vec() {}", "pub fn f() -> Vec<u8> { vec![1] }", "any macro but");
}

#[test]
fn a_second_use_of_what_a_reference_stands_for() {
    refuses(&[
        ("let h = Holder { x: &mut n }; *h.x = 1; let m = n", "using `n` after"),
        ("let alias = r; *alias = 1", "using `r` after"),
        ("let (low, high) = xs.split_at_mut(1); low[0] = 1; xs.len()", "using `xs` after"),
        ("loop { n += 1; let alias = &mut n; }", "from outside the loop"),
        ("o.map(|_| { let alias = &mut n; })", "from outside the loop or closure"),
    ]);
}

#[test]
fn a_loan_between_naming_a_place_and_using_it() {
    refuses(&[
        ("let mut all = [n]; all[claim(Holder { x: &mut all[0] })]", "inside an index"),
        ("let mut all = [n]; &all[..claim(Holder { x: &mut all[0] })]", "inside an index"),
        ("xs[claim(Holder { x: &mut n })] += &n", "inside an index"),
    ]);
}

#[test]
fn a_reference_that_is_changed_itself() {
    refuses(&[
        ("r = &mut n", "pointing a `&mut`"),
        ("let mut s = &mut n; mem::swap(&mut r, &mut s)", "`&mut` of a reference"),
        ("let mut all = xs.iter(); let rest = &mut all", "or an iterator"),
        ("let all = xs.iter(); all.next()", "advancing a named iterator"),
        ("let m = &mut 1u32; m.min(&mut 2)", "a method of `&mut`"),
        ("if let Some(ref mut x) = o {}", "this pattern"),
        ("if let Some(x) = &mut o {}", "a conversion from"),
        ("for x in &mut xs {}", "a loop over this"),
        ("next(&mut { n })", "a change to a temporary"),
        ("let mut pair = (n, n); pair.0 = 1", "a part of a tuple"),
    ]);
    super::refuses("", "pub fn f(_: &mut u8) {}", "with no name");
}

#[test]
fn an_order_of_evaluation_that_could_matter() {
    refuses(&[
        ("xs[next(&mut n) as usize]", "a branch or an effect"),
        ("xs[n as usize] += next(&mut n)", "an update of a part"),
        ("set(&mut a.x, next(&mut a.y))", "between a `&mut` and its call"),
    ]);
}

#[test]
fn an_operation_that_the_crate_could_define() {
    refuses(&[
        ("a == a", "not an integer"),
        ("o < o", "not an integer"),
        ("a + a", "not an integer"),
        ("!a", "not an integer"),
        ("u8::from(a)", "not an integer"),
        ("a[0]", "a conversion from"),
        ("let all = vec![a; 2]", "`Clone` that is not derived"),
        ("a.clone()", "the method `clone` of `A`"),
        ("A::default()", "the function `A::default`"),
        ("o.ok_or(&Fault::One)?", "an error that is not new"),
        ("let kept: Result<u8, &Fault> = Ok(1)", "a reference to an error"),
        ("o.ok_or(n)?", "could call `From`"),
        ("o.map(|_| Ok(fails()?))", "could call `From`"),
    ]);
}

#[test]
fn an_integer_whose_type_is_not_certain() {
    refuses(&[
        ("let sum = 1 + 2", "type it cannot tell"),
        ("(1 << n) as u64", "type it cannot tell"),
        ("n = 256", "does not fit"),
        ("let wide = 1u128", "`u128`, which is not an integer"),
        ("xs.as_chunks()", "an inferred size"),
        ("xs.as_chunks::<N>()", "this"),
        ("n << 1", "this operator"),
        ("i / 2", "this operator"),
        ("!n", "this operator"),
        ("for k in 0..i {}", "a range of any type but"),
    ]);
}

#[test]
fn closures_that_it_cannot_follow() {
    refuses(&[
        ("let g = || 1", "not the last argument"),
        ("o.map(move |x| n + x)", "a closure that moves"),
        ("o.map(|x| -> u8 { x })", "with `->`"),
        ("xs.iter().map(|x| next(&mut n))", "a closure with an effect"),
        ("o.map(|_| xs.retain_mut(|x| { n = *x; true }))", "a closure with an effect"),
    ]);
    super::refuses("", "pub fn f(g: impl FnMut(&mut u8)) {}", "a callback of this type");
    super::refuses("", "pub fn f(g: impl FnMut(), h: impl FnMut()) {}", "a second callback");
    super::refuses("", "pub fn f(g: impl FnMut()) { let h = g; h(); }", "the function `h`");
}

#[test]
fn syntax_that_it_does_not_know() {
    refuses(&[
        ("'outer: loop { break 'outer; }", "this kind of expression"),
        ("unsafe { n }", "this kind of expression"),
        ("A { ..a }", "this kind of expression"),
        ("A {}", "without all its fields"),
        ("A { x: 1, z: 1 }", "this field"),
        ("Other { x: 1 }", "this struct"),
        ("n.0", "this field"),
        ("1.5", "this literal"),
        ("(next)(r)", "anything but a path"),
        ("next()", "number of arguments"),
        ("let late", "no value"),
        ("let Some(x) = o else { return fails() }", "an `else`"),
        ("if n > 0 && let Some(x) = o {} else {}", "a chain of `let`s"),
        ("match o { Some(x) if x > 0 => {} _ => {} }", "a guard"),
        ("match n { 0 => {} _ => {} }", "this pattern"),
        ("for k in xs.len().. {}", "an open end"),
        ("return Ok(1)", "unreachable code"),
        ("set(r, return Ok(1))", "a jump in the place of a value"),
    ]);
}
