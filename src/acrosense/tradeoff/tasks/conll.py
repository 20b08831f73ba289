"""Reading tagged sentences from CoNLL columns, and the entities that their tags mark."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from acrosense.errors import InputError
from acrosense.readers import read_lines
from acrosense.tradeoff.dataset import Item

SAMPLE_LINES = 2000
_TAG = re.compile(r"(?i)O|([BIESLU])[-_](\S+)")
_FIELDS = re.compile(r"[^ \t]+")

Sentence = tuple[list[str], list[str]]


class Layout(NamedTuple):
    """How many columns a file has, and which hold the token and the tag."""

    width: int
    token: int
    tag: int


def layout(lines: Iterable[str]) -> Layout | None:
    """None unless the first lines are in columns, one of which has entity tags. That is the last such."""
    rows = [
        _fields(line) for line in islice(lines, SAMPLE_LINES) if line.strip() and not line.startswith("#")
    ]
    if not rows:
        return None
    width = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row) == width]
    numbered = width > 2 and all(row[0].isdigit() for row in rows)
    for column in range(width - 1, numbered, -1):
        tags, words = (
            sum(bool(_TAG.fullmatch(row[column])) for row in rows),
            sum(" " not in row[numbered] for row in rows),
        )
        if 2 * min(tags, words) > len(rows):
            return Layout(width, int(numbered), column)
    return None


def read_sentences(path: str) -> Iterator[Sentence]:
    columns = layout(read_lines(path))
    if columns is None:
        raise InputError(
            path,
            "the labels are missing: no column has entity tags",
            remedy="give each line a token and a tag such as B-PER or O",
        )
    tokens: list[str] = []
    tags: list[str] = []
    for number, line in enumerate(read_lines(path), 1):
        row = _fields(line)
        if not row or row[0] == "-DOCSTART-":
            if tokens:
                yield tokens, tags
            tokens, tags = [], []
        elif len(row) >= columns.width and row[columns.tag] and not _is_comment(row, columns):
            if len(row) > columns.width:
                cause = f"there are {len(row)} columns, where other lines have {columns.width}"
                raise InputError(path, cause, f"line {number}", "put one token on a line")
            tokens.append(row[columns.token])
            tags.append(row[columns.tag])
        elif not line.startswith("#") or (tokens and " " not in line.strip()):
            raise InputError(
                path, "the tag is missing", f"line {number}", "tag a token outside entities as O"
            )
    if tokens:
        yield tokens, tags


def _fields(line: str) -> list[str]:
    line = line.strip(" \t")
    return [field.strip() for field in line.split("\t")] if "\t" in line else _FIELDS.findall(line)


def _is_comment(row: Sequence[str], columns: Layout) -> bool:
    """A hashtag, or the token # itself, has its tag in place."""
    return row[0].startswith("#") and (
        len(row) > columns.width or (row[0] == "#" and not _TAG.fullmatch(row[columns.tag]))
    )


def entities(tags: Sequence[str]) -> set[Item]:
    """The (type, start, end) that tags mark, in IOB1, IOB2, BIOES or BILOU, or as bare types."""
    found: list[Item] = []
    closed = True
    for index, tag in enumerate(tags):
        if tag in ("O", "o", "0"):
            closed = True
            continue
        match = _TAG.fullmatch(tag)
        prefix, kind = (match[1].upper(), match[2].upper()) if match else ("I", tag.upper())
        if not closed and prefix in "IEL" and found[-1][0] == kind:
            found[-1] = (kind, found[-1][1], index + 1)
        else:
            found.append((kind, index, index + 1))
        closed = prefix in "ELSU"
    return set(found)
