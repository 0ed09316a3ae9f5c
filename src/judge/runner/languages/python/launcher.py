"""Runs a Python program once a request, in a forked copy of this interpreter.

The protocol is described in ../../executable.rs. A fork costs more the larger the process is, so
this one imports little, and leaves diagnosis to its children.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import mmap
import os
import sys
from types import CodeType, FunctionType

from recursion import discount_frames, lift_c_limit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FILE = "boardproof_solution.py"
PATH = os.path.join(os.path.dirname(__file__), FILE)
MEMORY_BYTES = int(sys.argv.pop())
MAX_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# Imported ahead if the program names them. Importing them reads and prints nothing.
COMMON_MODULES = (
    "array bisect collections copy dataclasses decimal enum fractions functools heapq itertools "
    "math operator pprint queue random re string threading time typing"
)
# Below the program: this module, `serve`, `in_child`, a lambda and `run`.
OWN_FRAMES = 5
# A child leaves its reply here.
REPLY = mmap.mmap(-1, 500)


def set_reply(text: str) -> None:
    line = text.replace("\n", " ").encode(errors="replace")
    REPLY[:] = line[: len(REPLY)].ljust(len(REPLY))


def in_child(task: Callable[[], int]) -> str:
    """Runs a task that returns an exit code, and gives the reply."""
    set_reply("")
    child = os.fork()
    if child == 0:
        code = 1
        try:
            code = task()
        finally:
            os._exit(code)
    _, status, usage = os.wait4(child, 0)
    if usage.ru_maxrss * MAX_RSS_UNIT > MEMORY_BYTES:
        return "memory"
    if os.WIFSIGNALED(status):
        return f"crash the process ended with signal: {os.WTERMSIG(status)}"
    code = os.WEXITSTATUS(status)
    ending = f"crash the process ended with exit status: {code}" if code else "done"
    return REPLY[:].decode(errors="replace").strip() or ending


def check_source() -> int:
    from diagnosis import describe, read_source

    try:
        compile(read_source(), FILE, "exec", dont_inherit=True)
    except Exception as error:  # noqa: BLE001
        set_reply(describe(error))
    return 0


def explain(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "memory"
    # The program may have left too little room for an import.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
    from diagnosis import describe, read_source

    # This gives the traceback its lines.
    read_source()
    return describe(error)


def prepare_threads() -> None:
    import threading

    bootstrap = vars(threading.Thread)["_bootstrap"]

    def start(thread: object, frames: int = OWN_FRAMES) -> None:
        """The limit that makes up for our frames holds in every thread, so each gets as many."""
        if frames > 1:
            start(thread, frames - 1)
        else:
            lift_c_limit()
            bootstrap(thread)

    def on_error(event: threading.ExceptHookArgs) -> None:
        """As in any Python, the program goes on, and its output decides."""
        if event.exc_value and not isinstance(event.exc_value, SystemExit):
            reply = explain(event.exc_value)
            if not reply.startswith("crash"):
                set_reply(reply)

    threading.Thread._bootstrap = start  # type: ignore[attr-defined]
    threading.excepthook = on_error


def run(program: CodeType) -> int:
    """Does what the interpreter does with a script, up to its exit code."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=PATH, __builtins__=builtins)
    code = 0
    try:
        # Some versions would count `exec` as one more frame.
        FunctionType(program, vars(main))()
    except SystemExit as stop:
        if isinstance(stop.code, int):
            code = stop.code & 255
        elif stop.code is not None:
            code = 1
            print(stop.code, file=sys.stderr)
    except BaseException as error:  # noqa: BLE001
        set_reply(explain(error))
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush(sys.stdout, sys.stderr, *vars(main).values())
    # Files and writers that only the program's objects hold are flushed as those go.
    del main, sys.modules["__main__"]
    gc.collect()
    flush(sys.stdout, sys.__stdout__)
    return code


def flush(*candidates: object) -> None:
    for stream in candidates:
        if stream is sys.stdout or type(stream) in (
            io.TextIOWrapper,
            io.BufferedWriter,
        ):
            try:
                stream.flush()  # type: ignore[attr-defined]
            except (ValueError, OSError, AttributeError):
                continue


def serve() -> None:
    requests = os.open(os.environ["BOARDPROOF_BOARDS"], os.O_RDONLY)
    replies = os.open(os.environ["BOARDPROOF_ANSWERS"], os.O_WRONLY)
    reply = in_child(check_source)
    if reply != "done":
        os.write(replies, f"{reply}\n".encode())
        return
    with open(PATH, encoding="utf-8") as file:
        source = file.read()
    program = compile(source, FILE, "exec", dont_inherit=True)
    imports = " ".join(line for line in source.splitlines() if "import" in line)
    named = imports.replace(",", " ").replace(";", " ").split()
    for name in set(COMMON_MODULES.split()).intersection(named):
        __import__(name)
    if "threading" in named:
        prepare_threads()
    lift_c_limit()
    discount_frames(OWN_FRAMES)
    sys.argv[0] = FILE
    # A child's collector would otherwise touch, and so copy, every page of ours.
    gc.freeze()
    os.write(replies, b"ready\n")
    while os.read(requests, 1):
        os.write(replies, f"{in_child(lambda: run(program))}\n".encode())


serve()
