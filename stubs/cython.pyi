"""The part of Cython's pure-Python mode that the hot loops use, as mypy should see it."""

import builtins
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

compiled: bool

bint: TypeAlias = bool
char: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
Py_UCS4: TypeAlias = str
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float
void: TypeAlias = None

def cfunc(function: _T) -> _T: ...
def ccall(function: _T) -> _T: ...
def cclass(cls: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def final(target: _T) -> _T: ...
def no_gc(target: _T) -> _T: ...
def exceptval(value: object = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def cdivision(enabled: bool) -> Callable[[_T], _T]: ...
def __getattr__(name: str) -> Any: ...
