"""A corpus's candidate pairs with their eight features: the MapReduce job of Abidin et al."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from acrosense.definitions.eight_features.dictionary import read_dictionary
from acrosense.definitions.eight_features.generation import FEATURE_NAMES, Generator
from acrosense.definitions.eight_features.windows import utf8_slices
from acrosense.errors import AcrosenseError
from acrosense.files import PathLike
from acrosense.mining.bulk import format_of, write_rows
from acrosense.mining.listing import Source
from acrosense.records import Document

FORMATS = ("parquet", "jsonl", "csv", "tsv", "svmlight")
SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("doc", "short", "long")),
        *((name, pa.int64()) for name in ("short_start", "short_end", "long_start", "long_end")),
        *((name, pa.float64()) for name in FEATURE_NAMES),
    ]
)

_ENDINGS = {"svm": "svmlight", "svmlight": "svmlight"}
_BETWEEN = "\n\n"  # It ends a sentence, so that no pair spans two documents.
_CHARACTERS = 1 << 17
_generator = lru_cache(maxsize=1)(Generator)  # It remembers words, which pays across a worker's tasks.


def candidates(
    source: Source,
    out: PathLike | None,
    output_format: str | None = None,
    engine: str = "local",
    *,
    dictionary: PathLike | None = None,
    **options: Any,
) -> None:
    """Write a row of SCHEMA for each candidate pair to `out`, or to standard output if that is None.

    The format is by default the one that the ending of `out` names, or else JSON Lines. `dictionary` is
    a word list to use in place of the bundled one; `options` are those of `write_rows`.
    """
    output_format = output_format or format_of(out, _ENDINGS)
    if output_format not in FORMATS:
        raise AcrosenseError(f"unknown format {output_format!r}; use one of {', '.join(FORMATS)}")
    step = partial(candidate_batches, dictionary=None if dictionary is None else read_dictionary(dictionary))
    writer = _svm_light if output_format == "svmlight" else output_format
    write_rows(source, step, SCHEMA, out, writer, engine, **options)


def candidate_batches(
    documents: Iterable[Document], dictionary: frozenset[str] | None = None
) -> Iterator[pa.RecordBatch]:
    """The map step. Short documents are scanned several at once, which spreads the cost of a batch."""
    generate = _generator(dictionary or read_dictionary())
    for group in _groups(documents):
        ids = pa.array([document.id for document in group], pa.string())
        starts = np.cumsum([0, *(len(document.text) + len(_BETWEEN) for document in group)])
        for batch in generate(_BETWEEN.join([document.text for document in group])):
            owners = np.searchsorted(starts, batch.short_starts, side="right") - 1
            spans = np.array([batch.short_starts, batch.short_ends, batch.long_starts, batch.long_ends])
            texts = ids.take(owners), _strings(batch.text, *spans[:2]), _strings(batch.text, *spans[2:])
            yield pa.record_batch([*texts, *(spans - starts[owners]), *batch.features.T], schema=SCHEMA)


def _strings(text: str, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> pa.Array:
    return pa.StringArray.from_buffers(len(starts), *map(pa.py_buffer, utf8_slices(text, starts, ends)))


def _groups(documents: Iterable[Document]) -> Iterator[list[Document]]:
    group: list[Document] = []
    size = 0
    for document in documents:
        group.append(document)
        size += len(document.text) + len(_BETWEEN)
        if size >= _CHARACTERS:
            yield group
            group, size = [], 0
    yield group


def _svm_light(batch: pa.RecordBatch) -> bytes:
    """Lines of `0 1:F1 ... 8:F8 # short=>long`. To SVM-light, the target 0 means not yet labelled."""
    import pyarrow.compute as pc

    fields = ["0"]
    for number, name in enumerate(FEATURE_NAMES, 1):
        values = batch[name].dictionary_encode()  # A feature has few values, and each is printed once.
        fields += [f" {number}:", values.dictionary.cast(pa.string()).take(values.indices)]
    long = pc.replace_substring_regex(batch["long"], r"[\pZ\p{Cc}]{2,}|[^\PZ ]|\p{Cc}", " ")
    lines = pc.binary_join_element_wise(*fields, " # ", batch["short"], "=>", long, "\n", "")
    return "".join(lines.to_pylist()).encode()
