"""RIS, as reference managers and literature databases export it."""

import re
from collections.abc import Iterator

from acrosense.readers.columns import join_texts, year_of
from acrosense.readers.source import Source
from acrosense.readers.tagged import first, tagged_records
from acrosense.records import Document

_FIELD = re.compile(r"([A-Z][A-Z0-9])[ \xa0]{2}[-–—](?:\s|$)")


def documents(source: Source) -> Iterator[Document]:
    for number, (line, fields) in enumerate(tagged_records(source, _FIELD, "TY"), 1):
        if "ER" not in fields:
            cause = "this record does not end with an ER line"
            source.reject(source.error(cause, line, "export the file again if it is cut short"))
            continue
        abstracts = fields.get("AB") or fields.get("N2", [])
        yield Document(
            join_texts([first(fields, "TI", "T1", "CT", "BT", "ST"), *abstracts]),
            first(fields, "ID", "AN", "DO") or f"{source.name}:{number}",
            year_of(first(fields, "PY", "Y1", "DA")),
            first(fields, "UR").partition(" ")[0] or None,
        )
