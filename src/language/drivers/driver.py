"""Calls a Python solution: `driver.py SOURCE ENTRY`. With no ENTRY, only checks the syntax.

Each line of standard input is a JSON list of arguments. For each, `NANOSECONDS JSON` is appended
to the results file. The source is run afresh for every input, so that no global state carries over.
"""

from __future__ import annotations

import json
import os
import sys
import time
import types
from collections.abc import Iterable, Iterator

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from typing import Any, TextIO

# In LeetCode's order, where a later name hides an earlier one.
LEETCODE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins typing"
)
LEETCODE_RECURSION_LIMIT = 550_000


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


def supplied(is_leetcode: bool) -> dict[str, Any]:
    names: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    if is_leetcode:
        modules = LEETCODE_MODULES.split()
        for module in modules:
            exec(f"from {module} import *", names)  # noqa: S102
        names.update((module, sys.modules[module]) for module in modules)
        sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
    return names


def built(value: Any, kind: Any, names: dict[str, Any]) -> Any:
    """Makes the nodes that `kind` asks for, from the user's own classes if there are any."""
    if isinstance(kind, dict):
        return [built(item, kind["list"], names) for item in value]
    if kind == "any":
        return value
    node = names["ListNode" if kind == "list_node" else "TreeNode"]
    nodes = [None if item is None else node(item) for item in value]
    later = iter(nodes[1:])
    for parent in nodes:
        if parent is not None:
            for link in ["next"] if kind == "list_node" else ["left", "right"]:
                setattr(parent, link, next(later, None))
    return nodes[0] if nodes else None


def spelt(value: Any) -> Any:
    """What JSON should hold for a value that it does not know."""
    if hasattr(value, "val"):
        links = ["left", "right"] if hasattr(value, "left") else ["next"]
        nodes, seen = [value], set()
        for node in nodes:
            if node is not None:
                if id(node) in seen and links == ["next"]:
                    raise ValueError("the list that was returned has a cycle")
                seen.add(id(node))
                nodes.extend(getattr(node, link) for link in links)
        while nodes[-1] is None:
            nodes.pop()
        return [None if node is None else node.val for node in nodes]
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, (set, frozenset, bytes)):
        return list(value)
    raise TypeError(f"the result holds a {type(value).__name__}, which no judge takes")


def call(code: types.CodeType, entry: Any, base: dict[str, Any], line: bytes, out: TextIO) -> None:
    signature = entry["signature"]
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    names.update(base, __file__=code.co_filename)
    exec(code, names)  # noqa: S102
    owner = names["Solution"]() if entry["is_method"] else module
    function = getattr(owner, signature["name"])
    kinds = [parameter["kind"] for parameter in signature["parameters"]]
    arguments = with_any_digits(json.loads, line)
    for index, kind in enumerate(kinds[: len(arguments)]):
        arguments[index] = built(arguments[index], kind, names)

    start = time.perf_counter_ns()
    result = function(*arguments)
    if isinstance(result, Iterator):
        result = list(result)
    print(time.perf_counter_ns() - start, end=" ", file=out, flush=True)

    declared = getattr(function, "__annotations__", {}).get("return")
    if declared is int and isinstance(result, float) and signature["name"] != "solution":
        raise TypeError(f"{result} is a float, and LeetCode wants the int that is declared")
    if signature["in_place"]:
        result = next((a for a in arguments if not isinstance(a, (int, float, str))), None)
    print(with_any_digits(json.dumps, result, default=spelt, separators=",:"), file=out, flush=True)


def with_any_digits(convert: Any, value: Any, **options: Any) -> Any:
    """Python caps the digits of an integer as text, which must bind only the solution."""
    if not hasattr(sys, "set_int_max_str_digits"):
        return convert(value, **options)
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    converted = convert(value, **options)
    sys.set_int_max_str_digits(limit)
    return converted


def report(error: BaseException) -> None:
    """Prints a traceback without this file's frames, nor those of what it calls itself."""
    import traceback

    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename != sys.argv[1]:
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):
        print("Traceback (most recent call last):", file=sys.stderr)
    traceback.print_exception(type(error), error, frames, limit=-20)


def main() -> None:
    with open(sys.argv[1], "rb") as source:
        code = compile(source.read(), sys.argv[1], "exec", dont_inherit=True)
    if len(sys.argv) == 2:
        print(sys.executable)
        return
    entry = json.loads(sys.argv[2])
    base = supplied(entry["signature"]["name"] != "solution")
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    recursion_limit = sys.getrecursionlimit()
    with open(os.environ["PREJUDGE_RESULTS"], "w", encoding="utf-8") as results:
        for line in sys.stdin.buffer.readlines():
            sys.setrecursionlimit(recursion_limit)
            call(code, entry, base, line, results)


if __name__ == "__main__":
    try:
        main()
    except Exception as failure:  # noqa: BLE001
        report(failure)
        sys.exit(1)
