# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The few long forms of a site that are worth the ranker's time."""

import cython

if not cython.compiled:
    from acrosense.definitions.alignment import Alignment, Letters
    from acrosense.definitions.characters import DIGIT, UPPER, WORD
    from acrosense.definitions.roles import ALTERNATIVE, EXPLICIT, LINK, STOP
    from acrosense.definitions.sites import (
        AT_BRACKET,
        AT_IDENTIFIER,
        AT_LINE,
        AT_SEMICOLON,
        BRACKET,
        COLON,
        COMMA,
        SPACED,
        Site,
        follower,
        leader,
    )
    from acrosense.definitions.text import SMALL
    from acrosense.definitions.window import (
        BLANK,
        BRACKETS,
        CAPITALISED,
        DOT,
        END,
        GLUE,
        HYPHEN,
        LINE,
        PAUSE,
        QUOTES,
        SLASH,
        SUFFIX,
        Window,
    )

_MOST = cython.declare(cython.int, 6)
_MARGIN = cython.declare(cython.int, 13)  # How far behind the best alignment a candidate may be.


class Counts:
    """Two bytes of corpus statistics for each key, in the hash table that `counting` lays out."""

    def __init__(self, table: bytes) -> None:
        self.table, self.buckets = table, len(table) // 16

    def get(self, key: cython.uint) -> cython.int:
        """The first byte plus 256 times the second, or 0 for an unknown key."""
        table = self.table
        if self.buckets == 0:
            return 0
        bucket: cython.int = ((key >> 15) & (self.buckets - 1)) * 16
        fingerprint: cython.int = key & 0xFFFF
        for slot in range(bucket, bucket + 16, 4):
            if table[slot] | table[slot + 1] << 8 == fingerprint:
                return table[slot + 2] | table[slot + 3] << 8
        return 0


def extend_key(phrase: cython.uint, word: cython.uint) -> cython.uint:
    """The key of a short form with the words before it, taking in one more word."""
    key: cython.uint = ((phrase ^ phrase >> 13) * 0x1B873593 + word) & 0x7FFFFFFF
    return key ^ key >> 16


class Candidates:
    """Candidate `n` runs from word `firsts[n]` to word `lasts[n]`: positions `starts[n]` to `ends[n]`."""

    def __init__(self, site: Site, counts: Counts) -> None:
        self.site, self.counts, self.window, self.letters = site, counts, Window(site.text), Letters()
        self.alignment = Alignment(self.letters, self.window)
        self.entry_end = -100
        if not cython.compiled:
            self.firsts, self.lasts, self.starts, self.ends = [0] * 8, [0] * 8, [0] * 8, [0] * 8
            self.merits, self.phrases = [0] * 8, [0] * 33

    def open(self) -> cython.bint:
        """Turn to the site's present state. False when a glance shows that it defines nothing."""
        site = self.site
        self.size = 0
        self.in_list = site.pattern != BRACKET and not site.long_first and 0 < site.start - self.entry_end < 9
        if not (_may_end_here(site) if site.long_first else self.in_list or _may_start_here(site)):
            return False
        self.tail = follower(site.text, site.end)
        if self.tail == AT_IDENTIFIER or _is_marker_or_formula(site):
            return False
        self.letters.read(site)
        if site.long_first:
            self.window.open_before(site.edge, 0)
        return True

    def plain_start(self) -> cython.int:
        """Where the long form starts if this is an initialism alone in its bracket, spelt out exactly. Else -1."""
        site, window, letters = self.site, self.window, self.letters
        if not site.long_first or site.pattern != BRACKET or site.part or self.tail != AT_BRACKET:
            return -1
        if site.partial or site.uppers != letters.size or letters.size < 2 or window.last_gap:
            return -1
        letter = letters.size - 1
        while letter >= 0 and window.grow():
            word = window.size - 1
            if window.initials[word] == letters.codes[letter] and not window.roles[word] & STOP:
                letter -= 1
            elif word == 0 or not window.roles[word] & LINK or window.shapes[word - 1] != CAPITALISED:
                return -1
            if window.gaps[word] == SUFFIX or (letter >= 0 and window.gaps[word] & ~(BLANK | HYPHEN)):
                return -1
        if letter >= 0 or not window.gaps[window.size - 1] & (BLANK | END):
            return -1
        return window.starts[window.size - 1]

    def most_words(self) -> cython.int:
        letters = self.letters.size + (self.letters.most_repeats() if self.site.digits else 0)
        return min(2 * letters + 3, letters + 7, 28) + (2 if self.site.text.vocabulary.blends else 0)

    def gather(self) -> cython.void:
        site, window = self.site, self.window
        if site.long_first:
            words = self.most_words()
            while window.size <= words and window.grow():
                pass
        else:
            window.open_after(site.edge, self.most_words(), site.pattern == BRACKET)
        if window.size == 0:
            return
        if site.digits:
            self.letters.expand_digits(window)
        self.alignment.align(not site.long_first)
        if site.long_first:
            self.gather_before()
        else:
            self.gather_after()

    def gather_before(self) -> cython.void:
        site, window, scores = self.site, self.window, self.alignment.scores
        self.count_phrases(0)
        self.best_score = -1000
        for word in range(window.size if window.complete else window.size - 1):
            start, gap = window.span_start(word), window.gaps[word]
            if start < 0 or gap == SUFFIX or site.edge - start <= self.letters.size:
                continue
            fits = site.has_letter(window.starts[word])
            if window.roles[word] & STOP and (not fits or word == 0):
                continue
            self.best_score = max(self.best_score, scores[word])
            attested: cython.bint = self.phrases[word] != 0 and self.phrases[word] >> 8 < 200
            merit: cython.int = scores[word] + 4 * fits + 8 * attested - (0 if gap & (BLANK | END) else 3)
            self.add(word, 0, start, site.edge, merit - (6 if gap & GLUE else 0))
        while self.size and self.merits[self.size - 1] < self.merits[0] - _MARGIN:
            self.size -= 1
        if self.size and self.best_score < _least_score(site, self.letters.size):
            if site.pattern != BRACKET or site.partial or not (self.phrases[0] and site.uppers):
                self.size = 0

    def gather_after(self) -> cython.void:
        site, window, alignment = self.site, self.window, self.alignment
        first = window.size - 1
        self.best_score = alignment.scores[first]
        if self.best_score < _least_score(site, self.letters.size) and not self.in_list:
            return
        alignment.trace(first)
        matched = first
        for letter in range(self.letters.size):
            matched = alignment.words[letter] if alignment.places[letter] >= 0 else matched
        for last in range(matched, -1, -1):
            gap, end = window.gap_after(last), window.span_end(last)
            closes: cython.bint = (
                gap & (END | LINE | PAUSE | BRACKETS | QUOTES | DOT) != 0 or gap == HYPHEN | BLANK
            )
            whole_word: cython.bint = gap & (BLANK | END | SLASH) != 0 and gap != SUFFIX
            if whole_word and end - site.edge > self.letters.size and (closes or matched - last < 3):
                if closes or not window.roles[last] & STOP:
                    self.add(first, last, site.edge, end, last - matched + (5 if closes else 0))
                if closes and not self.in_list and leader(site.text, site.start) > AT_SEMICOLON:
                    break
        if self.size and site.pattern != BRACKET and self.best_score > 4 * self.letters.size:
            self.entry_end = self.ends[0]

    def add(
        self, first: cython.int, last: cython.int, start: cython.int, end: cython.int, merit: cython.int
    ) -> cython.void:
        """Insert a candidate in order of merit, dropping the worst if there are too many."""
        slot = self.size
        while slot and self.merits[slot - 1] < merit:
            self.firsts[slot], self.lasts[slot] = self.firsts[slot - 1], self.lasts[slot - 1]
            self.starts[slot], self.ends[slot] = self.starts[slot - 1], self.ends[slot - 1]
            self.merits[slot] = self.merits[slot - 1]
            slot -= 1
        self.firsts[slot], self.lasts[slot], self.merits[slot] = first, last, merit
        self.starts[slot], self.ends[slot] = start, end
        self.size = min(self.size + 1, _MOST)

    def count_phrases(self, last: cython.int) -> cython.void:
        """Set `phrases[word]` to what the corpus knows of this short form after the words `word` to `last`."""
        key, known = self.letters.key, 1
        for word in range(last, self.window.size):
            if known:
                key = extend_key(key, self.window.keys[word])
                known = self.counts.get(key)
            self.phrases[word] = known
        self.phrases[self.window.size] = 0


@cython.cfunc
@cython.exceptval(check=False)
def _is_loose(site: Site) -> cython.bint:
    """Whether the setting says so little that only a good alignment could make this a definition."""
    if site.pattern != BRACKET:
        return site.cue < EXPLICIT
    return site.partial or site.part > 0 or site.uppers == 0 or (site.spaces > 0 and site.uppers < 2)


@cython.cfunc
@cython.exceptval(check=False)
def _least_score(site: Site, letters: cython.int) -> cython.int:
    if _is_loose(site) or (not site.is_acronym() and letters > 4):
        return 3 * letters if site.pattern == BRACKET or site.pattern == COLON or site.cue else 4 * letters
    return -letters


@cython.cfunc
@cython.exceptval(check=False)
def _may_end_here(site: Site) -> cython.bint:
    """For a loose site, the last word before it must give the short form a letter."""
    text = site.text
    if not _is_loose(site) or (text.vocabulary.blends and (site.cue or site.pattern == BRACKET)):
        return site.edge > 0
    start = text.skip_back(site.edge, WORD)
    return start < site.edge and site.has_letter(start)


@cython.cfunc
@cython.exceptval(check=False)
def _may_start_here(site: Site) -> cython.bint:
    """Unless the setting is strong, the long form must open with the short form's first letter."""
    text = site.text
    if not text.kind(site.edge) & WORD:
        return False
    if SMALL[text.code(site.edge)] == SMALL[text.code(site.start)] or site.cue == EXPLICIT:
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


@cython.cfunc
@cython.exceptval(check=False)
def _is_marker_or_formula(site: Site) -> cython.bint:
    """(ii) numbers a list, and the (OH) of Ca(OH)2 belongs to a formula."""
    text = site.text
    if site.pattern == BRACKET and site.long_first and text.kind(site.bracket - 1) & WORD:
        subscripted = text.kind(site.end + 1) & (DIGIT | UPPER)
        if subscripted and text.kind(text.skip_back(site.bracket, WORD)) & (UPPER | DIGIT):
            return True
    if site.uppers or site.digits or site.end - site.start > 4:
        return False
    at = site.start
    while at < site.end and text.char(at) in "ivx":
        at += 1
    return at == site.end
