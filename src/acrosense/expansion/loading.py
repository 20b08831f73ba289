"""Inventories and glossaries, kept ready between calls and read again when their files change."""

import os
from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any

from acrosense.expansion.glossary import Glossary, GlossarySource, read_glossary
from acrosense.expansion.guessing import Guesser
from acrosense.expansion.scanning import Forms
from acrosense.expansion.starters import starter_inventory
from acrosense.expansion.well_known import well_known
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.senses.short_forms import singular

_KEPT = 8
_INTERNATIONAL = "en"


class ReadyGlossary:
    """`longs` also has the singular of a plural entry."""

    def __init__(self, glossary: Glossary) -> None:
        self.longs = {singular(short): longs for short, longs in glossary.items()} | glossary
        self.forms = Forms(self.longs)


_NO_GLOSSARY = ReadyGlossary({})
_last_mapping: list[tuple[Any, ReadyGlossary]] = [({}, _NO_GLOSSARY)]


def glossary(source: GlossarySource | None) -> ReadyGlossary:
    if source is None:
        return _NO_GLOSSARY
    if isinstance(source, str | os.PathLike):
        return _glossary_file(_stamp(source))
    if not isinstance(source, Mapping):
        raise TypeError(f"a glossary is a path or a dict, not {type(source).__name__}")
    seen, ready = _last_mapping[0]
    if seen != source:
        ready = ReadyGlossary(read_glossary(source))
        # Arrays, views and generators cannot be copied or compared, so they are read each time.
        if all(isinstance(longs, str | list | tuple | set) for longs in source.values()):
            _last_mapping[0] = deepcopy(dict(source)), ready
    return ready


def guesser(inventory: PathLike | Inventory, calibrator: PathLike | None = None) -> Guesser:
    return _guesser(inventory if isinstance(inventory, Inventory) else _stamp(inventory), _stamp(calibrator))


def starter_guesser(lang: str, calibrator: PathLike | None = None) -> Guesser:
    return _starter_guesser(lang, _stamp(calibrator))


def _stamp(path: PathLike | None) -> Any:
    """A path with what tells one file there from the next."""
    if path is None:
        return None
    try:
        status = os.stat(path)  # noqa: PTH116  (building a Path would cost more than the call)
    except OSError:
        return os.fspath(path), 0, 0, 0  # Whoever opens it says what is wrong.
    return os.fspath(path), status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(_KEPT)
def _glossary_file(stamp: Any) -> ReadyGlossary:
    return ReadyGlossary(read_glossary(stamp[0]))


@lru_cache(_KEPT)
def _guesser(inventory: Any, calibrator: Any) -> Guesser:
    opened = inventory if isinstance(inventory, Inventory) else Inventory(inventory[0])
    return Guesser(opened, None, calibrator and calibrator[0])


@lru_cache(_KEPT)
def _starter_guesser(lang: str, calibrator: Any) -> Guesser:
    # Every language borrows the longer international ones (CPU, UEFA).
    borrowed = {short: long for short, long in well_known(_INTERNATIONAL).items() if len(short) > 2}
    return Guesser(starter_inventory(lang), borrowed | dict(well_known(lang)), calibrator and calibrator[0])
