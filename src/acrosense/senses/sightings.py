"""What mining keeps of a definition as evidence for its long form."""

from acrosense.records import Definition, Record

_WORDS_BEFORE = 3
_REACH = 60


class Sighting(Record, frozen=True):
    """A long form with the words `before` it, how often the corpus has both, and the finder's mean score."""

    long: str
    before: str = ""
    count: int = 1
    score: float = 1.0
    since: int | None = None


def left_context(text: str, definition: Definition) -> str:
    """The few words before the long form."""
    start = definition.long_start
    return " ".join(text[max(0, start - _REACH) : start].split()[-_WORDS_BEFORE:])
