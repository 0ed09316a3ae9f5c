# shellcheck shell=bash
# `proofs/check --solver FILE.rs`.
: "${proofs:?}"

# skeleton PUZZLE FUNCTION
skeleton() {
    local given=board rows=board board=board
    [[ $1 == Snakes ]] || given="rows grid spells" rows=rows board=grid
    cat <<END
import Boardproof.Correct.Library
import Generated.Solver

/-!
\`Code.$2\` is the Rust, as translated into proofs/Generated/Solver.lean. \`Goal\` is
\`$1.Solves Code.$2\`, from proofs/Boardproof/Spec/Solver.lean: on every valid board the
function ends, with no panic and no overflow, and gives the true answer.
-/

open Machine $1

theorem correct : Goal := by
  intro $given valid
  show Returns (Code.$2 $rows) fun reply => Answer $board (Reply.number reply)
  unfold Code.$2
  step_through
  sorry
END
}

check_solver() {
    [[ $1 == *.rs && -f $1 ]] || stop 2 "--solver takes a Rust file, and '$1' is not one"
    local rust=$1 function puzzle
    [[ $rust != -* ]] || rust=./$rust
    local proof=${rust%.rs}.lean generated=$proofs/Generated/Solver.lean
    function=$(sed -nE 's/^[[:space:]]*pub (const )?fn (min_rolls|min_seconds)[^[:alnum:]_].*/\2/p' "$rust")
    case $function in
    min_rolls) puzzle=Snakes ;;
    min_seconds) puzzle=Flood ;;
    *) stop 2 "$rust has to hold one 'pub fn min_rolls' or one 'pub fn min_seconds'" ;;
    esac
    scratch=$(mktemp -d)
    trap 'rm -rf -- "$scratch"' EXIT

    # The translator relies on rustc's checks, above all of borrows.
    rustc --edition 2024 --crate-type lib --crate-name solver --emit metadata --cap-lints allow \
        --out-dir "$scratch" "$rust" || stop 2 "$rust does not compile on its own, in edition 2024"
    run_translator -- "$rust" "$scratch/code" "$function" || stop 1 "$rust cannot be translated"
    mkdir -p -- "${generated%/*}"
    printf 'import Boardproof.Spec.Solver\n%s\n\ndef Goal : Prop := %s.Solves boardproof.%s\n' \
        "$(<"$scratch/code")" "$puzzle" "$function" >"$generated"
    if ! in_lake build --quiet Generated.Solver >"$scratch/log" 2>&1 </dev/null; then
        ! grep -q "^error: Generated/Solver.lean:$(wc -l <"$generated"):" "$scratch/log" ||
            stop 1 "$function has to take just the rows, and return i32 or Option<u32>.
The rows are &[Vec<i32>] for min_rolls, and &[Vec<u8>] or &[Vec<char>] for min_seconds."
        run_lake_naming_rust build --quiet Generated.Solver || stop 1 "Lean rejects the translation"
    fi

    if [[ ! -e $proof && ! -L $proof ]]; then
        (set -o noclobber && skeleton "$puzzle" "$function" >"$proof") ||
            stop 2 "cannot write $proof"
        stop 1 "$function has no proof yet. $proof now states the goal: replace its 'sorry'."
    fi
    local path
    path=$(realpath -- "$proof") || stop 2 "cannot read $proof"
    run_lake_naming_rust lean --quiet "$path" -- --root "${path%/*}/" -o "$scratch/Proof.olean" ||
        stop 1 "$proof does not prove $function"
    export LEAN_PATH=$scratch
    run_lake env lean solver/Verdict.lean || stop 1 "$proof does not prove $function"
    run_lake env leanchecker Proof Generated.Solver || stop 1 "leanchecker rejects $proof"
    echo "$function in $rust is proved: on every valid board it ends, with no panic, and is right."
}
