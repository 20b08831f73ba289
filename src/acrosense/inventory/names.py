"""Lists of entity names: a Swiss-Prot flat file, an NCBI gene_info file, or plain lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.readers import read_lines
from acrosense.records import Record

_EVIDENCE = re.compile(r"\s*\{ECO:[^}]*\}")
_DESCRIPTION = re.compile(r"\b(?:Full|Short|Allergen|Biotech|CD_antigen|INN)=(.*?);(?:\s|$)")
_GENES = re.compile(r"\b(?:Name|Synonyms|OrderedLocusNames|ORFNames)=(.*?);(?:\s|$)")
_GENE_COLUMNS = (
    "symbol",
    "synonyms",
    "description",
    "symbol_from_nomenclature_authority",
    "full_name_from_nomenclature_authority",
    "other_designations",
)

Lines = Iterable[tuple[int, str]]


class NamedRecord(Record, frozen=True):
    """A database record and all the names that it goes by."""

    id: str
    names: frozenset[str]


def read_names(path: PathLike) -> Iterator[NamedRecord]:
    """The records of a name list, whose kind is told from its first line."""
    lines = ((number, line.rstrip("\r\n")) for number, line in enumerate(read_lines(path), 1) if line.strip())
    first = next(lines, None)
    if first is None:
        raise InputError(path, "holds no names")
    header = first[1].lower().split("\t")
    if first[1].startswith("ID   "):
        return _swiss_prot(path, chain([first], lines))
    if {"geneid", "symbol"} <= set(header):
        return _gene_info(path, header, lines)
    return _plain(chain([first], lines))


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


def _gene_info(path: PathLike, header: list[str], lines: Lines) -> Iterator[NamedRecord]:
    identifier = header.index("geneid")
    columns = [header.index(name) for name in _GENE_COLUMNS if name in header]
    for number, line in lines:
        cells = line.split("\t")
        if len(cells) != len(header):
            raise InputError(
                path, f"has {len(cells)} columns, and the header {len(header)}", f"line {number}"
            )
        names = frozenset(name for column in columns for name in cells[column].split("|"))
        yield NamedRecord(cells[identifier], names - {"-"})


def _plain(lines: Lines) -> Iterator[NamedRecord]:
    """A record a line. Its synonyms may follow the name, after tabs or bars."""
    for _, line in lines:
        if names := [name for cell in re.split(r"[\t|]", line) if (name := cell.strip(' ",;'))]:
            yield NamedRecord(names[0], frozenset(names))
