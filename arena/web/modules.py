"""Join a JavaScript module and its imports into one script.

A browser refuses to import modules into a page that was opened from a file, and a phone on a
crowded network is better served by one request than by thirty. The modules keep to two forms, as
eslint checks: `import { a, b } from "./x.js";`, and `export` in front of a declaration.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


def joined_modules(entry: str, source: Callable[[str], str]) -> str:
    """Return a script that runs each module once, in a scope of its own, after its imports."""
    scopes: dict[str, str] = {}

    def include(name: str) -> None:
        def imported(statement: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
            if other not in scopes:
                include(other)
            return f'const {statement[1]} = modules["{other}"];'

        text = _IMPORT.sub(imported, source(name))
        exports = ", ".join(found[2] for found in _EXPORT.finditer(text))
        body = _EXPORT.sub(r"\1", text)
        scopes[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    include(entry)
    return f'"use strict";\n{{\nconst modules = {{}};\n{"".join(scopes.values())}}}\n'
