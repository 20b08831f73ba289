"""The reduce step: from the definitions of a short form to its senses, in one pass and bounded memory.

Definitions arrive in the order of their texts' hashes. So the first few are a random sample, and every
engine meets the same ones in the same order.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import groupby, starmap
from operator import itemgetter
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from acrosense import contexts
from acrosense.engines.batches import to_batches, to_tuples
from acrosense.engines.dataflow import Batches, Shared, Step, Table
from acrosense.mining.mapping import DEFINITION_COLUMNS, DOCUMENTS
from acrosense.mining.settings import Settings
from acrosense.records import Example, Sense
from acrosense.senses import Sighting, build_senses

log = logging.getLogger(__name__)

SIGHTINGS = 100_000  # Past this many, the words before a long form are no longer told apart.
LONG_FORMS = 100_000  # Past this many more sightings, new long forms are passed over.
_SAMPLE_BYTES = 64 << 20

_DOCUMENT_COLUMNS = ("year", "doc", "url", "digest")
_DEFINITIONS = pa.schema(
    [*DEFINITION_COLUMNS.items(), *map(DOCUMENTS.field, _DOCUMENT_COLUMNS), ("number", pa.int64())]
)
_GROUPED = pa.schema({"grouped": pa.binary()})


class Grouped(msgspec.Struct, array_like=True, gc=False):
    """A short form's senses, and a sample of their contexts, each labelled with its sense's index."""

    short: str
    senses: list[Sense]
    contexts: list[bytes]
    labels: list[int]


def group_senses(documents: Table, settings: Settings, dominant: Shared[Mapping[str, str]]) -> Table:
    """A table whose one column, `grouped`, holds a Grouped in MessagePack for each short form."""
    columns = [*DEFINITION_COLUMNS, *_DOCUMENT_COLUMNS]
    definitions = documents.scan(columns, Step("Sorting definitions", _definitions, _DEFINITIONS))
    grouping = Step("Grouping senses", partial(_reduce, settings, dominant), _GROUPED)
    return definitions.shuffle(("short", "digest", "number"), grouping).hold()


def _definitions(batches: Batches) -> Batches:
    """A row for each definition. `number` counts within its document."""
    for batch in batches:
        lengths = batch["short"].value_lengths().to_numpy()
        owners = np.arange(len(batch)).repeat(lengths)
        numbers = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
        own = [batch[name].flatten() for name in DEFINITION_COLUMNS]
        inherited = batch.select(_DOCUMENT_COLUMNS).take(owners).columns
        yield pa.record_batch([*own, *inherited, numbers], schema=_DEFINITIONS)


def _reduce(settings: Settings, dominant: Shared[Mapping[str, str]], batches: Batches) -> Batches:
    group, encode = partial(_group, settings, dominant.value), msgspec.msgpack.Encoder().encode
    definitions = to_tuples(batch.drop_columns(["digest", "number"]) for batch in batches)
    grouped = starmap(group, groupby(definitions, itemgetter(0)))
    return to_batches(((encode(one),) for one in grouped if one.senses), _GROUPED, size=128)


def _group(
    settings: Settings, dominant: Mapping[str, str], short: str, definitions: Iterable[tuple[Any, ...]]
) -> Grouped:
    wanted = settings.examples
    sightings, sampled = _tally(short, definitions, max(contexts.PER_SENSE, wanted))
    senses, sense_of = build_senses(short, sightings, dominant, settings.senses)
    described, labels, taken = [], [], [0] * len(senses)
    examples: list[dict[str, Example]] = [{} for _ in senses] if wanted else []
    for sighting, context, sentence, doc, url in sampled:
        if (sense := sense_of[sighting]) < 0:
            continue
        if taken[sense] < contexts.PER_SENSE:
            taken[sense] += 1
            described.append(context)
            labels.append(sense)
        if wanted and len(examples[sense]) < wanted:
            examples[sense].setdefault(sentence, Example(sentence, doc, url))
    return Grouped(
        short, list(map(_with_examples, senses, examples)) if wanted else senses, described, labels
    )


def _tally(
    short: str, definitions: Iterable[tuple[Any, ...]], sample_size: int
) -> tuple[list[Sighting], list[tuple[Any, ...]]]:
    """The distinct sightings, and each long form's first definitions, led by their sightings' indices."""
    tallies: dict[tuple[str, str, bool], list[Any]] = {}  # Index, count, sum of scores, first year.
    sampled, seen, room, passed_over = [], Counter[str](), _SAMPLE_BYTES, 0
    for _, long, before, plural, score, context, sentence, year, doc, url in definitions:
        key = long, before, plural
        if len(tallies) >= SIGHTINGS and key not in tallies:
            key = long, "", plural
            if len(tallies) >= SIGHTINGS + LONG_FORMS and long not in seen:
                passed_over += 1
                continue
        if (tally := tallies.get(key)) is None:
            tally = tallies[key] = [len(tallies), 0, 0.0, year]
        tally[1] += 1
        tally[2] += score
        if year is not None and (tally[3] is None or year < tally[3]):
            tally[3] = year
        seen[long] += 1
        if seen[long] <= sample_size and room > 0:
            room -= len(context) + (600 if sentence else 150)
            sampled.append((tally[0], context, sentence, doc, url))
    if passed_over:
        log.warning(
            "%s has too many long forms; passed over %d definitions of its rarest.", short, passed_over
        )
    sightings = [
        Sighting(long, before, count, scores / count, since, plural)
        for (long, before, plural), (_, count, scores, since) in tallies.items()
    ]
    return sightings, sampled


def _with_examples(sense: Sense, examples: dict[str, Example]) -> Sense:
    return msgspec.structs.replace(sense, examples=tuple(examples.values()))
