"""Choosing a sense by the words around a short form.

A method learns from definitions with the long form masked, in the three steps of mining: `describe`
(map), `fit_corpus` (the global pass) and `trainer` (reduce). All are pure and deterministic.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Protocol

from acrosense.errors import AcrosenseError
from acrosense.records import Definition, Sense

METHODS = ("centroids", "maxent")
ASSET = "contexts"
SAMPLE = 24_000
PER_SENSE = 200

Trainer = Callable[[Sequence[Sense], Sequence[bytes], Sequence[int]], bytes]


class ContextMethod(Protocol):
    def describe(self, text: str, definitions: Sequence[Definition]) -> list[bytes]:
        """The context of each definition, with the definition itself masked."""

    def fit_corpus(self, sample: Sequence[str]) -> bytes:
        """What all short forms share, from at most SAMPLE texts. Stored as the inventory's ASSET."""

    def trainer(self, corpus: bytes) -> Trainer:
        """A function from a short form's senses, contexts and each context's sense index to its model.

        It needs at most PER_SENSE contexts of a sense.
        """


@cache
def method(name: str = "centroids") -> ContextMethod:
    """One of METHODS. Each is a module of this package."""
    if name not in METHODS:
        raise AcrosenseError(f"there is no context method {name!r}; choose {' or '.join(METHODS)}")
    module: ContextMethod = import_module(f"{__name__}.{name}")
    return module
