"""Choosing a sense by the words around a short form.

A method learns from definitions with the long form masked, in the three steps of mining: `describe`
(map), `fit_corpus` (the global pass) and `trainer` (reduce). All are pure and deterministic.
"""

from collections.abc import Callable, Sequence, Set
from functools import cache
from importlib import import_module
from typing import Any, Protocol

import msgspec

from acrosense.contexts.terms import Words
from acrosense.errors import AcrosenseError
from acrosense.records import Definition, Sense

METHODS = ("centroids", "maxent")
ASSET = "contexts"
SAMPLE = 24_000
PER_SENSE = 200

Trainer = Callable[[Sequence[Sense], Sequence[bytes], Sequence[int]], bytes]


class Use(msgspec.Struct, frozen=True, gc=False):
    """Where a text uses one short form. `spans` are sorted."""

    words: Words
    spans: Sequence[tuple[int, int]]
    stop_words: Set[str] = frozenset()


class Choice(msgspec.Struct, frozen=True, gc=False):
    """The probability of each long form. What is left of 1 is the chance that none is right.

    They assume that the text is of the corpus's domain; `domain` is the evidence for that, in nats.
    `spelled` is the index of a long form that the text holds, which may be none of the inventory's.
    """

    longs: Sequence[str]
    probabilities: list[float]
    domain: float = 0.0
    spelled: int | None = None


class Chooser(Protocol):
    """Reads the models of one inventory. Damaged data raises ValueError."""

    def candidates(self, short: str, longs: list[str], model: bytes) -> Any:
        """A short form's senses, decoded once for any number of choices."""

    def choose(self, use: Use, candidates: Any) -> Choice: ...

    def evidence(self, use: Use, candidates: Any, sense: int) -> list[str]:
        """The words of the text that speak for a sense, strongest first."""

    def typical_words(self, model: bytes) -> list[list[str]]:
        """For each sense, the words that it is used with, most typical first."""


class ContextMethod(Protocol):
    def describe(self, text: str, definitions: Sequence[Definition]) -> list[bytes]:
        """The context of each definition, with the definition itself masked."""

    def fit_corpus(self, sample: Sequence[str]) -> bytes:
        """What all short forms share, from at most SAMPLE texts. Stored as the inventory's ASSET."""

    def trainer(self, corpus: bytes) -> Trainer:
        """A function from a short form's senses, contexts and each context's sense index to its model.

        It needs at most PER_SENSE contexts of a sense.
        """

    def chooser(self, corpus: bytes, documents: int) -> Chooser:
        """What reads the models that were mined from this many documents."""


@cache
def method(name: str = "centroids") -> ContextMethod:
    """One of METHODS. Each is a module of this package."""
    if name not in METHODS:
        raise AcrosenseError(f"there is no context method {name!r}; choose {' or '.join(METHODS)}")
    module: ContextMethod = import_module(f"{__name__}.{name}")
    return module
