"""The last step: each short form's context model, and with it its entry."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import msgspec
import pyarrow as pa

from acrosense import contexts
from acrosense.engines.batches import to_batch, to_tuples
from acrosense.engines.dataflow import Batches, Shared, Step, Table
from acrosense.mining.reducing import Grouped
from acrosense.records import Entry

_ENTRIES = pa.schema({"entry": pa.binary()})


@dataclass
class Training:
    """What all short forms share. A worker unpacks it once."""

    method: str
    corpus_model: bytes

    @cached_property
    def train(self) -> contexts.Trainer:
        return contexts.method(self.method).trainer(self.corpus_model)


def entries(grouped: Table, training: Shared[Training]) -> Iterator[Entry]:
    rows = grouped.scan(["grouped"], Step("Learning contexts", partial(_train, training), _ENTRIES))
    decode = msgspec.msgpack.Decoder(Entry).decode
    return (decode(data) for (data,) in to_tuples(rows.stream()))


def _train(training: Shared[Training], batches: Batches) -> Batches:
    train, decode = training.value.train, msgspec.msgpack.Decoder(Grouped).decode
    for batch in batches:
        grouped = (decode(data.as_buffer()) for data in batch["grouped"])
        built = (
            Entry(it.short, tuple(it.senses), train(it.senses, it.contexts, it.labels)) for it in grouped
        )
        yield to_batch([(msgspec.msgpack.encode(entry),) for entry in built], _ENTRIES)
