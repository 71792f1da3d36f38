"""A hash of a function or a class and of all that it refers to, the same in every process.

A pickle's bytes will not do: they hold file names, line numbers, a random id for each class, and
sets in an order that changes from run to run. What is sent by name counts here by its name alone,
since the bot's process is then seen to import it.
"""

import hashlib
import io
import pickle
import sys
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from arena.players.sources.pickling import Pickler, instructions, own_modules_by_value

# What Python keeps in a class or a module for its own use, and what says where the code came from.
_BOOKKEEPING = frozenset(
    {
        "__annotate__", "__annotate_func__", "__annotations__", "__annotations_cache__",
        "__builtins__", "__cached__", "__classdictcell__", "__dict__", "__doc__", "__firstlineno__",
        "__loader__", "__slotnames__", "__spec__", "__warningregistry__", "__weakref__",
        "_abc_impl",
    }
)  # fmt: skip
_GLOBAL_READS = "LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"
_PLAIN = type(None), bool, float, complex, str, bytes, type(...), type(NotImplemented)


def fingerprint(value: object) -> str:
    with own_modules_by_value():
        return _Walk().digest(value).hex()


class _Walk:
    """Visits all that the pickler would. An object that it meets again counts by its number."""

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
        elif _is_torch_storage(value):
            yield from _storage_parts(value)
        else:
            yield from self._object_parts(value)

    def _apart(self, member: object) -> bytes:
        """Digest one member of a set by itself, so that the members' order does not matter."""
        known = len(self._seen)
        digest = self.digest(member)
        while len(self._seen) > known:
            self._seen.popitem()
        return digest

    def _object_parts(self, value: Any) -> Iterator[object]:
        reduced = self._pickler.reducer_override(value)
        if isinstance(value, FunctionType | type) and reduced is NotImplemented:
            yield value.__module__, value.__qualname__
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
        yield name
        yield from map(_attributes, contents)
    elif isinstance(reduced, str):
        yield getattr(value, "__module__", None), reduced
    else:
        yield from (list(part) if isinstance(part, Iterator) else part for part in reduced)


def _is_torch_storage(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and torch.is_storage(value)


def _storage_parts(storage: Any) -> Iterator[object]:
    """Yield the type and the bytes of a tensor's memory, whose own pickle holds its address."""
    torch = sys.modules["torch"]
    memory = getattr(storage, "_untyped_storage", storage).cpu()
    yield str(getattr(storage, "dtype", ""))
    yield hashlib.sha256(torch.empty(0, dtype=torch.uint8).set_(memory).numpy()).digest()


def _attributes(names: Mapping[str, object]) -> tuple[tuple[str, object], ...]:
    return tuple((name, names[name]) for name in sorted(names) if name not in _BOOKKEEPING)
