"""The folder that a crawl fills: a shard a day, and hidden notes that spare a later run its requests."""

import os
import sqlite3
from datetime import date
from pathlib import Path
from typing import TypeVar

import msgspec

from acrosense.errors import InputError

Note = TypeVar("Note")

_FORMAT = 1
_UNDATED = "undated"


class Article(msgspec.Struct, frozen=True):
    """A line of a shard. `id` is the address that the index gave, `url` the one that it led to."""

    id: str
    url: str
    date: date | None
    year: int | None
    text: str


class Folder:
    """One portal's share of a folder. The shards alone say which articles are there."""

    def __init__(self, path: Path, portal: str) -> None:
        self._path, self._portal = path, portal
        self._notes = _open_notes(path / ".crawl" / f"{portal}.db")
        self.days: dict[str, date | None] = {}
        for day in ("????-??-??", _UNDATED):
            for shard in path.glob(f"{portal}-{day}.jsonl"):
                self._take_stock(shard)

    def add(self, article: Article) -> None:
        with (self._path / f"{self._portal}-{article.date or _UNDATED}.jsonl").open("ab") as shard:
            shard.write(msgspec.json.encode(article) + b"\n")
        self.days[article.id] = self.days[article.url] = article.date

    def recall(self, key: str, kind: type[Note]) -> Note | None:
        row = self._notes.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def note(self, key: str, value: object) -> None:
        self._notes.execute("REPLACE INTO notes VALUES (?, ?)", (key, msgspec.json.encode(value)))

    def _take_stock(self, shard: Path) -> None:
        decoder, whole = msgspec.json.Decoder(Article), 0
        with shard.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        article = decoder.decode(line)
                        self.days[article.id] = self.days[article.url] = article.date
                except (msgspec.DecodeError, UnicodeDecodeError) as error:
                    if line.endswith(b"\n") or not b'{"id":"http'.startswith(line[:11]):
                        raise InputError(
                            shard, f"not a crawled article ({error})", f"line {number}", "move the file away"
                        ) from error
                    os.truncate(shard, whole)  # A full disk or a power cut tore the last line.
                    return
                whole += len(line)
        if whole and not line.endswith(b"\n"):
            with shard.open("ab") as unended:
                unended.write(b"\n")


def _open_notes(path: Path) -> sqlite3.Connection:
    """The connection also holds the lock that keeps a second crawl of the portal out."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        notes = sqlite3.connect(path, timeout=0, isolation_level=None)
        notes.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        if notes.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
            raise InputError(path, "a newer acrosense wrote this", remedy="upgrade acrosense")
        notes.executescript(
            f"PRAGMA user_version = {_FORMAT}; CREATE TABLE IF NOT EXISTS notes (key PRIMARY KEY, value)"
        )
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(path.parent.parent, "another crawl of this portal is writing here") from error
        raise InputError(path, str(error), remedy="delete it; the articles are kept") from error
    return notes
