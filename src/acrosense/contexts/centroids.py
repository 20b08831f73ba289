"""The default method: a sense is the centroid of the contexts in which it was defined.

Centroids need no solver, so mining stays fast. One calibrator, shared by all short forms and all
inventories, turns their similarities to a context into probabilities.
"""

from collections.abc import Sequence
from math import sqrt

import msgspec

from acrosense.contexts import Trainer, stored
from acrosense.contexts.choosing import CentroidChooser
from acrosense.contexts.corpus import Corpus, Model, Profile, decode_model
from acrosense.contexts.profiles import centroid
from acrosense.contexts.terms import Words, masked_spans
from acrosense.records import Definition, Sense

_WORDS = 60  # in the centroid of one context; it grows as the root of their number
_NEIGHBOURS = 16
_MOST_GROWTH = 8


def describe(text: str, definitions: Sequence[Definition]) -> list[bytes]:
    words = Words(text if definitions else "")
    return [words.context(masked_spans(text, definition)).tobytes() for definition in definitions]


def fit_corpus(sample: Sequence[str]) -> bytes:
    from acrosense.contexts.lexicon_fitting import fit

    return msgspec.msgpack.encode(fit(sample))


def trainer(corpus: bytes) -> Trainer:
    lexicon = stored.decode(corpus, Corpus).lexicon()

    def train(senses: Sequence[Sense], contexts: Sequence[bytes], labels: Sequence[int]) -> bytes:
        groups: list[list[bytes]] = [[] for _ in senses]
        for context, label in zip(contexts, labels, strict=True):
            groups[label].append(context)
        centroids = []
        for group in groups:
            growth = min(sqrt(len(group)), _MOST_GROWTH)
            centroids.append(centroid(lexicon, group, int(_WORDS * growth), int(_NEIGHBOURS * growth)))
        return msgspec.msgpack.encode(Model.of([sense.count for sense in senses], b"".join(centroids)))

    return train


def chooser(corpus: bytes, documents: int) -> CentroidChooser:
    return CentroidChooser(stored.decode(corpus, Corpus) if corpus else Corpus(), documents)


def trimmed(model: bytes, senses: int, share: float) -> bytes:
    """A smaller model: its first `senses`, each with the heaviest `share` of its terms."""
    whole = decode_model(model)
    centroids = b"".join(
        Profile(head, words[: round(share * len(words))], near[: round(share * len(near))]).packed()
        for head, words, near in Profile.split(whole.centroids)[:senses]
    )
    return msgspec.msgpack.encode(
        msgspec.structs.replace(whole, counts=whole.counts[:senses], centroids=centroids)
    )
