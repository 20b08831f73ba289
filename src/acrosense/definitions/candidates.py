# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The few long forms of a site that are worth the ranker's time."""

import cython

from acrosense.definitions.model import SETTLED

if not cython.compiled:
    from acrosense.definitions.alignment import Alignment, Letters
    from acrosense.definitions.characters import BREAK, CLOSE, DIGIT, JOINER, LOWER, OPEN, SPACE, WORD
    from acrosense.definitions.counts import Counts, extend_key
    from acrosense.definitions.roles import LABEL, LEGAL_FORM, LINK, NUMERAL_SHIFT, STOP
    from acrosense.definitions.screening import (
        is_common_word,
        is_loose,
        is_other_matter,
        least_score,
        may_end_here,
        may_start_here,
    )
    from acrosense.definitions.sites import AT_COMMA, AT_SEMICOLON, BRACKET, Site, follower, leader
    from acrosense.definitions.text import KINDS, Text
    from acrosense.definitions.window import (
        BLANK,
        BRACKETS,
        CAPITALISED,
        CAPITALS,
        DOT,
        END,
        GLUE,
        HYPHEN,
        LINE,
        PAUSE,
        QUOTES,
        SLASH,
        SMALL_WORD,
        SUFFIX,
        Window,
    )

_SETTLED = cython.declare(cython.int, SETTLED)
_MOST = cython.declare(cython.int, 6)
_MARGIN = cython.declare(cython.int, 13)  # How far behind the best alignment a candidate may be.


class Candidates:
    """Candidate `n` runs from word `firsts[n]` to word `lasts[n]`: positions `starts[n]` to `ends[n]`."""

    def __init__(self, site: Site, counts: Counts) -> None:
        self.site, self.counts, self.window, self.letters = site, counts, Window(site.text), Letters()
        self.alignment = Alignment(self.letters, self.window)
        self.entry_end, self.short_counts = -100, 0
        if not cython.compiled:
            self.firsts, self.lasts, self.starts, self.ends = [0] * 8, [0] * 8, [0] * 8, [0] * 8
            self.merits, self.phrases = [0] * 8, [0] * 33

    def open(self) -> cython.bint:
        """Turn to the site's present state. False when a glance shows that it defines nothing."""
        site = self.site
        self.size = 0
        self.in_list = site.pattern != BRACKET and 0 < site.start - self.entry_end < 9
        if site.long_first and (self.in_list or not may_end_here(site)):
            return False
        if not (site.long_first or self.in_list or may_start_here(site)):
            return False
        self.tail = follower(site.text, site.end)
        if is_other_matter(site, self.tail):
            return False
        self.letters.read(site)
        if site.uppers < 2 and is_common_word(site, self.letters.key, self.counts):
            return False
        if site.long_first:
            site.edge = _before_legal_form(site.text, site.edge)
            self.window.open_before(site.edge, 0)
        return True

    def plain_start(self) -> cython.int:
        """Where the long form starts if it is beyond doubt, or -1. The short form must open its bracket."""
        site = self.site
        if not site.long_first or site.pattern != BRACKET or site.part or site.partial:
            return -1
        if self.letters.size < 2 or self.window.last_gap or self.tail > AT_COMMA:
            return -1
        first = self.initialism_from() if site.uppers > 1 and not site.digits else -1
        if (
            first < 0
            and (site.uppers > 1 or self.letters.size > 2)
            and KINDS[site.text.chars[site.start]] & WORD
        ):
            first = self.attested_from()
        return self.window.span_start(first) if first >= 0 and self.window.gaps[first] & (BLANK | END) else -1

    def initialism_from(self) -> cython.int:
        """The first of the words whose initials are exactly the short form, or -1."""
        window, letters = self.window, self.letters
        letter = letters.size - 1
        while letter >= 0 and window.grow():
            word = window.size - 1
            role, inner = window.roles[word], 0 < letter < letters.size - 1
            fits: cython.bint = (
                role & LINK != 0 and inner if letters.kinds[letter] == LOWER else not role & STOP
            )
            if window.initials[word] == letters.codes[letter] and fits:
                letter -= 1
            elif word == 0 or not role & LINK or window.shapes[word - 1] != CAPITALISED:
                return -1
            if window.gaps[word] == SUFFIX or (letter >= 0 and window.gaps[word] & ~(BLANK | HYPHEN)):
                return -1
        return window.size - 1 if letter < 0 else -1

    def attested_from(self) -> cython.int:
        """The first of the words that the corpus has settled as this short form's long form, or -1."""
        window, key = self.window, self.letters.key
        for word in range(30):
            if word == window.size and not window.grow():
                break
            key = extend_key(key, window.keys[word])
            known = self.counts.get(key)
            if known >> 8 == _SETTLED and not window.depths[word]:
                return word
            if not known:
                break
        return -1

    def most_words(self) -> cython.int:
        letters = self.letters.size - (self.site.lowers // 3 if self.site.text.vocabulary.blends else 0)
        letters += self.letters.most_repeats() if self.site.digits else 0
        return min(2 * letters + 3, letters + 7, 27) + (2 if self.site.text.vocabulary.blends else 0)

    def least_length(self) -> cython.int:
        """A long form is longer than its short form, and clearly so if that could be a word."""
        return self.letters.size + (3 if self.site.uppers < 2 and self.site.lowers > 3 else 1)

    def gather(self) -> cython.void:
        site, window, words = self.site, self.window, self.most_words()
        if not site.long_first:
            window.open_after(site.edge, words + 2, site.pattern == BRACKET)
            words = window.size
        elif is_loose(site) and not self.has_first_initial(words):
            return
        if self.letters.may_repeat():
            while window.size < words and window.grow():
                pass
            self.letters.expand_digits(window)
        self.alignment.align(words, not site.long_first)
        self.counted = -1
        if self.alignment.aligned and site.long_first:
            self.gather_before()
        elif self.alignment.aligned:
            self.gather_after()

    def has_first_initial(self, words: cython.int) -> cython.bint:
        """Whether a word in reach opens with the short form's first letter. Blends and digits need none."""
        window, letters = self.window, self.letters
        if letters.kinds[0] == DIGIT or window.text.vocabulary.blends:
            return True
        for word in range(min(words, letters.size + 5)):
            if word == window.size and not window.grow():
                break
            if window.initials[word] == letters.codes[0] and not window.roles[word] & STOP:
                return True
        return False

    def gather_before(self) -> cython.void:
        site, window, alignment = self.site, self.window, self.alignment
        if alignment.aligned == window.size:
            window.grow()  # The features look at the word before each candidate.
        self.count_phrases(0)
        self.best_score, regained = -1000, 0
        for word in range(alignment.aligned):
            start, gap, role = window.span_start(word), window.gaps[word], window.roles[word]
            if start < 0 or gap == SUFFIX or site.edge - start < self.least_length():
                continue
            fits: cython.bint = site.has_letter(window.starts[word]) or (
                role >> NUMERAL_SHIFT != 0 and site.digits > 0
            )
            if role & STOP and (not fits or word == 0):
                continue
            if fits and alignment.top < 5 * self.letters.size:
                regained = alignment.trace(word, 0) - alignment.scores[word]
            if _is_labelled(window, word):
                continue
            score = alignment.scores[word] + regained
            self.best_score = max(self.best_score, score)
            attested: cython.bint = self.phrases[word] != 0 and self.phrases[word] >> 8 < 200
            merit: cython.int = score + 4 * fits + 8 * attested - (0 if gap & (BLANK | END) else 2)
            self.add(word, 0, start, site.edge, merit - (6 if gap & GLUE else 0))
        while self.size and self.merits[self.size - 1] < self.merits[0] - _MARGIN:
            self.size -= 1
        corroborated: cython.bint = self.phrases[0] != 0 and not is_loose(site)
        if self.best_score < least_score(site, self.letters.size) and not corroborated:
            self.size = 0
        elif self.size:
            alignment.trace(self.firsts[0], 0)
            self.size = 0 if self.is_keyword() else self.size
            self.add_trimmed()

    def is_keyword(self) -> cython.bint:
        """Whether an ordinary word in capitals follows prose that fits it only loosely: "… rows (SORT)"."""
        site, window, alignment, first = self.site, self.window, self.alignment, self.firsts[0]
        if site.uppers != site.end - site.start or site.uppers < 4 or window.shapes[0] != SMALL_WORD:
            return False
        loose: cython.bint = alignment.missing > 0
        for word in range(first + 1):
            role, used = window.roles[word], alignment.used >> word & 1
            loose = loose or (not role & LINK and (role & STOP != 0 or not used))
        site.text.read_word(site.end)
        return loose and not self.phrases[first] and self.counts.get(site.text.key) & 255 > 10

    def add_trimmed(self) -> cython.void:
        """The best candidate without the unused words at its end: "Policy Unit staff (PU)"."""
        window, alignment, first = self.window, self.alignment, self.firsts[0]
        last = 0
        while last < first and not alignment.used >> last & 1:
            last += 1
        if not self.size or not 0 < last < first or alignment.missing or self.site.pattern != BRACKET:
            return
        if window.gaps[last - 1] & BLANK and not window.depths[last]:
            self.add(first, last, self.starts[0], window.ends[last], self.merits[0] - 1)

    def gather_after(self) -> cython.void:
        site, window, alignment = self.site, self.window, self.alignment
        first = window.size - 1
        self.best_score = alignment.trace(first, 0)
        if self.best_score < least_score(site, self.letters.size) and not self.in_list:
            return
        if site.pattern != BRACKET and window.holds(first, site.start, site.end):  # A heading, said again.
            return
        matched = first
        for letter in range(self.letters.size):
            if alignment.places[letter] >= 0 and not alignment.reordered >> letter & 1:
                matched = alignment.words[letter]
        runs_on: cython.bint = (
            site.pattern == BRACKET or self.in_list or leader(site.text, site.start) <= AT_SEMICOLON
        )
        for last in range(matched, _echoed_words(site, window) - 1, -1):
            gap, end = window.gap_after(last), window.span_end(last)
            closes: cython.bint = (
                gap & (END | LINE | PAUSE | BRACKETS | QUOTES | DOT) != 0 or gap == HYPHEN | BLANK
            )
            if not gap & (BLANK | END | SLASH) or end - site.edge < self.least_length():
                continue
            if closes or (matched - last < 3 and not window.roles[last] & STOP):
                self.add(first, last, site.edge, end, last - matched + (5 if closes else 0))
            if closes and not runs_on:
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
        """Set `phrases[word]` to the counts of this short form after the words `word` to `last`."""
        if last == self.counted:
            return
        key, known, self.counted = self.letters.key, 1, last
        for word in range(last, self.window.size):
            if known:
                key = extend_key(key, self.window.keys[word])
                known = self.counts.get(key)
            self.phrases[word] = known
        self.phrases[self.window.size] = 0


@cython.cfunc
@cython.exceptval(check=False)
def _before_legal_form(text: Text, edge: cython.int) -> cython.int:
    """Where a company's name ends, without the "(Persero) Tbk" that its short form ignores."""
    for _ in range(2 if text.vocabulary.has_legal_forms else 0):
        end = text.skip_back(edge, CLOSE | JOINER)
        if not text.role(end) & LEGAL_FORM:
            break
        edge = text.skip_back(text.read_word(end), SPACE | OPEN | BREAK)
    return edge


@cython.cfunc
@cython.exceptval(check=False)
def _is_labelled(window: Window, word: cython.int) -> cython.bint:
    """Whether this is the II of "type II", which cannot open a long form without its label."""
    if word + 1 == window.size or not window.roles[word + 1] & LABEL or window.gaps[word] & ~(BLANK | HYPHEN):
        return False
    return window.ends[word] - window.starts[word] <= 3 and window.shapes[word] >= CAPITALS


@cython.cfunc
@cython.exceptval(check=False)
def _echoed_words(site: Site, window: Window) -> cython.int:
    """1 if the word after a short form also ends its bracket: "LF cells (long form cells)"."""
    if not site.partial:
        return 0
    text = site.text
    text.read_word(window.ends[0])
    last_word = text.key
    text.read_word(text.skip(site.end + 1, WORD))
    return text.key == last_word
