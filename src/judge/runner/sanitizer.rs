//! What a build with sanitizers needs at run time: its reports read, and a build without them.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::sync::{Mutex, Once, OnceLock};

use super::process::Launch;
use crate::printable::printable;
use crate::verify::campaign::Fault;

/// For every sanitizer's runtime. A leak is no fault on the judge. The handlers turn a failed
/// assertion into a report with a stack.
const OPTIONS: &str = "detect_leaks=0:verify_asan_link_order=0:\
    quarantine_size_mb=16:malloc_context_size=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    print_stacktrace=1:allow_addr2line=1:color=never:stack_trace_format='#frame %s:%l'";
/// Part of the path of every header of a standard library.
const LIBRARY: &str = "c++/";
const SHOWN_FRAMES: usize = 6;

pub fn environment() -> Vec<(&'static str, OsString)> {
    vec![("ASAN_OPTIONS", OPTIONS.into()), ("UBSAN_OPTIONS", OPTIONS.into())]
}

/// A sanitized build that has passed a limit gets this many times the time, memory and stack.
pub const ROOM: u32 = 8;

/// What it takes to go on once a sanitized build has passed a limit.
pub struct Fallback {
    /// Few runs need the plain build, so it is compiled on first use.
    compiler: Launch,
    compiled: OnceLock<Result<(), Fault>>,
    plain: Launch,
    pub roomy: Launch,
    /// The digests of the boards for which even that had too little room.
    pub unsanitized: Mutex<HashSet<u64>>,
    noted: Once,
}

impl Fallback {
    pub fn new(compiler: Launch, plain: Launch, mut roomy: Launch) -> Self {
        roomy.limits.memory = roomy.limits.memory.saturating_mul(ROOM.into());
        roomy.environment.push(("BOARDPROOF_ROOM", ROOM.to_string().into()));
        let (unsanitized, noted) = (Mutex::default(), Once::new());
        Self { compiler, compiled: OnceLock::new(), plain, roomy, unsanitized, noted }
    }

    pub fn plain(&self) -> Result<&Launch, Fault> {
        let compiled = self.compiled.get_or_init(|| {
            self.compiler.start("")?.next_reply(self.compiler.limits.time).map(drop)
        });
        compiled.as_ref().map(|()| &self.plain).map_err(|fault| match fault {
            Fault::Unavailable(_) => fault.clone(),
            _ => Fault::Unavailable(format!("compiling without sanitizers gave {fault}")),
        })
    }

    pub fn note_use(&self, file: &str) {
        self.noted.call_once(|| {
            (self.plain.note)(&format!(
                "{file} keeps to the limits only without sanitizers, so a plain build is held to them"
            ));
        });
    }
}

/// A sanitizer's report, cut down to what leads to the bug.
pub struct SanitizerReport {
    /// What happened, and on which line of the user's.
    pub cause: String,
    /// What the solution printed, then the cause and the user's part of the stack.
    pub output: String,
    /// Whether the stack or the memory ran out, which the sanitizer's own needs may explain.
    pub is_limit: bool,
}

impl SanitizerReport {
    /// Looks for a report in `output`. `file` is the name under which the code was compiled.
    pub fn read(output: &str, file: &str) -> Option<Self> {
        let lines: Vec<_> = output.lines().collect();
        let is_heading =
            |line: &&str| line.contains(": runtime error: ") || line.contains("==ERROR: ");
        let is_assertion = |line: &&str| line.contains("ssertion ") && line.contains(" failed");
        // Without a sanitizer's library, only the assertion is printed.
        let bare =
            lines.last().filter(|it| is_assertion(it) && it.contains(LIBRARY)).map(|_| lines.len());
        let (printed, report) = lines.split_at(lines.iter().position(is_heading).or(bare)?);
        let (mut printed, heading) = (printed.to_vec(), report.first().unwrap_or(&""));
        printed.retain(|line| !line.starts_with("=====") && !line.ends_with(":DEADLYSIGNAL"));
        let what = match printed.pop_if(|line| is_assertion(line)) {
            Some(assertion) => describe_assertion(assertion),
            None => describe(heading),
        };

        // Later stacks say where memory came from.
        let is_frame = |line: &&&str| line.starts_with("#frame ");
        let stack = report.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
        let mut numbers: Vec<u32> = std::iter::once(heading)
            .chain(stack)
            .filter_map(|line| line.split_once(file)?.1.split(':').nth(1)?.parse().ok())
            .filter(|&number| number > 0)
            .collect();
        numbers.dedup();

        let mut output = [&printed[..], &[&what]].concat().join("\n");
        for number in numbers.iter().take(SHOWN_FRAMES) {
            let _ = write!(output, "\n    at {file}:{number}");
        }
        let place = numbers.first().map(|number| format!(", at {file}:{number}"));
        let is_limit = ["stack-overflow", "out of memory", "allocation size", "failed to allocate"]
            .iter()
            .any(|phrase| heading.contains(phrase));
        Some(Self { cause: printable(&what) + &place.unwrap_or_default(), output, is_limit })
    }
}

/// A report's first line in plain words, without addresses.
fn describe(heading: &str) -> String {
    if let Some((_, what)) = heading.split_once(": runtime error: ") {
        return what.split(" 0x").next().unwrap_or(what).into();
    }
    let rest = heading.split_once("Sanitizer: ").map_or("error", |(_, rest)| rest);
    match rest.split([' ', ':']).next().unwrap_or(rest) {
        "ILL" | "TRAP" => "an index out of bounds, or other undefined behaviour".into(),
        "ABRT" => "the program aborted".into(),
        kind @ ("SEGV" | "BUS") => format!("a bad memory access ({kind})"),
        "stack-overflow" => "a stack overflow".into(),
        "alloc-dealloc-mismatch" => rest.split(" on 0x").next().unwrap_or(rest).into(),
        kind if kind.ends_with("flow") => format!("an access out of bounds ({kind})"),
        kind => kind.into(),
    }
}

/// libstdc++ names the function before its assertion, and libc++ says what was called after it.
fn describe_assertion(line: &str) -> String {
    let (place, failed) = line.rsplit_once("ssertion ").unwrap_or_default();
    let assertion = format!("assertion {}", failed.trim_end_matches('.'));
    if !place.contains(LIBRARY) {
        return assertion;
    }
    let what = if failed.contains("size()") { "an index out of bounds" } else { "a bad call" };
    let call = called(place).map(|call| format!(" in `{call}`")).unwrap_or_default();
    format!("{what}{call} (the standard library's {assertion}; the judge may not stop there)")
}

/// `queue::front` for `T& std::queue<T>::front() [with T = int]`.
fn called(signature: &str) -> Option<String> {
    let (mut depth, mut plain) = (0_usize, String::new());
    for letter in signature.split_once('(')?.0.chars() {
        depth += usize::from(letter == '<');
        plain.extend((depth == 0).then_some(letter));
        depth = depth.saturating_sub(usize::from(letter == '>'));
    }
    let name = plain.rsplit_once("std::")?.1;
    Some(name.replace("__cxx11::", "").replace("basic_", ""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_assertion_names_the_call_unless_it_is_the_users_own() {
        let cause = super::describe_assertion;
        let gcc = "c++/12/stl_queue.h:233: std::queue<_Tp, _S>::reference std::queue<_Tp, _S>::front() \
            [with _Tp = std::pair<int, int>]: Assertion '!this->empty()' failed.";
        assert!(cause(gcc).starts_with("a bad call in `queue::front` (the standard library's"));
        let clang =
            "c++/v1/deque:9: assertion !empty() failed: deque::front called on an empty deque";
        assert!(cause(clang).ends_with("on an empty deque; the judge may not stop there)"));
        let own = "run: a.cpp:3: int f(std::string): Assertion `b.size() > 2' failed.";
        assert_eq!(cause(own), "assertion `b.size() > 2' failed");
    }
}
