"""The parts of a text that are not prose, where no markup says so: links, bylines and reference lists."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from acrosense.readers.word_lists import word_lists

Region = tuple[int, int]

_LINE = re.compile(r"[^\r\n]+")
# Each starts with a fixed string, which the regular expression engine finds quickly.
_LINKS = (r"://[^\s<>\"]+", r"www\.[^\s<>\"]+", r"10\.\d{4,9}/[^\s<>\"]+", r"@[\w-]+(?:\.[\w-]+)+")
_CITATION_MARK = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)|https?://|[Ii]n press")
_BETWEEN_CITATIONS = 700  # A reference list goes on while a year follows within this many characters.
_FRONT_PAGE = 5000
_HEADING_LENGTH = 60


def find_non_prose(text: str, known: Iterable[Region] = ()) -> tuple[Region, ...]:
    """The `known` regions with those that the text itself shows, sorted and merged."""
    merged: list[Region] = []
    for start, end in sorted([*known, *_links(text), *_labelled_parts(text)]):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        elif end > start:
            merged.append((start, end))
    return tuple(merged)


def reads_as_prose(text: str) -> bool:
    """Whether most of the words are in lower case, unlike those of names, addresses and keywords."""
    words = [word for word in text[:2000].split() if word[0].isalpha()]
    return len(words) >= 6 and 5 * sum(word.islower() for word in words) > 3 * len(words)


def _links(text: str) -> Iterator[Region]:
    for pattern in _LINKS:
        for link in re.finditer(pattern, text):
            start = link.start()
            scheme_or_user = re.match(r"[\w.+-]*", text[max(start - 64, 0) : start][::-1])
            yield (
                start - (scheme_or_user.end() if scheme_or_user else 0),
                start + len(link[0].rstrip(".,;:)]")),
            )


def _labelled_parts(text: str) -> Iterator[Region]:
    done, seen_abstract = 0, False
    for opening in _label_starts().finditer("\n" + text):
        line = _LINE.match(text, opening.start())
        if line is None or line.start() < done:
            continue
        label, _, rest = line[0][: 2 * _HEADING_LENGTH].partition(":")
        role = "copyright" if label.startswith(("©", "Copyright ©")) else _role(label)
        if role == "abstract" and not seen_abstract and line.start() < _FRONT_PAGE:
            seen_abstract = True
            yield from _byline(text[: line.start()])
        elif role == "references" and not rest.strip():
            done = _references_end(text, line.end())
            yield line.start(), done
        elif role == "copyright" or (role == "authors" and rest.strip()):
            yield line.span()
        elif role == "authors":
            done = _section_end(text, line.end())
            yield line.start(), done


def _role(label: str) -> str | None:
    return _roles().get(_letters(label)) if len(label) <= _HEADING_LENGTH else None


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, heading.lower()))


@cache
def _label_starts() -> re.Pattern[str]:
    """Line breaks before what may be a label. Looking at every line would take longer than `find` does."""
    starts = "|".join(sorted({name[:4] for name, role in _roles().items() if role != "later"}))
    return re.compile(rf"[\r\n](?=©|Copyright|[^A-Za-z\r\n]{{0,12}}+(?i:{starts}))")


@cache
def _roles() -> dict[str, str]:
    return {_letters(name): role for role, names in word_lists("headings").items() for name in names}


def _byline(front: str) -> Iterator[Region]:
    """What stands between the title and the abstract is names and addresses, unless it reads as prose."""
    for line in [line for line in _LINE.finditer(front) if "\t" not in line[0].strip()][1:]:
        if not reads_as_prose(line[0]):
            yield line.span()


def _references_end(text: str, start: int) -> int:
    """The end of the citations that follow a heading. None follow one in a table of contents."""
    end = start
    for line in _LINE.finditer(text, start):
        if line.start() - end > _BETWEEN_CITATIONS or _starts_later_part(line[0]):
            break
        if _CITATION_MARK.search(line[0]) or re.match(r"\s*\[?\d+[.\]]\s.*[.,].*[.,]", line[0][:300]):
            end = line.end()
    return end


def _starts_later_part(line: str) -> bool:
    words = line[:_HEADING_LENGTH].replace(".", " ").replace(":", " ").strip("# ").split()
    if not words or words[0].islower():
        return False
    if _role(line) is not None:
        return True
    is_numbered = len(words) > 1 and (words[1][-1].isdigit() or (len(words[1]) < 4 and words[1].isupper()))
    return _role(words[0]) == "later" and (is_numbered or _is_heading(line))


def _section_end(text: str, start: int) -> int:
    end = start
    for line in _LINE.finditer(text, start):
        if _is_heading(line[0]) or _starts_later_part(line[0]) or line.start() - start > _FRONT_PAGE:
            break
        end = line.end()
    return end


def _is_heading(line: str) -> bool:
    title = line.strip().lstrip("#0123456789. ")
    return len(title) <= _HEADING_LENGTH and title[:1].isupper() and not set(title) & set(".,;")
