"""Importing a module does no work."""

import ast

from tests.browser.driver import ROOT

#: Calls that only declare a constant, a type, a lock or an option.
DECLARATIONS = {
    *("re.compile", "regex.compile", "str.maketrans", "dict.fromkeys", "tuple", "frozenset", "pl.col"),
    *(
        "TypeVar",
        "threading.Lock",
        "ParamSpec",
        "cache",
        "Reader",
        "weakref.WeakSet",
        "ContextVar",
        "has_root",
        "Scorer",
        "Wording",
        "slice",
        "settings_of",
        "SCORERS.items",
    ),
    *("Path", "min", "os.cpu_count", "gc.get_threshold"),
}
#: Methods of what those calls return, and the question of where the package's files are.
METHODS = {"replace_all", "replace_strict", "resolve", "is_dir"}


def calls(node):
    """What is called when `node` runs, which leaves out what it defines."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
        return
    if isinstance(node, ast.Call) and not isinstance(node.func, ast.Call):
        yield ast.unparse(node.func)
    for child in ast.iter_child_nodes(node):
        yield from calls(child)


def test_modules_only_declare():
    package = ROOT / "explorer"
    work = [
        f"{path.relative_to(ROOT)} calls {name}"
        for path in package.rglob("*.py")
        if not path.is_relative_to(package / "web")
        for name in calls(ast.parse(path.read_bytes()))
        if name not in DECLARATIONS and name.rpartition(".")[2] not in METHODS
    ]
    assert work == []
