"""Which part of a web page is its article.

What is marked as a menu or an advertisement goes first, and then what is mostly links. The article is the
smallest element that holds nearly all the prose that is left.
"""

import re
from dataclasses import dataclass

from lxml.html import HtmlElement

from acrosense.readers.word_lists import word_lists
from acrosense.wrapping import one_line

PARTS = {role: frozenset(names) for role, names in word_lists("page_parts").items()}
INLINE = PARTS["inline tags"]
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_SENTENCE = 60  # A block with this many characters outside links is prose.
_HEADLINE = 25
_TEASER = 400  # A linked headline with less text than this beside it leads to another page.
_PORTAL_LINKS = 10  # A page with fewer links is a document by itself, to be read whole.
_SHARE = 0.8


@dataclass(slots=True)
class _Weight:
    """The characters under an element. `own` are those of its inline content, outside links."""

    text: int = 0
    linked: int = 0
    own: int = 0
    prose: int = 0
    in_paragraphs: int = 0
    linked_headlines: int = 0


def find_article(body: HtmlElement) -> HtmlElement:
    """The article's element. All else that is not article text is emptied."""
    is_portal = sum(1 for link in body.iter("a") if link.get("href")) >= _PORTAL_LINKS
    _empty([element for element in body.iterdescendants() if _is_unseen(element)])
    weights = _weigh(body)
    # Wrappers have names such as "has-sidebar" too, so the mark does not count against the bulk of the prose.
    spine = set(_path_to_prose(body, weights))
    _empty([element for element in body.iterdescendants() if element not in spine and _is_furniture(element)])
    weights = _weigh(body)
    outside = (element for element in body.iterdescendants() if element not in spine)
    if is_portal:
        _empty([element for element in outside if _leads_away(element, weights[element])])
    weights = _weigh(body)
    return _smallest_holder(body, weights) if is_portal and weights[body].prose else body


def _words(names: str) -> list[str]:
    """The words of class names such as ad-slot and adSlot, but not of those that give a state or a topic."""
    labels = (name for name in names.split() if not name.startswith(("has-", "with-", "tag-", "category-")))
    return [word.lower() for name in labels for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _empty(elements: list[HtmlElement]) -> None:
    for element in reversed(elements):
        element.clear(keep_tail=True)


def _is_unseen(element: HtmlElement) -> bool:
    style = element.get("style", "").replace(" ", "").lower()
    if element.tag in PARTS["unseen tags"] or element.get("hidden") is not None or "display:none" in style:
        return True
    return not PARTS["unseen classes"].isdisjoint(element.get("class", "").split())


def _is_furniture(element: HtmlElement) -> bool:
    words = _words(element.get("class", ""))
    if element.tag in PARTS["furniture tags"] or element.get("role") in PARTS["furniture roles"]:
        return PARTS["note classes"].isdisjoint(words)
    # The id of a heading, section or table is made from its words, as in "related-work".
    if element.tag not in (*HEADINGS, "section", "p", "table") and PARTS["section classes"].isdisjoint(words):
        words += _words(element.get("id", ""))
    return not PARTS["furniture classes"].isdisjoint(words)


def _leads_away(element: HtmlElement, weight: _Weight) -> bool:
    if not weight.text or element.tag in ("td", "th", "tr", *HEADINGS):
        return False
    if weight.text < _TEASER:
        if weight.linked_headlines:
            return True
        label = element.text_content().strip(" \t\r\n\xa0([").partition(":")[0].strip()
        if label.lower() in PARTS["teaser labels"] and weight.text - weight.linked < _SENTENCE:
            return True
    return element.tag not in INLINE and not weight.prose and weight.linked > _SHARE * weight.text


def _weigh(body: HtmlElement) -> dict[HtmlElement, _Weight]:
    weights: dict[HtmlElement, _Weight] = {}
    for element in reversed(list(body.iter())):  # Children come before their parents.
        weights[element] = weight = _Weight()
        weight.text = weight.own = _length(element.text) + sum(_length(child.tail) for child in element)
        for child in element:
            part = weights[child]
            weight.text += part.text
            weight.linked += part.linked
            weight.own += part.own if child.tag in INLINE else 0
            weight.prose += part.prose
            weight.in_paragraphs += part.in_paragraphs
            weight.linked_headlines += part.linked_headlines
        if element.tag == "a" and not element.get("href", "#").startswith("#"):
            weight.linked, weight.own, weight.prose, weight.in_paragraphs = weight.text, 0, 0, 0
        elif element.tag not in INLINE and weight.own >= _SENTENCE and element.tag not in HEADINGS:
            weight.prose += weight.own
            weight.in_paragraphs += weight.own * (element.tag == "p")
        if element.tag in HEADINGS[1:] and weight.text:
            weight.linked_headlines = weight.linked == weight.text or element.getparent().tag == "a"
        elif element.tag in ("div", "li") and not weight.own:
            weight.linked_headlines += any(
                weights[link].linked >= _HEADLINE for link in element.iterchildren("a")
            )
    return weights


def _length(text: str | None) -> int:
    return len(one_line(text)) if text else 0


def _path_to_prose(body: HtmlElement, weights: dict[HtmlElement, _Weight]) -> list[HtmlElement]:
    """The largest run of prose in one element, with that element's ancestors. One that looks like
    comments or teasers counts for less, and one that is declared the article for more."""
    merit: dict[HtmlElement, float] = {}
    trust = {body: 1.0}
    for element in body.iterdescendants():
        parent = element.getparent()
        is_declared = element.get("itemprop") == "articleBody"
        trust[element] = 2 if is_declared else trust[parent] * (0.2 if _is_furniture(element) else 1)
        if element.tag not in INLINE and weights[element].own >= _SENTENCE:
            holder = parent if element.tag == "p" else element
            merit[holder] = merit.get(holder, 0) + weights[element].own * trust[element]
    best = max(merit, key=merit.__getitem__, default=body)
    return [best, *best.iterancestors()]


def _smallest_holder(body: HtmlElement, weights: dict[HtmlElement, _Weight]) -> HtmlElement:
    holders = [
        element
        for element in body.iter()
        if weights[element].prose >= _SHARE * weights[body].prose and element.tag != "p"
    ]
    article = holders[-1]
    # An abstract, a lead or a short section may stand beside the bulk of the text.
    for outer in holders[-1].iterancestors():
        if outer not in weights:
            break
        is_near = outer is article.getparent() or outer.xpath(
            "ancestor-or-self::*[self::article or self::main]"
        )
        if is_near and weights[outer].in_paragraphs > weights[article].in_paragraphs:
            article = outer
    return article
