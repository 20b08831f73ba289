# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Matching a short form's letters, in order, to the words of a window.

One right-to-left pass gives the best alignment for every possible first word. Its score rewards initials
and runs of letters, and charges for each letter left unmatched and each word left unused.
"""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import DIGIT, LETTER, LOWER, UPPER
    from acrosense.definitions.roles import LINK, NUMERAL_SHIFT, STOP
    from acrosense.definitions.sites import Site
    from acrosense.definitions.text import KINDS, SMALL, Text
    from acrosense.definitions.window import BLANK, NUMBER, SMALL_WORD, SUFFIX, Window

# How a letter matched: at the start of a word, of a part of one (Ca2, mRNA), straight after the letter
# before it, at the start of a syllable, or anywhere else.
INITIAL, PART, RUN, SYLLABLE, INNER = range(5)

_GAINS = cython.declare(cython.int[5], [10, 8, 5, 2, 1])
_GREEK = ("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "theta", "kappa", "lambda", "sigma", "omega")


class Letters:
    """The letters and digits of a short form, without a plural s. A Greek letter's name counts as one."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.codes, self.kinds, self.places = [0] * 32, [0] * 32, [0] * 32

    def read(self, site: Site) -> cython.void:
        text, at, end = site.text, site.start, site.end
        self.size, self.repeated = 0, False
        self.plural = end - at > 2 and text.char(end - 1) == "s" and text.kind(end - 2) & (UPPER | DIGIT) != 0
        key: cython.uint = 7
        while at < end - self.plural:
            code = text.code(at)
            if KINDS[code] & (LETTER | DIGIT):
                self.add(code, at)
                key = (key * 137 + SMALL[code]) & 0x7FFFFFFF
            at += _greek_name(text, at) if site.lowers > 3 and site.uppers + site.digits > 1 else 1
        self.key = (key * 0x297A2D39) & 0x7FFFFFFF

    def add(self, code: cython.int, place: cython.int) -> cython.void:
        self.codes[self.size], self.kinds[self.size], self.places[self.size] = SMALL[code], KINDS[code], place
        self.size += 1

    def most_repeats(self) -> cython.int:
        """How many more letters there would be if each digit counted repeats."""
        more = 0
        for letter in range(self.size):
            if self.kinds[letter] == DIGIT:
                more += max(0, self.codes[letter] - ord("2"))
        return min(more, 6)

    def expand_digits(self, window: Window) -> cython.void:
        """Read LP2M as LPPM and 3T as TTT, where the window has the initials for it and lacks the digit."""
        for digit in range(self.size - 1, -1, -1):
            times = self.codes[digit] - ord("0")
            if self.kinds[digit] != DIGIT or times < 2 or self.size < 2 or self.size + times > 30:
                continue
            letter = digit - 1 if digit else 1
            if (
                not _repeats(window, self.codes[letter], self.kinds[letter], times)
                and 0 < digit < self.size - 1
            ):
                letter = digit + 1
            if not _repeats(window, self.codes[letter], self.kinds[letter], times):
                continue
            code, place = self.codes[letter], self.places[digit]
            for moved in range(self.size - 1, digit, -1):
                to = moved + times - 2
                self.codes[to], self.kinds[to] = self.codes[moved], self.kinds[moved]
                self.places[to] = self.places[moved]
            for copy in range(digit, digit + times - 1):
                self.codes[copy], self.kinds[copy], self.places[copy] = code, UPPER, place
            self.size, self.repeated = self.size + times - 2, True


@cython.cfunc
@cython.exceptval(check=False)
def _greek_name(text: Text, at: cython.int) -> cython.int:
    """The length of the Greek letter's name that starts here, or 1."""
    if text.char(at) in "abgdeztklso" and text.skip(at, LOWER) - at > 3:
        for name in _GREEK:
            if text.source.startswith(name, at):
                return len(name)
    return 1


@cython.cfunc
@cython.exceptval(check=False)
def _repeats(window: Window, code: cython.int, kind: cython.int, times: cython.int) -> cython.bint:
    found: cython.int = 0
    for word in range(window.size):
        role = window.roles[word]
        last = window.text.codes[(window.ends[word] - 1) & 1023]
        if ord("0") + times in (window.initials[word], last, role >> NUMERAL_SHIFT) and found < times:
            return False
        found += window.initials[word] == code and not role & STOP
    return kind == UPPER and found >= times


class Alignment:
    """After `align`, `scores[word]` rates the long form that opens with that word.

    After `trace(word)`, each letter has its position in `places` (or -1), its word and its manner.
    """

    def __init__(self, letters: Letters, window: Window) -> None:
        self.letters, self.window = letters, window
        self.first_with = [-1] * 256
        if not cython.compiled:
            self.next_with, self.worths, self.scores, self.heads = [0] * 32, [0] * 32, [0] * 32, [0] * 32
            self.places, self.words, self.manners = [0] * 32, [0] * 32, [0] * 32
            self.best, self.best_match = [0] * 33, [0] * 33
            self.match_letter, self.match_place, self.match_word = [0] * 256, [0] * 256, [0] * 256
            self.match_manner, self.match_value, self.match_next = [0] * 256, [0] * 256, [0] * 256

    def align(self, free_end: cython.bint) -> cython.void:
        """With `free_end`, unused words after the last match cost nothing.

        Every letter and word is charged in advance and refunded when used, so that `best[letter]`,
        the value of the best chain of matches from that letter on, can only grow.
        """
        letters, window = self.letters, self.window
        self.size = charged = spent = 0
        for letter in range(letters.size):
            code = letters.codes[letter]
            self.next_with[letter], self.first_with[code] = self.first_with[code], letter
            self.worths[letter] = 8 if letters.kinds[letter] == UPPER else 4
            charged += self.worths[letter]
        for letter in range(letters.size + 1):
            self.best[letter], self.best_match[letter] = 0, -1
        for word in range(window.size):
            for letter in range(letters.size + 1 if free_end else 0):
                if self.best[letter] < spent:
                    self.best[letter], self.best_match[letter] = spent, -1
            first_match, cost = self.size, _cost_unused(window, word)
            self.match_word_letters(word)
            self.close_word(word, first_match, cost)
            spent += cost
            self.scores[word], self.heads[word] = self.best[0] - spent - charged, self.best_match[0]
        for letter in range(letters.size):
            self.first_with[letters.codes[letter]] = -1

    def match_word_letters(self, word: cython.int) -> cython.void:
        window, text = self.window, self.window.text
        start, end, first_match = window.starts[word], window.ends[word], self.size
        for place in range(end - 1, start - 1, -1):
            letter = self.first_with[SMALL[text.codes[place & 1023]]]
            while letter >= 0:
                self.add_match(letter, place, word, _manner(text, place, start, end), first_match)
                letter = self.next_with[letter]
        numeral = window.roles[word] >> NUMERAL_SHIFT
        if numeral and self.first_with[numeral] >= 0:
            self.add_match(self.first_with[numeral], start, word, INITIAL, self.size)

    def add_match(
        self,
        letter: cython.int,
        place: cython.int,
        word: cython.int,
        manner: cython.int,
        first_match: cython.int,
    ) -> cython.void:
        """Record that a letter can stand at a place, with the best chain of matches after it."""
        match = self.size
        if match == 256:
            return
        value, following = self.best[letter + 1], self.best_match[letter + 1]
        for later in range(first_match, match):
            if self.match_letter[later] > letter and self.match_place[later] > place:
                chained = self.match_value[later]
                if self.match_letter[later] == letter + 1 and self.match_place[later] == place + 1:
                    chained += max(0, _GAINS[RUN] - _GAINS[self.match_manner[later]])
                if chained > value:
                    value, following = chained, later
        self.match_letter[match], self.match_place[match], self.match_word[match] = letter, place, word
        self.match_manner[match], self.match_next[match] = manner, following
        self.match_value[match] = value + _GAINS[manner] + self.worths[letter]
        self.size += 1

    def close_word(self, word: cython.int, first_match: cython.int, cost: cython.int) -> cython.void:
        """Let the chains that enter this word compete with those that pass it by."""
        refund = cost - (5 if self.window.roles[word] & STOP else 0)
        entry_cost = 3 if self.window.text.vocabulary.blends else 5
        for match in range(first_match, self.size):
            value = self.match_value[match] + refund - (entry_cost if self.match_manner[match] > PART else 0)
            letter = self.match_letter[match]
            while letter >= 0 and value > self.best[letter]:
                self.best[letter], self.best_match[letter] = value, match
                letter -= 1

    def trace(self, word: cython.int) -> cython.void:
        for letter in range(self.letters.size):
            self.places[letter] = -1
        match, previous = self.heads[word], -2
        while match >= 0:
            letter, place, manner = (
                self.match_letter[match],
                self.match_place[match],
                self.match_manner[match],
            )
            self.places[letter], self.words[letter] = place, self.match_word[match]
            self.manners[letter] = min(manner, RUN) if place == previous + 1 else manner
            match, previous = self.match_next[match], place


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _manner(text: Text, place: cython.int, start: cython.int, end: cython.int) -> cython.int:
    if place == start:
        return INITIAL
    code = text.codes[place & 1023]
    if KINDS[code] != LOWER or KINDS[text.codes[(place - 1) & 1023]] == DIGIT:
        return PART if text.kind(place - 1) != KINDS[code] or end - start < 6 else INNER
    opens_syllable: cython.bint = (
        place + 1 < end and _is_vowel(text.codes[(place + 1) & 1023]) and not _is_vowel(code)
    )
    return SYLLABLE if opens_syllable else INNER


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_vowel(code: cython.int) -> cython.bint:
    return code in b"aeiouy"


@cython.cfunc
@cython.exceptval(check=False)
def _cost_unused(window: Window, word: cython.int) -> cython.int:
    if window.gaps[word] == SUFFIX:
        return 0
    if window.roles[word] & LINK or window.shapes[word] == NUMBER or window.depths[word]:
        return 1
    if window.roles[word] & STOP:
        return 7
    brief: cython.bint = window.ends[word] - window.starts[word] <= (
        3 if window.shapes[word] == SMALL_WORD else 2
    )
    return 3 if brief or (not window.gaps[word] & window.gap_after(word) & BLANK and word) else 5
