"""A pasted text: its abbreviations marked, and its glossary."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import parse_qsl

from acrosense.expansion import expand
from acrosense.inventory import Inventory
from acrosense.records import Mention
from acrosense.rows import write_csv
from acrosense.web.views import View

_LINKABLE = 1200  # Bytes. Once escaped, that is still well within what servers and browsers take.
_COLUMNS = ("short", "long", "score", "source", "uses", "alternatives")


@dataclass
class Gloss:
    """The mentions of one short form with one meaning; `mention` is the first."""

    number: int
    mention: Mention
    uses: int = 0

    @property
    def kind(self) -> str:
        return (self.mention.long and self.mention.source) or "unsure"


def page(view: View, form: bytes, inventory: Inventory | None) -> bytes:
    text = _text_of(form)
    pieces, glosses = _marked(text, expand(text, inventory))
    link = text if len(text.encode()) <= _LINKABLE else None
    return view.render("expand.html", text=text, pieces=pieces, glosses=glosses, linkable=link)


def glossary(form: bytes, inventory: Inventory | None) -> bytes:
    """The known meanings, as CSV that `expand` takes. The byte order mark is for spreadsheets."""
    text, out = _text_of(form), io.BytesIO()
    out.write("\ufeff".encode())
    write_csv(_rows(_marked(text, expand(text, inventory))[1]), _COLUMNS, out)
    return out.getvalue()


def _text_of(form: bytes) -> str:
    fields = dict(parse_qsl(form.decode(errors="replace")))
    return fields.get("text", "").replace("\r\n", "\n").strip()


def _marked(text: str, mentions: list[Mention]) -> tuple[list[tuple[str, Gloss | None, bool]], list[Gloss]]:
    """The text in pieces, each with its gloss and whether it is that gloss's first; and the glosses."""
    glosses: dict[tuple[str, str | None], Gloss] = {}
    pieces: list[tuple[str, Gloss | None, bool]] = []
    end = 0
    for mention in mentions:
        if mention.start < end:
            continue
        gloss = glosses.setdefault((mention.short, mention.long), Gloss(len(glosses) + 1, mention))
        gloss.uses += 1
        pieces += [
            (text[end : mention.start], None, False),
            (text[mention.start : mention.end], gloss, gloss.uses == 1),
        ]
        end = mention.end
    return [*pieces, (text[end:], None, False)], list(glosses.values())


def _rows(glosses: list[Gloss]) -> Iterator[dict[str, object]]:
    for gloss in sorted(glosses, key=lambda gloss: gloss.mention.short.casefold()):
        mention = gloss.mention
        if mention.long:
            yield {
                **mention.to_dict(),
                "score": round(mention.score, 3),
                "uses": gloss.uses,
                "alternatives": "; ".join(alternative.long for alternative in mention.alternatives),
            }
