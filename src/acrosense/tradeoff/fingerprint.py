"""A digest of an estimator that is the same in a later process, unless its settings or its code changed."""

import io
import os
import pickle
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from types import CodeType, FunctionType, ModuleType

_MEMBERS = (FunctionType, staticmethod, classmethod, property, str, int, float, tuple, list)
_INCIDENTAL = {"__firstlineno__": 0, "__slotnames__": 0}  # What Python itself adds to a class.


def fingerprint(value: object) -> str:
    """What cannot be described gets a digest of its own each time, and so is never taken as done."""
    described = io.BytesIO()
    try:
        _Describer(described).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError, ValueError, RecursionError):
        described.write(os.urandom(16))
    return blake2b(described.getvalue(), digest_size=16).hexdigest()


class _Describer(pickle.Pickler):
    """Pickle names a class or function. This spells out the user's own, since they get edited."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.fast = True  # No memo, by which equal values would differ with the objects that they share.
        self._seen: set[int] = set()

    def persistent_id(self, value: object) -> object:
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, property):
            return [value.fget]
        if not isinstance(value, type | FunctionType):
            return None
        name = f"{value.__module__}.{value.__qualname__}"
        if id(value) in self._seen or (_installed(value.__module__) and "<" not in name):
            return name
        self._seen.add(id(value))
        if isinstance(value, type):
            members = {key: member for key, member in vars(value).items() if isinstance(member, _MEMBERS)}
            return [name, value.__bases__, members | _INCIDENTAL]
        used = [value.__globals__[word] for word in _names(value.__code__) if word in value.__globals__]
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [name, value.__code__, value.__defaults__, value.__kwdefaults__, used, cells]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


@cache
def _installed(module: str | None) -> bool:
    package = str(module).partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package == "acrosense" or package in sys.stdlib_module_names or "-packages" in file
