//! A target's side of `fuzz/run`, which sets these variables. Without them it is a plain target.
//!
//! | Variable | Value |
//! | --- | --- |
//! | `FUZZ_KNOWN` | The places of the panics that have been found, one a line. Fuzzing goes past them. |
//! | `FUZZ_SKIPPED` | A folder of inputs that are known to fail, and are not run. |
//! | `FUZZ_EXPLAIN` | A folder for the input as `text`, and perhaps a `smaller` one that fails. |

use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::Corpus;

struct Settings {
    skipped: BTreeSet<Vec<u8>>,
    explains: bool,
}

static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
    // libfuzzer-sys has set a hook that aborts.
    let (known, abort) = (env::var("FUZZ_KNOWN").unwrap_or_default(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        if !known.lines().any(|line| line == place) {
            abort(panic);
        }
    }));
    let files = fs::read_dir(env::var_os("FUZZ_SKIPPED").unwrap_or_default());
    let files = files.into_iter().flatten().flatten();
    Settings {
        skipped: files.filter_map(|file| fs::read(file.path()).ok()).collect(),
        explains: env::var_os("FUZZ_EXPLAIN").is_some(),
    }
});

/// Runs `target` on `input`, or has `explain` describe that input with [`tell`].
pub fn run<T: Into<Corpus>>(
    input: &[u8],
    target: impl FnOnce(&[u8]) -> T,
    explain: impl FnOnce(&[u8]),
) -> Corpus {
    if SETTINGS.explains {
        explain(input);
    } else if !SETTINGS.skipped.contains(input) {
        return panic::catch_unwind(AssertUnwindSafe(|| target(input).into()))
            .unwrap_or(Corpus::Reject);
    }
    Corpus::Reject
}

/// Gives `fuzz/run` the `text` or the `smaller` input.
///
/// # Panics
/// If that cannot be written.
pub fn tell(what: &str, bytes: impl AsRef<[u8]>) {
    let folder = env::var_os("FUZZ_EXPLAIN").unwrap_or_default();
    fs::write(Path::new(&folder).join(what), bytes).expect("fuzz/run has made the folder");
}

/// Explains an input that is text. Bytes that are no UTF-8 show as `\xNN`.
pub fn tell_text(input: &[u8]) {
    let chunks =
        input.utf8_chunks().map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii()));
    tell("text", ["The text:\n".into()].into_iter().chain(chunks).collect::<String>());
}
