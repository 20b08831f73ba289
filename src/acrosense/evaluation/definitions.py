"""Scoring a finder on labelled texts: each text's set of pairs, matched but for case and spacing."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from acrosense.definitions import Finder, methods
from acrosense.definitions.labels import Labelled, pair_set, read_labelled
from acrosense.errors import AcrosenseError
from acrosense.evaluation.metrics import Score
from acrosense.files import PathLike
from acrosense.records import Definition, Record
from acrosense.wrapping import one_line

Outcome = tuple[Labelled, list[Definition]]


class Mistake(Record, frozen=True):
    """A labelled pair that was missed, or a found one that is wrong."""

    doc: str
    error: Literal["missed", "wrong"]
    short: str
    long: str


def evaluate_definitions(
    paths: Iterable[PathLike],
    lang: str | None = None,
    model: PathLike | None = None,
    method: str = "ranker",
    folds: int | None = None,
) -> list[Outcome]:
    """What a finder makes of each labelled text. With `folds`, rankers are fitted to the other texts."""
    if folds is None:
        return run(methods.finder(method, model), read_labelled(paths), lang)
    if model is not None or method != "ranker":
        raise AcrosenseError("cross-validation trains rankers of its own; leave out the model and the method")
    from acrosense.definitions.training import train

    return cross_validate(lambda seen: methods.ranker_with(train(seen)), read_labelled(paths), folds, lang)


def run(finder: Finder, documents: Iterable[Labelled], lang: str | None = None) -> list[Outcome]:
    return [(document, finder(document.text, lang or document.lang)) for document in documents]


def cross_validate(
    fit: Callable[[Sequence[Labelled]], Finder],
    documents: Sequence[Labelled],
    folds: int,
    lang: str | None = None,
) -> list[Outcome]:
    """Run each text through a finder that was fitted without it. Copies of a text share a fold."""
    keys = [zlib.crc32(one_line(document.text)[-200:].encode()) for document in documents]
    fold_of = {key: number % folds for number, key in enumerate(sorted(set(keys)))}
    if len(fold_of) < folds:
        raise AcrosenseError(f"{folds} folds need at least {folds} different texts; there are {len(fold_of)}")
    finders = [
        fit([document for document, key in zip(documents, keys, strict=True) if fold_of[key] != fold])
        for fold in range(folds)
    ]
    return [
        run(finders[fold_of[key]], [document], lang)[0] for document, key in zip(documents, keys, strict=True)
    ]


def score(outcomes: Iterable[Outcome]) -> Score:
    return sum((Score.of(*_found_and_expected(outcome)) for outcome in outcomes), Score())


def mistakes(outcomes: Iterable[Outcome]) -> Iterator[Mistake]:
    """A text without an id goes by its number, from 1."""
    for number, outcome in enumerate(outcomes, 1):
        doc = str(number if outcome[0].id is None else outcome[0].id)
        found, expected = _found_and_expected(outcome)
        for pair in sorted(found ^ expected):
            yield Mistake(doc, "wrong" if pair in found else "missed", *pair)


def _found_and_expected(outcome: Outcome) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    document, definitions = outcome
    expected = pair_set(document.pairs)
    return pair_set(definitions) - (pair_set(document.optional) - expected), expected
