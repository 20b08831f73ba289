"""How far a form can be trusted to be a short form, before its context is read."""

import re
from collections.abc import Mapping
from string import ascii_letters

import msgspec

from acrosense.expansion.lookalikes import Shape, shape
from acrosense.expansion.scanning import Forms
from acrosense.languages import pack
from acrosense.senses.short_forms import singular

ESTABLISHED = 10  # definitions, from which a form is no stray one
_REMEMBERED = 100_000
# In "ER stress" and "ER-positive" the short form is ER, however some author defined them.
_ENDS_IN_A_WORD = re.compile(r"[ -](?!alpha|beta|gamma|delta|kappa|epsilon)[a-z]{4,}$")
_LETTERS_THEN_DIGITS = re.compile(r"(?<=[A-Za-z])(?=\d)")


class Standing(msgspec.Struct, frozen=True, gc=False):
    """`key` is the spelling to look up.

    A `certain` form is a mention even when its meaning is unsure, and a `possible` one only when that is
    clear. A `doubtful` one may be something else in places, even if the text defines it.
    """

    key: str
    certain: bool
    possible: bool
    doubtful: bool
    established: bool


class Vocabulary:
    """The short forms of an inventory (`counts`) and of the general list, in one language."""

    def __init__(self, counts: Mapping[str, int], well_known: Mapping[str, str], lang: str) -> None:
        self.counts, self.well_known, self.lang = counts, well_known, lang
        self.stop_words = pack(lang).stop_words
        # Now and then "as", "In" or "T" was defined, and is never meant where it was not.
        stray = {form for word in self.stop_words for form in (word, word.capitalize())}
        stray.update(ascii_letters, filter(_ENDS_IN_A_WORD.search, counts))
        self.forms = Forms([*(counts.keys() - stray), *well_known])
        self.standings: dict[str, Standing] = {}

    def standing(self, form: str) -> Standing:
        if (standing := self.standings.get(form)) is None:
            key = self._spelling(singular(form))
            looks, established = shape(key, self.lang), self._is_established(key)
            vouched = looks.word and established and key.isupper() and not looks.stop_word
            certain = looks.plain or (vouched and len(key) > 1)
            standing = Standing(
                key, certain, certain or self._is_possible(key, looks), looks.doubtful, established
            )
            if len(self.standings) >= _REMEMBERED:
                self.standings.clear()
            self.standings[form] = standing
        return standing

    def _spelling(self, form: str) -> str:
        """The form, or if it is unknown, a known one that differs in hyphens or dots: IL6 for IL-6."""
        if form.isalpha() or form in self.counts or form in self.well_known:
            return form
        if "." in form:  # Dotted capitals are mostly people's initials, so only the general list counts.
            return form.replace(".", "") if form.replace(".", "") in self.well_known else form
        other = form.replace("-", "") if "-" in form else _LETTERS_THEN_DIGITS.sub("-", form, count=1)
        return other if other in self.counts or other in self.well_known else form

    def _is_established(self, form: str) -> bool:
        return self.counts.get(form, 0) >= ESTABLISHED or form in self.well_known

    def _is_possible(self, form: str, looks: Shape) -> bool:
        if form not in self.counts and form not in self.well_known:
            return False
        if looks.unit or len(form) == 1 or form.lower() == form.upper():
            return False
        if looks.word and not form.isupper():
            return len(form) >= 5 and (
                self.counts.get(form, 0) >= ESTABLISHED // 2 or form in self.well_known
            )
        return self._is_established(form) if looks.word or looks.label else True
