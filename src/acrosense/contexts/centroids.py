"""The default method: a sense is the centroid of the contexts in which it was defined."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import msgspec

from acrosense.contexts import Trainer
from acrosense.records import Definition, Sense

_WORD = re.compile(r"\w{3,}")


def describe(text: str, definitions: Sequence[Definition]) -> list[bytes]:
    return [
        (text[max(0, d.long_start - 300) : d.long_start] + text[d.long_end : d.long_end + 300]).encode(
            errors="replace"
        )
        for d in definitions
    ]


def fit_corpus(sample: Sequence[str]) -> bytes:
    counts = Counter(word for text in sample[:2000] for word in set(_WORD.findall(text.lower())))
    return msgspec.msgpack.encode(dict(sorted(counts.items())))


def trainer(corpus: bytes) -> Trainer:
    frequency = msgspec.msgpack.decode(corpus)

    def train(senses: Sequence[Sense], contexts: Sequence[bytes], labels: Sequence[int]) -> bytes:
        sums: list[dict[str, float]] = [{} for _ in senses]
        for context, label in zip(contexts, labels, strict=True):
            for word in _WORD.findall(context.decode().lower()):
                sums[label][word] = sums[label].get(word, 0) + math.log(2001 / (1 + frequency.get(word, 0)))
        return msgspec.msgpack.encode([sorted(s.items(), key=lambda x: (-x[1], x[0]))[:20] for s in sums])

    return train
