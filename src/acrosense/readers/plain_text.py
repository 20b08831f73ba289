"""Plain text: one document, untouched."""

from collections.abc import Iterator

from acrosense.readers.source import Source
from acrosense.records import Document


def documents(source: Source) -> Iterator[Document]:
    yield Document(source.text(), source.name)
