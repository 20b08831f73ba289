"""The map step: a row for each document, with all that later steps need of it."""

import re
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from operator import ne
from typing import Any

import pyarrow as pa

from acrosense import contexts, senses
from acrosense.definitions import detect_language
from acrosense.engines.batches import to_batch
from acrosense.engines.dataflow import Batches, Step
from acrosense.mining.contents import Content, Reading, origin
from acrosense.mining.settings import Settings
from acrosense.records import Definition, Revision
from acrosense.wrapping import one_line

# Each of these is a list with an item for each of the document's definitions.
DEFINITION_COLUMNS = {
    "short": pa.string(),
    "long": pa.string(),
    "before": pa.string(),
    "plural": pa.bool_(),
    "score": pa.float64(),
    "context": pa.binary(),
    "example": pa.string(),
}
DOCUMENTS = pa.schema(
    {
        "digest": pa.binary(),
        "lang": pa.string(),  # None if there is no text.
        "opening": pa.string(),  # Any text may prove to be in the corpus's sample, and files are read once.
        "doc": pa.string(),
        "year": pa.int64(),
        "url": pa.string(),
        "record": pa.string(),
        "version": pa.int64(),
        "date": pa.string(),
        "deleted": pa.bool_(),
        "file": pa.string(),
        "position": pa.int64(),
        **{name: pa.list_(kind) for name, kind in DEFINITION_COLUMNS.items()},
    }
)

_OPENING = 4000
_EXAMPLE_REACH = 200
_BATCH = 2048  # Documents and definitions together: one book may have thousands.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z\"“])|\n\s*\n")
_UNREVISED = (None,) * 6
_NO_DEFINITIONS = ((),) * len(DEFINITION_COLUMNS)


def map_step(settings: Settings, reading: Reading) -> Step:
    return Step("Finding definitions", partial(_map, settings, reading), DOCUMENTS)


def _map(settings: Settings, reading: Reading, contents: Iterator[Content]) -> Batches:
    rows, weight = [], 0
    for row in (row for content in contents for row in _rows(settings, reading, content)):
        rows.append(row)
        weight += 1 + len(row[-1])
        if weight >= _BATCH:
            yield to_batch(rows, DOCUMENTS)
            rows, weight = [], 0
    if rows:
        yield to_batch(rows, DOCUMENTS)


def _rows(settings: Settings, reading: Reading, content: Content) -> Iterator[tuple[Any, ...]]:
    find, describe = settings.finder(), contexts.method(settings.contexts).describe
    file, part = origin(content)
    for position, document in enumerate(reading.documents(content), part << 32):
        text, revision = document.text, document.revision
        lang = None if not text or text.isspace() else settings.lang or detect_language(text)
        if lang is None and revision is None:
            continue
        found = find(text, lang) if lang else []
        yield (
            sha256(text.encode()).digest()[:16],
            lang,
            text[:_OPENING],
            document.id if settings.examples else None,
            document.year,
            document.url if settings.examples else None,
            *(_edition(revision, file, position) if revision else _UNREVISED),
            *(_columns(text, found, describe(text, found), settings) if found else _NO_DEFINITIONS),
        )


def _edition(revision: Revision, file: str, position: int) -> tuple[Any, ...]:
    return revision.key, revision.version, revision.date, revision.deleted, file, position


def _columns(
    text: str, found: list[Definition], described: list[bytes], settings: Settings
) -> tuple[Any, ...]:
    written = [one_line(definition.short) for definition in found]
    shorts = [senses.singular(short) for short in written]
    return (
        shorts,
        [one_line(definition.long, definition.short) for definition in found],
        [senses.left_context(text, definition) for definition in found],
        list(map(ne, written, shorts)),
        [definition.score for definition in found],
        described,
        [_sentence(text, definition) for definition in found] if settings.examples else [None] * len(found),
    )


def _sentence(text: str, definition: Definition) -> str:
    """The sentence that holds a definition, cut short at a word if it is long."""
    start = min(definition.long_start, definition.short_start)
    end = max(definition.long_end, definition.short_end)
    left, right = max(0, start - _EXAMPLE_REACH), end + _EXAMPLE_REACH
    starts = [stop.end() for stop in _SENTENCE_END.finditer(text, left, start + 1)]
    before = text[starts[-1] if starts else left : start]
    if left and not starts:
        before = "… " + before.partition(" ")[2]
    stop = _SENTENCE_END.search(text, end, right)
    after = text[end : stop.start() if stop else right]
    if right < len(text) and not stop:
        after = after.rpartition(" ")[0] + " …"
    return one_line(before + text[start:end] + after)
