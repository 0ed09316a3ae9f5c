//! Translates the solvers from Rust to Lean.
//!
//! It promises one thing about a crate that compiles. If a generated function gives `some v`, then
//! the Rust function returns `v`, with no panic and no overflow. So a translation may fail where
//! the Rust does not, but never the other way round. Whatever is not understood exactly is refused.
//!
//! Read [`names`] and [`types`] first, then [`items`], and then [`body`].

mod body;
mod constants;
mod guards;
mod items;
mod lean;
mod library;
mod names;
mod signatures;
mod source;
#[cfg(test)]
mod tests;
mod types;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use items::Program;
use source::Files;

/// The public functions that are translated, with all that they call.
const SNAKES: &str = "square_to_cell cell_to_square min_rolls Board::new Board::min_rolls";
const FLOOD: &str = "min_seconds Grid::new Grid::min_seconds";
/// These have a file of their own, so that no kernel is proved again when they change.
const EVIDENCE: &str = "AnyBoard::solve snakes::Board::shortest_route flood::Grid::shortest_route \
    snakes::Evidence::of flood::Evidence::of snakes::audit::audit flood::audit::audit";

fn translate(files: &Files, roots: impl IntoIterator<Item = String>) -> source::Result<String> {
    guards::check_build(files)?;
    let mut program = Program::new(files)?;
    roots.into_iter().try_for_each(|root| program.export(&root))?;
    guards::check_whole_crate(files, &program.type_names())?;
    Ok(program.take_lean(&[]))
}

fn is_public_function(item: &syn::Item) -> bool {
    matches!(item, syn::Item::Fn(syn::ItemFn { vis: syn::Visibility::Public(_), .. }))
}

fn run(input: &Path, output: &Path) -> Result<(), Box<dyn Error>> {
    // A lone file stands for `src/lib.rs`, and each of its public functions is a root.
    if input.is_file() {
        let files = Files::from([("src/lib.rs".into(), fs::read_to_string(input)?)]);
        let declared = Program::new(&files)?.root.bindings.iter();
        let roots = declared.filter(|it| is_public_function(it.item)).map(|it| it.name.to_string());
        return Ok(fs::write(output, translate(&files, roots)?)?);
    }
    let files = source::read_project(input)?;
    fs::create_dir_all(output)?;
    guards::check_build(&files)?;
    let mut program = Program::new(&files)?;
    for (file, imports, prefix, roots) in [
        ("Snakes", &[][..], "snakes::", SNAKES),
        ("Flood", &[], "flood::", FLOOD),
        ("Evidence", &["Snakes", "Flood"], "", EVIDENCE),
    ] {
        roots.split(' ').try_for_each(|root| program.export(&format!("{prefix}{root}")))?;
        fs::write(output.join(file).with_extension("lean"), program.take_lean(imports))?;
    }
    Ok(guards::check_whole_crate(&files, &program.type_names())?)
}

fn main() -> ExitCode {
    let outcome = match &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] {
        [input, output] => run(input, output),
        _ => Err("usage: translator PROJECT FOLDER, or translator FILE.rs FILE.lean".into()),
    };
    ExitCode::from(u8::from(outcome.inspect_err(|error| eprintln!("{error}")).is_err()))
}
