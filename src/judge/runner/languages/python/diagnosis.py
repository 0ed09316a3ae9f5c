"""Tells a fault of the code from code that this Python cannot judge."""

from __future__ import annotations

import ast
import contextlib
import linecache
import os
import re
import sys
import traceback
from collections.abc import Iterator

from recursion import lift_c_limit

FILE = "boardproof_solution.py"
VERSION = sys.version_info[:2]
# Before this version, too much of today's library is missing to list it.
COMPLETE = (3, 10)
LATER_NAMES = {
    (3, 11): "cbrt|exp2|Self|Never",
    (3, 12): "batched|sumprod|override",
    (3, 13): "fma",
    (3, 14): r"heap\w+_max",
}
PYTHON_2_NAMES = {"xrange", "raw_input", "unichr", "basestring"}
PYTHON_2_ATTRIBUTES = {"has_key", "iteritems", "iterkeys", "itervalues", "maxint"}

# What Python 3 says where Python 2 had an integer from `/`, or a list from a builtin.
PYTHON_2_ERRORS = (
    r"not float|'float' object cannot be|'(range|map|zip|filter|dict_\w+)'"
)


class Refusal(Exception):
    """The solution cannot be judged."""


def python_2(what: str, line: int | None) -> Refusal:
    return Refusal(
        f"{FILE}:{line}: `{what}` is Python 2, where `/` rounds down: "
        "port the solution to Python 3"
    )


def unguarded(node: ast.AST) -> Iterator[ast.AST]:
    """All nodes but those with which portable code finds out its version."""
    yield node
    guard = ""
    if isinstance(node, (ast.If, ast.IfExp)):
        guard = ast.dump(node.test)
    is_probe = isinstance(node, ast.Try) and all(
        isinstance(step, (ast.Assign, ast.Expr, ast.Return)) for step in node.body
    )
    if not is_probe and not any(word in guard for word in ("version", "PY2", "PY3")):
        for child in ast.iter_child_nodes(node):
            yield from unguarded(child)


def refuse_python_2(tree: ast.Module) -> None:
    defined: set[str | None] = set()
    for node in ast.walk(tree):
        fields = ["name", "asname", "arg"]
        if isinstance(getattr(node, "ctx", None), ast.Store):
            fields = ["id", "attr"]
        defined.update(getattr(node, field, None) for field in fields)
    for node in unguarded(tree):
        if isinstance(node, ast.Name) and node.id in PYTHON_2_NAMES - defined:
            raise python_2(node.id, node.lineno)
        if (
            isinstance(node, ast.Attribute)
            and node.attr in PYTHON_2_ATTRIBUTES - defined
        ):
            raise python_2(node.attr, node.lineno)
        if isinstance(node, ast.Expr):
            # `print`, `print -1`, `print [x]` and `print >>f, x` all parse as Python 3.
            first: ast.AST = node.value
            while isinstance(first, (ast.Tuple, ast.BinOp, ast.Subscript)):
                first = next(ast.iter_child_nodes(first))
            if isinstance(first, ast.Name) and first.id == "print":
                raise python_2("print", node.lineno)


def read_source() -> str:
    """Raises an error unless the source is valid Python 3."""
    with open(os.path.join(os.path.dirname(__file__), FILE), encoding="utf-8") as file:
        source = file.read()
    linecache.cache[FILE] = (len(source), None, source.splitlines(True), FILE)
    try:
        tree = ast.parse(source, FILE)
    except SyntaxError as error:
        if "Missing parentheses in call to 'print'" in error.msg:
            raise python_2("print", error.lineno) from None
        raise
    refuse_python_2(tree)
    return source


def version_gap(error: BaseException) -> str | None:
    """What to use instead, if this version of Python may be to blame."""
    is_lookup = isinstance(error, (NameError, AttributeError, ImportError))
    if VERSION < COMPLETE and (
        is_lookup or isinstance(error, (TypeError, SyntaxError))
    ):
        return "{}.{} or later".format(*COMPLETE)
    for version, names in LATER_NAMES.items():
        if VERSION < version and is_lookup and re.search(f"'({names})'", str(error)):
            return "{}.{} or later".format(*version)
    if isinstance(error, RecursionError) and not lift_c_limit():
        return "3.11 or 3.14, which allow deeper recursion"
    return None


def is_python_2_failure(error: BaseException) -> bool:
    """Whether code in the judge's Python 2 template failed for running under Python 3."""
    source = "".join(linecache.getlines(FILE))
    return (
        isinstance(error, (TypeError, AttributeError))
        and re.search(PYTHON_2_ERRORS, str(error)) is not None
        and re.search(r"class Solution\s*\(object\)", source) is not None
        and re.search(r"\)\s*->", source) is None
    )


def describe(error: BaseException) -> str:
    """Prints the traceback, and returns the reply."""
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, Refusal):
        return f"refuse {error}"
    # Only the last few frames are looked at, for there may be MAX_DEPTH of them.
    last = error.__traceback__
    for _ in range(sum(1 for _ in traceback.walk_tb(last)) - 8):
        last = last.tb_next if last else None
    frames = [frame for frame in traceback.extract_tb(last) if frame.filename == FILE]
    if frames and is_python_2_failure(error):
        return f"refuse {python_2(frames[-1].line or '', frames[-1].lineno)}"
    cause = traceback.format_exception_only(type(error), error)
    heading = ["Traceback (most recent call last):\n"] if frames else []
    flush_output()
    text = "".join(heading + traceback.format_list(frames) + cause)
    os.write(2, text.encode(errors="replace"))
    needed = version_gap(error)
    if needed:
        return (
            f"refuse {FILE} fails under Python {VERSION[0]}.{VERSION[1]}, but may not "
            f"under the judge's: use --interpreter with Python {needed} ({cause[-1].strip()})"
        )
    lacks_module = isinstance(error, ImportError) or (
        isinstance(error, NameError) and "'Sorted" in str(error)
    )
    return f"{'refuse' if lacks_module else 'crash'} {cause[-1]}"


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
