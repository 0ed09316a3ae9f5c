# shellcheck shell=bash disable=SC2034
# What fuzz/run and fuzz/plant share. Both source it from the root of a checkout.

host=$(rustc -vV | sed -n 's/^host: //p')
all_targets=()
for file in fuzz/fuzz_targets/*.rs; do all_targets+=("$(basename "$file" .rs)"); done

# Past these, an input is a finding: a hang, or out of memory.
limits=(-timeout=10 -rss_limit_mb=2048)

# Builds every target, with AddressSanitizer if $1 is true, and sets `bin` to their directory.
# Debug assertions and overflow checks stay on.
build() {
    cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked || return
    local sanitizer=none command=(cargo)
    # On stable Rust, the sanitizer flags have to be unlocked.
    if $1; then sanitizer=address command=(env RUSTC_BOOTSTRAP=1 cargo); fi
    bin=fuzz/target/$sanitizer/$host/release
    "${command[@]}" fuzz build --sanitizer "$sanitizer" --target "$host" --codegen-units 16 \
        --target-dir "fuzz/target/$sanitizer"
}

# Sets `options` to libFuzzer's flags for the target $1.
options_of() {
    # Favouring quick inputs keeps a few large boards from using up the time.
    options=("${limits[@]}" -entropic_scale_per_exec_time=1 -print_final_stats=1 "-artifact_prefix=fuzz/artifacts/$1/")
    # The default length cannot hold a grid of 100 × 100 as JSON.
    [[ $1 != *_reader ]] || options+=(-max_len=65536 "-dict=fuzz/dictionaries/$1.dict")
}
