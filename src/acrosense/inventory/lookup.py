"""Looking a term up as a person types it."""

from collections.abc import Iterable, Mapping

from acrosense.inventory.store import Inventory, words_of
from acrosense.records import Sense
from acrosense.senses import same_sense, singular


def lookup(
    term: str,
    inventories: Iterable[Inventory],
    long: bool = False,
    general: Mapping[str, str] | None = None,
    limit: int | None = None,
) -> list[Sense]:
    """The senses of a short form, commonest first; with `long`, those whose long form holds these words.

    Case counts where some short form is spelled exactly as `term`, and is ignored otherwise.
    `general` maps short forms to long forms that no corpus vouches for; they come last, with a count of 0.
    `limit` caps the results of a search by long form.
    """
    term, inventories = term.strip(), list(inventories)
    if long:
        senses = [sense for inventory in inventories for sense in inventory.search_long(term, limit)]
    else:
        senses = [sense for inventory in inventories for sense in inventory.senses(term)] or [
            sense
            for inventory in inventories
            for short in inventory.spellings(term) or inventory.spellings(singular(term))
            for sense in inventory.senses(short)
        ]
    for short, listed in (general or {}).items():
        asked = _holds(listed, term) if long else singular(term).casefold() == short.casefold()
        if asked and not any(s.short == short and same_sense(s.long, listed, short) for s in senses):
            senses.append(Sense(short, listed, 0))
    return sorted(senses, key=lambda sense: -sense.count)[: limit if long else None]


def _holds(long: str, term: str) -> bool:
    """As `Inventory.search_long` matches: every word of `term`, of which the last may be unfinished."""
    wanted, words = words_of(term), words_of(long)
    return bool(wanted) and set(wanted[:-1]) <= set(words) and any(it.startswith(wanted[-1]) for it in words)
