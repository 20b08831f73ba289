"""Tables that are not corpora, such as glossaries, in any of the table formats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import formats
from acrosense.readers.columns import as_text, listing, matching
from acrosense.readers.source import opened
from acrosense.rows import unguarded


def read_table(
    path: PathLike,
    columns: Mapping[str, Sequence[str]],
    required: Iterable[str] | None = None,
    positional: bool = False,
) -> Iterator[dict[str, str]]:
    """The rows of a CSV, TSV, spreadsheet, Parquet, JSON or JSON Lines file.

    `columns` maps each key of the result to the other names that its column may have; case, spaces
    and punctuation do not count. All are `required` unless that lists fewer, and an absent or empty
    cell gives "". Each row also has "place", such as "line 3", for messages. With `positional`, a CSV
    or spreadsheet that has no header is taken to have the columns in the order given.
    """
    schema = _NamedSchema(columns, list(columns if required is None else required), positional)
    with opened(path) as source:
        kind = formats.detect(source)
        if kind not in formats.TABLES and kind != "plain_text":
            raise source.error("this is not a table", remedy="save it as CSV, Excel, Parquet or JSON Lines")
        for place, cells in formats.rows(kind if kind in formats.TABLES else "delimited", source, schema):
            found = schema.assign(tuple(cells))
            values = {key: unguarded(as_text(cells[name]).strip()) for key, name in found.items()}
            yield {"place": place, **dict.fromkeys(columns, ""), **values}


class _NamedSchema:
    def __init__(self, columns: Mapping[str, Sequence[str]], required: list[str], positional: bool) -> None:
        self.usual = {key: [key, *names] for key, names in columns.items()}
        self.required = required
        # JSON records each bring their own names.
        self.assign = lru_cache(256)(self._assign)
        self.default_header = tuple(columns) if positional else ()

    def _assign(self, names: tuple[str, ...]) -> dict[str, str]:
        found = {key: matching(names, usual) for key, usual in self.usual.items()}
        return {key: matches[0] for key, matches in found.items() if matches}

    def pick(self, names: tuple[str, ...]) -> tuple[str, ...]:
        found = self.assign(names)
        return tuple(found.values()) if all(key in found for key in self.required) else ()

    def refusal(self, file: str, names: tuple[str, ...], place: str | None) -> InputError:
        missing = " or ".join(f"'{key}'" for key in self.required if key not in self.assign(names))
        return InputError(file, f"no {missing} column among {listing(names)}", place, "name it in the header")
