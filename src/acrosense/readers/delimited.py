"""CSV and TSV, with whichever separator the header has."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from acrosense.errors import InputError
from acrosense.readers import grid, limits
from acrosense.readers.columns import Row, Schema
from acrosense.readers.source import Source

_DELIMITERS = ",\t;|"
_QUOTING = 'put a cell that holds the separator, a quote or a line break in double quotes, and write " as ""'


def rows(source: Source, schema: Schema) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_BYTES))
    text = source.lines()
    start = list(islice(text, 20 * grid.HEADER_LINES))
    delimiter = _delimiter(start, schema)
    lines = _lines(source, chain(start, text), delimiter)
    top = list(islice(lines, grid.HEADER_LINES))
    if not top:
        return
    useful, index = grid.find_header(top, schema)
    if useful:
        header, body = grid.names_of(top[index]), top[index + 1 :]
    elif schema.default_header and len(top[0][1]) <= len(schema.default_header):
        header, body = schema.default_header, top
    else:
        raise grid.missing_header(source.name, top, schema)
    yield from grid.body_rows(
        source.name, header, _fitting(source, chain(body, lines), header, schema), schema
    )


def _delimiter(start: list[str], schema: Schema) -> str:
    """The separator that gives the best header, then the most lines as wide as it, then the most columns."""
    if start and (declared := re.fullmatch(r'"?sep=([,;|\t])"?\s*', start[0])):
        return declared[1]

    def merit(delimiter: str) -> tuple[int, float, int]:
        top: list[grid.Line] = []
        with suppress(csv.Error):
            lines = (("", cells) for cells in csv.reader(start, delimiter=delimiter, skipinitialspace=True))
            top.extend(islice(filter(grid.is_filled, lines), grid.HEADER_LINES))
        useful, index = grid.find_header(top, schema)
        widths = [len(cells) for _, cells in top[index:]] or [0]
        if not useful and widths[0] == 1:
            return 0, 0, max(widths)
        return useful, (widths[0] > 1) + widths.count(widths[0]) / len(widths), widths[0]

    return max(_DELIMITERS, key=merit)


def _lines(source: Source, text: Iterator[str], delimiter: str) -> Iterator[grid.Line]:
    """The lines of cells that are not empty. A quoted cell may run over several lines of text."""
    taken: list[str] = []
    returned: list[str] = []

    def take() -> Iterator[str]:
        while line := returned.pop() if returned else next(text, ""):
            taken.append(line)
            yield line

    number, reader = 1, csv.reader(take(), delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if delimiter != "\t":
                unclosed = "end of data" in str(error)
                cause = "a quoted cell is never closed" if unclosed else f"a stray quote ({error})"
                raise source.error(cause, number, _QUOTING) from error
            # Much TSV is written without quoting, so that a quote in it is only a character.
            cells = taken[0].rstrip("\r\n").split("\t")
            returned.extend(reversed(taken[1:]))
            del taken[1:]
            reader = csv.reader(take(), reader.dialect)
        if grid.is_filled(line := (f"line {number}", cells)):
            yield line
        number += len(taken)
        taken.clear()


def _fitting(
    source: Source, lines: Iterable[grid.Line], header: tuple[str, ...], schema: Schema
) -> Iterator[grid.Line]:
    """A line with too many cells has an unquoted separator, and one with too few an unquoted line break."""
    for line in lines:
        place, cells = line
        if len(cells) == len(header):
            yield line
        elif len(cells) == 1 and str(cells[0]).startswith("#"):
            continue
        elif any(str(cell).strip() for cell in cells[len(header) :]) or not schema.pick(header[: len(cells)]):
            cause = f"{len(cells)} cell{'s' * (len(cells) > 1)} where the header has {len(header)}"
            source.reject(InputError(source.name, cause, place, _QUOTING))
        else:
            yield line
