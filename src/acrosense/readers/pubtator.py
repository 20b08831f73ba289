"""PubTator: `id|t|title` and `id|a|abstract` lines, followed by annotations, which are left out."""

import re
from collections.abc import Iterator

from acrosense.readers.columns import join_texts
from acrosense.readers.source import Source
from acrosense.records import Document

_PASSAGE = re.compile(r"\ufeff?([^\s|]+)\|(\w+)\|")


def documents(source: Source) -> Iterator[Document]:
    current, texts = None, list[str]()
    for number, line in enumerate(source.lines(), source.first_line):
        if passage := _PASSAGE.match(line):
            if texts and (passage[1] != current or passage[2] == "t"):
                yield Document(join_texts(texts), current)
                texts = []
            current = passage[1]
            texts.append(line[passage.end() :].rstrip())
        elif line.strip() and "\t" not in line and not (current and line.startswith(current)):
            source.reject(
                source.error("this line is neither id|t|title, id|a|abstract nor an annotation", number)
            )
    if texts:
        yield Document(join_texts(texts), current)
