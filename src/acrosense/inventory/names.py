"""Lists of entity names: a Swiss-Prot flat file, a table such as NCBI's gene_info, or plain lines."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import read_lines
from acrosense.readers.columns import matching
from acrosense.records import Record
from acrosense.wrapping import one_line

_EVIDENCE = re.compile(r"\s*\{ECO:[^}]*\}")
_DESCRIPTION = re.compile(r"\b(?:Full|Short|Allergen|Biotech|CD_antigen|INN)=(.*?);(?:\s|$)")
_GENES = re.compile(r"\b(?:Name|Synonyms|OrderedLocusNames|ORFNames)=(.*?);(?:\s|$)")
_ID_COLUMNS = ("gene id", "id", "accession", "entry")
_NAME_COLUMNS = (
    *("symbol", "gene symbol", "gene", "gene name", "name", "names", "synonyms", "aliases", "description"),
    *("symbol from nomenclature authority", "full name from nomenclature authority", "other designations"),
)
_COLUMNS = _ID_COLUMNS + _NAME_COLUMNS
_TOP_LINES = 30
_JSON_OR_XML = re.compile(r'\s*(?:[\[{]\s*(?:["{]|$)|<\?xml)')

Lines = Iterable[tuple[int, str]]


class NamedRecord(Record, frozen=True):
    """A database record and all the names that it goes by."""

    id: str
    names: frozenset[str]


def read_names(path: PathLike) -> Iterator[NamedRecord]:
    """The records of a name list, whose kind is told from its first lines."""
    filled = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip('\t ,;"\xa0'))
    top = list(islice(filled, _TOP_LINES))
    if top and _JSON_OR_XML.match(top[0][1]):
        raise InputError(path, "is JSON or XML, not a list of names", remedy="give a table, or a name a line")
    for index, (_, line) in enumerate(top):
        if line.startswith("ID   "):
            return _swiss_prot(path, chain(top[index:], filled))
        delimiter = max("\t,;", key=line.count)
        header = _cells(line, delimiter)
        # Further down, a line of one cell is more likely a name that happens to be "Gene".
        if matching(header, _NAME_COLUMNS) and (index == 0 or len(matching(header, _COLUMNS)) > 1):
            return _table(path, header, delimiter, chain(top[index + 1 :], filled))
    return _plain(chain(top, filled))


def _swiss_prot(path: PathLike, lines: Lines) -> Iterator[NamedRecord]:
    """Names come from the description (DE) and gene name (GN) fields, either of which may wrap."""
    fields: dict[str, list[str]] = {}
    for _, line in lines:
        if not line.startswith("//"):
            fields.setdefault(line[:2], []).append(line[5:].strip())
            continue
        accession, description, genes = (
            _EVIDENCE.sub("", " ".join(fields.get(code, ()))) for code in ("AC", "DE", "GN")
        )
        gene_names = (name for listed in _GENES.findall(genes) for name in listed.split(", "))
        yield NamedRecord(
            accession.partition(";")[0], frozenset([*_DESCRIPTION.findall(description), *gene_names])
        )
        fields = {}
    if fields:
        raise InputError(path, "the entry has no closing //", "last entry", "the file may be cut short")


def _table(path: PathLike, header: list[str], delimiter: str, lines: Lines) -> Iterator[NamedRecord]:
    """A record a row. As in gene_info, bars part the names in a cell, and "-" stands for none."""
    columns = [header.index(name) for name in matching(header, _NAME_COLUMNS)]
    identifier = next((header.index(name) for name in matching(header, _ID_COLUMNS)), columns[0])
    for number, line in lines:
        cells = _cells(line, delimiter)
        if len(cells) <= max(identifier, *columns) or any(cells[len(header) :]):
            raise InputError(
                path, f"has {len(cells)} columns, and the header {len(header)}", f"line {number}"
            )
        if cells != header:
            names = frozenset(name.strip() for column in columns for name in cells[column].split("|"))
            yield NamedRecord(cells[identifier], names - {"-", ""})


def _cells(line: str, delimiter: str) -> list[str]:
    return [one_line(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _plain(lines: Lines) -> Iterator[NamedRecord]:
    """A record a line. Synonyms may follow. A comma before a digit or a space is part of a name."""
    for _, line in lines:
        cells = re.split(r"[\t|]|[,;](?![\d ])", "" if line.startswith("#") else line)
        if names := [name for cell in cells if (name := one_line(cell).strip('",;'))]:
            yield NamedRecord(names[0], frozenset(names))
