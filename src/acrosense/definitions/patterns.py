# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The ways in which texts join a short form to a long form: brackets, punctuation and cue words.

The patterns are generous. Whether a site is a definition is for the ranker to say.
"""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import (
        BREAK,
        CLOSE,
        DIGIT,
        JOINER,
        LETTER,
        LOWER,
        MARGIN,
        OPEN,
        QUOTE,
        SPACE,
        UPPER,
        WORD,
    )
    from acrosense.definitions.roles import ALTERNATIVE, COPULA, CUE, EXPLICIT, FILLER, NAMING, NEEDS_FILLER
    from acrosense.definitions.sites import (
        AT_LINE,
        AT_SEMICOLON,
        BRACKET,
        COLON,
        COMMA,
        CUED,
        DASH,
        QUOTED,
        SPACED,
        Sink,
        Site,
        edge_before,
        leader,
    )
    from acrosense.definitions.text import KINDS, SMALL, Text

_MOST_PARTS = cython.declare(cython.int, 4)
_LONGEST_PART = cython.declare(cython.int, 240)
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
        return _read_bracket(site, sink, at)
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
    if _kinds_between(text, comma - 4, comma + 5) & UPPER:
        return True
    word = text.skip_back(comma, WORD | JOINER)
    return text.chars[word - 1] == ord("\n") or text.chars[word - 2] in b";:"


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _kinds_between(text: Text, start: cython.int, end: cython.int) -> cython.int:
    kinds = 0
    for at in range(start, end):
        kinds |= KINDS[text.chars[at]]
    return kinds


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
        _offer(site, sink, text.skip(edge, QUOTE), False)
    return 0


@cython.cfunc
def _read_cue(site: Site, sink: Sink, end: cython.int) -> cython.int:
    """A cue word with its fillers: "…, more commonly known as the …"."""
    text = site.text
    cue = _cue_strength(text, end)
    if not cue:
        return 0
    left = text.skip_back(end, WORD)
    if cue <= ALTERNATIVE and not text.vocabulary.blends:
        near = _kinds_between(text, left - 5, left) | _kinds_between(text, end, end + 7 * (cue != COPULA))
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
        _offer(site, sink, _skip_fillers(text, right), False)
    if site.pattern == DASH and text.role(text.skip(right, WORD)) & FILLER and text.kinds & LOWER:
        right = text.skip(text.skip(right, WORD), SPACE | QUOTE)
    if site.cue != COPULA and site.take_token_after(right) and _stands_out(site, True):
        _offer(site, sink, left, True)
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
def _read_bracket(site: Site, sink: Sink, opener: cython.int) -> cython.int:
    text = site.text
    if text.chars[opener - 1] == ord("]") and text.chars[opener] == ord("("):
        return 0
    left = edge_before(text, opener)
    if text.chars[left - 1] == ord(","):
        left -= 1
    start = opener + 1
    for part in range(_MOST_PARTS):
        end = _part_end(text, start)
        if end < 0:
            break
        site.begin(BRACKET, 0)
        site.bracket, site.part = opener, part
        _read_part(site, sink, left, start, end)
        if part == 0:
            _read_gloss(site, sink, left, opener, end)
        if KINDS[text.chars[end]] == CLOSE:
            break
        start = end + 1
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def _part_end(text: Text, start: cython.int) -> cython.int:
    """Where the item of a bracket that starts here ends, or -1 if it does not end in time."""
    limit = min(text.end, start + _LONGEST_PART)
    depth: cython.int = 0
    at = text.seek(start, limit, OPEN | CLOSE | BREAK)
    while at < limit and depth < 4:
        kind, character = KINDS[text.chars[at]], text.chars[at]
        if depth == 0 and (
            kind == CLOSE
            or character == ord(";")
            or (character == ord(",") and KINDS[text.chars[at + 1]] != DIGIT)
        ):
            return at
        depth += (kind == OPEN) - (kind == CLOSE)
        at = text.seek(at + 1, limit, OPEN | CLOSE | BREAK)
    return -1


@cython.cfunc
def _read_part(site: Site, sink: Sink, left: cython.int, start: cython.int, end: cython.int) -> cython.int:
    """An item of a bracket as the short form: all of it, its first token, and an alternative after that."""
    text = site.text
    start, end = text.skip(start, SPACE | QUOTE), text.skip_back(end, SPACE | QUOTE)
    if (
        text.seek(start, end, LETTER) >= end
        or text.chars[start + 1] in b"=<>"
        or text.chars[start + 2] in b"<>"
    ):
        return 0
    start = _skip_introduction(site, start, end)
    if text.chars[start] == ord("[") and KINDS[text.chars[end - 1]] == CLOSE:
        label_end = text.seek(start, end, CLOSE)
        if label_end == end - 1 or text.chars[label_end + 1] in b"([":  # A Markdown link.
            start, end = text.skip(start + 1, QUOTE), text.skip_back(label_end, QUOTE)
    if text.chars[end - 1] == ord(".") and KINDS[text.chars[end - 2]] == QUOTE:
        end = text.skip_back(end - 1, QUOTE)
    if site.take(start, end) and (site.uppers or site.digits or site.spaces < 2):
        _offer(site, sink, left, True)
        if site.spaces == 0:
            return _read_synonyms(site, sink, left) if site.joiners else 0
    _read_slashed(site, sink, start, end)
    site.partial = True
    if site.take_token_after(start) and site.end < end:
        after = text.skip(site.end, SPACE | QUOTE)
        if site.is_acronym() or (site.uppers > 0 and site.lowers > 1 and text.vocabulary.blends):
            _offer(site, sink, left, True)
        if KINDS[text.chars[after]] == LOWER and _cue_strength(text, text.skip(after, WORD)) >= ALTERNATIVE:
            site.partial, site.part = False, site.part + 1
            if site.take(_skip_introduction(site, after, end), end) and site.uppers:
                _offer(site, sink, left, True)
    return 0


@cython.cfunc
def _read_synonyms(site: Site, sink: Sink, left: cython.int) -> cython.int:
    """The first of two names for one thing: (SAPK/JNK)."""
    for slash in range(site.start + 3, site.end - 3):
        if site.text.chars[slash] == ord("/"):
            site.partial = True
            return _offer(site, sink, left, True) if site.take(site.start, slash) and site.is_acronym() else 0
    return 0


@cython.cfunc
def _read_slashed(site: Site, sink: Sink, start: cython.int, end: cython.int) -> cython.int:
    """Both forms in one item: (long form/LF)."""
    text = site.text
    slash = text.seek_back(end, start, JOINER) - 1
    if slash > start + 6 and text.chars[slash] == ord("/") and site.take(text.skip(slash + 1, SPACE), end):
        if site.uppers > 1 and site.spaces == 0 and text.seek(start, slash, SPACE) < slash - 1:
            site.pattern = DASH
            _offer(site, sink, edge_before(text, slash), True)
            site.pattern = BRACKET
    return 0


@cython.cfunc
def _read_gloss(site: Site, sink: Sink, left: cython.int, opener: cython.int, end: cython.int) -> cython.int:
    """The bracket as the long form of the token before it, or of the one before that."""
    text = site.text
    start = text.skip(opener + 1, SPACE | QUOTE)
    if KINDS[text.chars[end]] != CLOSE and text.chars[end] != ord(";"):  # RGB (red, green, blue)
        end = text.seek(end, end + 20, CLOSE)
    if end - start < 5 or not KINDS[text.chars[start]] & WORD or text.seek(start, end, BREAK) < start + 3:
        return 0
    word = text.skip_back(left, WORD)
    same_initial: cython.bint = SMALL[text.chars[word]] == SMALL[text.chars[start]]
    if not (same_initial or text.vocabulary.blends or _kinds_between(text, word - 3, left) & UPPER):
        return 0
    site.begin(BRACKET, 0)
    site.bracket = opener
    if not site.take_token_before(left):
        return 0
    if site.uppers == 0 and text.chars[site.start - 1] == ord(" "):
        word = site.start
        if (
            text.chars[word - 2] == ord(".")
            and KINDS[text.chars[word - 3]] == UPPER
            and not KINDS[text.chars[word - 4]] & WORD
        ):
            site.take(word - 3, left)  # E. coli
        elif site.take_token_before(word - 1) and site.uppers > 1:
            site.partial = True
            _offer(site, sink, _skip_introduction(site, start, end), False)
            site.partial = False
            site.take(word, left)
        else:
            site.take(word, left)
    if end - start > site.end - site.start + 1:
        _offer(site, sink, _skip_introduction(site, start, end), False)
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def _skip_introduction(site: Site, start: cython.int, end: cython.int) -> cython.int:
    """Pass over the cues and fillers that open an item, noting the strongest cue. One word always stays."""
    text = site.text
    for _ in range(_MOST_FILLERS):
        word_end = text.skip(start, WORD)
        after = text.skip(word_end + (text.chars[word_end] in b".:"), SPACE | QUOTE)
        if (
            after >= end
            or not KINDS[text.chars[after - 1]] & (SPACE | QUOTE)
            or KINDS[text.chars[word_end - 1]] != LOWER
        ):
            break
        cue = _cue_strength(text, word_end)
        if not cue and not (
            text.role(word_end) & FILLER and (text.kinds == LOWER or KINDS[text.chars[after - 1]] == QUOTE)
        ):
            break
        site.cue, start = max(site.cue, cue), after
    return start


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


@cython.cfunc
@cython.exceptval(check=False)
def _cue_strength(text: Text, end: cython.int) -> cython.int:
    """How strong a cue the word that ends here is, or 0."""
    role = text.role(end)
    if not text.kinds & LOWER:
        return 0
    if role & NEEDS_FILLER and not text.role(text.skip(text.skip(end, SPACE), WORD)) & FILLER:
        return 0
    return role & CUE


@cython.cfunc
@cython.inline
def _offer(site: Site, sink: Sink, edge: cython.int, long_first: cython.bint) -> cython.int:
    site.edge, site.long_first = edge, long_first
    return sink.consider(site)
