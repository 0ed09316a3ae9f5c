//! Ways to get a board that its constructor has not seen.

use super::{assert_is_refusal, program};
use crate::source::Result;

const CONSTRUCTOR: &str = "impl Board { pub fn new(rows: Vec<u8>) -> Self { Self { rows } } }";
const BOARD: &str = "pub struct Board { rows: Vec<u8> }";

fn seal(first: &str, second: &str) -> Result<()> {
    program(&[("src/lib.rs", &format!("{CONSTRUCTOR} {first}\n{second}"))])?.seal("Board::new")
}

#[test]
fn a_declaration_that_opens_the_fields() {
    for (declaration, what) in [
        ("pub struct Board { pub(crate) rows: Vec<u8> }", "a visible field"),
        (&format!("#[derive(Clone, serde::Deserialize)] {BOARD}"), "Deserialize"),
        (&format!("#[cfg_attr(unix, derive(serde::Deserialize))] {BOARD}"), "Deserialize"),
        (&format!("#[derive(Default)] {BOARD}"), "Default"),
        (&format!("#[derive(arbitrary::Arbitrary)] {BOARD}"), "Arbitrary"),
    ] {
        assert_is_refusal(seal("", declaration), "src/lib.rs:2", what);
    }
}

#[test]
fn other_code_that_builds_or_changes_a_board() {
    for code in [
        "impl Board { fn raw(rows: Vec<u8>) -> Self { Self { rows } } }",
        "impl Other for Board { fn new(rows: Vec<u8>) -> Self { Board { rows } } }",
        "type Alias = Board; const EMPTY: Board = Alias { rows: Vec::new() };",
        "impl Board { fn rows_mut(&mut self) -> &mut Vec<u8> { &mut self.rows } }",
        "impl Board { fn clear(mut self) -> Self { self.rows.clear(); self } }",
        "impl Other for &mut Board { fn clear(self) { self.rows.clear(); } }",
        "impl Board { fn clear(&self, other: &mut Self) { other.rows.clear(); } }",
        "impl Board { fn g(&self) { impl Board { fn h(&mut self) { self.rows.clear(); } } } }",
        "fn clear(Board { rows }: &mut Board) { rows.clear(); }",
        "fn all() -> Vec<Board> { vec![Board { rows: vec![] }; 2] }",
        "fn forge() -> Board { forge!() }",
        "#[derive(serde::Deserialize)] #[serde(remote = \"Board\")] struct Twin { rows: Vec<u8> }",
        "mod child;",
    ] {
        assert_is_refusal(seal(BOARD, code), "src/lib.rs:2", "`Board::new` has not checked");
    }
}

#[test]
fn code_that_only_reads_is_let_through() {
    let code = "enum Fault { Short { rows: usize } }
        impl Board {
            fn rows(&self) -> &[u8] { &self.rows }
            fn into_rows(self) -> Vec<u8> { self.rows }
            fn fault(&self) -> Fault { Fault::Short { rows: self.rows().len() } }
            fn print(&self, f: &mut Formatter) { write!(f, \"{}\", self.rows.len()); }
        }
        #[cfg(test)] mod tests { const EMPTY: Board = Board { rows: Vec::new() }; }";
    assert_eq!(seal(BOARD, code), Ok(()));
}
