"""What a similarity gives to clustering, and how its model is stored."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import msgspec

from acrosense.errors import InputError
from acrosense.files import PathLike, replacing
from acrosense.senses.settings import Linkage, SimilarityName
from acrosense.senses.wording import DATA

FORMAT = 1

_REMEDY = "make one with `acrosense train senses`"


class Graph(msgspec.Struct):
    """`links` has P(same sense) for pairs (i, j) with i < j; it is 0 for the pairs left out.

    `twins(one, other)` says whether two groups hold long forms that must stay apart.
    """

    size: int
    links: dict[tuple[int, int], float]
    twins: Callable[[list[int], list[int]], bool] | None = None


class Similarity(Protocol):
    """A judge of long forms. `linkage` and `threshold` are the ones that suit it."""

    linkage: Linkage
    threshold: float

    def key(self, long: str) -> str:
        """Long forms with one key have one sense, unjudged."""

    def compare(self, longs: Sequence[str], short: str | None) -> Graph:
        """Judge long forms whose keys all differ."""


class Model(msgspec.Struct, frozen=True):
    """`parameters` are trees or weights. `fitted_to` has a digest of each labelled file."""

    format: int
    similarity: SimilarityName
    features: list[str]
    parameters: list[Any]
    fitted_to: list[str] = []


class _Versioned(msgspec.Struct):
    format: int


def model_path(name: SimilarityName, model: PathLike | None = None) -> Path:
    return DATA / f"{name}.json" if model is None else Path(model)


def read_model(path: PathLike) -> Model:
    try:
        data = Path(path).read_bytes()
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise InputError(path, "this sense model is of a newer format", remedy="upgrade acrosense")
        return msgspec.json.decode(data, type=Model)
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    except (ValueError, RecursionError) as error:
        raise InputError(path, "not a sense model", remedy=_REMEDY) from error


def is_sense_model(path: PathLike) -> bool:
    try:
        read_model(path)
    except InputError:
        return False
    return True


def write_model(model: Model, path: PathLike) -> None:
    with replacing(path) as draft:
        draft.write_bytes(msgspec.json.encode(model) + b"\n")


def similarity_of(model: Model) -> Similarity:
    if model.similarity == "string-measures":
        from acrosense.senses.string_measures import StringMeasures

        return StringMeasures(model)
    from acrosense.senses.word_alignment import WordAlignment

    return WordAlignment(model)


def load_similarity(name: SimilarityName, model: PathLike | None = None) -> Similarity:
    """The similarity of a model file, whichever it was trained for, or else the shipped model of `name`."""
    if model is None:
        return _load(name, None, 0)
    path = Path(model)
    return _load(name, path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=8)
def _load(name: SimilarityName, model: Path | None, _changed: int) -> Similarity:
    path = model_path(name, model)
    try:
        return similarity_of(read_model(path))
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InputError(path, "this sense model is damaged", remedy=_REMEDY) from error
