from unittest.mock import patch

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense.engines import make_engine, spill
from acrosense.engines.batches import to_batches, to_tuples
from acrosense.engines.dataflow import Piece, Step

SCHEMA = pa.schema({"key": pa.string(), "rank": pa.binary()})
rows = st.tuples(st.sampled_from(["", "a", "B", "é", "\uffff", "😀"]), st.binary(max_size=2))


def shuffled(contents, size):
    def batches(contents):
        return to_batches((row for content in contents for row in content), SCHEMA, size)

    with make_engine("local", workers=1) as engine:
        mapped = engine.map([Piece("", 1 << 20, content) for content in contents], Step("", batches, SCHEMA))
        yield from mapped.shuffle(SCHEMA.names, Step("", iter, SCHEMA)).stream()


@settings(max_examples=40)
@given(st.lists(st.lists(rows, max_size=30), max_size=5), st.sampled_from([30, 200, 10_000]))
def test_rows_arrive_sorted_however_little_memory_there_is(contents, memory):
    with patch.object(spill, "SORT_BYTES", memory), patch.object(spill, "MERGE_BYTES", 25):
        assert list(to_tuples(shuffled(contents, 4))) == sorted(row for it in contents for row in it)


def test_one_heavy_key_is_never_held_whole():
    contents = [[("key", (row * 7919 % 10007).to_bytes(2) * 50) for row in range(2000)]] * 20
    with patch.object(spill, "SORT_BYTES", 200_000), patch.object(spill, "MERGE_BYTES", 5000):
        before = pa.total_allocated_bytes()
        held = [(pa.total_allocated_bytes() - before, len(batch)) for batch in shuffled(contents, 100)]
    assert sum(count for _, count in held) == 40_000
    assert max(held)[0] < 1_000_000  # Of four million.
