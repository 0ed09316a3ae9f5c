//! Which compiler or interpreter to use, and whether it is new enough.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::build::Build;

/// The chosen program, as it can be found from any directory, or else the usual one.
pub fn locate(chosen: Option<&Path>, usual: Option<&str>) -> io::Result<PathBuf> {
    match chosen {
        Some(path) if path.components().count() > 1 => std::path::absolute(path),
        _ => Ok(chosen.or(usual.map(Path::new)).map(PathBuf::from).unwrap_or_default()),
    }
}

/// The oldest version of a language's compiler, or else its interpreter, that the drivers run on.
pub struct OldestVersion {
    pub version: [u32; 2],
    /// The same in words.
    pub name: &'static str,
    /// What makes the program print its version.
    pub flag: &'static str,
}

impl OldestVersion {
    /// A program that tells no version gets its chance.
    pub fn check(&self, build: &Build, program: &Path) -> anyhow::Result<()> {
        let (told, text) = build.attempt(&build.tool(program, self.flag))?;
        match version_in(&text) {
            Some(found @ [major, minor]) if told && found < self.version => bail!(
                "`{}` is version {major}.{minor}, and {} needs {} or later",
                program.display(),
                build.names.file,
                self.name
            ),
            _ => Ok(()),
        }
    }
}

fn version_in(text: &str) -> Option<[u32; 2]> {
    text.split_whitespace().find_map(|word| {
        let mut numbers = word.trim_start_matches('v').split('.').map(str::parse);
        Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_tool_has_its_own_way_to_tell_its_version() {
        for (text, version) in [
            ("Python 3.13.0rc1", Some([3, 13])),
            ("g++-12 (Debian 12.2.0-14+deb12u1) 12.2.0", Some([12, 2])),
            ("Apple clang version 15.0.0 (clang-1500.3.9.4)", Some([15, 0])),
            ("javac 1.8.0_452", Some([1, 8])),
            ("v20.20.2", Some([20, 20])),
            ("rustc 1.96.0-nightly (59807616e 2026-04-14)", Some([1, 96])),
            ("javac 21", None),
        ] {
            assert_eq!(super::version_in(text), version, "{text}");
        }
    }
}
