"""What MEDLINE and RIS share: records of tagged fields, whose values may run over several lines."""

import re
from collections.abc import Iterator

from acrosense.readers.source import Source

Fields = dict[str, list[str]]


def tagged_records(source: Source, field: re.Pattern[str], first_tag: str) -> Iterator[tuple[int, Fields]]:
    """Each record's first line and its values by tag. `field` matches up to a value; its group is the tag."""
    fields: list[tuple[str, list[str]]] = []
    start, size, any_text = 0, 0, False
    for number, line in enumerate(source.lines(), source.first_line):
        size += len(line)
        source.check_size(size, "a record")
        line = line.lstrip("\ufeff")  # Files joined end to end keep their byte order marks.
        if tagged := field.match(line):
            tag = tagged[1].strip()
            if tag == first_tag:
                if start:
                    yield start, _by_tag(fields)
                start, size, fields = number, 0, []
            fields.append((tag, [line[tagged.end() :].strip()]))
            any_text = True
        elif text := line.strip():
            any_text = True
            if fields:
                fields[-1][1].append(text)
    if start:
        yield start, _by_tag(fields)
    elif any_text:
        remedy = "check the file, or give it the extension of its real format"
        raise source.error(f"no record starts with the tag {first_tag}", remedy=remedy)


def first(fields: Fields, *tags: str) -> str:
    """The first value of the first of `tags` that has one."""
    return next((value for tag in tags for value in fields.get(tag, ()) if value), "")


def _by_tag(fields: list[tuple[str, list[str]]]) -> Fields:
    values: Fields = {}
    for tag, lines in fields:
        values.setdefault(tag, []).append(" ".join(lines).strip())
    return values
