"""What the stages hand to each other: immutable, picklable and JSON-ready.

Offsets count code points in the untouched text, and ends are exclusive.
"""

from collections.abc import Callable
from typing import Any, Literal

import msgspec

# How long work reports on itself: progress(stage, done, total), with a total of None where it is unknown.
Progress = Callable[[str, int, int | None], None]


class Record(msgspec.Struct, frozen=True, gc=False):
    def to_dict(self) -> dict[str, Any]:
        """The record as built-in types, ready for `json.dumps`."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


class Place(Record, frozen=True):
    """Where the text from `offset` up to the next place stands in its file. All count from 1."""

    offset: int
    line: int | None = None
    column: int = 1
    page: int | None = None
    paragraph: int | None = None


class Revision(Record, frozen=True):
    """Which edition of a PubMed record a document is. `key` names the record across files."""

    key: str
    version: int = 1
    date: str = ""
    deleted: bool = False


class Markup(Record, frozen=True):
    """The untouched text of a file whose Document has had its markup removed."""

    language: Literal["markdown", "latex"]
    source: str


class Document(Record, frozen=True):
    """A text and what is known of its source.

    `places` is sorted by offset; when empty, the text is the file's own, line for line.
    `non_prose` holds the sorted (start, end) regions of code, mathematics and reference lists.
    """

    text: str
    id: str | None = None
    year: int | None = None
    url: str | None = None
    places: tuple[Place, ...] = ()
    non_prose: tuple[tuple[int, int], ...] = ()
    revision: Revision | None = None
    markup: Markup | None = None


def as_document(text: str | Document) -> Document:
    """What a caller passed as a text, checked. NumPy and HTML parsers give subclasses of str."""
    document = text if isinstance(text, Document) else Document(text)
    if type(document.text) is str:
        return document
    if not isinstance(document.text, str):
        raise TypeError(f"the text must be a str, not {type(document.text).__name__}")
    return msgspec.structs.replace(document, text=str.__str__(document.text))


class Definition(Record, frozen=True):
    """A place where a text says what a short form means. `score` is the probability that it does."""

    short: str
    long: str
    short_start: int
    short_end: int
    long_start: int
    long_end: int
    score: float


class Variant(Record, frozen=True):
    """One spelling of a long form, how often it was defined, and the first year that it was."""

    long: str
    count: int
    since: int | None = None


class Example(Record, frozen=True):
    """A sentence of the corpus that defines a sense."""

    text: str
    doc: str | None = None
    url: str | None = None


class Sense(Record, frozen=True):
    """One meaning of a short form. `long` is its name; `variants`, commonest first, include it."""

    short: str
    long: str
    count: int
    since: int | None = None
    variants: tuple[Variant, ...] = ()
    examples: tuple[Example, ...] = ()


class Entry(Record, frozen=True):
    """All that an inventory holds on a short form: its senses, commonest first, and their context model."""

    short: str
    senses: tuple[Sense, ...]
    model: bytes = b""


class Alternative(Record, frozen=True):
    """A meaning that was considered for a mention and not given as the answer."""

    long: str
    score: float


class Mention(Record, frozen=True):
    """A use of a short form. `long` is None when unsure. `evidence` is the deciding words, on request."""

    short: str
    start: int
    end: int
    long: str | None
    score: float
    source: Literal["document", "glossary", "inventory"] | None
    alternatives: tuple[Alternative, ...] = ()
    evidence: tuple[str, ...] = ()
