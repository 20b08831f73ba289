"""What the site shows: one inventory, or the starter inventories as if they were one."""

from collections import Counter
from functools import cache
from string import ascii_lowercase

from acrosense.expansion import starter_inventories, typical_words
from acrosense.expansion.well_known import well_known
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.inventory.lookup import lookup
from acrosense.records import Sense

DIGITS, OTHER = "0-9", "other"
INITIALS = (*ascii_lowercase, DIGITS, OTHER)

_SHORTEST_WORDS = 2  # One letter would match a good part of all long forms.


class Catalogue:
    def __init__(self, path: PathLike | None) -> None:
        self.own = None if path is None else Inventory(path)
        self.inventories = [self.own] if self.own else list(starter_inventories().values())
        self._general: dict[str, str] = {}
        for inventory in [] if self.own else reversed(self.inventories):
            self._general.update(well_known(inventory.info.lang))
        self.documents = sum(inventory.info.documents for inventory in self.inventories)
        self._characters = {character for inventory in self.inventories for character in inventory.initials()}
        self.initials = {initial_of(short) for short in (*self._characters, *self._general)}
        self.under = cache(self._under)
        self.size = len(self.own) if self.own else sum(len(self.under(initial)) for initial in self.initials)

    def senses(self, short: str) -> list[Sense]:
        """The senses of a short form as a person types it, commonest first."""
        return lookup(short, self.inventories, general=self._general)

    def entry(self, short: str) -> list[Sense]:
        """The senses of one spelling: exactly this one, or else the commonest like it."""
        senses = self.senses(short)
        return [s for s in senses if s.short == short] or [s for s in senses if s.short == senses[0].short]

    def with_words(self, words: str, limit: int) -> list[Sense]:
        """The commonest senses whose long forms hold these words; the last word may be unfinished."""
        if sum(map(str.isalnum, words)) < _SHORTEST_WORDS:
            return []
        return lookup(words, self.inventories, long=True, general=self._general, limit=limit)

    def with_long(self, long: str) -> list[Sense]:
        senses = [sense for inventory in self.inventories for sense in inventory.with_long(long)]
        return sorted(senses, key=lambda sense: -sense.count)

    def starting_with(self, prefix: str, limit: int) -> list[str]:
        """Short forms that start with `prefix` in any case: exact ones, then the commonest."""
        folded = prefix.casefold()
        counts = Counter({short: 0 for short in self._general if short.casefold().startswith(folded)})
        for inventory in self.inventories:
            counts.update(dict(inventory.suggest(prefix, limit)))
        return sorted(counts, key=lambda short: (short.casefold() != folded, -counts[short], short))[:limit]

    def typical_words(self, short: str) -> dict[Sense, list[str]]:
        """The words that go with each stored sense of exactly this short form."""
        words: dict[Sense, list[str]] = {}
        for inventory in self.inventories:
            if entry := inventory.entry(short):
                words.update(zip(entry.senses, typical_words(inventory, short), strict=False))
        return words

    def _under(self, initial: str) -> list[str]:
        """All short forms under one of INITIALS, in alphabetical order."""
        shorts = {short for short in self._general if initial_of(short) == initial}
        for character in self._characters:
            for inventory in self.inventories if initial_of(character) == initial else ():
                shorts.update(short for short, _ in inventory.browse(character, 0, len(inventory)))
        return sorted(shorts, key=lambda short: (short.casefold(), short))


def initial_of(short: str) -> str:
    character = short.casefold()[:1]
    return character if character in INITIALS else DIGITS if character.isdecimal() else OTHER
