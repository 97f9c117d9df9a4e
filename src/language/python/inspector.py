"""Describes a Python source without running it: `inspector.py SOURCE PACKAGE...`.

Prints one line of JSON with the source's functions and names, whether it is a program, the
user's own modules that it imports, and which of the packages are installed. A syntax error is
printed instead.

With no arguments, reads source paths as lines of JSON, and echoes each before its answer.
"""

from __future__ import annotations

import ast
import json
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would slow every run.
if TYPE_CHECKING:
    from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def walk(root: Any, skipped: Any = ()) -> list[Any]:
    """Lists a node and its descendants, except nodes of the `skipped` kinds."""
    nodes = [root]
    # The loop also visits the nodes that it appends.
    for node in nodes:
        children = ast.iter_child_nodes(node)
        nodes.extend(child for child in children if not isinstance(child, skipped))
    return nodes


def name_of(node: Any) -> str:
    """Returns `b` for both `b` and `a.b`."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def parse(path: str) -> Any:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def bindings(statements: list[Any], names: dict[str, Any]) -> dict[str, Any]:
    """Records each name's binding after the statements have run, following aliases."""
    for statement in statements:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            names[statement.name] = statement
        elif isinstance(statement, ast.ImportFrom):
            names.update({alias.asname or alias.name: statement for alias in statement.names})
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            value = statement.value
            if isinstance(value, ast.Name):
                value = names.get(value.id)
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            for target in targets:
                # Scratch code such as `solution = solution(3)` must not hide the function.
                if isinstance(target, ast.Name) and (
                    isinstance(value, FUNCTIONS) or not isinstance(names.get(target.id), FUNCTIONS)
                ):
                    names[target.id] = value
        elif isinstance(statement, (ast.If, ast.Try, ast.With)) and not is_main_guard(statement):
            bindings(list(ast.iter_child_nodes(statement)), names)
    return names


def is_main_guard(statement: Any) -> bool:
    return isinstance(statement, ast.If) and "__name__" in map(name_of, walk(statement.test))


def members(owner: ast.ClassDef, names: dict[str, Any]) -> dict[str, Any]:
    """Returns the members of a class, with those that it inherits from the same file."""
    inherited: dict[str, Any] = {}
    for base in reversed(owner.bases):
        parent = names.get(name_of(base))
        if isinstance(parent, ast.ClassDef) and parent.lineno < owner.lineno:
            inherited.update(members(parent, names))
    return bindings(owner.body, inherited)


def type_text(annotation: Any) -> str:
    """Joins the names in an annotation, each with a bracket, as in `List[TreeNode[`."""
    words = []
    for node in walk(annotation):
        words.append(str(node.value) if isinstance(node, ast.Constant) else name_of(node))
    return "".join(f"{word}[" for word in words if word)


def declared_type(annotation: Any, function: Any, tag: str) -> str | None:
    """Returns a type from its annotation, or from the docstring of LeetCode's older templates."""
    if annotation is not None:
        return type_text(annotation)
    if isinstance(function, ast.FunctionDef) and isinstance(function.body[0], ast.Expr):
        docstring = getattr(function.body[0].value, "value", None)
        if isinstance(docstring, str) and tag in docstring:
            return docstring.split(tag)[1].split("\n")[0].strip()
    return None


def returns_a_value(function: Any) -> bool:
    if isinstance(function, ast.Lambda):
        return True
    for node in walk(function, skipped=FUNCTIONS):
        if isinstance(node, (ast.Yield, ast.YieldFrom)):
            return True
        if isinstance(node, ast.Return) and node.value and type_text(node.value) != "None[":
            return True
    return False


def describe_parameters(function: Any, is_method: bool) -> list[dict[str, Any]]:
    # A case cannot pass keyword-only arguments.
    arguments = function.args
    positional = arguments.posonlyargs + arguments.args
    first_default = len(positional) - len(arguments.defaults)
    parameters = []
    for index, argument in enumerate(positional):
        declared = declared_type(argument.annotation, function, f":type {argument.arg}:")
        has_default = index >= first_default
        parameters.append({"name": argument.arg, "declared": declared, "has_default": has_default})
    decorators = map(name_of, getattr(function, "decorator_list", []))
    if is_method and "staticmethod" not in decorators:
        del parameters[:1]
    if arguments.vararg:
        parameters.append({"name": f"*{arguments.vararg.arg}", "is_variadic": True})
    return parameters


def describe_function(name: str, function: Any, owner: str | None) -> dict[str, Any]:
    identity = {"name": name, "class": owner, "is_constructor": name == "__init__"}
    if not isinstance(function, FUNCTIONS):
        return identity
    result = declared_type(getattr(function, "returns", None), function, ":rtype:")
    returns_nothing = (
        result.startswith(("None", "void")) if result else not returns_a_value(function)
    )
    calls = [name_of(node.func) for node in walk(function) if isinstance(node, ast.Call)]
    return {
        **identity,
        "parameters": describe_parameters(function, is_method=owner is not None),
        "result": result,
        "returns_nothing": returns_nothing,
        "calls": calls,
    }


def is_made_at_run_time(names: dict[str, Any], nodes: list[Any]) -> bool:
    """Returns whether `solution` is an imported or computed function, as by `cache(f)`."""
    value = names.get("solution")
    if not isinstance(value, (ast.Call, ast.Attribute, ast.ImportFrom)):
        return False
    if isinstance(value, ast.Call) and isinstance(names.get(name_of(value.func)), ast.ClassDef):
        return False
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return all(use in called for use in uses_of("solution", nodes))


def uses_of(name: str, nodes: list[Any]) -> list[Any]:
    named = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
    return [node for node in named if isinstance(node.ctx, ast.Load)]


def find_functions(names: dict[str, Any]) -> list[dict[str, Any]]:
    """Describes the top-level functions, and every possible method of a class."""
    functions = []
    for name, value in names.items():
        if isinstance(value, FUNCTIONS) or name == "solution":
            functions.append(describe_function(name, value, owner=None))
        elif isinstance(value, ast.ClassDef):
            for member_name, member in members(value, names).items():
                functions.append(describe_function(member_name, member, owner=name))
    return functions


def choose_candidates(
    functions: list[dict[str, Any]], names: dict[str, Any], nodes: list[Any]
) -> list[dict[str, Any]]:
    """Picks the functions that an online judge might call."""
    named_solution = [it for it in functions if it["name"] == "solution" and not it["class"]]
    if isinstance(names.get("solution"), FUNCTIONS):
        return named_solution
    if isinstance(names.get("Solution"), ast.ClassDef):
        public = {
            name: member
            for name, member in members(names["Solution"], names).items()
            if isinstance(member, FUNCTIONS) and not name.startswith("_")
        }
        # Beside a `def`, a lambda or an alias is a helper.
        defined = [name for name, member in public.items() if getattr(member, "name", "") == name]
        methods = [it for it in functions if it["class"] == "Solution"]
        if public:
            return [method for method in methods if method["name"] in (defined or public)]
    return named_solution if is_made_at_run_time(names, nodes) else []


def reads_stdin(module: Any) -> bool:
    for statement in module.body:
        # A bare `input = sys.stdin.readline` is boilerplate that reads nothing.
        is_habit = (
            isinstance(statement, ast.Assign)
            and name_of(statement.targets[0]) == "input"
            and isinstance(statement.value, ast.Attribute)
        )
        if not is_habit and any(map(is_reading, walk(statement))):
            return True
    return False


def is_reading(node: Any) -> bool:
    if not isinstance(node, ast.Call):
        return name_of(node) in ("stdin", "fileinput")
    if name_of(node.func) in ("open", "read", "FileIO") and node.args:
        return getattr(node.args[0], "value", None) in (0, "/dev/stdin")
    return isinstance(node.func, ast.Name) and node.func.id == "input"


def has_main(module: Any, names: dict[str, Any], candidates: list[dict[str, Any]]) -> bool:
    if not candidates:
        only_defines = all(isinstance(statement, DEFINITIONS) for statement in module.body)
        has_function = any(isinstance(node, ast.FunctionDef) for node in walk(module))
        return not (only_defines and has_function)
    name = "Solution" if candidates[0]["class"] else "solution"
    return len(uses_of(name, walk(module))) > len(uses_of(name, walk(names[name])))


def imported_files(module: Any, path: str, root: str) -> list[str]:
    """Lists the files below `root` that the module at `path` imports, packages included."""
    files = []
    for node in walk(module):
        if isinstance(node, ast.Import):
            start, names = root, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = os.path.normpath(path + "/.." * node.level) if node.level else root
            names = [f"{node.module or ''}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            stem = start
            for part in filter(None, name.split(".")):
                stem = os.path.join(stem, part)
                files += [f"{stem}.py", os.path.join(stem, "__init__.py")]
    return [file for file in files if os.path.isfile(file)]


def with_own_modules(path: str, module: Any) -> dict[str, Any]:
    modules = {path: module}
    waiting = [path]
    while waiting:
        importer = waiting.pop()
        for file in imported_files(modules[importer], importer, os.path.dirname(path)):
            if file not in modules:
                waiting.append(file)
                try:
                    modules[file] = parse(file)
                except (SyntaxError, ValueError):
                    # The import may never run, and reports its own error if it does.
                    modules[file] = ast.Module([], [])
    return modules


def bound_names(nodes: list[Any]) -> set[str]:
    names = set()
    for node in nodes:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def imported_packages(module: Any) -> list[str]:
    """Lists the imports outside any `try`, since one inside may have a fallback."""
    packages = []
    for node in walk(module, skipped=ast.Try):
        if isinstance(node, ast.Import):
            packages += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            packages.append(node.module or "")
    return packages


def is_installed(package: str, source: str) -> bool:
    from importlib.util import find_spec

    sys.path.append(os.path.dirname(source))
    return find_spec(package) is not None


def describe(path: str) -> dict[str, Any]:
    # Some errors, such as a `return` outside any function, take more than parsing to find.
    with open(path, "rb") as file:
        compile(file.read(), path, "exec", dont_inherit=True)
    module = parse(path)
    nodes = walk(module)
    names = bindings(module.body, {})
    functions = find_functions(names)
    candidates = choose_candidates(functions, names, nodes)
    for candidate in candidates:
        candidate["is_candidate"] = True
    bound = bound_names(nodes)
    modules = with_own_modules(path, module)
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    return {
        "functions": functions,
        "classes": [node.name for node in nodes if isinstance(node, ast.ClassDef)],
        "has_main": has_main(module, names, candidates),
        "reads_stdin": any(map(reads_stdin, modules.values())),
        "links_followed": [
            f"{name_of(node.value)}.{node.attr}"
            for node in attributes
            if node.attr in ("next", "left", "val")
        ],
        "bound_names": sorted(bound),
        "free_names": sorted({node.id for node in nodes if isinstance(node, ast.Name)} - bound),
        "imported_packages": imported_packages(module),
        "installed_packages": [name for name in sys.argv[2:] if is_installed(name, path)],
        "modules": list(modules)[1:],
        "interpreter": sys.executable or None,
        "caps_native_recursion": sys.implementation.name == "cpython"
        and sys.version_info[:2] in ((3, 12), (3, 13)),
    }


def serve() -> None:
    for line in sys.stdin:
        try:
            answer = json.dumps(describe(json.loads(line)))
        except SyntaxError:
            # The runner then asks about this source alone, and gets the message.
            answer = ""
        print(line.rstrip(), answer, flush=True)


if __name__ == "__main__":
    try:
        if len(sys.argv) > 1:
            print(json.dumps(describe(sys.argv[1])))
        else:
            serve()
    except SyntaxError as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
