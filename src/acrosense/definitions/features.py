# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""What the ranker knows of a candidate. Training and finding both get their numbers here."""

import cython

if not cython.compiled:
    from acrosense.definitions.alignment import INITIAL, INNER, PART, RUN, SYLLABLE, Alignment, Letters
    from acrosense.definitions.candidates import Candidates
    from acrosense.definitions.characters import CLOSE, DIGIT, JOINER, QUOTE, SPACE, UPPER, WORD
    from acrosense.definitions.counts import extend_key
    from acrosense.definitions.model import ZERO
    from acrosense.definitions.roles import CUE, LINK, STOP
    from acrosense.definitions.sites import AT_BRACKET, BRACKET, Site, follower, leader
    from acrosense.definitions.text import KINDS, Text
    from acrosense.definitions.window import (
        BLANK,
        BRACKETS,
        CAPITALISED,
        DOT,
        END,
        HYPHEN,
        NUMBER,
        PAUSE,
        QUOTES,
        SLASH,
        SMALL_WORD,
        SUFFIX,
        Window,
    )


class Features:
    """After `describe`, candidate `n` has its `width` values in `values`, from 128 times `n` on.

    A value is held in a byte, with ZERO added.
    """

    def __init__(self, candidates: Candidates, names: list[str] | None = None) -> None:
        """`names`, if given, receives the name of each value as it is computed."""
        self.candidates, self.names = candidates, names
        if not cython.compiled:
            self.values = [0] * 1024

    def describe(self) -> cython.void:
        candidates = self.candidates
        self.cursor, candidates.short_counts = 0, candidates.counts.get(candidates.letters.key)
        _setting(self, candidates.site)
        _short_form(self, candidates.site, candidates.letters)
        shared = self.cursor
        for number in range(candidates.size):
            for index in range(shared if number else 0):
                self.values[128 * number + index] = self.values[index]
            self.cursor = 128 * number + shared
            first, last = candidates.firsts[number], candidates.lasts[number]
            _standing(self, candidates, number, candidates.alignment.trace(first, last))
            _matched_letters(self, candidates.alignment, first)
            _unmatched_letters(self, candidates.alignment)
            _unused_words(self, candidates.window, first, last, candidates.alignment.used)
            _long_form(self, candidates.window, first, last)
            _left_boundary(self, candidates, first)
            _right_boundary(self, candidates, number)
            _corpus_evidence(self, candidates, first, last)
            self.width = self.cursor - 128 * number

    def put(self, name: str, value: cython.int) -> cython.void:
        self.values[self.cursor] = min(max(value + ZERO, 0), 255)
        self.cursor += 1
        if self.names is not None:
            self.names.append(name)


@cython.cfunc
@cython.exceptval(check=False)
def _setting(out: Features, site: Site) -> cython.void:
    text = site.text
    bracketed: cython.bint = site.pattern == BRACKET
    out.put("pattern", site.pattern)
    out.put("long_first", site.long_first)
    out.put("cue", site.cue)
    out.put("part", site.part)
    out.put("partial", site.partial)
    out.put("in_list", out.candidates.in_list)
    out.put("blends", text.vocabulary.blends)
    out.put("after_short", out.candidates.tail)
    out.put("before_short", AT_BRACKET if bracketed and site.long_first else leader(text, site.start))
    out.put("quoted", KINDS[text.chars[site.start - 1]] == QUOTE)
    out.put("bracket_touches", bracketed and KINDS[text.chars[site.bracket - 1]] != SPACE)
    out.put(
        "bracket_joined_after",
        bracketed
        and KINDS[text.chars[site.end + 1]] & (WORD | JOINER) != 0
        and text.chars[site.end + 1] != ord("."),
    )
    out.put("recurs", _recurs(text, site))


@cython.cfunc
@cython.exceptval(check=False)
def _recurs(text: Text, site: Site) -> cython.int:
    """1 if the short form is used again soon, 0 if the text ends too soon to tell, else -1."""
    plural: cython.bint = text.chars[site.end - 1] == ord("s") and site.uppers > 1
    at: cython.int = text.chars.find(text.chars[site.start : site.end - plural], site.end, site.end + 700)
    if at >= 0 and not KINDS[text.chars[at - 1]] & WORD:
        return 1
    return 0 if at >= 0 or text.end - site.end < 250 else -1


@cython.cfunc
@cython.exceptval(check=False)
def _short_form(out: Features, site: Site, letters: Letters) -> cython.void:
    text, counts = site.text, out.candidates.counts
    out.put("letters", letters.size)
    out.put("capitals", site.uppers)
    out.put("small_letters", site.lowers - letters.plural)
    out.put("digits", site.digits)
    out.put("spaces", site.spaces)
    out.put("joiners", site.joiners)
    out.put("opens_with", letters.kinds[0])
    out.put("ends_with", letters.kinds[letters.size - 1])
    out.put("like_a_name", site.uppers == 1 and letters.kinds[0] == UPPER and site.lowers > 1)
    out.put(
        "holds_bracket_or_sign", site.joiners > 0 and KINDS[text.chars[site.end - 1]] & (CLOSE | JOINER) != 0
    )
    out.put("capital_share", 100 * site.uppers // letters.size)
    out.put("repeated", letters.repeated)
    start = text.read_word(site.end)
    out.put("short_as_word", counts.get(text.key) & 255 if start == site.start and letters.size > 2 else 0)
    out.put("last_token_length", site.end - start if site.spaces else 0)
    out.put("times_bracketed", out.candidates.short_counts & 255)
    out.put("share_spelt_out", out.candidates.short_counts >> 9)


@cython.cfunc
@cython.exceptval(check=False)
def _standing(out: Features, candidates: Candidates, number: cython.int, score: cython.int) -> cython.void:
    size = candidates.letters.size
    out.put("rank", number)
    out.put("behind_best", candidates.best_score - score)
    out.put("merit_behind_best", candidates.merits[0] - candidates.merits[number])
    out.put("score", score)
    out.put("score_a_letter", 10 * score // size)
    out.put("length_a_letter", 10 * (candidates.ends[number] - candidates.starts[number]) // size)


@cython.cfunc
@cython.exceptval(check=False)
def _matched_letters(out: Features, alignment: Alignment, first: cython.int) -> cython.void:
    letters, window = alignment.letters, alignment.window
    used: cython.int = 0
    initials: cython.int = 0
    runs: cython.int = 0
    syllables: cython.int = 0
    inner: cython.int = 0
    entered: cython.int = 0
    from_stop_words: cython.int = 0
    from_links: cython.int = 0
    for letter in range(letters.size):
        if alignment.places[letter] >= 0:
            manner, word = alignment.manners[letter], alignment.words[letter]
            initials += manner <= PART
            runs += manner == RUN
            syllables += manner == SYLLABLE
            inner += manner == INNER
            entered += manner > PART and not used >> word & 1
            from_stop_words += window.roles[word] & (STOP | LINK) == STOP
            from_links += window.roles[word] & LINK != 0
            used |= 1 << word
    out.put("initial_share", 100 * initials // letters.size)
    out.put("run_share", 100 * runs // letters.size)
    out.put("syllable_letters", syllables)
    out.put("inner_letters", inner)
    out.put("words_entered_midway", entered)
    out.put("letters_from_stop_words", from_stop_words)
    out.put("letters_from_links", from_links)
    opening = alignment.manners[0] if alignment.places[0] >= 0 else INNER + 1
    out.put("first_letter_manner", opening)
    out.put("opens_with_first_letter", opening == INITIAL and alignment.words[0] == first)
    out.put(
        "opens_out_of_order",
        alignment.used >> first & 1 != 0 and (opening > INNER or alignment.words[0] != first),
    )


@cython.cfunc
@cython.exceptval(check=False)
def _unmatched_letters(out: Features, alignment: Alignment) -> cython.void:
    letters = alignment.letters
    capitals: cython.int = 0
    digits: cython.int = 0
    reordered: cython.int = 0
    at_end: cython.int = 0
    for letter in range(letters.size):
        reordered += alignment.reordered >> letter & 1
        at_end = at_end + 1 if alignment.places[letter] < 0 else 0
        if at_end:
            capitals += letters.kinds[letter] == UPPER
            digits += letters.kinds[letter] == DIGIT
    out.put("missing_capitals", capitals)
    out.put("missing_small_letters", alignment.missing - capitals - digits)
    out.put("missing_digits", digits)
    out.put("missing_at_end", at_end)
    out.put("missing_before_end", alignment.missing - at_end)
    out.put("absent_share", 100 * alignment.missing // letters.size)
    out.put("reordered_letters", reordered)


@cython.cfunc
@cython.exceptval(check=False)
def _unused_words(
    out: Features, window: Window, first: cython.int, last: cython.int, used: cython.int
) -> cython.void:
    content: cython.int = 0
    whole: cython.int = 0
    links: cython.int = 0
    others: cython.int = 0
    capitalised: cython.int = 0
    trailing: cython.int = 0
    leading: cython.int = 0
    for word in range(last, first + 1):
        if used >> word & 1 or window.gaps[word] == SUFFIX:
            continue
        role = window.roles[word]
        links += role & LINK != 0
        others += role & (STOP | LINK) == STOP
        trailing += used & ((1 << word) - 1) == 0
        leading += used >> word == 0
        if not role & STOP and window.shapes[word] != NUMBER and window.ends[word] - window.starts[word] > 3:
            content += 1
            whole += window.gaps[word] & (BLANK | END) != 0 and (
                word == last or window.gaps[word - 1] & BLANK != 0
            )
            capitalised += window.shapes[word] == CAPITALISED
    out.put("unused_content_words", content)
    out.put("unused_whole_words", whole)
    out.put("unused_capitalised_words", capitalised)
    out.put("unused_links", links)
    out.put("unused_stop_words", others)
    out.put("unused_at_end", trailing)
    out.put("unused_at_start", leading)


@cython.cfunc
@cython.exceptval(check=False)
def _long_form(out: Features, window: Window, first: cython.int, last: cython.int) -> cython.void:
    site = out.candidates.site
    gaps: cython.int = 0
    small: cython.int = 0
    capitalised: cython.int = 0
    repeats: cython.int = 0
    fitting: cython.int = 0
    tokens = 1
    for word in range(last, first + 1):
        gap = window.gaps[word] if word < first else 0
        gaps |= gap
        tokens += gap & BLANK
        small += window.shapes[word] == SMALL_WORD and not window.roles[word] & STOP
        capitalised += window.shapes[word] == CAPITALISED
        repeats += window.holds(word, site.start, site.end)
        fitting += site.has_letter(window.starts[word])
    out.put("tokens", tokens)
    out.put("share_of_initials_in_short", 100 * fitting // (first - last + 1))
    out.put("capitalised_share", 100 * capitalised // max(1, capitalised + small))
    out.put("holds_short_form", repeats)
    out.put("holds_pause", gaps & PAUSE != 0)
    out.put("holds_bracket", gaps & BRACKETS != 0)
    out.put("holds_full_stop", gaps & DOT != 0)


@cython.cfunc
@cython.exceptval(check=False)
def _left_boundary(out: Features, candidates: Candidates, first: cython.int) -> cython.void:
    window, before = candidates.window, first + 1
    known = candidates.counts.get(window.keys[first])
    out.put("first_word_class", _word_class(window, first))
    out.put("first_word_length", window.ends[first] - window.starts[first])
    out.put("first_word_frequency", known & 255)
    out.put("first_word_opens", known >> 8 if known else 128)
    out.put("first_initial_fits", candidates.site.has_letter(window.starts[first]))
    out.put("gap_before", _firmness(window.gaps[first]))
    out.put("gap_after_first", _firmness(window.gap_after(first)))
    inside: cython.bint = before < window.size
    known = candidates.counts.get(window.keys[before]) if inside else 0
    out.put("word_before_class", _word_class(window, before) if inside else -1)
    out.put("word_before_opens", (known >> 8 if known else 128) if inside else 0)
    out.put("word_before_fits", inside and window.initials[before] == candidates.letters.codes[0])


@cython.cfunc
@cython.exceptval(check=False)
def _right_boundary(out: Features, candidates: Candidates, number: cython.int) -> cython.void:
    window, last = candidates.window, candidates.lasts[number]
    out.put("last_word_class", _word_class(window, last))
    out.put("last_word_length", window.ends[last] - window.starts[last])
    out.put(
        "plurals_agree",
        candidates.letters.plural + 2 * (window.text.chars[window.ends[last] - 1] == ord("s")),
    )
    if candidates.site.long_first and last == 0:
        out.put("after_long", -2 if window.last_gap & DOT else -1)
    else:
        out.put("after_long", follower(window.text, candidates.ends[number]))
    out.put("word_after_class", _word_class(window, last - 1) if last else -1)


@cython.cfunc
@cython.exceptval(check=False)
def _corpus_evidence(
    out: Features, candidates: Candidates, first: cython.int, last: cython.int
) -> cython.void:
    """Counts are logarithms, so that a difference of two is a ratio."""
    candidates.count_phrases(last)
    seen = candidates.phrases[first] & 255
    out.put("times_seen", seen)
    out.put("lost_by_word_before", seen - (candidates.phrases[first + 1] & 255))
    out.put("share_with_same_word_before", candidates.phrases[first] >> 9)
    out.put("last_word_times_seen", candidates.phrases[last] & 255)
    ending = candidates.counts.get(extend_key(0, candidates.window.keys[last]))
    out.put("last_word_times_bracketed", ending & 255)
    out.put("last_word_ends_long_forms", ending >> 9 if ending else 64)
    out.put("rarity_after_last_word", (ending & 255) - seen if seen else 99)
    out.put("rarity_for_short_form", (candidates.short_counts & 255) - seen if seen else 99)


@cython.cfunc
@cython.exceptval(check=False)
def _word_class(window: Window, word: cython.int) -> cython.int:
    """0 for a function word or cue, 1 for a link, and from 2 on the shape of any other word."""
    if window.roles[word] & (STOP | CUE):
        return window.roles[word] & LINK != 0
    return 2 + window.shapes[word]


@cython.cfunc
@cython.exceptval(check=False)
def _firmness(gap: cython.int) -> cython.int:
    """How firmly a gap parts two words, from 0 inside a token to 6 at the end of a sentence."""
    if gap & END:
        return 6
    if gap & BLANK:
        return 5 if gap & (PAUSE | DOT | QUOTES) else 4 if gap & (BRACKETS | HYPHEN | SLASH) else 3
    return 2 if gap & SLASH else 1 if gap == HYPHEN else 0
