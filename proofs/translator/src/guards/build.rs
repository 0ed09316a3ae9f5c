//! Makes sure that cargo compiles `src/lib.rs`, against the real `std` and the right `wide`.

use toml::de::{DeTable, DeValue};

use crate::source::{Project, Result, is_among, refusal};

/// The version that `Boardproof/Rust/Wide.lean` describes. Read a new one's changes before you raise it.
const WIDE: &str = "=1.8.0";

/// A build script can do anything. This is the fingerprint of the one that has been read and found
/// to set only environment variables, which translated code cannot see.
const BUILD_SCRIPT: u64 = 0x20c7_82f7_5415_ddbc;

/// Keys of the manifest that move a source, or give one crate the name of another.
const REDIRECTIONS: &str = "path git registry package workspace build std";

/// Tables that have no say in what the library's code means.
const HARMLESS: &str = "dev-dependencies features lints metadata profile";

pub fn check(project: &Project) -> Result<()> {
    let configurations = [".cargo/config", ".cargo/config.toml"];
    if let Some(file) = configurations.into_iter().find(|file| (project.read)(file).is_some()) {
        return Err(refusal(file, 1, "a file that can change how the crate is built"));
    }
    if let Some(script) = (project.read)("build.rs") {
        let bytes = script.bytes().filter(|&byte| byte != b'\r').map(u64::from);
        let found = bytes.fold(0u64, |hash, byte| (hash ^ byte).wrapping_mul(0x100_0000_01b3));
        let what = format!(
            "a new script, which can change how the crate is built. If it only sets environment \
             variables, put its fingerprint {found:#x} in proofs/translator/{}",
            file!()
        );
        (found == BUILD_SCRIPT).then_some(()).ok_or_else(|| refusal("build.rs", 1, &what))?;
    }
    let Some(text) = (project.read)("Cargo.toml") else { return Ok(()) };
    let manifest = DeTable::parse(&text).map_err(|_| refusal("Cargo.toml", 1, "invalid TOML"))?;
    let sections = manifest.get_ref().iter().filter(|it| !is_among(HARMLESS, it.0.get_ref()));
    // Arrays are passed over, since they list only the targets other than the library.
    let mut tables: Vec<_> = sections.map(|(name, it)| (name.get_ref(), it.get_ref())).collect();
    while let Some((parent, table)) = tables.pop() {
        for (key, value) in table.as_table().into_iter().flatten() {
            if let Some(fault) = fault(key.get_ref(), value.get_ref()) {
                let line = text[..key.span().start].matches('\n').count() + 1;
                return Err(refusal("Cargo.toml", line, &fault));
            }
            // A dependency may have any name.
            if !is_among(HARMLESS, key.get_ref()) || *parent != "package" {
                tables.push((key.get_ref(), value.get_ref()));
            }
        }
    }
    let edition = manifest.get_ref().get("package").and_then(|it| it.get_ref().get("edition"));
    edition.map(drop).ok_or_else(|| refusal("Cargo.toml", 1, "a manifest with no edition"))
}

fn fault(key: &str, value: &DeValue) -> Option<String> {
    let text = value.get("version").map_or(value, |version| version.get_ref()).as_str();
    match key {
        "wide" if text != Some(WIDE) => {
            Some(format!("any `wide` but \"{WIDE}\", for which its meanings in Lean were written"))
        }
        "edition" if text != Some("2024") => Some("any edition but 2024".into()),
        _ => is_among(REDIRECTIONS, key)
            .then(|| format!("this setting of `{key}`, which could put other code in the build")),
    }
}
