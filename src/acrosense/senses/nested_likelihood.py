"""Recognition of long forms by co-occurrence: section 2.1 of the sense inventory paper."""

import re

from acrosense.records import Definition

_BRACKET = re.compile(r"(?<=\S) ?\(([^\s()]{2,10})\)")
_CLAUSE = re.compile(r"[^.;:()\[\]]*$")


def candidates(text: str) -> list[Definition]:
    """Each bracketed short form with the words before it, of which `build_senses` picks the long form."""
    found = []
    for bracket in _BRACKET.finditer(text):
        end = bracket.start()
        clause = _CLAUSE.search(text, max(0, end - 100), end)
        if clause and (long := clause[0].lstrip()) and not bracket[1].islower():
            found.append(Definition(bracket[1], long, *bracket.span(1), end - len(long), end, 1.0))
    return found
