"""BioC, in XML or JSON: each document's passages, without their annotations."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from acrosense.readers.columns import as_text, join_texts, year_of
from acrosense.readers.json_values import Scanner
from acrosense.readers.source import Source
from acrosense.readers.xml_stream import Element, elements, text_of
from acrosense.records import Document


class _Sentence(msgspec.Struct):
    text: str | None = None


class _Passage(msgspec.Struct):
    text: str | None = None
    sentences: list[_Sentence] | None = None
    infons: dict[str, Any] | None = None


class _Document(msgspec.Struct):
    passages: list[_Passage]
    id: str | int | None = None


_DOCUMENT, _KEY, _ANY = msgspec.json.Decoder(_Document), msgspec.json.Decoder(str), msgspec.json.Decoder()


def documents(source: Source) -> Iterator[Document]:
    is_xml = source.first_byte() == b"<"
    records = map(_from_xml, elements(source, ["document"])) if is_xml else _from_json(source)
    for number, record in enumerate(records, 1):
        yield _document(record.passages, as_text(record.id).strip() or f"{source.name}:{number}")


def _from_json(source: Source) -> Iterator[_Document]:
    """NCBI's services give a list of collections, or one after another."""
    scanner = Scanner(source)
    while start := scanner.peek():
        for _ in scanner.members("[]") if start == "[" else [None]:
            yield from _collection(scanner)


def _collection(scanner: Scanner) -> Iterator[_Document]:
    for _ in scanner.members("{}"):
        key = scanner.value(_KEY)
        scanner.expect(":")
        if key == "documents":
            yield from (scanner.value(_DOCUMENT) for _ in scanner.members("[]"))
        else:
            scanner.value(_ANY)


def _from_xml(document: Element) -> _Document:
    passages = [
        _Passage(
            passage.findtext("text"),
            [_Sentence(sentence.findtext("text")) for sentence in passage.iterchildren("sentence")],
            {infon.get("key", ""): text_of(infon) for infon in passage.iterchildren("infon")},
        )
        for passage in document.iterchildren("passage")
    ]
    return _Document(passages, document.findtext("id"))


def _document(passages: Iterable[_Passage], identifier: str) -> Document:
    texts, references, year, end = [], [], None, -1
    for passage in passages:
        sentences = [(sentence.text or "").strip() for sentence in passage.sentences or ()]
        if not (text := (passage.text or "").strip() or " ".join(filter(None, sentences))):
            continue
        texts.append(text)
        start, end = end + 1, end + 1 + len(text)
        infons = passage.infons or {}
        if infons.get("type") == "ref" or infons.get("section_type") == "REF":
            references.append((start, end))
        else:
            year = year or year_of(as_text(infons.get("year")))
    return Document(join_texts(texts), identifier, year, non_prose=tuple(references))
