"""Runs a script on a thread with a large stack: `large_stack.py SIZE SCRIPT ARGUMENT...`.

On Windows the interpreter's own thread has only about 2 MiB, which a deep recursion overflows.
"""

from __future__ import annotations

import os
import sys
import threading
import types

# Bounds on a thread's stack size: Python's maximum on Windows, and its minimum everywhere.
LARGEST_SIZE = (256 << 20) - (64 << 10)
SMALLEST_SIZE = 64 << 10


def run_script(exits: list[SystemExit]) -> None:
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
    threading.stack_size(max(SMALLEST_SIZE, min(int(size), LARGEST_SIZE)))
    exits: list[SystemExit] = []
    thread = threading.Thread(target=run_script, args=(exits,))
    thread.start()
    thread.join()
    if exits:
        raise exits[0]


if __name__ == "__main__":
    main()
