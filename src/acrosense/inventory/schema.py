"""The stored format. Any change here needs a new FORMAT_VERSION, and older files must still open."""

from pathlib import Path
from typing import Any

from acrosense.files import PathLike
from acrosense.records import Record

FORMAT_VERSION = 1
APPLICATION_ID = b"ACRO"
INFO_ASSET = "info"

# Short forms are numbered in sorted order and senses by short form, commonest first. Compiled code
# reads the blobs, so each carries a CRC-32.
TABLES = """
CREATE TABLE shorts (
    id INTEGER PRIMARY KEY, short TEXT NOT NULL, folded TEXT NOT NULL, count INTEGER NOT NULL,
    first_sense INTEGER NOT NULL, last_sense INTEGER NOT NULL
);
CREATE TABLE senses (
    id INTEGER PRIMARY KEY, short INTEGER NOT NULL, long TEXT NOT NULL, count INTEGER NOT NULL, since INTEGER
);
CREATE TABLE variants (
    sense INTEGER, rank INTEGER, long TEXT NOT NULL, count INTEGER NOT NULL, since INTEGER,
    PRIMARY KEY (sense, rank)
) WITHOUT ROWID;
CREATE TABLE examples (
    sense INTEGER, rank INTEGER, text TEXT NOT NULL, doc TEXT, url TEXT, PRIMARY KEY (sense, rank)
) WITHOUT ROWID;
CREATE TABLE models (short INTEGER PRIMARY KEY, crc INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE assets (name TEXT PRIMARY KEY, crc INTEGER NOT NULL, data BLOB NOT NULL);
CREATE VIRTUAL TABLE words USING fts5(longs, content='', detail=none, columnsize=0);
CREATE INDEX shorts_by_folded ON shorts (folded);
"""


class Info(Record, frozen=True):
    """How an inventory was made: from how many documents, in which language, by which context method."""

    documents: int = 0
    lang: str = "und"
    contexts: str = "centroids"
    settings: dict[str, Any] = {}  # noqa: RUF012  (msgspec copies it for each record)


def is_inventory(path: PathLike) -> bool:
    """Whether the file's header is an inventory's, whatever its format version or the state of the rest."""
    with Path(path).open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and header[68:] == APPLICATION_ID
