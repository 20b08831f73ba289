"""Which reader a file needs, told from its content and then its extension."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import pairwise, product

import msgspec

from acrosense.errors import InputError
from acrosense.readers.columns import DocumentSchema, Row, Schema
from acrosense.readers.json_values import repaired
from acrosense.readers.source import Source
from acrosense.records import Document

Reader = Callable[[Source], Iterator[Document]]

# Each format is a module of this package with a function `documents(source)`.
# The TABLES have `rows(source, schema)`, which serves in its place.
_EXTENSIONS = {
    "plain_text": ".txt .text .rst",
    "markdown": ".md .markdown .mdown .mdx .rmd .qmd",
    "latex": ".tex .latex .ltx",
    "html": ".html .htm .xhtml",
    "pdf": ".pdf",
    "word": ".docx .docm .dotx",
    "json_lines": ".jsonl .ndjson",
    "json_array": ".json",
    "delimited": ".csv .tsv .tab",
    "spreadsheet": ".xlsx .xlsm .xlsb .xls .ods",
    "parquet": ".parquet .pq",
    "medline": ".nbib .medline",
    "ris": ".ris",
    "pubtator": ".pubtator",
    "jats": ".xml .nxml .jats",
    "bioc": ".bioc",
    "feed": ".rss .atom",
}
BY_SUFFIX = {suffix: name for name, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
TABLES = ("json_lines", "json_array", "delimited", "spreadsheet", "parquet")

_BINARY = {"pdf": "a PDF", "word": "a Word document", "spreadsheet": "a spreadsheet", "parquet": "Parquet"}
_XML_ROOTS = {
    "PubmedArticleSet": "pubmed",
    "PubmedBookArticleSet": "pubmed",
    "PubmedArticle": "pubmed",
    "pmc-articleset": "jats",
    "article": "jats",
    "collection": "bioc",
    "rss": "feed",
    "feed": "feed",
}
_XML_ROOT = r"(?s)(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<([\w:.-]+)[\s>/]"
_SAMPLE = 1 << 15
_TITLE_LINES = 5
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def documents(source: Source) -> Iterator[Document]:
    return reader(source)(source)


def reader(source: Source) -> Reader:
    kind = detect(source)
    function: Reader | None = getattr(import_module(f"{__package__}.{kind}"), "documents", None)
    return function or partial(_table_documents, kind)


def rows(kind: str, source: Source, schema: Schema) -> Iterator[Row]:
    found: Iterator[Row] = import_module(f"{__package__}.{kind}").rows(source, schema)
    return found


def detect(source: Source) -> str:
    """The module that reads `source`. Raises InputError if it is plainly none of our formats."""
    named = BY_SUFFIX.get(source.suffix, "plain_text")
    if kind := _binary_format(source, named):
        return kind
    sample = _sample(source)
    if "\0" in sample and 20 * len(re.findall(r"[\0-\x08\ufffd]", sample)) > len(sample):
        raise source.error("this is not text, nor a format that acrosense reads")
    if named in ("markdown", "latex"):
        return named
    start = sample.lstrip()[:1]
    if start == "<" and (kind := _markup_format(source, sample, named)):
        return kind
    if start in ("{", "[") and (kind := _json_format(source, sample, named)):
        return kind
    if kind := _tagged_format(sample):
        return kind
    if named in _BINARY and (named != "spreadsheet" or not _is_table(source, sample)):
        cause = f"this is not {_BINARY[named]}" if source.head else "the file is empty"
        raise source.error(cause, remedy="check the file, or give it the extension of its real format")
    if named in ("plain_text", "spreadsheet"):
        if re.match(r"(?:\s*+%.*+)*+\s*+\\documentclass\b", sample):
            return "latex"
        return "delimited" if _is_table(source, sample) else "plain_text"
    return named


def is_other_xml(source: Source) -> bool:
    """Whether this is XML of a kind that holds no documents of ours, such as a build file."""
    root = re.match(_XML_ROOT, _sample(source))
    return root is not None and root[1] not in (*_XML_ROOTS, "html")


def _table_documents(kind: str, source: Source) -> Iterator[Document]:
    schema = DocumentSchema(source.text_column)
    for number, row in enumerate(rows(kind, source, schema), 1):
        yield schema.document(row, source.name, number)


def _sample(source: Source) -> str:
    return source.head[:_SAMPLE].decode(source.wide_encoding() or "utf-8", "replace").lstrip("\ufeff")


def _binary_format(source: Source, named: str) -> str | None:
    head = source.head
    if head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in head[:1024]):
        return "pdf"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(_ZIP):
        if re.search(rb"word/(?:document|_rels/)", head) and named != "spreadsheet":
            return "word"
        if re.search(rb"xl/(?:workbook|worksheets/|_rels/)|opendocument\.spreadsheet", head):
            return "spreadsheet"
    if head.startswith(_OLE) and named != "spreadsheet":
        raise _unread(source, "an old or password-protected Office file", "save it as DOCX or XLSX")
    if head.startswith((_ZIP, _OLE, b"PAR1")) and named in ("word", "spreadsheet", "parquet"):
        return named
    if head.startswith(_ZIP) or head[257:263] in (b"ustar\0", b"ustar "):
        raise _unread(source, "an archive", "unpack it and name the folder")
    if head.startswith(b"{\\rtf1"):
        raise _unread(source, "RTF", "save it as DOCX or plain text")
    return None


def _unread(source: Source, what: str, remedy: str) -> InputError:
    return source.error(f"this is {what}, which acrosense does not read", remedy=remedy)


def _markup_format(source: Source, sample: str, named: str) -> str | None:
    root = re.match(_XML_ROOT, sample)
    if re.match(r"(?i)\s*<!doctype html", sample) or (root and root[1].lower() == "html"):
        return "html"
    if root is None:
        return None
    kind = _XML_ROOTS.get(root[1])
    # The other roots are everyday words, and <article> is HTML too.
    if kind == "pubmed" or (kind and re.search(r"<(?:front|document|channel|entry)[\s>/]", sample)):
        return kind
    if named in ("jats", "bioc") or (named != "html" and sample.lstrip().startswith("<?xml ")):
        if kind is None:
            raise source.error(
                f"this XML (<{root[1]}>) is not PubMed, JATS, BioC or a feed", remedy="convert it to text"
            )
        return kind
    return None


def _json_format(source: Source, sample: str, named: str) -> str | None:
    if not re.match(r'\s*(?:\[\s*)?\{\s*"', sample):
        return None
    if re.search(r'"documents"\s*:\s*\[\s*\{', sample) and re.search(r'"passages"\s*:\s*\[', sample):
        return "bioc"
    sample = repaired(sample)
    first, _, rest = sample.strip().replace("\r", "\n").partition("\n")
    try:
        record = msgspec.json.decode(first)
    except (ValueError, RecursionError):
        record = None
    if isinstance(record, dict) and rest:
        named_json = named in ("json_lines", "json_array")
        has_text = DocumentSchema(source.text_column).pick(tuple(record))
        return "json_lines" if named_json or has_text or rest.lstrip().startswith("{") else None
    if named == "json_lines":
        is_array = first.startswith("[") or first.strip() == "{"
        return "json_array" if is_array else named
    try:
        msgspec.json.decode(sample, type=msgspec.Raw)
    except (ValueError, RecursionError) as error:
        # The sample is only the start of a longer file, so being cut short does not speak against it.
        if len(source.head) <= _SAMPLE or "truncated" not in str(error):
            return None
        if not rest and first.startswith("{") and re.search(rb"\}\r?\n\{", source.head):
            return "json_lines"
    return "json_array"


def _tagged_format(sample: str) -> str | None:
    """MEDLINE, RIS or PubTator. Databases put a few lines of their own above an RIS export."""
    lines = [line for line in sample[:2000].splitlines() if line.strip()]
    if len(lines) > 1 and lines[0].startswith("PMID- "):
        return "medline"
    if lines and "|t|" in lines[0] and re.match(r"[^\s|]+\|t\|", lines[0]):
        return "pubtator"
    for line, following in pairwise(lines[:7]):
        if line.startswith("TY  -") and following[2:5] == "  -":
            return "ris"
    return None


def _is_table(source: Source, sample: str) -> bool:
    """Whether text with no telling extension starts with a header that names a text column, and a row."""
    schema, lines = DocumentSchema(source.text_column), sample.split("\n", _TITLE_LINES + 1)
    for (index, header), delimiter in product(enumerate(lines[:-1]), "\t,;"):
        names = tuple(name.strip('"\r') for name in header.split(delimiter))
        # Prose has a space after its commas.
        are_names = len(names) > 1 and all(len(name) <= 60 and not name.startswith(" ") for name in names)
        # Below the first line it could be a table within a document, unless several columns speak for it.
        if are_names and len(schema.pick(names)) >= (3 if index else 1):
            return any(delimiter in line for line in lines[index + 1 :])
    return False
