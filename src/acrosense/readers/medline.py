"""MEDLINE text, which PubMed saves as .txt or .nbib."""

import re
from collections.abc import Iterator

from acrosense.readers.columns import join_texts, year_of
from acrosense.readers.source import Source
from acrosense.readers.tagged import first, tagged_records
from acrosense.records import Document, Revision

_FIELD = re.compile(r"([A-Z][A-Z0-9 \xa0]{3})[-–—](?:\s|$)")


def documents(source: Source) -> Iterator[Document]:
    for line, fields in tagged_records(source, _FIELD, "PMID"):
        pmid, version = first(fields, "PMID"), first(fields, "VER")[:6]
        yield Document(
            join_texts([first(fields, "TI", "BTI", "TT"), first(fields, "AB", "OAB")]),
            pmid or f"{source.name}:{line}",
            year_of(first(fields, "DP")),
            revision=Revision(pmid, int(version) if version.isdecimal() else 1, first(fields, "LR"))
            if pmid
            else None,
        )
