"""Undefined short forms that an editor leaves alone: known ones, names, codes and authors' initials."""

import re
from collections.abc import Collection, Sequence

from acrosense.expansion.conventions import conventions
from acrosense.expansion.lookalikes import shape
from acrosense.expansion.well_known import everyday, well_known
from acrosense.records import Document, Mention
from acrosense.senses import same_sense, singular

_WINDOW = 60
_FRONT_MATTER = 3000

_SEPARATORS = re.compile(r"[-–/]")
_PRODUCT = re.compile(r"[A-Z][a-z]{3}")
_PERSON = re.compile(r"(?:\b[A-Z][\w'’-]*\.? ){1,3}[A-Z][\w'’-]*")
_CODE_OR_MARK = re.compile(r"[®™]|[-/.]\d\d")
_AFTER_NAME = re.compile(r"(?:#|[a-z,] \(?[A-Z][a-z]\w+ |\b[A-Z]{4,} )$")
_BEFORE_NAME = re.compile(r" [A-Z]{4,}\b|(?: [A-Z]\w+){0,3},? (?:Co|Corp|GmbH|Inc|LLC|Ltd|Tbk)\b")
_AFTER_TOWN = re.compile(r"[A-Z][a-z]+, $")
_ADDRESS_END = re.compile(r"[),;.]| \d{5}")
_STATISTIC = re.compile(r"[ =:,]*\d+\.\d")
_KEY_START = re.compile(r"(?:\A|[\n;])\s*(?:\w )?$")
_KEY_END = re.compile(r" ?[=:,] ?[A-Z][a-z]")


class Exemptions:
    """`settled` holds the short forms that the document defines or the user accepts."""

    def __init__(self, document: Document, lang: str, settled: Collection[str]) -> None:
        self._text, self._lang = document.text, lang
        self._known = {*settled, *everyday(lang), *conventions(lang).names, *_initials(document)}

    def needing_definition(self, short: str, uses: Sequence[Mention]) -> list[Mention]:
        """The uses of an undefined short form that leave a reader wondering."""
        guess = uses[0].long
        if self._is_known(short, guess) or any(map(self._is_glossed, uses)):
            return []
        if shape(short, self._lang).numeral and guess is None:
            return []
        # With no likely long form, SD2 or SpotON is the name of a gene, a model or a product.
        if guess is None and (_PRODUCT.match(short) or any(map(str.isdigit, short))):
            return []
        return [use for use in uses if not self._is_other_thing(use)]

    def _is_known(self, short: str, guess: str | None) -> bool:
        usual = well_known(self._lang).get(short) if len(short) > 2 else None
        if short in self._known or (usual and (guess is None or same_sense(usual, guess, short))):
            return True
        # Built on known short forms, as in IL-6 or WHO/UNICEF.
        parts = [part for part in _SEPARATORS.split(short) if sum(map(str.isupper, part)) > 1]
        return parts not in ([], [short]) and all(self._is_known(singular(part), None) for part in parts)

    def _is_glossed(self, use: Mention) -> bool:
        """Whether the author explains it, in words that do not spell it: Work and Pensions (DWP)."""
        before, after = self._around(use)
        bracketed = before.endswith(" (") and after.startswith(")") and use.long is None
        return bracketed or bool(_KEY_START.search(before) and _KEY_END.match(after))

    def _is_other_thing(self, use: Mention) -> bool:
        """Whether this use is part of a code, a name or an address, or is an operator such as OR."""
        before, after = self._around(use)
        if _CODE_OR_MARK.match(after):
            return True
        if shape(use.short, self._lang).stop_word and not _STATISTIC.match(after):
            return True
        if len(use.short) <= 3 and _AFTER_TOWN.search(before) and _ADDRESS_END.match(after):
            return True
        return use.long is None and bool(_AFTER_NAME.search(before) or _BEFORE_NAME.match(after))

    def _around(self, use: Mention) -> tuple[str, str]:
        return self._text[max(0, use.start - _WINDOW) : use.start], self._text[use.end : use.end + _WINDOW]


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
