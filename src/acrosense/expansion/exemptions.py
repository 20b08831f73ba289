"""Undefined short forms that an editor leaves alone: known ones, names, codes and authors' initials."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from acrosense import languages
from acrosense.contexts.general_words import frequency_as_word, is_name
from acrosense.expansion.conventions import conventions
from acrosense.expansion.lookalikes import ends_address, shape
from acrosense.expansion.well_known import everyday, well_known
from acrosense.records import Document, Mention
from acrosense.senses import same_sense, singular

_WINDOW = 60
_FRONT_MATTER = 3000
_SURE = 0.8  # A guess this likely outweighs the everyday reading of CD, US or ALL.
_OPERATORS = ("AND", "OR", "NOT")

_SEPARATORS = re.compile(r"[-–/]")
# With no likely long form, these name a product (SpotON, PyPI), a gene or model (SD2) or a run of bases.
_NAME = re.compile(r"[A-Z][a-z]\w\w.*|.*\d.*|[ACGT]{4,}|[A-Z]{6}.*|.*[a-z]{4}.*|.+[A-Z][a-z]{2}")
_SERIAL_NUMBER = re.compile(r"-\d+$")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{4,}\b")
_PERSON = re.compile(r"(?:\b[A-Z][\w'’-]*\.? ){1,3}[A-Z][\w'’-]*")
_CODE_OR_MARK = re.compile(r"[®™]|[-/.]\d\d|/\w+/\d")
_AFTER_CODE = re.compile(r"(?:#|\b[A-Z]{4,} )$")
_BEFORE_FIRM = re.compile(r" [A-Z]{4,}\b|(?: [A-Z]\w+){0,3},? (?:Co|Corp|GmbH|Inc|LLC|Ltd|Tbk)\b")
_WORD_BEFORE = re.compile(r"[a-z,] \(?([A-Z][a-z]\w+) $")
_WORD_AFTER = re.compile(r" ([A-Z][a-z]\w+)")
_NEXT_AUTHOR = re.compile(r", (?:[A-Z]\w*[a-z]{2} [A-Z]{1,3}[,.]|et al)")
_DATELINE = re.compile(r"[A-Z]{4,}(?:, [\w. ]{3,25})? [-–—]{1,2} ")
_STATISTIC = re.compile(r"[ =:,]*\d+\.\d")
_KEY_START = re.compile(r"(?:\A|[\n;])\s*(?:\w )?$")
_KEY_END = re.compile(r" ?[=:,] ?[A-Z][a-z]")
_LABELS = r"\.? ((?:[A-Z]{2,5}\b(?: \([^()]{1,12}\))?(?:,? [a-z]{3} |, )?){1,20})"


class Exemptions:
    """`settled` holds the short forms that the document defines."""

    def __init__(self, document: Document, lang: str, settled: Collection[str]) -> None:
        self._text, self._lang = document.text, lang
        self._langs = (lang, *sorted(languages.pack(lang).borrows))
        names = (name for code in self._langs for name in conventions(code).names)
        families = (_SERIAL_NUMBER.sub("", short) for short in settled)  # IL-2 explains IL-4.
        self._settled = {*settled, *families, *names, *_initials(document), *_labels(document.text, lang)}

    def is_everyday(self, short: str, long: str | None = None) -> bool:
        """Whether every reader knows the short form, and in the sense `long` if that is given."""
        return any(short in everyday(lang) and _agrees(short, long, lang) for lang in self._langs)

    def needing_definition(self, short: str, uses: Sequence[Mention]) -> Iterator[Mention]:
        """The uses of an undefined short form that leave a reader wondering."""
        guess = uses[0].long
        if short.islower() or is_name(short, self._lang) or self._is_known(short, guess, uses[0].score):
            return
        if guess is None and self._is_name_or_word(short):
            return
        if not any(map(self._is_glossed, uses)):
            yield from (use for use in uses if not self._is_other_thing(use))

    def _is_known(self, short: str, guess: str | None = None, score: float = 0) -> bool:
        # Two letters have so many senses that the well-known one does not go without saying.
        rival = guess if len(short) == 2 and short.isalpha() and score >= _SURE else None
        if short in self._settled or self.is_everyday(short, rival):
            return True
        if len(short) > 2 and any(
            short in well_known(it) and _agrees(short, guess, it) for it in self._langs
        ):
            return True
        # Built on known short forms, as in IL-6 or WHO/UNICEF.
        parts = [part for part in _SEPARATORS.split(short) if sum(map(str.isupper, part)) > 1]
        return parts not in ([], [short]) and all(self._is_known(singular(part)) for part in parts)

    def _is_name_or_word(self, short: str) -> bool:
        looks = shape(short, self._lang)
        return bool(looks.numeral or (looks.word and not looks.stop_word) or _NAME.fullmatch(short)) or (
            len(short) > 3 and short.lower() in self._lower_case_words
        )

    @cached_property
    def _lower_case_words(self) -> set[str]:
        """With those in code, where a product's name is often in lower case."""
        return set(_LOWER_CASE_WORD.findall(" ".join(set(self._text.split()))))

    def _is_glossed(self, use: Mention) -> bool:
        """Whether the author explains it, in words that do not spell it: Work and Pensions (DWP)."""
        before, after = self._around(use)
        if before.endswith(" (") and after.startswith(")"):
            return use.long is None or not set(before.lower().split()[-5:]).isdisjoint(
                _LOWER_CASE_WORD.findall(use.long.lower())
            )
        return bool(_KEY_END.match(after) and _KEY_START.search(before))

    def _is_other_thing(self, use: Mention) -> bool:
        """Whether this use is part of a code, a name, a dateline or an address, or is a word such as OR."""
        before, after = self._around(use)
        if _CODE_OR_MARK.match(after) or _NEXT_AUTHOR.match(after):
            return True
        if before[-1:] in "\n" and _DATELINE.match(self._text, use.start):
            return True
        if shape(use.short, self._lang).stop_word and not _STATISTIC.match(after):
            return use.short in _OPERATORS or use.score < _SURE
        if ends_address(self._text, use.start, use.end):
            return True
        return use.long is None and self._is_in_name(before, after)

    def _is_in_name(self, before: str, after: str) -> bool:
        """As in Statwise QE and JK Rowling, but not in "the Indonesian QE" or "the QE Score"."""
        last, following = _WORD_BEFORE.search(before), _WORD_AFTER.match(after)
        if any(word and not frequency_as_word(word[1], self._lang) for word in (last, following)):
            return True
        is_first_name = following and is_name(following[1], self._lang)
        return bool(is_first_name or _BEFORE_FIRM.match(after) or _AFTER_CODE.search(before))

    def _around(self, use: Mention) -> tuple[str, str]:
        return self._text[max(0, use.start - _WINDOW) : use.start], self._text[use.end : use.end + _WINDOW]


def _agrees(short: str, long: str | None, lang: str) -> bool:
    return long is None or same_sense(well_known(lang)[short], long, short)


def _labels(text: str, lang: str) -> Iterator[str]:
    """The capitals listed after a word such as "initials", which stand for people or shares."""
    for word in conventions(lang).label_words:
        for listed in re.findall(re.escape(word) + _LABELS, text):
            yield from re.findall(r"(?<![(A-Z])[A-Z]{2,}", listed)


def _initials(document: Document) -> set[str]:
    """The initials of the people in the byline, whether it puts surnames first or last."""
    found = set()
    for start, end in document.non_prose:
        for name in _PERSON.findall(document.text, start, min(end, _FRONT_MATTER)):
            letters = "".join(word[0] for word in name.split() if len(word) == 1 or not word[1].isupper())
            if len(letters) > 1:
                found |= {
                    letters,
                    letters[1:] + letters[0],
                    letters[0] + letters[-1],
                    letters[1] + letters[0],
                }
    return found
