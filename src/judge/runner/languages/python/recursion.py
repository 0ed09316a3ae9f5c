"""Gives the code as much room for recursion as it has on the judge."""

import sys
from sys import getrecursionlimit, setrecursionlimit


def discount_frames(frames: int) -> None:
    """From now on, the recursion limit does not count this many frames."""

    def set_limit(limit: int) -> None:
        # A limit that Python refuses has to reach it as it is.
        setrecursionlimit(limit + frames if 0 < limit < (1 << 31) - frames else limit)

    set_limit(getrecursionlimit())
    vars(sys).update(
        setrecursionlimit=set_limit,
        getrecursionlimit=lambda: getrecursionlimit() - frames,
    )


def lift_c_limit() -> bool:
    """Frees this thread of the limit on recursion through C, as through `@cache`, if it can.

    Only CPython 3.12 and 3.13 have it: a few hundred or thousand calls, whatever the stack's size,
    with no function to change it. Its counter follows the ordinary limit in the thread's state.
    """
    version = sys.version_info[:2]
    if sys.implementation.name != "cpython" or version not in ((3, 12), (3, 13)):
        return True
    try:
        import ctypes
    except ImportError:
        return False
    this_thread = ctypes.pythonapi.PyThreadState_Get
    this_thread.restype = ctypes.POINTER(ctypes.c_int)
    state = this_thread()
    limit_at = 8 if version == (3, 12) else 12
    # Nothing is written unless the layout is the expected one, as on 64-bit machines.
    if state[limit_at] != getrecursionlimit():
        return False
    state[limit_at + 1] = 1 << 30
    return True
