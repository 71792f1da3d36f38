"""List the modules that a Python file may import, by reading it and without running it.

The list says what to mount in the sandbox and to ship to a worker. It can miss a module that is
found at run time.
"""

import ast
from collections.abc import Callable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path


def imported_files(script: Path, root: Path, is_own: Callable[[Path], bool] = bool) -> list[Path]:
    """Return `script`, and every module under `root` that it imports, directly or not."""
    found = [script]
    for path in found:
        for module in _imported(path, root) if path.suffix == ".py" else ():
            files = (module.with_name(module.name + end) for end in (".py", *EXTENSION_SUFFIXES))
            for candidate in *files, module / "__init__.py":
                if candidate.is_file() and candidate not in found and is_own(candidate):
                    found.append(candidate)
    return found


def _imported(path: Path, root: Path) -> Iterator[Path]:
    """Yield where each package and module that `path` imports would be, without a suffix."""
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return  # Starting the bot reports this better.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base, prefix = root, ""
            if isinstance(node, ast.ImportFrom):
                prefix = node.module or ""
                base = path.parents[node.level - 1] if 0 < node.level < len(path.parts) else root
            for alias in node.names:
                parts = f"{prefix}.{alias.name}".strip(".").split(".")
                yield from (base.joinpath(*parts[: end + 1]) for end in range(len(parts)))
