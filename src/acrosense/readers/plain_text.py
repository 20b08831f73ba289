"""Plain text: one document, untouched."""

from collections.abc import Iterator

from acrosense.readers.non_prose import find_non_prose
from acrosense.readers.source import Source
from acrosense.records import Document


def documents(source: Source) -> Iterator[Document]:
    text = source.text()
    yield Document(text, source.name, non_prose=find_non_prose(text))
