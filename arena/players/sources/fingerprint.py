"""A hash of a function or a class and of all that it refers to, the same in every process.

A pickle's bytes will not do: they hold file names, line numbers, a random id for each class, and
sets in an order that changes from run to run.
"""

import hashlib
import io
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from arena.players.sources.pickling import Pickler, instructions, is_own_path, own_modules_by_value

# What Python keeps in a class or a module for its own use, and what says where the code came from.
_BOOKKEEPING = frozenset(
    {
        "__annotate__", "__annotate_func__", "__annotations__", "__annotations_cache__",
        "__builtins__", "__cached__", "__dict__", "__doc__", "__firstlineno__", "__loader__",
        "__slotnames__", "__spec__", "__warningregistry__", "__weakref__", "_abc_impl",
    }
)  # fmt: skip
_NOT_BOTS = {*sys.stdlib_module_names, "arena"}
_GLOBAL_READS = "LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"
_PLAIN = type(None), bool, float, complex, str, bytes, type(...), type(NotImplemented)


def fingerprint(value: object) -> str:
    with own_modules_by_value():
        return _Walk().digest(value).hex()


class _Walk:
    """Goes wherever the pickler would, and knows an object that it meets again by its number."""

    def __init__(self) -> None:
        self._pickler = Pickler(io.BytesIO())
        self._seen: dict[int, tuple[int, object]] = {}  # Holding an object keeps its id its own.

    def digest(self, value: Any) -> bytes:
        kind = type(value)
        if kind is int:
            return hashlib.sha256(b"%#x" % value).digest()
        if kind in _PLAIN:
            return hashlib.sha256(repr(value).encode()).digest()
        if kind not in (tuple, frozenset, CodeType):  # Whether those are shared is up to Python.
            if id(value) in self._seen:
                return hashlib.sha256(b"again %d" % self._seen[id(value)][0]).digest()
            self._seen[id(value)] = len(self._seen), value
        hashed = hashlib.sha256(f"<{kind.__qualname__}>".encode())
        for part in self._parts(value):
            hashed.update(self.digest(part))
        return hashed.digest()

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind in (tuple, list):
            yield from value
        elif kind is dict:
            yield from value.items()
        elif kind in (set, frozenset):
            yield from sorted(self._apart(member) for member in value)
        elif kind in (bytearray, pickle.PickleBuffer):
            yield hashlib.sha256(memoryview(value).tobytes("A")).digest()
        elif kind is CodeType:
            yield value.co_code, value.co_consts, value.co_exceptiontable, value.co_flags
            yield value.co_names, value.co_varnames, value.co_freevars, value.co_cellvars
            yield value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
        elif kind is TypeVar:
            yield value.__name__
        else:
            yield from self._object_parts(value)

    def _apart(self, member: object) -> bytes:
        """A digest that does not depend on which members of the set came before."""
        known = len(self._seen)
        digest = self.digest(member)
        while len(self._seen) > known:
            self._seen.popitem()
        return digest

    def _object_parts(self, value: Any) -> Iterator[object]:
        reduced = self._pickler.reducer_override(value)
        if isinstance(value, FunctionType | type) and reduced is NotImplemented:
            yield _installed(value.__module__, value.__qualname__)
        elif isinstance(value, FunctionType):
            yield from _function_parts(value)
        elif isinstance(value, type):
            yield value.__qualname__, value.__bases__
            if value.__module__ != "builtins":
                yield type(value), _attributes(vars(value))
        else:
            if reduced is NotImplemented:
                reduce = self._pickler.dispatch_table.get(type(value))
                reduced = reduce(value) if reduce else value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
            yield from _reduced_parts(value, reduced)


def _function_parts(function: FunctionType) -> Iterator[object]:
    yield function.__code__, function.__defaults__, function.__kwdefaults__
    yield function.__closure__, _attributes(vars(function))
    for step in instructions(function.__code__):
        if step.opname in _GLOBAL_READS and step.argval in function.__globals__:
            yield step.argval, function.__globals__[step.argval]


def _reduced_parts(value: object, reduced: Any) -> Iterator[object]:
    if isinstance(value, ModuleType):
        name, *contents = reduced[1]  # An installed module is sent as its name alone.
        is_own = is_own_path(getattr(value, "__file__", None) or "")
        yield _installed(name, "") if is_own and not contents else name
        yield from map(_attributes, contents)
    elif isinstance(reduced, str):
        yield _installed(getattr(value, "__module__", None) or "", reduced)
    else:
        yield from (list(part) if isinstance(part, Iterator) else part for part in reduced)


def _attributes(names: Mapping[str, object]) -> tuple[tuple[str, object], ...]:
    return tuple((name, names[name]) for name in sorted(names) if name not in _BOOKKEEPING)


def _installed(module: str, name: str) -> tuple[str, str, bytes]:
    """What is sent by name is known by that, and by the content of its module's file."""
    source = b""
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    is_a_bots = file.endswith(".py") and module.partition(".")[0] not in _NOT_BOTS
    if is_a_bots or is_own_path(file):
        with suppress(OSError):
            source = hashlib.sha256(Path(file).read_bytes()).digest()
    return module, name, source
