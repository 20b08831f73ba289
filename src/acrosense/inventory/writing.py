"""Writing an inventory beside its target, to be renamed into place when whole."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import islice, pairwise
from zlib import crc32

import msgspec

from acrosense.errors import InputError
from acrosense.files import PathLike, check_holds, replacing
from acrosense.inventory.schema import APPLICATION_ID, FORMAT_VERSION, INFO_ASSET, TABLES, Info, is_inventory
from acrosense.inventory.store import Inventory
from acrosense.records import Entry

_BATCH = 500


def check_replaceable(path: PathLike) -> None:
    """Refuse a target that holds anything but an inventory."""
    check_holds(path, "an inventory", is_inventory)


def write_inventory(
    path: PathLike, entries: Iterable[Entry], info: Info, assets: Mapping[str, bytes], in_order: bool = False
) -> Inventory:
    """Store entries given in any order. The same content always gives the same file.

    `in_order` says that they come sorted by short form, and so can be stored while more are being made.
    """
    check_replaceable(path)
    try:
        with replacing(path) as draft, closing(sqlite3.connect(draft)) as database:
            # The draft is thrown away on failure, so it needs no journal.
            database.executescript(
                f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA user_version={FORMAT_VERSION};"
                f"PRAGMA application_id={int.from_bytes(APPLICATION_ID)}; {TABLES}"
            )
            filled = (entry for entry in entries if entry.senses)
            _insert_all(database, filled if in_order else _sorted(database, filled))
            blobs = {**assets, INFO_ASSET: msgspec.json.encode(info, order="sorted")}
            rows = [(name, crc32(data), data) for name, data in sorted(blobs.items())]
            database.executemany("INSERT INTO assets VALUES (?, ?, ?)", rows)
            database.commit()
            check_replaceable(path)
    except sqlite3.OperationalError as error:
        raise InputError(path, f"cannot be written ({error})", remedy="check the free disk space") from error
    return Inventory(path)


def _sorted(database: sqlite3.Connection, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Sort in a temporary table, which SQLite spills to disk, so that memory stays flat."""
    encode, decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Entry).decode
    database.execute("CREATE TEMP TABLE unsorted (short TEXT UNIQUE, entry BLOB)")
    database.executemany(
        "INSERT INTO unsorted VALUES (?, ?)", ((entry.short, encode(entry)) for entry in entries)
    )
    return (decode(blob) for (blob,) in database.execute("SELECT entry FROM unsorted ORDER BY short"))


def _insert_all(database: sqlite3.Connection, entries: Iterator[Entry]) -> None:
    short_id = sense_id = 0
    previous: list[Entry] = []
    while batch := list(islice(entries, _BATCH)):
        if any(one.short >= other.short for one, other in pairwise(previous + batch)):
            raise ValueError("the entries are not in order of short form")
        short_id, sense_id = _insert(database, batch, short_id, sense_id)
        previous = batch[-1:]
    database.execute("INSERT INTO words(words) VALUES ('optimize')")


def _insert(
    database: sqlite3.Connection, entries: list[Entry], short_id: int, sense_id: int
) -> tuple[int, int]:
    """Insert entries numbered after the given ids, and return the last ids used."""
    shorts, senses, variants, examples, models, words = [], [], [], [], [], []
    for entry in entries:
        short_id += 1
        count = sum(sense.count for sense in entry.senses)
        last = sense_id + len(entry.senses)
        shorts.append((short_id, entry.short, entry.short.casefold(), count, sense_id + 1, last))
        if entry.model:
            models.append((short_id, crc32(entry.model), entry.model))
        for sense in entry.senses:
            sense_id += 1
            senses.append((sense_id, short_id, sense.long, sense.count, sense.since))
            for rank, variant in enumerate(sense.variants):
                variants.append((sense_id, rank, variant.long, variant.count, variant.since))
            for rank, example in enumerate(sense.examples):
                examples.append((sense_id, rank, example.text, example.doc, example.url))
            words.append((sense_id, " ".join([sense.long, *(variant.long for variant in sense.variants)])))
    database.executemany("INSERT INTO shorts VALUES (?, ?, ?, ?, ?, ?)", shorts)
    database.executemany("INSERT INTO senses VALUES (?, ?, ?, ?, ?)", senses)
    database.executemany("INSERT INTO variants VALUES (?, ?, ?, ?, ?)", variants)
    database.executemany("INSERT INTO examples VALUES (?, ?, ?, ?, ?)", examples)
    database.executemany("INSERT INTO models VALUES (?, ?, ?)", models)
    database.executemany("INSERT INTO words(rowid, longs) VALUES (?, ?)", words)
    return short_id, sense_id
