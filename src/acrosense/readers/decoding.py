"""Bytes as text, in the encodings that people save."""

import re
from contextlib import suppress

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def detect_encoding(data: bytes) -> str | None:
    """The encoding of `data`, or None if it is not text."""
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]


def decode(data: bytes) -> str:
    """The text of `data`. Raises UnicodeDecodeError if there is none."""
    # Loading the detector takes longer than a whole `find`, and valid UTF-8 has no need of it.
    with suppress(UnicodeDecodeError):
        return data.decode()
    encoding = detect_encoding(data) or "utf-8"
    text = data.decode(errors="surrogateescape")
    if len(data) - len(text) < len(_STRAY_BYTE.findall(text)):
        return data.decode(encoding)
    # Mostly UTF-8, with a pasted quotation mark or a cut character: the rest must not turn to mojibake.
    return _STRAY_BYTE.sub(
        lambda stray: stray[0].encode(errors="surrogateescape").decode(encoding, "replace"), text
    )
