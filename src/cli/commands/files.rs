//! Boards from files and standard input, and messages that point into them.

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::cli::output;
use crate::input::{self, Entry, ErrorKind, Note, Reader};
use crate::printable::visible;

/// A board, and the name of its file.
pub struct Located {
    pub entry: Entry,
    pub file: Rc<str>,
}

/// A file that cannot be opened, or a bad board. It prints with the place and a marked excerpt,
/// but without the leading `error: `, which `output::error` adds.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    message: String,
    /// Whether the rest of the file goes unread, so that it may hold boards that nobody saw.
    pub is_fatal: bool,
}

/// The boards of `paths` in order, where `-` is standard input. A file with no board is an error.
/// After an error it goes on with the next board, or else with the next file. Notes on skipped
/// text go to standard error. `before_read` is called before each, and before any wait for input.
pub fn boards<'a>(
    paths: &'a [PathBuf],
    before_read: &'a dyn Fn(),
) -> impl Iterator<Item = Result<Located, Diagnostic>> {
    paths.iter().flat_map(move |path| {
        let file: Rc<str> = name(path).into();
        before_read();
        let source = open(path).map_err(|error| format!("{file}: cannot open: {error}"));
        let unopened = source.as_ref().err().cloned();
        let boards =
            source.into_iter().flat_map(move |it| boards_in(file.clone(), it, before_read));
        boards.chain(unopened.map(|message| Err(Diagnostic { message, is_fatal: true })))
    })
}

/// As [`boards`], for one `source` that messages call `file`.
pub fn boards_in(
    file: Rc<str>,
    source: impl Read,
    before_read: &dyn Fn(),
) -> impl Iterator<Item = Result<Located, Diagnostic>> {
    let mut reader = Reader::new(Hooked { source, before_read });
    iter::from_fn(move || {
        let read = reader.next();
        for note in reader.notes() {
            before_read();
            print_note(&file, note);
        }
        let diagnose = |it| Diagnostic { message: describe(&file, &it), is_fatal: it.is_fatal() };
        Some(read?.map(|entry| Located { entry, file: file.clone() }).map_err(diagnose))
    })
}

fn print_note(file: &str, Note { lines, skipped, .. }: &Note) {
    let (first, last) = (lines.start(), lines.end());
    let rest = if last > first { format!(", down to line {last}") } else { String::new() };
    output::note(format_args!("{file}:{first}: note: skipped {skipped}{rest}"));
}

/// Opens `path`, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Whether `path` is a pipe, a device or the like, which might never end or answer.
pub fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

pub fn cannot_list(error: walkdir::Error) -> anyhow::Error {
    let folder = error.path().map(name).unwrap_or_default();
    let cause = error.into_io_error().map(|cause| cause.to_string()).unwrap_or_default();
    anyhow::anyhow!("cannot list {folder}: {cause}")
}

/// What messages call `path`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { visible(&path.to_string_lossy()) }
}

struct Hooked<'a, R> {
    source: R,
    before_read: &'a dyn Fn(),
}

impl<R: Read> Read for Hooked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_read)();
        self.source.read(buffer)
    }
}

fn describe(file: &str, error: &input::Error) -> String {
    if let ErrorKind::Io(_) = error.kind() {
        return format!("{file}: {}", error.kind());
    }
    let heading =
        visible(&format!("{file}:{}:{}: {}", error.line(), error.column(), error.message()));
    let (before, after) = &*error.excerpt;
    let text = format!("{before}{after}");
    if text.is_empty() {
        return heading;
    }
    let marked = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
    let snippet = Snippet::source(&text)
        .line_start(error.line())
        .annotation(AnnotationKind::Primary.span(marked));
    let report = [Group::with_level(Level::ERROR).element(snippet)];
    format!("{heading}\n{}", Renderer::styled().render(&report))
}
