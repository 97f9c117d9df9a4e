"""Runs a script with room for a deep recursion: `large_stack.py SIZE SCRIPT ARGUMENT...`.

On Windows and macOS the interpreter's own stack is small and fixed, so the script gets a thread
with a stack of SIZE bytes. With a SIZE of 0 it stays on the main thread.
"""

from __future__ import annotations

import os
import sys
import threading
import types

# Bounds on a thread's stack size: Python's maximum on Windows, and its minimum everywhere.
LARGEST_SIZE = (256 << 20) - (64 << 10)
SMALLEST_SIZE = 64 << 10

# More than the number of integers before the recursion counters in a thread's state.
SEARCHED_FIELDS = 32


def lift_native_limit(*_: object) -> None:
    """Lets this thread recurse through C code, such as `functools.cache`, until its stack ends.

    CPython 3.12 and 3.13 stop that after a fixed count, which has no setter. In the thread's state
    it follows Python's own limit, and so is found by that one's value.
    """
    if sys.implementation.name != "cpython" or sys.version_info[:2] not in ((3, 12), (3, 13)):
        return
    sys.setprofile(None)
    try:
        import ctypes
    except ImportError:
        return
    ctypes.pythonapi.PyThreadState_Get.restype = ctypes.POINTER(ctypes.c_int)
    state = ctypes.pythonapi.PyThreadState_Get()
    limit = sys.getrecursionlimit()
    for index in range(1, SEARCHED_FIELDS):
        if state[index] == limit and limit - SEARCHED_FIELDS < state[index - 1] < limit:
            state[index + 1] = 1 << 30
            break
    # The script's own threads call this as they start.
    threading.setprofile(lift_native_limit)


def run_script(exits: list[SystemExit]) -> None:
    lift_native_limit()
    path = sys.argv[0]
    module = types.ModuleType("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    try:
        with open(path, "rb") as script:
            code = compile(script.read(), path, "exec", dont_inherit=True)
        exec(code, vars(module))  # noqa: S102
    except SystemExit as asked:
        exits.append(asked)
    except BaseException as crash:  # noqa: BLE001
        # The first frame is this function's.
        frames = crash.__traceback__.tb_next if crash.__traceback__ else None
        sys.excepthook(type(crash), crash.with_traceback(frames), frames)
        exits.append(SystemExit(1))


def main() -> None:
    size, *sys.argv = sys.argv[1:]
    sys.path[0] = os.path.dirname(sys.argv[0])
    exits: list[SystemExit] = []
    if size == "0":
        run_script(exits)
    else:
        threading.stack_size(max(SMALLEST_SIZE, min(int(size), LARGEST_SIZE)))
        thread = threading.Thread(target=run_script, args=(exits,))
        thread.start()
        thread.join()
    if exits:
        raise exits[0]


if __name__ == "__main__":
    main()
