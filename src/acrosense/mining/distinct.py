"""Which documents count: the newest revision of each record, and one copy of each text.

Only a few small columns are shuffled, and only the addresses of the losers come back.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc

from acrosense.engines.batches import to_batches, to_tuples
from acrosense.engines.dataflow import ADDRESS, Batches, Step, Table
from acrosense.mining.mapping import DOCUMENTS

_ADDRESSES = pa.schema({"shard": pa.string(), "row": pa.int64()})
_REVISION_ORDER = ("record", "file", "position")
_REVISIONS = pa.schema([*map(DOCUMENTS.field, (*_REVISION_ORDER, "version", "date", "deleted")), *_ADDRESSES])
# Of several copies the earliest wins, then the first by URL and by id. Any value beats none.
_COPY_ORDER = {"digest": b"", "year": 1 << 62, "url": "\U0010ffff", "doc": "\U0010ffff"}
_COPIES = pa.schema([*map(DOCUMENTS.field, _COPY_ORDER), *_ADDRESSES])


def distinct(documents: Table) -> Table:
    revisions = documents.scan(_REVISIONS.names, Step("Settling revisions", _revised, _REVISIONS))
    current = documents.without(
        revisions.shuffle(_REVISION_ORDER, Step("Settling revisions", _outdated, _ADDRESSES))
    )
    copies = current.scan(_COPIES.names, Step("Dropping duplicates", _ranked, _COPIES))
    return current.without(
        copies.shuffle(list(_COPY_ORDER), Step("Dropping duplicates", _repeats, _ADDRESSES))
    )


def _revised(batches: Batches) -> Batches:
    return (batch.filter(pc.is_valid(batch["record"])) for batch in batches)


def _outdated(batches: Batches) -> Batches:
    def addresses() -> Iterator[tuple[str, int]]:
        for _, revisions in groupby(to_tuples(batches), itemgetter(0)):
            newest = None
            for *_, version, date, deleted, shard, row in revisions:  # In the order of the files' names.
                if newest and (deleted or (version, date) >= newest[0]):
                    yield newest[1]
                    newest = None
                if deleted or newest:
                    yield shard, row
                else:
                    newest = (version, date), (shard, row)

    return to_batches(addresses(), _ADDRESSES)


def _ranked(batches: Batches) -> Batches:
    for batch in batches:
        ranks = [batch[name].fill_null(last) for name, last in _COPY_ORDER.items()]
        yield pa.record_batch([*ranks, *batch.select(ADDRESS).columns], schema=_COPIES)


def _repeats(batches: Batches) -> Batches:
    previous = pa.array([b""])
    for batch in filter(len, batches):
        digests = batch["digest"]
        yield batch.select(ADDRESS).filter(pc.equal(digests, pa.concat_arrays([previous, digests[:-1]])))
        previous = digests[-1:]
