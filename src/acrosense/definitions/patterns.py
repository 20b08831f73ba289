# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The ways in which texts join a short form to a long form: brackets, punctuation and cue words.

The patterns are generous. Whether a site is a definition is for the ranker to say.
"""

import cython

if not cython.compiled:
    from acrosense.definitions.brackets import read_bracket
    from acrosense.definitions.characters import DIGIT, JOINER, LOWER, MARGIN, OPEN, QUOTE, SPACE, UPPER, WORD
    from acrosense.definitions.roles import ALTERNATIVE, COPULA, CUE, EXPLICIT, FILLER, NAMING
    from acrosense.definitions.sites import (
        AT_LINE,
        AT_SEMICOLON,
        COLON,
        COMMA,
        CUED,
        DASH,
        QUOTED,
        SPACED,
        Sink,
        Site,
        cue_strength,
        edge_before,
        leader,
    )
    from acrosense.definitions.text import KINDS, Text

_MOST_FILLERS = cython.declare(cython.int, 8)


def scan(site: Site, sink: Sink) -> cython.int:
    """Hand `sink` each site of `site.text`, in text order or nearly so."""
    text = site.text
    at = text.next_trigger(MARGIN - 1)
    while at < text.end:
        if text.state & 0xFFC != 0xFFC:
            _read_cue(site, sink, text.skip(at, WORD))
        if text.state & 3 != 3:
            _read_punctuation(site, sink, at)
        at = text.next_trigger(at + 1)
    return 0


@cython.cfunc
def _read_punctuation(site: Site, sink: Sink, at: cython.int) -> cython.int:
    text = site.text
    character = text.chars[at]
    if character in b"([{":
        return read_bracket(site, sink, at)
    if character == ord("\n"):
        return _read_line_start(site, sink, at + 1)
    if character in b",;":
        site.begin(COMMA, 0)
        return _read_joint(site, sink, at, at + 1) if _may_join(text, at) else 0
    if character == ord('"'):
        site.begin(QUOTED, 0)
        return _read_joint(site, sink, at, at + 1) if KINDS[text.chars[at - 1]] == SPACE else 0
    if character in b"-\x1e":
        start, end = at, at + 1
        while start > at - 3 and text.chars[start - 1] == ord("-"):
            start -= 1
        site.begin(DASH, 0)
        return 0 if text.chars[end] == ord("-") else _read_joint(site, sink, start, end)
    site.begin(COLON, 0)
    if character == ord(":") and text.chars[at - 1] == ord(
        "]"
    ):  # Markdown's *[SDK]: Software Development Kit
        at -= 1
        return _read_joint(site, sink, at, at + 2)
    if text.chars[at - 1] == ord("\t") or (character != ord("\t") and _is_figure(text, at + 1)):
        return 0
    return _read_joint(site, sink, at, at + 1)


@cython.cfunc
@cython.exceptval(check=False)
def _is_figure(text: Text, at: cython.int) -> cython.bint:
    """Whether a number such as 0.5 or 12 follows, as opposed to 3D or 5-fluorouracil."""
    start = text.skip(at, SPACE)
    end = text.skip(start, DIGIT)
    return end > start and text.chars[end] in b" .;)%"


@cython.cfunc
@cython.exceptval(check=False)
def _may_join(text: Text, comma: cython.int) -> cython.bint:
    """Most commas have no capital near them, and follow no start of a list's entry."""
    if KINDS[text.chars[comma + 1]] == DIGIT:
        return False
    if text.kinds_between(comma - 4, comma + 5) & UPPER:
        return True
    word = text.skip_back(comma, WORD | JOINER)
    return text.chars[word - 1] == ord("\n") or text.chars[word - 2] in b";:"


@cython.cfunc
def _read_line_start(site: Site, sink: Sink, at: cython.int) -> cython.int:
    """A glossary line whose columns are set apart by nothing but white space."""
    text = site.text
    if text.chars[at] == ord("\n") or at >= text.end:
        return 0
    start = text.skip(at, SPACE | QUOTE)
    site.begin(SPACED, 0)
    if not site.take_token_after(start):
        return 0
    gap = text.skip(site.end, QUOTE)
    edge = text.skip(gap, SPACE)
    if edge > gap and text.chars[gap] != ord("\t") and (site.is_acronym() or edge > gap + 2):
        site.pattern = COLON if edge > gap + 1 and text.chars[gap] == ord(" ") else SPACED
        site.offer(sink, text.skip(edge, QUOTE), False)
    return 0


@cython.cfunc
def _read_cue(site: Site, sink: Sink, end: cython.int) -> cython.int:
    """A cue word with its fillers: "…, more commonly known as the …"."""
    text = site.text
    cue = cue_strength(text, end)
    if not cue:
        return 0
    left = text.skip_back(end, WORD)
    if cue <= ALTERNATIVE and not text.vocabulary.blends:
        near = text.kinds_between(left - 5, left) | text.kinds_between(end, end + 7 * (cue != COPULA))
        if not near & (UPPER | QUOTE):
            return 0
    for _ in range(_MOST_FILLERS):
        before = text.skip_back(left, SPACE)
        if text.chars[before - 1] in b",\x1e" or (text.chars[before - 1] == ord("-") and before < left):
            left = before - 1
        elif text.role(before) & (FILLER | CUE) and text.kinds == LOWER:
            left = text.read_word(before)
        else:
            break
    if KINDS[text.chars[text.skip_back(left, SPACE) - 1]] == OPEN:
        return 0
    site.begin(CUED, cue)
    return _read_joint(site, sink, left, _skip_fillers(text, end + (text.chars[end] in b".:,")))


@cython.cfunc
def _read_joint(site: Site, sink: Sink, start: cython.int, end: cython.int) -> cython.int:
    """The two sides of a joint from `start` to `end`. Either may be the short form."""
    text = site.text
    left, right = edge_before(text, start), text.skip(end, SPACE | QUOTE)
    if not KINDS[text.chars[right]] & WORD:
        return 0
    if site.pattern != QUOTED and site.take_token_before(left) and _stands_out(site, False):
        site.offer(sink, _skip_fillers(text, right), False)
    if site.pattern == DASH and text.role(text.skip(right, WORD)) & FILLER and text.kinds & LOWER:
        right = text.skip(text.skip(right, WORD), SPACE | QUOTE)
    if site.cue != COPULA and site.take_token_after(right) and _stands_out(site, True):
        site.offer(sink, left, True)
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def _stands_out(site: Site, long_first: cython.bint) -> cython.bint:
    """Whether a token outside brackets is marked as a short form, by its capitals or by its setting."""
    text = site.text
    if site.is_acronym() or site.cue == EXPLICIT:
        return True
    if site.cue >= ALTERNATIVE:
        marked: cython.bint = KINDS[text.chars[site.start - 1]] == QUOTE or (
            site.cue == NAMING and site.uppers > 0
        )
        return marked or text.vocabulary.blends
    if site.cue or long_first or site.end - site.start > (12 if text.vocabulary.blends else 5):
        return False
    return AT_LINE <= leader(text, site.start) <= AT_SEMICOLON


@cython.cfunc
@cython.exceptval(check=False)
def _skip_fillers(text: Text, at: cython.int) -> cython.int:
    at = text.skip(at, SPACE | QUOTE)
    for _ in range(_MOST_FILLERS):
        end = text.skip(at, WORD)
        if KINDS[text.chars[end]] != SPACE or not text.role(end) & FILLER or text.kinds != LOWER:
            break
        at = text.skip(end, SPACE | QUOTE)
    return at
