# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The sites of a bracket: a short form inside it, or the long form of a short form before it."""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import (
        BREAK,
        CLOSE,
        DIGIT,
        JOINER,
        LETTER,
        LOWER,
        OPEN,
        QUOTE,
        SPACE,
        UPPER,
        WORD,
    )
    from acrosense.definitions.roles import ALTERNATIVE, FILLER
    from acrosense.definitions.sites import BRACKET, DASH, Sink, Site, cue_strength, edge_before
    from acrosense.definitions.text import KINDS, SMALL, Text

_MOST_PARTS = cython.declare(cython.int, 4)
_LONGEST_PART = cython.declare(cython.int, 240)
_LONGEST_INTRODUCTION = cython.declare(cython.int, 8)


def read_bracket(site: Site, sink: Sink, opener: cython.int) -> cython.int:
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
        site.offer(sink, left, True)
        if site.spaces == 0:
            return _read_synonyms(site, sink, left) if site.joiners else 0
    _read_slashed(site, sink, start, end)
    site.partial = True
    if site.take_token_after(start) and site.end < end:
        after = text.skip(site.end, SPACE | QUOTE)
        if site.is_acronym() or (site.uppers > 0 and site.lowers > 1 and text.vocabulary.blends):
            site.offer(sink, left, True)
        if KINDS[text.chars[after]] == LOWER and cue_strength(text, text.skip(after, WORD)) >= ALTERNATIVE:
            site.partial, site.part = False, site.part + 1
            if site.take(_skip_introduction(site, after, end), end) and site.uppers:
                site.offer(sink, left, True)
    return 0


@cython.cfunc
def _read_synonyms(site: Site, sink: Sink, left: cython.int) -> cython.int:
    """The first of two names for one thing: (SAPK/JNK)."""
    for slash in range(site.start + 3, site.end - 3):
        if site.text.chars[slash] == ord("/"):
            site.partial = True
            return site.offer(sink, left, True) if site.take(site.start, slash) and site.is_acronym() else 0
    return 0


@cython.cfunc
def _read_slashed(site: Site, sink: Sink, start: cython.int, end: cython.int) -> cython.int:
    """Both forms in one item: (long form/LF)."""
    text = site.text
    slash = text.seek_back(end, start, JOINER) - 1
    if slash <= start + 6 or text.chars[slash] != ord("/") or not site.take(text.skip(slash + 1, SPACE), end):
        return 0
    if site.uppers > 1 and site.spaces == 0 and text.seek(start, slash, SPACE) < slash - 1:
        site.pattern = DASH
        site.offer(sink, edge_before(text, slash), True)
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
    if not (same_initial or text.vocabulary.blends or text.kinds_between(word - 3, left) & UPPER):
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
            site.offer(sink, _skip_introduction(site, start, end), False)
            site.partial = False
            site.take(word, left)
        else:
            site.take(word, left)
    if end - start > site.end - site.start + 1:
        site.offer(sink, _skip_introduction(site, start, end), False)
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def _skip_introduction(site: Site, start: cython.int, end: cython.int) -> cython.int:
    """Pass over the cues and fillers that open an item, noting the strongest cue. One word always stays."""
    text = site.text
    for _ in range(_LONGEST_INTRODUCTION):
        word_end = text.skip(start, WORD)
        after = text.skip(word_end + (text.chars[word_end] in b".:"), SPACE | QUOTE)
        if (
            after >= end
            or not KINDS[text.chars[after - 1]] & (SPACE | QUOTE)
            or KINDS[text.chars[word_end - 1]] != LOWER
        ):
            break
        cue = cue_strength(text, word_end)
        if not cue and not (
            text.role(word_end) & FILLER and (text.kinds == LOWER or KINDS[text.chars[after - 1]] == QUOTE)
        ):
            break
        site.cue, start = max(site.cue, cue), after
    return start
