"""Requires equal verdicts from `boardproof audit` and the Lean checker. `check` runs this."""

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
AT_LEAST = 10_000
# Puzzle, side (None for the generator's own mix of sizes) and count.
BATCHES = [
    ("snakes", None, 4000),
    ("snakes", 4, 1000),
    ("snakes", 20, 200),
    ("snakes", 260, 3),
    ("flood", None, 2000),
    ("flood", 5, 3000),
    ("flood", 100, 50),
    ("flood", 260, 3),
]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
FULL_SIDE = {"snakes": 20, "flood": 100}
OUTCOMES = ["holds", "evidence", "start-label", "labels", "goal-label", "route", "invalid"]
DUE = [(puzzle, outcome) for puzzle in FULL_SIDE for outcome in OUTCOMES]
DUE += [("flood", "flood-times")]


class Report(NamedTuple):
    exit_code: int
    # For the line that each certificate starts on: the condition that fails, or else the verdict.
    outcomes: dict[int, str]


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"error: {fault}")


def certificates(boardproof: str, puzzle: str, side: int | None, count: int) -> list[str]:
    generate = [boardproof, "gen", puzzle, "--count", str(count), "--seed", str(SEED)]
    boards = subprocess.check_output(generate + (["--size", str(side)] if side else []), text=True)
    solve = [boardproof, "solve", "--certificate"]
    return subprocess.check_output(solve, input=boards, text=True).splitlines()


def require_variety(puzzle: str, texts: list[str]) -> None:
    parsed = map(json.loads, texts)
    seen = {(len(c["board"]), len(c["board"][0]), c["answer"] == -1) for c in parsed}
    side = FULL_SIDE[puzzle]
    for unreachable in (False, True):
        require((side, side, unreachable) in seen, f"{puzzle}: too few full-size boards")
    require(any(h * w > 65_536 for h, w, _ in seen), f"{puzzle}: no board over 65,536 cells")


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
    genuine = 0
    tally: Counter[tuple[str, str]] = Counter()
    for puzzle in FULL_SIDE:
        batches = (certificates(boardproof, *batch) for batch in BATCHES if batch[0] == puzzle)
        texts = [text for batch in batches for text in batch]
        require_variety(puzzle, texts)
        outcomes = agreed(commands, path, texts)
        require(set(outcomes) == {"holds"}, f"{puzzle}: a certificate from the solver fails")
        genuine += len(outcomes)
        spread = [json.dumps(json.loads(text), indent=2) for text in texts[:10]]
        for encoding in ENCODINGS:
            outcomes = agreed(commands, path, spread, encoding)
            require(set(outcomes) == {"holds"}, f"{puzzle}: indented {encoding} is misread")
        # Small certificates are cheap, and damage hits their edge cases most often.
        damaged = [corrupt(rng, t) for t in texts for _ in range(3 if len(t) < 1000 else 1)]
        tally.update((puzzle, outcome) for outcome in agreed(commands, path, damaged))

    rejected = sum(count for (_, outcome), count in tally.items() if outcome != "holds")
    require(min(genuine, rejected) >= AT_LEAST, f"only {genuine} hold and {rejected} do not")
    print(f"Both checkers accept {genuine} certificates from the solvers.")
    print(f"They agree on {tally.total()} altered ones, and reject {rejected}:")
    for puzzle, outcome in sorted(DUE):
        require(tally[puzzle, outcome] > 0, f"{puzzle}: the outcome {outcome} never occurred")
        print(f"  {puzzle:7}{outcome:12}{tally[puzzle, outcome]:6}")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
