//! C++ solutions run under sanitizers, which must neither miss a fault nor cause one.

use super::installed::fetched;
use super::{SMALLEST, Workdir};

/// Compiling takes seconds, so a wrapper keeps what it has built from the same arguments.
fn workdir(compiler: &str, cache: &tempfile::TempDir) -> Workdir {
    let (before, after) = include_str!("fixtures/faults.cpp.txt").split_once("BIG5").unwrap();
    let script = format!(
        "for out; do :; done; kept='{}'/$(echo \"$@\" | cksum | tr ' ' -)\n\
         [ -e \"$kept\" ] && exec cp \"$kept\" \"$out\"\n\
         '{compiler}' \"$@\" && if [ -e \"$out\" ]; then cp \"$out\" \"$kept\"; fi",
        cache.path().display()
    );
    Workdir::with("a.cpp", [before.as_bytes(), b"\xa6\xa8\xa5\x5c", after.as_bytes()].concat())
        .and_script("cxx", &script)
}

/// One roll leads from square 1 to 16, whatever square 15 holds.
fn picking(pick: u32) -> String {
    format!("[[-1,{pick},-1,-1],[-1,-1,-1,-1],[-1,-1,-1,-1],[-1,16,-1,-1]]")
}

fn faults_are_found_with_their_lines(compiler: &str, new_then_free: &'static str) {
    let cache = tempfile::tempdir().unwrap();
    let workdir = workdir(compiler, &cache);
    let check = |verdict, pick, memory| {
        let board = picking(pick);
        let flags = ["a.cpp", "--compiler", "./cxx", "--board", &board, "--memory", memory];
        workdir.expect_with_notes(verdict, &flags)
    };
    assert_eq!(check("pass", 9, "1G").1, "");
    for (pick, words, line) in [
        (1, "out of bounds", 9),
        (2, "signed integer overflow", 10),
        (3, "heap-buffer-overflow", 11),
        (4, "out of bounds", 12),
        (5, "stack overflow", 2),
        (11, "front", 18),
    ] {
        let (report, _) = check("crash", pick, "1G");
        let (got, output) = (report["got"].as_str().unwrap(), report["output"].as_str().unwrap());
        assert!(got.contains(words) && got.ends_with(&format!("a.cpp:{line}")), "{report}");
        assert_eq!(got.contains("the judge may not stop there"), [1, 11].contains(&pick), "{got}");
        assert!(output.lines().count() <= 3, "{report}");
    }
    check(new_then_free, 10, "1G");
    // Only the sanitizers' own needs take these two past the limits.
    for (pick, memory) in [(6, "1G"), (7, "75M")] {
        let (report, notes) = check("pass", pick, memory);
        assert!(notes.contains("without sanitizers") && report["unsanitized"] == 0, "{pick}");
    }
    // So they go on checking, in a process with more room.
    let boards = [picking(6), picking(3)];
    let flags = ["a.cpp", "--compiler", "./cxx", "--board", &boards[0], "--board", &boards[1]];
    assert!(workdir.expect("crash", &flags)["got"].to_string().contains("heap-buffer-overflow"));
    let (report, _) = check("pass", 12, "32M");
    assert_eq!(report["unsanitized"], 1);
    check("memory", 8, "75M");
}

#[test]
#[ignore = "slow: runs GCC"]
fn with_gcc() {
    needs!("g++");
    faults_are_found_with_their_lines("g++", "crash");
}

#[test]
#[ignore = "slow: runs Clang"]
fn with_clang_and_libcxx() {
    if let Some(clang) = fetched("BOARDPROOF_CLANG_LIBCXX") {
        faults_are_found_with_their_lines(&clang, "pass");
    }
}

#[test]
#[ignore = "slow: runs GCC"]
fn a_compiler_without_sanitizer_libraries_uses_what_it_has_and_says_so() {
    needs!("g++");
    let text = "struct Solution { int snakesAndLadders(vector<vector<int>>& b) {\n\
            return INT_MAX - 1 + int(b.size()) ? 1 : 0; } };";
    let script = r#"case "$*" in *trap*) ;; *-fsanitize*) exit 1;; esac; exec g++ "$@""#;
    let workdir = Workdir::with("a.cpp", text).and_script("cxx", script);
    let flags = ["a.cpp", "--compiler", "./cxx", "--board", SMALLEST];
    assert!(workdir.expect_with_notes("crash", &flags).1.contains("no working AddressSanitizer"));
}

#[test]
#[ignore = "slow: runs GCC"]
fn a_bad_access_is_found_behind_a_recursion_that_the_sanitizers_make_too_deep() {
    needs!("g++");
    let workdir = Workdir::with("a.cpp", include_str!("fixtures/sanitizer-fallback.cpp.txt"));
    let report = workdir.expect("crash", &["a.cpp", "--board", SMALLEST]);
    assert!(report["got"].to_string().contains("heap-buffer-overflow"), "{report}");
}
