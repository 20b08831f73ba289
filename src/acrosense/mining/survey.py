"""The global pass: the little that every short form's reduce step must know of the whole corpus."""

import heapq
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from acrosense import contexts
from acrosense.engines.batches import to_batches, to_tuples
from acrosense.engines.dataflow import Batches, Step, Table
from acrosense.languages import UNDETERMINED

_LANGUAGES = pa.schema({"lang": pa.string(), "count": pa.int64()})
_SAMPLE = pa.schema({"digest": pa.binary(), "opening": pa.string()})
_PAIRS = pa.schema({"short": pa.string(), "long": pa.string(), "count": pa.int64()})
_DOMINANT = 200_000  # Short forms, the commonest. Rarer ones are seldom nested in another's long form.


def census(documents: Table) -> tuple[int, str]:
    """The number of documents, and their main language: the commonest, if a quarter are told to be in it."""
    counts: Counter[str] = Counter()
    for lang, count in to_tuples(documents.scan(["lang"], Step("Counting", _languages, _LANGUAGES)).stream()):
        counts[lang] += count
    total = counts.total()
    del counts[UNDETERMINED]
    main = max(sorted(counts), key=counts.__getitem__, default=UNDETERMINED)
    return total, main if 4 * counts[main] >= total else UNDETERMINED


def sample(documents: Table, total: int) -> list[str]:
    """The openings of the texts with the lowest hashes."""
    share = 1.05 * contexts.SAMPLE / max(total, 1)  # Hashes are uniform, so the sample lies under this bound.
    bound = int(share * 2**64).to_bytes(8) if share < 1 else b"\xff" * 17
    rows = documents.scan([*_SAMPLE.names, "lang"], Step("Sampling", partial(_under, bound), _SAMPLE))
    return [opening for _, opening in sorted(to_tuples(rows.stream()))[: contexts.SAMPLE]]


def dominant_long_forms(documents: Table) -> dict[str, str]:
    """The commonest long form of each short form, if it was seen more than once."""
    pairs = documents.scan(["short", "long"], Step("Counting long forms", _pairs, _PAIRS))
    commonest = pairs.shuffle(["short", "long"], Step("Counting long forms", _commonest, _PAIRS))
    rows = heapq.nlargest(_DOMINANT, to_tuples(commonest.stream()), key=itemgetter(2, 0))
    return {short: long for short, long, _ in rows}


def _languages(batches: Batches) -> Batches:
    counts = Counter(lang for batch in batches for lang in batch["lang"].drop_null().to_pylist())
    return to_batches(counts.items(), _LANGUAGES)


def _under(bound: bytes, batches: Batches) -> Batches:
    for batch in batches:
        chosen = pc.and_(pc.less(batch["digest"], bound), pc.is_valid(batch["lang"]))
        yield batch.select(_SAMPLE.names).filter(chosen)


def _pairs(batches: Batches) -> Batches:
    for batch in batches:
        shorts = batch["short"].flatten()
        yield pa.record_batch([shorts, batch["long"].flatten(), pa.repeat(1, len(shorts))], schema=_PAIRS)


def _commonest(batches: Batches) -> Batches:
    def rows() -> Iterator[tuple[Any, ...]]:
        for _, pairs in groupby(to_tuples(batches), itemgetter(0)):
            totals = (
                (*pair, sum(map(itemgetter(2), same))) for pair, same in groupby(pairs, itemgetter(0, 1))
            )
            if (best := max(totals, key=itemgetter(2)))[2] > 1:
                yield best

    return to_batches(rows(), _PAIRS)
