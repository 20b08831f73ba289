"""Bytes as text, in the encodings that people save."""

from contextlib import suppress

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def detect_encoding(data: bytes) -> str | None:
    """The encoding of `data`, or None if it is not text."""
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]


def decode(data: bytes) -> str:
    """The text of `data`. Raises UnicodeDecodeError if there is none."""
    # Loading the detector takes longer than a whole `find`, and valid UTF-8 has no need of it.
    with suppress(UnicodeDecodeError):
        return data.decode()
    return data.decode(detect_encoding(data) or "utf-8")
