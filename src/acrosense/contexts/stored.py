"""Decoding the versioned data that context methods store."""

from typing import TypeVar

import msgspec

FORMAT = 1

Stored = TypeVar("Stored")


class _Versioned(msgspec.Struct):
    format: int


def decode(data: bytes, kind: type[Stored]) -> Stored:
    """Read a MessagePack map with a `format` field. Raises ValueError if it is newer, or not a `kind`."""
    version = msgspec.msgpack.decode(data, type=_Versioned).format
    if version > FORMAT:
        raise ValueError(f"it has format version {version}, and this release reads up to {FORMAT}")
    return msgspec.msgpack.decode(data, type=kind)
