"""Runs a script under pdb: `debugger.py INPUT SOURCE NAMES SCRIPT ARGUMENT...`.

The script reads the file INPUT, while pdb keeps the terminal. It stops where SOURCE enters one of
the functions in the comma-separated NAMES, and again where it crashes.
"""

from __future__ import annotations

import bdb
import os
import pdb  # noqa: T100
import runpy
import sys
import traceback
from types import FrameType
from typing import Any


def on_terminal() -> pdb.Pdb:
    """Creates a debugger that reads the current standard input."""
    debugger = pdb.Pdb(stdin=os.fdopen(os.dup(0)), stdout=sys.stdout)
    debugger.use_rawinput = False
    return debugger


def stop_on_entry(debugger: pdb.Pdb, source: str, names: list[str]) -> None:
    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code.co_filename != source or frame.f_code.co_name not in names:
            return None
        debugger.set_trace(frame)
        return debugger.trace_dispatch

    sys.settrace(on_call)


def examine(debugger: pdb.Pdb, crash: BaseException | None) -> None:
    sys.settrace(None)
    if crash is not None and not isinstance(crash, bdb.BdbQuit):
        debugger.reset()
        debugger.interaction(None, crash.__traceback__)


def main() -> None:
    input_path, source, names, *sys.argv = sys.argv[1:]
    debugger = on_terminal()
    os.dup2(os.open(input_path, os.O_RDONLY), 0)
    sys.path[0] = os.path.dirname(sys.argv[0])
    stop_on_entry(debugger, source, names.split(","))
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as ending:
        # The driver has reported the crash, and exits from its exception handler.
        examine(debugger, ending.__context__ if ending.code else None)
        raise
    except Exception as crash:  # noqa: BLE001
        if not isinstance(crash, bdb.BdbQuit):
            traceback.print_exception(type(crash), crash, crash.__traceback__, limit=-1)
        examine(debugger, crash)
        sys.exit(1)
    sys.settrace(None)


if __name__ == "__main__":
    main()
