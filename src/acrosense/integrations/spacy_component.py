"""The `acrosense` pipeline component, which fills the extensions of scispaCy's abbreviation detector.

Results are kept as plain data in a span group, which spaCy serialises with every Doc, and the
extensions turn them into Spans on access. spaCy imports this module for every pipeline, so
acrosense itself loads only when the component is added.
"""

import math
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

GROUP = "acrosense"


class AbbreviationComponent:
    def __init__(
        self,
        make_serializable: bool,
        resolve_undefined: bool,
        inventory: str | None,
        glossary: str | dict[str, str] | None,
        min_score: float | None,
    ) -> None:
        from acrosense.expansion import Expander

        self.make_serializable = make_serializable
        self._settings = make_serializable, resolve_undefined, inventory, glossary, min_score
        self._expander = Expander(inventory, glossary, min_score=min_score if resolve_undefined else math.inf)
        register_extensions()

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the constructor, so that a worker process registers the extensions too.
        return AbbreviationComponent, self._settings

    def __call__(self, doc: Doc) -> Doc:
        from acrosense import find
        from acrosense.wrapping import one_line

        text = doc.text
        definitions = find(text)
        sites: dict[str, tuple[int, int]] = {}
        for definition in definitions:
            site = definition.long_start, definition.long_end
            sites.setdefault(one_line(definition.long, definition.short), site)
        long_forms = {
            f"{mention.start}:{mention.end}": [mention.long, sites.get(mention.long)]
            for mention in self._expander(text, definitions=definitions)
            if mention.long is not None
        }
        attributes = {"long_forms": long_forms, "plain": self.make_serializable}
        doc.spans[GROUP] = SpanGroup(doc, name=GROUP, attrs=attributes)
        return doc

    def find(self, span: Span, doc: Doc) -> tuple[Span, set[Span]]:
        """The long form of the short form `span` and all its uses; `span` and no uses if it is undefined."""
        if GROUP not in doc.spans:
            self(doc)
        uses = {use: _resolved(use) for use in _uses(doc)}
        defined = (long for use, long in uses.items() if use.text == span.text and isinstance(long, Span))
        long = next(defined, None)
        return (span, set()) if long is None else (long, {use for use in uses if str(uses[use]) == long.text})


@Language.factory(
    "acrosense",
    default_config={
        "make_serializable": False,
        "resolve_undefined": False,
        "inventory": None,
        "glossary": None,
        "min_score": None,
    },
    assigns=["doc._.abbreviations", "span._.long_form"],
)
def make_component(
    nlp: Language,
    name: str,
    make_serializable: bool,
    resolve_undefined: bool,
    inventory: str | None,
    glossary: str | dict[str, str] | None,
    min_score: float | None,
) -> AbbreviationComponent:
    return AbbreviationComponent(make_serializable, resolve_undefined, inventory, glossary, min_score)


def register_extensions() -> None:
    """Define the extensions. Adding the component does this; call it to read stored Docs without one."""
    Doc.set_extension("abbreviations", getter=_abbreviations, force=True)
    Span.set_extension("long_form", getter=_long_form, force=True)


def _abbreviations(doc: Doc) -> list[Span] | list[dict[str, object]]:
    if not _stored(doc).get("plain"):
        return _uses(doc)
    return [_fields("short", use) | _fields("long", _resolved(use)) for use in _uses(doc)]


def _long_form(span: Span) -> Span | str | None:
    long = _resolved(span)
    return str(long) if long is not None and _stored(span.doc).get("plain") else long


def _fields(role: str, form: Span | str | None) -> dict[str, object]:
    start, end = (form.start, form.end) if isinstance(form, Span) else (None, None)
    return {f"{role}_text": str(form), f"{role}_start": start, f"{role}_end": end}


def _uses(doc: Doc) -> list[Span]:
    """The mentions that are whole tokens. One inside a token has no Span of its own."""
    offsets = (key.split(":") for key in _stored(doc).get("long_forms", ()))
    return [span for start, end in offsets if (span := doc.char_span(int(start), int(end))) is not None]


def _resolved(span: Span) -> Span | str | None:
    """The defining Span, or the long form as a string where the text does not define it."""
    long, site = (
        _stored(span.doc).get("long_forms", {}).get(f"{span.start_char}:{span.end_char}", (None, None))
    )
    long_form: Span | str | None = (
        span.doc.char_span(site[0], site[1], alignment_mode="expand") if site else long
    )
    return long_form


def _stored(doc: Doc) -> dict[str, Any]:
    return doc.spans[GROUP].attrs if GROUP in doc.spans else {}
