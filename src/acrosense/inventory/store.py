"""Reading an inventory."""

import re
import sqlite3
import threading
import weakref
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zlib import crc32

import msgspec

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.inventory.schema import FORMAT_VERSION, INFO_ASSET, Info, is_inventory
from acrosense.records import Entry, Example, Sense, Variant

_WORD = re.compile(r"[^\W_]+")
_LAST_CHARACTER = "\U0010ffff"
_QUERY_WORDS = 32
_PAGE = 500
# One query, as expansion waits on it. The model comes with the first sense only.
_CHOICES = """
SELECT long, coalesce(crc, 0), CASE senses.id WHEN first_sense THEN coalesce(data, x'') END
FROM shorts LEFT JOIN models ON models.short = shorts.id
CROSS JOIN senses ON senses.id BETWEEN first_sense AND last_sense
WHERE folded = ? AND shorts.short = ? ORDER BY shorts.id, senses.id"""
_Choices = list[tuple[str, int, Any]]


def words_of(long: str) -> list[str]:
    """The words by which long forms are searched and compared."""
    return _WORD.findall(long.lower())


class Inventory:
    """An inventory file, read on demand. It is never written to, and threads may share it."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        remedy = "build one with 'acrosense mine'"
        try:
            if not is_inventory(path):
                raise InputError(path, "not an acrosense inventory", remedy=remedy)
        except OSError as error:
            raise InputError(path, f"no inventory here ({error.strerror})", remedy=remedy) from error
        # Inventories are replaced, never edited, so this needs no locks and works in a read-only folder.
        uri = self.path.resolve().as_uri() + "?mode=ro&immutable=1"
        self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self.close = weakref.finalize(self, self._database.close)
        [(version,)] = self._query("PRAGMA user_version")
        if version > FORMAT_VERSION:
            cause = f"has format version {version}, and this release reads up to {FORMAT_VERSION}"
            raise InputError(path, cause, remedy="upgrade acrosense")

    def __repr__(self) -> str:
        return f"Inventory({str(self.path)!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path.resolve(),)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        """The number of short forms."""
        return int(self._query("SELECT coalesce(max(id), 0) FROM shorts")[0][0])

    def __bool__(self) -> bool:
        return True

    @cached_property
    def info(self) -> Info:
        if not (stored := self.asset(INFO_ASSET)):
            raise self._damaged("its description is missing")
        return msgspec.json.decode(stored, type=Info)

    def senses(self, short: str) -> list[Sense]:
        """The senses of a short form, commonest first. Case counts; a plural finds its singular."""
        found = self._find(short)
        if found is None:
            from acrosense.senses import singular

            found = self._find(singular(short))
        return self._senses_between(*found[1:]) if found else []

    def entry(self, short: str) -> Entry | None:
        """The senses and the context model stored under exactly this short form."""
        found = self._find(short)
        return Entry(short, tuple(self._senses_between(*found[1:])), self._model(found[0])) if found else None

    def choices(self, short: str) -> tuple[list[str], bytes] | None:
        """The least that expansion needs of an entry: its senses' names and its context model."""
        rows = self._typed(_Choices, _CHOICES, short.casefold(), short)
        return ([row[0] for row in rows], self._checked(*rows[0][1:])) if rows else None

    def entries(self) -> Iterator[Entry]:
        """Every entry, sorted by short form."""
        for start in range(1, len(self) + 1, _PAGE):
            sql = "SELECT id, short, first_sense, last_sense FROM shorts WHERE id >= ? LIMIT ?"
            if not (page := self._typed(list[tuple[int, str, int, int]], sql, start, _PAGE)):
                raise self._damaged("short forms are missing")
            senses, base = self._senses_between(page[0][2], page[-1][3]), page[0][2]
            for short_id, short, first, last in page:
                yield Entry(short, tuple(senses[first - base : last - base + 1]), self._model(short_id))

    def shorts(self) -> dict[str, int]:
        """Every short form, with its number of definitions."""
        return dict(self._typed(list[tuple[str, int]], "SELECT short, count FROM shorts"))

    def asset(self, name: str) -> bytes:
        """Corpus-wide data that a mining stage stored under `name`; empty where there is none."""
        return self._blob("SELECT crc, data FROM assets WHERE name = ?", name)

    def spellings(self, short: str) -> list[str]:
        """The short forms that equal this one when case is ignored, commonest first."""
        rows = self._query(
            "SELECT short FROM shorts WHERE folded = ? ORDER BY count DESC, id", short.casefold()
        )
        return [short for (short,) in rows]

    def suggest(self, prefix: str, limit: int = 10) -> list[tuple[str, int]]:
        """(short form, count) for those that start with `prefix` in any case: exact ones, then commonest."""
        return self._starting_with(prefix, "folded > ?1, count DESC, id", 0, limit)

    def browse(self, initial: str, offset: int = 0, limit: int = 100) -> list[tuple[str, int]]:
        """One page of (short form, count) for those that start with `initial`, alphabetically."""
        return self._starting_with(initial, "folded, id", offset, limit)

    def initials(self) -> dict[str, int]:
        """How many short forms start with each character, in lower case."""
        return dict(self._query("SELECT substr(folded, 1, 1), count(*) FROM shorts GROUP BY 1 ORDER BY 1"))

    def search_long(self, words: str, limit: int | None = 50) -> list[Sense]:
        """The senses whose long forms hold all these words, commonest first. The last may be unfinished."""
        return self._matching(words, "*", limit)

    def with_long(self, long: str) -> list[Sense]:
        """The senses with this long form as a variant, ignoring case and punctuation; commonest first."""
        wanted = words_of(long)
        return [
            sense
            for sense in self._matching(long, "", None)
            if wanted in map(words_of, [sense.long, *(variant.long for variant in sense.variants)])
        ]

    def _matching(self, words: str, wildcard: str, limit: int | None) -> list[Sense]:
        quoted = " ".join(f'"{word}"' for word in _WORD.findall(words)[:_QUERY_WORDS])
        if not quoted:
            return []
        rows = self._query(
            "SELECT id FROM senses WHERE id IN (SELECT rowid FROM words WHERE words MATCH ?) "
            "ORDER BY count DESC, id LIMIT ?",
            quoted + wildcard,
            -1 if limit is None else limit,
        )
        return [sense for (sense_id,) in rows for sense in self._senses_between(sense_id, sense_id)]

    def _starting_with(self, prefix: str, order: str, offset: int, limit: int) -> list[tuple[str, int]]:
        sql = "SELECT short, count FROM shorts WHERE folded BETWEEN ?1 AND ?2"
        sql += f" ORDER BY {order} LIMIT ?3 OFFSET ?4"
        return self._query(sql, prefix.casefold(), prefix.casefold() + _LAST_CHARACTER, limit, offset)

    def _find(self, short: str) -> tuple[int, int, int] | None:
        """A short form's id, and the ids of its first and last senses."""
        sql = "SELECT id, first_sense, last_sense FROM shorts WHERE folded = ? AND short = ?"
        return next(iter(self._typed(list[tuple[int, int, int]], sql, short.casefold(), short)), None)

    def _senses_between(self, first: int, last: int) -> list[Sense]:
        variants, examples = defaultdict(list), defaultdict(list)
        within = "WHERE sense BETWEEN ? AND ? ORDER BY sense, rank"
        for sense, *fields in self._typed(
            list[tuple[int, str, int, int | None]],
            f"SELECT sense, long, count, since FROM variants {within}",
            first,
            last,
        ):
            variants[sense].append(Variant(*fields))
        for sense, *fields in self._query(
            f"SELECT sense, text, doc, url FROM examples {within}", first, last
        ):
            examples[sense].append(Example(*fields))
        rows = self._typed(
            list[tuple[int, str, str, int, int | None]],
            "SELECT senses.id, shorts.short, long, senses.count, since FROM senses "
            "JOIN shorts ON shorts.id = senses.short WHERE senses.id BETWEEN ? AND ? ORDER BY senses.id",
            first,
            last,
        )
        if len(rows) != last - first + 1:
            raise self._damaged("senses are missing")
        return [
            Sense(short, long, count, since, tuple(variants[sense]), tuple(examples[sense]))
            for sense, short, long, count, since in rows
        ]

    def _model(self, short_id: int) -> bytes:
        return self._blob("SELECT crc, data FROM models WHERE short = ?", short_id)

    def _blob(self, sql: str, key: object) -> bytes:
        return self._checked(*next(iter(self._query(sql, key)), (0, b"")))

    def _checked(self, crc: int, data: object) -> bytes:
        if not isinstance(data, bytes) or crc32(data) != crc:
            raise self._damaged("a checksum is wrong")
        return data

    def _typed(self, kind: Any, sql: str, *values: object) -> list[Any]:
        """SQLite reads a damaged row without complaint, as values of other types."""
        try:
            rows: list[Any] = msgspec.convert(self._query(sql, *values), kind)
        except msgspec.ValidationError as error:
            raise self._damaged("a value is of the wrong type") from error
        return rows

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(sql, values).fetchall()
        except UnicodeEncodeError:
            return []  # A lone surrogate, which nothing stored can equal.
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._damaged(str(error)) from error

    def _damaged(self, cause: str) -> InputError:
        return InputError(
            self.path, f"the inventory is damaged ({cause})", remedy="copy it again or mine it anew"
        )
