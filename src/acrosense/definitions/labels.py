"""Texts whose definitions are known."""

from collections.abc import Iterable
from typing import Protocol

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.records import Record
from acrosense.wrapping import one_line


class Pair(Record, frozen=True):
    short: str
    long: str


class Labelled(Record, frozen=True):
    """A text with all its `pairs`. An `optional` pair is neither right nor wrong."""

    text: str
    pairs: tuple[Pair, ...]
    optional: tuple[Pair, ...] = ()
    id: str | int | None = None
    lang: str | None = None


class _HasForms(Protocol):
    @property
    def short(self) -> str: ...
    @property
    def long(self) -> str: ...


def comparable(form: str) -> str:
    """Forms match when they are equal in lower case with white space collapsed."""
    return one_line(form.lower())


def pair_set(pairs: Iterable[_HasForms]) -> set[tuple[str, str]]:
    return {(comparable(pair.short), comparable(pair.long)) for pair in pairs}


def read_labelled(paths: Iterable[PathLike]) -> list[Labelled]:
    """Read JSON Lines of {"text": ..., "pairs": [{"short": ..., "long": ...}]}."""
    from acrosense.readers import read_records

    documents: list[Labelled] = []
    for path in paths:
        records = list(read_records(path, Labelled))
        if not records:
            raise InputError(
                path, "holds no labelled text", remedy='give lines of {"text": ..., "pairs": [...]}'
            )
        documents += records
    return documents
