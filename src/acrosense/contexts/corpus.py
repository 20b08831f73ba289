"""The stored forms of what an inventory's centroids share, and of one short form's model."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias
from zlib import compress, decompress

import msgspec

from acrosense.contexts.profiles import BUCKETS, HEAD, WEIGHT_SCALE, Lexicon
from acrosense.contexts.stored import FORMAT
from acrosense.contexts.terms import Words

Cells: TypeAlias = "array[int]"


class Corpus(msgspec.Struct, frozen=True):
    """The tables of a `Lexicon`, and `words`: a compressed list of spellings of its terms."""

    format: int = FORMAT
    entries: bytes = b""
    buckets: bytes = bytes(4 * (BUCKETS + 1))
    topics: bytes = b""
    unseen: int = 5 * WEIGHT_SCALE
    words: bytes = compress(b"")

    def lexicon(self) -> Lexicon:
        return Lexicon(self.entries, self.buckets, self.topics, self.unseen)

    def spellings(self) -> dict[int, str]:
        words = decompress(self.words).decode()
        return dict(zip(Words(words).terms(), words.split(), strict=True))


class Model(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A count and a centroid for each sense. The last three figures include senses trimmed since."""

    counts: list[int]
    centroids: bytes
    definitions: int
    senses: int
    seen_once: int

    @classmethod
    def of(cls, counts: list[int], centroids: bytes) -> "Model":
        return cls(counts, centroids, sum(counts), len(counts), counts.count(1))


class Profile(NamedTuple):
    """A profile taken apart, for all but the hot loops. `head` is its figure and its topic vector."""

    head: Sequence[int]
    words: Sequence[int]
    neighbours: Sequence[int]

    @classmethod
    def split(cls, data: "bytes | Cells") -> list["Profile"]:
        cells, profiles = memoryview(data).cast("B").cast("I"), []
        while cells:
            middle = HEAD + cells[0]
            end = middle + cells[1]
            profiles.append(cls(cells[2:HEAD], cells[HEAD:middle], cells[middle:end]))
            cells = cells[end:]
        return profiles

    def packed(self) -> bytes:
        sizes = len(self.words), len(self.neighbours)
        return array("I", (*sizes, *self.head, *self.words, *self.neighbours)).tobytes()

    def weights(self) -> dict[int, int]:
        """Each word's term with its weight."""
        return {cell >> 8: cell & 255 for cell in self.words}


decode_model = msgspec.msgpack.Decoder(Model).decode
