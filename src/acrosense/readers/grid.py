"""From lines of cells, as people lay them out, to rows: past titles and empty rows to the header."""

from collections.abc import Iterable, Iterator, Sequence

from acrosense.errors import InputError
from acrosense.readers.columns import Row, Schema, as_text

# Where a line of cells stands, and the cells.
Line = tuple[str, Sequence[object]]

# The header is among this many lines that are not empty.
HEADER_LINES = 30


def is_filled(line: Line) -> bool:
    return any(cell and not str(cell).isspace() for cell in line[1])


def names_of(line: Line) -> tuple[str, ...]:
    return tuple(as_text(cell).strip() for cell in line[1])


def find_header(top: Sequence[Line], schema: Schema) -> tuple[int, int]:
    """How many useful columns the likeliest header names (0 if there is none), and its index in `top`."""
    best, widest = (0, 0), 0
    for index, line in enumerate(top):
        names = names_of(line)
        width = sum(map(bool, names))
        useful = len(schema.pick(names))
        # Under a line as wide as itself, one telling name may be just a cell of data that has no header.
        is_telling = useful > 1 or (width == widest <= 2 and not schema.default_header)
        if useful > best[0] and (width > widest or (is_telling and not best[0])):
            best = useful, index
        widest = max(widest, width)
    return best


def missing_header(file: str, top: Sequence[Line], schema: Schema) -> InputError:
    line = max(top, key=lambda line: sum(map(bool, names_of(line))))
    return schema.refusal(file, names_of(line), line[0])


def body_rows(file: str, header: tuple[str, ...], lines: Iterable[Line], schema: Schema) -> Iterator[Row]:
    wanted = {name: header.index(name) for name in schema.pick(header)}
    for name in wanted:
        if name and header.count(name) > 1:
            raise InputError(file, f"two columns are named '{name}'", remedy="rename one of them")
    for place, cells in lines:
        row = {name: cells[index] if index < len(cells) else "" for name, index in wanted.items()}
        # Joined exports repeat their header, and a row of totals has nothing in these columns.
        if any(cell not in ("", name) for name, cell in row.items()):
            yield place, row
