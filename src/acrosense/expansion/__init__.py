"""Resolving every mention of a short form: by the text's own definition, a glossary or an inventory."""

from acrosense.expansion import loading
from acrosense.expansion.expander import MIN_SCORE, Expander
from acrosense.expansion.glossary import GlossarySource
from acrosense.expansion.starters import starter_inventories
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.records import Document, Mention

__all__ = ["MIN_SCORE", "Expander", "expand", "starter_inventories", "typical_words"]


def expand(
    text: str | Document,
    inventory: PathLike | Inventory | None = None,
    glossary: GlossarySource | None = None,
    lang: str | None = None,
    min_score: float | None = MIN_SCORE,
    explain: bool = False,
    calibrator: PathLike | None = None,
) -> list[Mention]:
    """Every mention in a text, in order, those in definitions too. `long` is None when unsure.

    The text's own definitions come first, then the glossary (a table's path, or a mapping to one long
    form or several), then the inventory, which defaults to the starter inventory of the text's language.
    A guess is given only if its probability reaches `min_score`. `explain` adds the deciding words.
    A Document's code, mathematics and reference lists are passed over.
    """
    return Expander(inventory, glossary, min_score=min_score, explain=explain, calibrator=calibrator)(
        text, lang
    )


def typical_words(inventory: PathLike | Inventory, short: str) -> list[list[str]]:
    """For each sense of a short form, the words that it is used with, most typical first."""
    return loading.guesser(inventory).typical_words(short)
