# shellcheck shell=bash disable=SC2034
# Plants bugs in a scratch copy of the sources, to show that a check can fail. One build holds them
# all, and the variable PLANTED switches one of them on by its number.

descriptions=()

die() {
    echo "$0: $*" >&2
    exit 2
}

# enter_copy NAME: goes from the root of a checkout to a fresh copy of it under target/. The copy
# keeps its build directories, so that a second run compiles only this crate.
enter_copy() {
    local scratch=$PWD/target/planted/$1
    rm -rf "$scratch"/{src,benches,examples,tests,fuzz/artifacts}
    mkdir -p "$scratch/fuzz"
    cp -R Cargo.toml Cargo.lock build.rs src benches examples tests "$scratch"
    cp -R fuzz/{Cargo.toml,Cargo.lock,fuzz_targets,dictionaries} "$scratch/fuzz"
    cd "$scratch" || exit 2
    printf '#![allow(unused)]\n%s\n' "$(<src/lib.rs)" >src/lib.rs
    cat >>src/lib.rs <<'END'
fn planted(bug: usize) -> bool {
    static CHOSEN: std::sync::OnceLock<Option<usize>> = std::sync::OnceLock::new();
    *CHOSEN.get_or_init(|| std::env::var("PLANTED").ok()?.parse().ok()) == Some(bug)
}
END
}

# replace FILE OLD NEW: OLD has to occur exactly once.
replace() {
    local text
    text=$(<"$1") || die "cannot read $1"
    [[ $text == *"$2"* && ${text#*"$2"} != *"$2"* ]] ||
        die "a bug can no longer be planted: $1 must hold exactly one '$2'"
    printf '%s\n' "${text%%"$2"*}$3${text#*"$2"}" >"$1"
}

# plant DESCRIPTION FILE RIGHT WRONG: the expression RIGHT in FILE becomes WRONG.
plant() {
    replace "$2" "$3" "(if crate::planted(${#descriptions[@]}) { $4 } else { $3 })"
    descriptions+=("$1")
}
