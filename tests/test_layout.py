"""The packages use each other only through what they offer, and a name means one thing."""

import ast
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = sorted(path.parent.name for path in ROOT.glob("arena/*/__init__.py"))


def imports(package):
    """Each `(file, module, name)` that `package` takes from another of the arena's packages."""
    for path in (ROOT / "arena" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                found = [(node.module, alias.name) for alias in node.names]
            elif isinstance(node, ast.Import):
                found = [(alias.name, None) for alias in node.names]
            else:
                continue
            for module, name in found:
                if module.startswith("arena.") and module.split(".")[1] != package:
                    yield path.name, module, name


@cache
def offers(module):
    """The names that a package's `__init__.py` imports, unless it lists them in `__all__`."""
    package = import_module(module)
    statements = ast.parse(Path(package.__file__).read_text()).body
    imported = [node for node in statements if isinstance(node, ast.ImportFrom)]
    return getattr(package, "__all__", [alias.name for node in imported for alias in node.names])


@pytest.mark.parametrize("package", PACKAGES)
def test_a_package_takes_only_what_the_others_offer(package):
    reached_inside = [
        (file, module, name)
        for file, module, name in imports(package)
        if module.count(".") > 1 or name not in offers(module)
    ]
    assert reached_inside == []


def test_no_package_offers_what_nobody_takes():
    taken = {(module, name) for package in PACKAGES for _, module, name in imports(package)}
    public = {*import_module("arena").__all__, "main"}
    offered = {
        (f"arena.{package}", name)
        for package in PACKAGES
        for name in offers(f"arena.{package}")
        if name not in public
    }
    assert offered - taken == set()


def test_no_two_classes_share_a_name():
    """Every bot may be called `Bot`, and the runner has two stand-ins."""
    names = Counter(
        node.name
        for path in [*ROOT.glob("arena/**/*.py"), *ROOT.glob("bots/**/*.py")]
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert {name for name, count in names.items() if count > 1} == {"Bot", "Unavailable", "View"}
