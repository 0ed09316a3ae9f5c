# shellcheck shell=bash
# What `check` and `plant` share. They set $proofs to this folder.
: "${proofs:?}"
unset CDPATH
version=$(sed 's/.*:v//' "$proofs/lean-toolchain")

stop() {
    echo "error: $2" >&2
    exit "$1"
}

# Whether this `lake` is the pinned one. In this folder, elan's chooses that version itself.
is_pinned() {
    [[ $(cd -- "$proofs" && "$1" --version 2>/dev/null) == *"(Lean version $version)"* ]]
}

find_lean() {
    lake=$(type -P lake) && lake=$(realpath --no-symlinks -- "$lake") && is_pinned "$lake" && return
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/boardproof/lean-$version
    lake=$prefix/bin/lake
    if [[ ! -x $lake ]] && command -v micromamba >/dev/null; then
        echo "Installing Lean $version in $prefix (about 4 GB)" >&2
        # Half an installation must not pass for a whole one on the next run.
        micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "lean4=$version" >&2 </dev/null || rm -f -- "$lake"
    fi
    is_pinned "$lake" || stop 2 "Lean $version is needed, and no lake of that version is on the PATH.
Install elan, Lean's version manager (https://lean-lang.org/install), or install micromamba,
with which this script fetches conda-forge's lean4=$version. Then run it again."
}

# Only Lean gets this PATH: conda's Lean brings a C compiler that cargo must not pick up.
in_lake() {
    (cd -- "$proofs" && PATH=${lake%/*}:$PATH "$lake" "$@")
}

run_lake() {
    in_lake "$@" >&2 </dev/null
}

# As run_lake, but what Lean says of a file that fails comes after the Rust that is concerned.
# Correct/Helpers.lean finds that for a proof. In generated code, it is the docstring above.
run_lake_naming_rust() {
    in_lake "$@" 2>&1 </dev/null | {
        local line names=() held=() all=()
        local about='^(error: )?(.*):([0-9]+):[0-9]+: (error: )?(the proof about .*)'
        local generated='^error: ((Boardproof/)?Generated/[A-Za-z]*\.lean):([0-9]+)'
        release() {
            ((${#held[@]} == 0)) || printf '%s\n' "${names[@]}" "${held[@]}"
            all+=("${names[@]}") names=() held=()
        }
        while IFS= read -r line; do
            if [[ $line =~ $about ]]; then
                names+=("error: ${BASH_REMATCH[5]} See ${BASH_REMATCH[2]/#Boardproof/proofs/Boardproof}:${BASH_REMATCH[3]}.")
            elif [[ $line != 'trace: .> '* ]]; then
                held+=("$line")
            fi
            if [[ $line =~ $generated ]]; then
                names+=("$(head -n "${BASH_REMATCH[3]}" "$proofs/${BASH_REMATCH[1]}" |
                    sed -n 's|^/-- \(.*\) -/$|error: Lean rejects the translation of \1.|p' | tail -n 1)")
            fi
            [[ $line != ✔* && $line != 'error: Lean exited'* ]] || release
        done
        release
        # Lean's goals are long, so the first line may have left the screen.
        ((${#all[@]} == 0)) || printf '%s\n' "${all[@]}"
    } >&2
}

run_translator() {
    cargo run --quiet --locked --manifest-path "$proofs/translator/Cargo.toml" "$@"
}
