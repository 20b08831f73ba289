"""Which letters of a short form matched where in its long form."""

from collections.abc import Iterable

from acrosense.definitions.vocabularies import vocabulary_for
from acrosense.records import Definition, Record


class LetterMatch(Record, frozen=True):
    """A letter or digit of a short form, its offset, and the offset that it matches, if any."""

    letter: str
    short_at: int
    long_at: int | None


def explain(text: str, definition: Definition, lang: str | None = None) -> list[LetterMatch]:
    """Match the short form's letters in order. The digit of LP2M is listed once for each further P."""
    from acrosense.definitions.probes import aligned_letters

    short, long = (definition.short_start, definition.short_end), (definition.long_start, definition.long_end)
    inside = all(0 <= start <= end <= len(text) for start, end in (short, long))
    if not inside or (text[slice(*short)], text[slice(*long)]) != (definition.short, definition.long):
        raise ValueError("the definition is not from this text")
    places = aligned_letters(str(text), vocabulary_for(text, lang), short, long)
    return [LetterMatch(text[letter], letter, place if place >= 0 else None) for letter, place in places]


def marked(definition: Definition, matches: Iterable[LetterMatch]) -> str:
    """The long form with its matched letters in brackets: "[h]eart [r]ate"."""
    places = {match.long_at for match in matches}
    letters = enumerate(definition.long, definition.long_start)
    return "".join(f"[{letter}]" if at in places else letter for at, letter in letters).replace("][", "")
