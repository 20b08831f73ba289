"""Plain text: one document, untouched."""

import re
from collections.abc import Iterator

from acrosense.readers.non_prose import Region, find_non_prose
from acrosense.readers.source import Source
from acrosense.records import Document

# Markdown's fences and spans, which also turn up in notes and on standard input. `Quotes' are no code.
_BACKTICKS = r"```(?s:.*?)(?:\n[ \t]*```|```(?=\s)|\Z)|``[^`'\r\n]+``|`[^`'\r\n]+`(?![\w_])"
# In reStructuredText, what is indented under a line that ends in :: or under a directive for code.
_LITERAL_BLOCK = (
    r"(?m)^([ \t]*+)(?:\.\. (?:code|code-block|sourcecode|doctest|math|raw|image)::.*|(?!\.\. ).*::\r?)\n"
    r"(?P<code>(?:\1[ \t].*\n?|\r?\n)++)"
)


def documents(source: Source) -> Iterator[Document]:
    text = source.text()
    yield Document(text, source.name, non_prose=find_non_prose(text, _code(text, source.suffix)))


def _code(text: str, suffix: str) -> Iterator[Region]:
    if "`" in text:
        yield from (found.span() for found in re.finditer(_BACKTICKS, text))
    if suffix == ".rst":
        yield from (found.span("code") for found in re.finditer(_LITERAL_BLOCK, text))
