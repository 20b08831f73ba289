"""A web page's article, without menus, scripts and advertisements."""

from collections.abc import Iterator

from acrosense.errors import require_extra
from acrosense.readers.columns import join_texts, year_of
from acrosense.readers.decoding import decode
from acrosense.readers.source import Source
from acrosense.records import Document


def documents(source: Source) -> Iterator[Document]:
    yield read_page(source.whole(), source.name)


def read_page(data: bytes, url: str | None = None, encoding: str | None = None) -> Document:
    """The title and article text of a page, with its year. The text is empty if the page has none."""
    require_extra("documents", "trafilatura")
    import trafilatura

    page = trafilatura.bare_extraction(
        data.decode(encoding, "replace") if encoding else decode(data),
        with_metadata=True,
        include_comments=False,
    )
    if page is None or isinstance(page, dict):
        return Document("", url, url=url)
    return Document(join_texts([page.title or "", page.text or ""]), url, year_of(page.date or ""), url)
