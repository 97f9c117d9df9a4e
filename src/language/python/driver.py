"""The driver that calls a Python function: `driver.py SOURCE ENTRY`.

ENTRY describes the function in JSON. Each line of standard input is a JSON list of arguments, and
for each, `CALL SETUP JSON` is appended to the file named by PREJUDGE_RESULTS, where the first two
are nanoseconds. The source is run afresh for every input, so that no global state carries over.
With PREJUDGE_DISCARD set, this exits as soon as the call returns.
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

# These are in LeetCode's order, where a later name hides an earlier one.
LEETCODE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins typing"
)
LEETCODE_RECURSION_LIMIT = 550_000

LIST_LINKS = ("next",)
TREE_LINKS = ("left", "right")
MOST_FRAMES = 20


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def supplied_names(site: str) -> dict[str, Any]:
    """Returns the names that a solution may use without importing them."""
    names: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    if site == "leetcode":
        modules = LEETCODE_MODULES.split()
        for module in modules:
            exec(f"from {module} import *", names)  # noqa: S102
        for module in modules:
            names[module] = sys.modules[module]
        sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
    return names


def with_nodes(value: Any, kind: Any, module: types.ModuleType) -> Any:
    """Turns lists into the nodes that `kind` asks for, of the user's own classes if any."""
    if kind == "any":
        return value
    if kind == "list_node":
        return link_nodes(value, module.ListNode, LIST_LINKS)
    if kind == "tree_node":
        return link_nodes(value, module.TreeNode, TREE_LINKS)
    return [with_nodes(item, kind["list"], module) for item in value]


def link_nodes(values: list[Any], node_class: Any, links: tuple[str, ...]) -> Any:
    """Makes a node of each value. Each node in turn takes the next ones as its links."""
    nodes = [None if value is None else node_class(value) for value in values]
    unlinked = iter(nodes[1:])
    for parent in nodes:
        if parent is not None:
            for link in links:
                setattr(parent, link, next(unlinked, None))
    return nodes[0] if nodes else None


def values_of_nodes(first: Any) -> list[Any]:
    """Lists the values of a linked list, or of a tree level by level with None for the gaps."""
    links = TREE_LINKS if hasattr(first, "left") else LIST_LINKS
    nodes = [first]
    seen = set()
    # The loop also visits the nodes that it appends.
    for node in nodes:
        if node is None:
            continue
        if links is LIST_LINKS and id(node) in seen:
            raise ValueError("the list that was returned has a cycle")
        seen.add(id(node))
        nodes.extend(getattr(node, link) for link in links)
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def to_plain_value(value: Any) -> Any:
    """Converts a value that the json module does not know into one that it does."""
    if hasattr(value, "val"):
        return values_of_nodes(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, (set, frozenset, bytes)):
        return list(value)
    raise TypeError(f"the result holds a {type(value).__name__}, which no judge takes")


def load(code: types.CodeType, supplied: dict[str, Any]) -> types.ModuleType:
    """Runs the source as a new module."""
    module = types.ModuleType("solution")
    sys.modules["solution"] = module
    vars(module).update(supplied, __file__=code.co_filename)
    exec(code, vars(module))  # noqa: S102
    return module


def call(
    code: types.CodeType, supplied: dict[str, Any], entry_point: Any, line: str, results: TextIO
) -> None:
    signature = entry_point["signature"]
    start = time.perf_counter_ns()
    module = load(code, supplied)
    owner = module.Solution() if entry_point["is_method"] else module
    function = getattr(owner, signature["name"])
    setup = time.perf_counter_ns() - start

    arguments = with_any_digits(json.loads, line)
    for index, parameter in enumerate(signature["parameters"][: len(arguments)]):
        arguments[index] = with_nodes(arguments[index], parameter["kind"], module)

    start = time.perf_counter_ns()
    result = function(*arguments)
    if isinstance(result, Iterator):
        result = list(result)
    # The time goes out first, so that writing a large result is never taken for a slow call.
    print(time.perf_counter_ns() - start, setup, end=" ", file=results, flush=True)
    if "PREJUDGE_DISCARD" in os.environ:
        os._exit(0)

    declared = getattr(function, "__annotations__", {}).get("return")
    if entry_point["site"] == "leetcode" and declared is int and isinstance(result, float):
        raise TypeError(f"{result} is a float, and LeetCode wants the int that is declared")
    if signature["in_place"]:
        result = first_changeable(arguments)
    text = with_any_digits(json.dumps, result, default=to_plain_value, separators=(",", ":"))
    print(text, file=results, flush=True)


def first_changeable(arguments: list[Any]) -> Any:
    for argument in arguments:
        if not isinstance(argument, (int, float, str)):
            return argument
    return None


def with_any_digits(convert: Any, value: Any, **options: Any) -> Any:
    """Converts without Python's cap on digits, which must bind only the solution."""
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
    traceback.print_exception(type(error), error, frames, limit=-MOST_FRAMES)


def main() -> None:
    with open(sys.argv[1], "rb") as source:
        code = compile(source.read(), sys.argv[1], "exec", dont_inherit=True)
    # This comes last, so that a neighbour called `heapq.py` does not hide the real one.
    sys.path.append(os.path.dirname(sys.argv[1]))
    entry_point = json.loads(sys.argv[2])
    supplied = supplied_names(entry_point["site"])
    sys.stdin.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    recursion_limit = sys.getrecursionlimit()
    with open(os.environ["PREJUDGE_RESULTS"], "w", encoding="utf-8") as results:
        for line in sys.stdin.readlines():
            sys.setrecursionlimit(recursion_limit)
            call(code, supplied, entry_point, line, results)


if __name__ == "__main__":
    try:
        main()
    except Exception as failure:  # noqa: BLE001
        report(failure)
        sys.exit(1)
