"""Answers boards with a Python solution. The protocol is described in ../../executable.rs."""

from __future__ import annotations

import contextlib
import importlib
import json
import numbers
import os
import reprlib
import sys
import threading
import types
from collections.abc import Iterator
from typing import Any

from diagnosis import FILE, Refusal, describe, flush_output, read_source
from recursion import lift_c_limit

MAX_DEPTH = 300_000
STACK_BYTES = 512 << 20
# Later ones win, so that `Counter` is the class and `pow` the builtin.
JUDGE_MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins"
)


def judge_globals(source: str) -> dict[str, Any]:
    names = JUDGE_MODULES.split()
    if "Sorted" in source:
        names.insert(0, "sortedcontainers")
    modules = {}
    for name in names:
        with contextlib.suppress(ImportError):
            modules[name] = importlib.import_module(name)
    found = {
        name: getattr(module, name)
        for module in modules.values()
        for name in getattr(module, "__all__", dir(module))
        if not name.startswith("_")
    }
    return {**found, **modules}


def load(method: str) -> Any:
    source = read_source()
    lift_c_limit()
    module = sys.modules["solution"] = types.ModuleType("solution")
    vars(module).update(judge_globals(source), __file__=FILE)
    with contextlib.suppress(SystemExit):
        exec(compile(source, FILE, "exec", dont_inherit=True), vars(module))  # noqa: S102
    solution = getattr(module, "Solution", None)
    if not hasattr(solution, method):
        raise Refusal(f"{FILE} has no class `Solution` with a method `{method}`")
    return solution


def replies(method: str) -> Iterator[str]:
    try:
        solution = load(method)
    except BaseException as error:  # noqa: BLE001
        yield describe(error)
        return
    yield "ready"
    with open(os.environ["BOARDPROOF_BOARDS"], encoding="ascii") as boards:
        for line in boards:
            try:
                got = getattr(solution(), method)(json.loads(line))
                if isinstance(got, (int, numbers.Integral)) and not isinstance(
                    got, bool
                ):
                    reply = f"integer {int(got)}"
                else:
                    reply = f"other {reprlib.repr(got)}"
            except BaseException as error:  # noqa: BLE001
                reply = describe(error)
            yield reply


def serve() -> None:
    with open(os.environ["BOARDPROOF_ANSWERS"], "wb", buffering=0) as answers:
        for reply in replies(sys.argv[1]):
            flush_output()
            answers.write(
                reply[:500].replace("\n", " ").encode(errors="replace") + b"\n"
            )


def main() -> None:
    stdout: Any = sys.stdout
    stdout.reconfigure(line_buffering=True)
    set_depth = sys.setrecursionlimit
    set_depth(MAX_DEPTH)
    # With a greater depth, endless recursion would end as a lack of memory or time.
    vars(sys)["setrecursionlimit"] = lambda depth: set_depth(min(depth, MAX_DEPTH))
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=serve)
    thread.start()
    thread.join()


main()
