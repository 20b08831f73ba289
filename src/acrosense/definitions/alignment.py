# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Matching a short form's letters, in order, to the words of a window.

One right-to-left pass gives the best alignment for every possible first word. Its score rewards initials
and runs of letters, and charges for each letter left unmatched and each word left unused.
"""

import cython

if not cython.compiled:
    from acrosense.definitions.characters import DIGIT, LETTER, LOWER, MARGIN, UPPER
    from acrosense.definitions.roles import LINK, NUMERAL_SHIFT, STOP
    from acrosense.definitions.sites import Site
    from acrosense.definitions.text import KINDS, SMALL, Text
    from acrosense.definitions.window import BLANK, CAPITALISED, NUMBER, SMALL_WORD, SUFFIX, Window

    # How a letter matched: at the start of a word, of a part of one (Ca2, mRNA), straight after the letter
    # before it, at the start of a syllable, or anywhere else.
    INITIAL, PART, RUN, SYLLABLE, INNER = range(5)

_GAINS = cython.declare(cython.int[5], [10, 8, 5, 2, 1])
_VOWELS = cython.declare(cython.uchar[256], [int(chr(code) in "aeiouy") for code in range(256)])
_GREEK = ("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "theta", "kappa", "lambda", "sigma", "omega")


class Letters:
    """The letters and digits of a short form, without a plural s. A Greek letter's name counts as one."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.codes, self.kinds, self.places = [0] * 32, [0] * 32, [0] * 32

    def read(self, site: Site) -> cython.void:
        text, at, end = site.text, site.start, site.end
        self.size, self.repeated = 0, False
        self.plural = (
            end - at > 2
            and text.chars[end - 1] == ord("s")
            and KINDS[text.chars[end - 2]] & (UPPER | DIGIT) != 0
        )
        key: cython.uint = 7
        while at < end - self.plural:
            code = text.chars[at]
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

    def may_repeat(self) -> cython.bint:
        """Whether a digit from 2 to 5 stands beside a capital."""
        for letter in range(self.size):
            if ord("2") <= self.codes[letter] <= ord("5") and self.size > 1:
                return self.kinds[letter - 1 if letter else 1] == UPPER
        return False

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
    if (
        text.chars[at] in b"abgdeztklso"
        and text.chars[at + 1] in b"aehilmp"
        and text.skip(at, LOWER) > at + 3
    ):
        for name in _GREEK:
            if text.source.startswith(name, at - MARGIN):
                return len(name)
    return 1


@cython.cfunc
@cython.exceptval(check=False)
def _repeats(window: Window, code: cython.int, kind: cython.int, times: cython.int) -> cython.bint:
    found: cython.int = 0
    for word in range(window.size):
        role = window.roles[word]
        last = window.text.chars[window.ends[word] - 1]
        if ord("0") + times in (window.initials[word], last, role >> NUMERAL_SHIFT) and found < times:
            return False
        found += window.initials[word] == code and not role & STOP
    return kind == UPPER and found >= times


class Alignment:
    """After `align`, `scores[word]` rates the long form that opens with that word.

    After `trace`, each letter has its position in `places` (or -1), its word and its manner. `used` is
    the set of the words that gave a letter, and `reordered` that of the letters out of order, as bits.
    """

    def __init__(self, letters: Letters, window: Window) -> None:
        self.letters, self.window = letters, window
        self.first_with = [-1] * 256
        if not cython.compiled:
            self.next_with, self.worths, self.scores, self.heads = [0] * 32, [0] * 32, [0] * 32, [0] * 32
            self.places, self.words, self.manners, self.costs = [0] * 32, [0] * 32, [0] * 32, [0] * 32
            self.best, self.best_match, self.found_at = [0] * 33, [0] * 33, [0] * 128
            self.match_letter, self.match_place, self.match_word = [0] * 256, [0] * 256, [0] * 256
            self.match_manner, self.match_value, self.match_next = [0] * 256, [0] * 256, [0] * 256

    def align(self, words: cython.int, free_end: cython.bint) -> cython.void:
        """Take in up to so many words, growing the window, until a good alignment has been left behind.

        With `free_end`, unused words after the last match cost nothing. Every letter and word is charged
        in advance and refunded when used, so that `best[letter]`, the value of the best chain of
        matches from that letter on, can only grow.
        """
        letters, window = self.letters, self.window
        self.size, self.aligned, self.top = 0, 0, -1000
        charged: cython.int = 0
        spent: cython.int = 0
        for letter in range(letters.size):
            code = letters.codes[letter]
            self.next_with[letter], self.first_with[code] = self.first_with[code], letter
            self.worths[letter] = 8 if letters.kinds[letter] == UPPER else 4
            charged += self.worths[letter]
        for letter in range(letters.size + 1):
            self.best[letter], self.best_match[letter] = 0, -1
        for word in range(words):
            if word == window.size and not window.grow():
                break
            for letter in range(letters.size + 1 if free_end else 0):
                if self.best[letter] < spent:
                    self.best[letter], self.best_match[letter] = spent, -1
            first_match = self.size
            self.costs[word] = _cost_unused(window, word)
            self.match_word_letters(word)
            self.close_word(word, first_match, self.costs[word])
            spent += self.costs[word]
            self.scores[word], self.heads[word] = self.best[0] - spent - charged, self.best_match[0]
            self.aligned, self.top = word + 1, max(self.top, self.scores[word])
            if (
                not free_end
                and self.scores[word] < self.top - 9
                and self.top >= 5 * letters.size
                and self.match_letter[self.heads[word]] == 0
            ):
                break
        for letter in range(letters.size):
            self.first_with[letters.codes[letter]] = -1

    def match_word_letters(self, word: cython.int) -> cython.void:
        window, text = self.window, self.window.text
        start, end, first_match = window.starts[word], window.ends[word], self.size
        found: cython.int = 0
        for place in range(
            end - 1 if self.may_match_inside(word) else start, start - 1, -1
        ):  # Without a branch, which would often be mispredicted.
            self.found_at[found] = place
            found += self.first_with[SMALL[text.chars[place]]] >= 0
        for index in range(found):
            place = self.found_at[index]
            letter, manner = self.first_with[SMALL[text.chars[place]]], _manner(text, place, start, end)
            while letter >= 0:
                self.add_match(letter, place, word, manner, first_match)
                letter = self.next_with[letter]
        numeral = window.roles[word] >> NUMERAL_SHIFT
        if numeral and self.first_with[numeral] >= 0:
            self.add_match(self.first_with[numeral], start, word, INITIAL, self.size)

    def may_match_inside(self, word: cython.int) -> cython.bint:
        """Far from the end, a plain word gives inner letters only with its first, or as in "extended"."""
        window = self.window
        if window.roles[word] & STOP:
            return False
        if self.first_with[window.initials[word]] >= 0 or word < 3 or window.text.vocabulary.blends:
            return True
        return (
            window.shapes[word] > CAPITALISED
            or window.ends[word] - window.starts[word] > 12
            or window.gaps[word] == SUFFIX
            or window.text.chars[window.starts[word] + 1] == ord("x")
        )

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

    def trace(self, first: cython.int, last: cython.int) -> cython.int:
        """Place the letters in the words `first` to `last`, out of order if need be. Returns the score."""
        for letter in range(self.letters.size):
            self.places[letter] = -1
        match, previous = self.heads[first], -2
        self.used, self.reordered, self.missing = 0, 0, self.letters.size
        while match >= 0:
            letter, place, manner = (
                self.match_letter[match],
                self.match_place[match],
                self.match_manner[match],
            )
            self.places[letter], self.words[letter] = place, self.match_word[match]
            self.manners[letter] = min(manner, RUN) if place == previous + 1 else manner
            self.used |= 1 << self.match_word[match]
            self.missing -= 1
            match, previous = self.match_next[match], place
        score = self.scores[first]
        for letter in range(self.letters.size if self.missing else 0):
            if self.places[letter] < 0:
                score += self.place_out_of_order(letter, first, last)
        return score

    def place_out_of_order(self, letter: cython.int, first: cython.int, last: cython.int) -> cython.int:
        """Seek a missing letter after the one before it (HKIII), or at the start of an unused word (NBD1)."""
        window, code = self.window, self.letters.codes[letter]
        if letter and self.reordered >> (letter - 1) & 1:
            place = self.places[letter - 1] + 1
            if SMALL[window.text.chars[place]] == code:
                self.put_out_of_order(letter, place, self.words[letter - 1], RUN)
                return self.worths[letter] + _GAINS[RUN]
        for word in range(last, first + 1):
            role = window.roles[word]
            fits: cython.bint = window.initials[word] == code or role >> NUMERAL_SHIFT == code
            if (
                fits
                and not self.used >> word & 1
                and not role & LINK
                and (not role & STOP or window.shapes[word])
            ):
                self.put_out_of_order(letter, window.starts[word], word, INITIAL)
                return self.worths[letter] + self.costs[word] + 2
        return 0

    def put_out_of_order(
        self, letter: cython.int, place: cython.int, word: cython.int, manner: cython.int
    ) -> cython.void:
        self.places[letter], self.words[letter], self.manners[letter] = place, word, manner
        self.used |= 1 << word
        self.reordered |= 1 << letter
        self.missing -= 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _manner(text: Text, place: cython.int, start: cython.int, end: cython.int) -> cython.int:
    if place == start:
        return INITIAL
    code = text.chars[place]
    if KINDS[code] != LOWER or KINDS[text.chars[place - 1]] == DIGIT:
        return PART if KINDS[text.chars[place - 1]] != KINDS[code] or end - start < 6 else INNER
    opens_syllable: cython.bint = _VOWELS[text.chars[place + 1]] > _VOWELS[code]
    return SYLLABLE if opens_syllable else INNER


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
