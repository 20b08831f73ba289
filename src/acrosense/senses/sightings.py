"""What mining keeps of a definition as evidence for its long form."""

from acrosense.records import Definition, Record

SENTENCE_START = "."

_WORDS_BEFORE = 3
_REACH = 48


class Sighting(Record, frozen=True):
    """A long form with the text `before` it, how often the corpus has both, and the finder's mean score.

    `plural` says that the short form was written as a plural there.
    """

    long: str
    before: str = ""
    count: int = 1
    score: float = 1.0
    since: int | None = None
    plural: bool = False


def left_context(text: str, definition: Definition) -> str:
    """The few words of its sentence that lead up to the long form, or SENTENCE_START if there are none.

    The result ends in a space unless it touches the long form, as "non-" does.
    """
    start = definition.long_start
    lead = text[max(0, start - _REACH) : start]
    cut = max(lead.rfind(". "), lead.rfind(": "), lead.rfind("\n"))
    words = lead[cut + 1 :].split()
    if cut < 0 and start > _REACH:
        del words[:1]  # It may be the tail of a word.
    if not words:
        return SENTENCE_START
    return " ".join(words[-_WORDS_BEFORE:]) + (" " if lead[-1].isspace() else "")
