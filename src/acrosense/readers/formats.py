"""Which reader a file needs, told from its content and then its extension."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

import msgspec

from acrosense.readers.columns import has_text
from acrosense.readers.source import CHUNK, Source
from acrosense.records import Document

Reader = Callable[[Source], Iterator[Document]]

# Each format is a module of this package with a function `documents(source)`.
_EXTENSIONS = {
    "plain_text": ".txt .text",
    "json_lines": ".jsonl .ndjson .json",
}
BY_SUFFIX = {suffix: name for name, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}


def documents(source: Source) -> Iterator[Document]:
    return reader(source)(source)


def reader(source: Source) -> Reader:
    function: Reader = import_module(f"acrosense.readers.{detect(source)}").documents
    return function


def detect(source: Source) -> str:
    named = BY_SUFFIX.get(source.suffix, "plain_text")
    if named == "plain_text" and re.match(rb"\s*\{", source.head):
        line = source.head.lstrip().partition(b"\n")[0]
        try:
            if has_text(msgspec.json.decode(line), source.text_column):
                return "json_lines"
        except (ValueError, RecursionError) as error:
            if "truncated" in str(error) and len(line) > CHUNK // 2:
                return "json_lines"
    return named
