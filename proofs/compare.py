"""Requires equal verdicts from `boardproof audit` and the Lean checker. `check` runs this.

Both audits are proved. This tests what is not: that they read a text alike, name the same failing
condition, and that the Lean checker accepts our certificates.
"""

import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from corrupt import corrupt

SEED = 1
PUZZLES = ["snakes", "flood"]
# Side and count. Damage hits the edge cases of small certificates most often.
SMALL, LARGE = (4, 1000), (260, 1)
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
OUTCOMES = ["holds", "evidence", "start-label", "labels", "goal-label", "route", "invalid"]
DUE = [(puzzle, outcome) for puzzle in PUZZLES for outcome in OUTCOMES]
DUE += [("flood", "flood-times")]


class Report(NamedTuple):
    exit_code: int
    # For the line that each certificate starts on: the condition that fails, or else the verdict.
    outcomes: dict[int, str]


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"error: {fault}")


def certificates(boardproof: str, puzzle: str, side: int, count: int) -> list[str]:
    generate = [boardproof, "gen", puzzle, "--count", str(count), "--seed", str(SEED)]
    boards = subprocess.check_output([*generate, "--size", str(side)], text=True)
    solve = [boardproof, "solve", "--certificate"]
    return subprocess.check_output(solve, input=boards, text=True).splitlines()


def run(command: list[str], path: Path) -> Report:
    done = subprocess.run([*command, "--json", path], capture_output=True, check=False)
    last_words = done.stderr[-500:].decode(errors="replace")
    require(done.returncode in (0, 1, 2), f"{command[0]} crashed on {path}: {last_words}")
    verdicts = map(json.loads, done.stdout.splitlines())
    return Report(done.returncode, {v["line"]: v.get("condition", v["verdict"]) for v in verdicts})


def agreed(
    commands: list[list[str]], path: Path, texts: list[str], encoding: str = "utf-8"
) -> list[str]:
    """What both checkers say of each text. The file stays behind if they differ."""
    with path.open("w", encoding=encoding, errors="surrogateescape", newline="") as file:
        file.writelines(text + "\n" for text in texts)
    with ThreadPoolExecutor() as pool:
        rust, lean = pool.map(lambda command: run(command, path), commands)
    for line in sorted(rust.outcomes.keys() | lean.outcomes.keys()):
        says = rust.outcomes.get(line), lean.outcomes.get(line)
        require(says[0] == says[1], f"{path}:{line}: audit says {says[0]}, Lean says {says[1]}")
    require(rust.exit_code == lean.exit_code, f"{path}: the exit codes differ")
    require(len(lean.outcomes) == len(texts), f"{path}: not one verdict for each certificate")
    path.unlink()
    return list(lean.outcomes.values())


def main(boardproof: str, checker: str) -> None:
    commands = [[boardproof, "audit"], [checker]]
    path = Path(checker).parents[1] / "compared.jsonl"
    rng = Random(SEED)
    tally: Counter[tuple[str, str]] = Counter()
    for puzzle in PUZZLES:
        texts = certificates(boardproof, puzzle, *SMALL)
        outcomes = agreed(commands, path, texts + certificates(boardproof, puzzle, *LARGE))
        require(set(outcomes) == {"holds"}, f"{puzzle}: a certificate from the solver fails")
        spread = [json.dumps(json.loads(text), indent=2) for text in texts[:10]]
        for encoding in ENCODINGS:
            outcomes = agreed(commands, path, spread, encoding)
            require(set(outcomes) == {"holds"}, f"{puzzle}: indented {encoding} is misread")
        damaged = [corrupt(rng, text) for text in texts]
        tally.update((puzzle, outcome) for outcome in agreed(commands, path, damaged))

    for puzzle, outcome in DUE:
        require(tally[puzzle, outcome] > 0, f"{puzzle}: the outcome {outcome} never occurred")
    print(f"Both checkers accept our certificates, and agree on {tally.total()} altered ones.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
