"""Users' files as Documents: a module a format, chosen by `formats` and imported only when needed."""

from acrosense.readers.corpus import read, read_stream
from acrosense.readers.data_files import read_lines, read_records, read_text
from acrosense.readers.parts import Part, read_part, split
from acrosense.readers.paths import has_known_extension, list_files
from acrosense.readers.places import locate
from acrosense.readers.tables import read_table

__all__ = [
    "Part",
    "has_known_extension",
    "list_files",
    "locate",
    "read",
    "read_lines",
    "read_part",
    "read_records",
    "read_stream",
    "read_table",
    "read_text",
    "split",
]
