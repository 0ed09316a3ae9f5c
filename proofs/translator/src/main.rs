//! What is translated, and into which files.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use translator::{Program, Project};

/// The public functions that are translated, with all that they call.
const SNAKES: &str = "square_to_cell cell_to_square min_rolls Board::new Board::min_rolls";
const FLOOD: &str = "min_seconds Grid::new Grid::min_seconds";
/// These have a file of their own, so that no kernel is proved again when they change.
const EVIDENCE: &str = "AnyBoard::solve snakes::Board::shortest_route flood::Grid::shortest_route \
    snakes::Evidence::of flood::Evidence::of snakes::audit::audit flood::audit::audit";

/// The theorems cover the boards that these make, so nothing else may make one.
const CONSTRUCTORS: [&str; 2] = ["snakes::Board::new", "flood::Grid::from_cells"];

type Outcome = Result<(), Box<dyn Error>>;

fn translate_project(root: PathBuf, output: &Path) -> Outcome {
    let read = Box::new(move |file: &str| fs::read_to_string(root.join(file)).ok());
    let (mut program, mut files) =
        (Program::new(Project { root: "src/lib.rs".into(), read })?, Vec::new());
    for (file, imports, prefix, roots) in [
        ("Snakes", &[][..], "snakes::", SNAKES),
        ("Flood", &[], "flood::", FLOOD),
        ("Evidence", &["Snakes", "Flood"], "", EVIDENCE),
    ] {
        roots.split(' ').try_for_each(|root| program.export(&format!("{prefix}{root}")))?;
        files.push((output.join(file).with_extension("lean"), program.take_lean(imports)));
    }
    CONSTRUCTORS.into_iter().try_for_each(|constructor| program.seal(constructor))?;
    program.check_other_files()?;
    fs::create_dir_all(output)?;
    Ok(files.into_iter().try_for_each(|(file, lean)| fs::write(file, lean))?)
}

/// A lone file is a whole crate. Each of its public functions is translated, unless one is chosen.
fn translate_file(input: &str, output: &Path, chosen: &[String]) -> Outcome {
    let text = fs::read_to_string(input).map_err(|error| format!("{input}: {error}"))?;
    let mut program = Program::new(Project::lone(input, text))?;
    let roots = if chosen.is_empty() { program.public_functions() } else { chosen.to_vec() };
    roots.iter().try_for_each(|root| program.export(root))?;
    program.check_other_files()?;
    Ok(fs::write(output, program.take_lean(&[]))?)
}

fn main() -> ExitCode {
    let outcome = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [root, output] if Path::new(root).is_dir() => {
            translate_project(root.into(), output.as_ref())
        }
        [input, output, chosen @ ..] => translate_file(input, output.as_ref(), chosen),
        _ => {
            Err("usage: translator PROJECT FOLDER, or translator FILE.rs FILE.lean [FUNCTION]"
                .into())
        }
    };
    ExitCode::from(u8::from(outcome.inspect_err(|error| eprintln!("{error}")).is_err()))
}
