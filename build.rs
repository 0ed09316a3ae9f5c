//! Names the source, so that a report or a checkpoint of `verify` can say which code it tested.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    for (name, roots) in [("CODE", &["src", "Cargo.lock"][..]), ("GENERATORS", &["src/verify"])] {
        println!("cargo::rustc-env=BOARDPROOF_{name}={:016x}", digest(roots));
    }
}

/// The same on every host: line endings, the form of a path and an editor's files do not count.
#[cfg(feature = "cli")]
fn digest(roots: &[&str]) -> u64 {
    let mut hasher = xxhash_rust::xxh64::Xxh64::new(0);
    for root in roots {
        println!("cargo::rerun-if-changed={root}");
        for entry in walkdir::WalkDir::new(root).sort_by_file_name().into_iter().flatten() {
            let name = entry.file_name().to_string_lossy();
            let is_source = entry.path().extension().is_some_and(|it| it == "rs" || it == "lock");
            if is_source && !name.starts_with('.') {
                let text = std::fs::read_to_string(entry.path()).expect("the source can be read");
                hasher.update(format!("{name}\0{}\0", text.replace('\r', "")).as_bytes());
            }
        }
    }
    hasher.digest()
}
