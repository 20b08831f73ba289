# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Cheap checks that turn a site away before any alignment, or say how good its alignment must be."""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import DIGIT, UPPER, WORD
    from acrosense.definitions.counts import Counts
    from acrosense.definitions.roles import ALTERNATIVE, EXPLICIT, LINK
    from acrosense.definitions.sites import (
        AT_IDENTIFIER,
        AT_LINE,
        AT_SEMICOLON,
        AT_WORD,
        BRACKET,
        COLON,
        COMMA,
        SPACED,
        Site,
        leader,
    )
    from acrosense.definitions.text import KINDS, SMALL


def is_loose(site: Site) -> cython.bint:
    """Whether the setting says so little that only a good alignment could make this a definition."""
    if site.pattern != BRACKET:
        return site.cue < EXPLICIT
    return site.partial or site.part > 0 or site.uppers == 0 or (site.spaces > 0 and site.uppers < 2)


def least_score(site: Site, letters: cython.int) -> cython.int:
    if is_loose(site) or (not site.is_acronym() and letters > 4):
        marked: cython.bint = site.pattern == BRACKET or site.pattern == COLON or site.cue != 0
        return 2 * letters if marked or _opens_list(site) else 4 * letters
    return -letters


@cython.cfunc
@cython.exceptval(check=False)
def _opens_list(site: Site) -> cython.bint:
    """Whether this may be the first entry of "Abbreviations: ALT, alanine aminotransferase; …"."""
    if site.pattern != COMMA or site.long_first:
        return False
    return AT_LINE <= leader(site.text, site.start) <= AT_SEMICOLON


def may_end_here(site: Site) -> cython.bint:
    """For a loose site, the last word before it must give the short form a letter."""
    text = site.text
    if not is_loose(site) or (text.vocabulary.blends and (site.cue or site.pattern == BRACKET)):
        return True
    start = text.skip_back(site.edge, WORD)
    return start < site.edge and site.has_letter(start)


def may_start_here(site: Site) -> cython.bint:
    """Unless the setting is strong, the long form must open with the short form's first letter."""
    text = site.text
    if not KINDS[text.chars[site.edge]] & WORD:
        return False
    if SMALL[text.chars[site.edge]] == SMALL[text.chars[site.start]] or site.cue == EXPLICIT:
        return True
    if site.pattern == BRACKET:
        return text.vocabulary.blends or (site.is_acronym() and not site.partial)
    if site.cue >= ALTERNATIVE:
        return text.vocabulary.blends
    return (
        site.pattern != COMMA
        and site.pattern != SPACED
        and not site.cue
        and leader(text, site.start) == AT_LINE
    )


def is_common_word(site: Site, key: cython.uint, counts: Counts) -> cython.bint:
    """Whether the corpus often uses the form as a word, and never spells it out."""
    if site.lowers < 4 or site.joiners or site.cue == EXPLICIT or (site.uppers and site.pattern == BRACKET):
        return False
    site.text.read_word(site.end)
    return counts.get(site.text.key) & 255 > 18 and counts.get(key) >> 8 < 64


def is_other_matter(site: Site, tail: cython.int) -> cython.bint:
    """Whether the form is an identifier, a list marker, part of a formula or the subject of a sentence."""
    return tail == AT_IDENTIFIER or _is_marker_or_formula(site) or _runs_on(site, tail)


@cython.cfunc
@cython.exceptval(check=False)
def _runs_on(site: Site, tail: cython.int) -> cython.bint:
    """After a comma, a short form that the sentence goes on from is its subject: "Later on, LO agreed"."""
    if site.pattern != COMMA or not site.long_first or tail != AT_WORD:
        return False
    return not site.text.role(site.text.skip(site.end + 1, WORD)) & LINK


@cython.cfunc
@cython.exceptval(check=False)
def _is_marker_or_formula(site: Site) -> cython.bint:
    """(ii) numbers a list, (5 km) is a quantity, and f (x + y) and the (OH) of Ca(OH)2 are formulas."""
    text = site.text
    if site.pattern == BRACKET and site.long_first and KINDS[text.chars[site.bracket - 1]] & WORD:
        subscripted = KINDS[text.chars[site.end + 1]] & (DIGIT | UPPER)
        if subscripted and KINDS[text.chars[text.skip_back(site.bracket, WORD)]] & (UPPER | DIGIT):
            return True
    if site.pattern == BRACKET and not site.long_first and site.end - site.start == 1:
        return True
    if site.spaces and KINDS[text.chars[site.start]] == DIGIT and site.uppers == 0:
        return True
    if site.uppers or site.digits or site.end - site.start > 4:
        return False
    at = site.start
    while at < site.end and text.chars[at] in b"ivx":
        at += 1
    return at == site.end
