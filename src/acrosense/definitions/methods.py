"""Choosing a finder by its method and model."""

import os
from functools import cache, lru_cache
from typing import Protocol

from acrosense.definitions.model import Model, load_model
from acrosense.definitions.ranker import Ranker
from acrosense.definitions.vocabularies import detector, vocabulary_of
from acrosense.errors import AcrosenseError, InputError
from acrosense.files import PathLike
from acrosense.records import Definition

METHODS = ("ranker", "eight-features")


class Finder(Protocol):
    def __call__(self, text: str, lang: str | None = None) -> list[Definition]: ...


def ranker_with(model: Model) -> Finder:
    return Ranker(model, detector(), vocabulary_of)


def _load(method: str, model: PathLike | None) -> Finder:
    if method not in METHODS:
        raise AcrosenseError(f"unknown method {method!r}; use {' or '.join(METHODS)}")
    if method == "ranker" and model is None:
        return ranker_with(load_model())
    from acrosense.definitions.eight_features import is_pairs_model, load_finder

    if method == "ranker" and model is not None and not is_pairs_model(model):
        own = load_model(model)
        if own.features != load_model().features:  # Its trees know them only by number.
            raise InputError(model, "was fitted to other features", remedy="train it again with this release")
        return ranker_with(own)
    return load_finder(model)


@cache
def _shipped(method: str) -> Finder:
    return _load(method, None)


@lru_cache(maxsize=8)
def _own(method: str, model: str, _edition: tuple[int, int]) -> Finder:
    return _load(method, model)


def finder(method: str = "ranker", model: PathLike | None = None) -> Finder:
    """The finder of a method, with its shipped model or the one at `model`.

    A model from `train_pairs` brings its own method. A file is read again if it changes.
    """
    if model is None:
        return _shipped(method)
    try:
        status = os.stat(model)  # noqa: PTH116
    except OSError:
        return _load(method, model)
    return _own(method, os.fspath(model), (status.st_ino, status.st_mtime_ns))


def find(
    text: str, lang: str | None = None, model: PathLike | None = None, method: str = "ranker"
) -> list[Definition]:
    """The definitions in a text, in order. The language is told from the text unless `lang` gives it."""
    return (_shipped(method) if model is None else finder(method, model))(text, lang)
