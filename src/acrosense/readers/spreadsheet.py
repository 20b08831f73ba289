"""Excel and OpenDocument spreadsheets: every sheet that has the columns that are needed."""

import io
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from acrosense.errors import require_extra
from acrosense.readers import grid
from acrosense.readers.columns import Row, Schema
from acrosense.readers.office import checked_package
from acrosense.readers.source import Source

_log = logging.getLogger(__name__)


def rows(source: Source, schema: Schema) -> Iterator[Row]:
    passed_over: dict[str, list[grid.Line]] = {}
    any_read = False
    for name, lines in _sheets(source):
        if not (top := list(islice(lines, grid.HEADER_LINES))):
            continue
        useful, index = grid.find_header(top, schema)
        if useful:
            header, body = grid.names_of(top[index]), top[index + 1 :]
        elif not any_read and 1 < len(top[0][1]) <= len(schema.default_header):
            header, body = schema.default_header, top
        else:
            passed_over[name] = top
            continue
        any_read = True
        yield from grid.body_rows(source.name, header, chain(body, lines), schema)
    if passed_over and not any_read:
        raise grid.missing_header(source.name, list(chain(*passed_over.values())), schema)
    if passed_over:
        _log.warning(
            "%s: passed over sheets without the needed columns: %s", source.name, ", ".join(passed_over)
        )


def _sheets(source: Source) -> Iterator[tuple[str, Iterator[grid.Line]]]:
    require_extra("documents", "python_calamine")
    from python_calamine import CalamineError, CalamineWorkbook

    data = source.whole()
    if data.startswith(b"PK"):
        checked_package(source, data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            yield name, _lines(name, workbook.get_sheet_by_name(name, load_merged_cells=False).iter_rows())
    except (CalamineError, OSError) as error:
        remedy = "save it again as XLSX or CSV, without a password or cells far from the table"
        raise source.error(f"cannot read this spreadsheet ({error})", remedy=remedy) from error


def _lines(sheet: str, rows: Iterable[Sequence[object]]) -> Iterator[grid.Line]:
    lines = ((f"sheet {sheet}, row {number}", cells) for number, cells in enumerate(rows, 1))
    return filter(grid.is_filled, lines)
