# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Looking inside the finder: candidates for training, bracketed phrases for counting, and alignments."""

import cython

if not cython.compiled:
    from acrosense.definitions.alignment import Alignment, Letters
    from acrosense.definitions.candidates import Candidates
    from acrosense.definitions.characters import MARGIN
    from acrosense.definitions.counts import Counts, extend_key
    from acrosense.definitions.features import Features
    from acrosense.definitions.model import ZERO
    from acrosense.definitions.patterns import scan
    from acrosense.definitions.roles import STOP
    from acrosense.definitions.sites import BRACKET, Sink, Site
    from acrosense.definitions.text import Text, Vocabulary
    from acrosense.definitions.window import BLANK, END, Window


@cython.cclass
class Probe(Sink):
    site: Site
    candidates: Candidates
    results: list[object]

    def __init__(self, counts: bytes) -> None:
        self.site = Site(Text())
        self.candidates = Candidates(self.site, Counts(counts))

    def read(self, text: str, vocabulary: Vocabulary) -> list:  # type: ignore[type-arg]
        self.results, self.candidates.entry_end = [], -100
        self.site.text.open(text, vocabulary)
        scan(self.site, self)
        return self.results


@cython.cclass
class Sampler(Probe):
    """Gives (short start, short end, plain start, long spans, rows of features) for each site."""

    features: Features

    def __init__(self, counts: bytes, names: list[str] | None = None) -> None:
        Probe.__init__(self, counts)
        self.features = Features(self.candidates, names)

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def consider(self, site: Site) -> cython.int:
        candidates, features = self.candidates, self.features
        if not candidates.open():
            return 0
        plain = candidates.plain_start()
        candidates.gather()
        if candidates.size:
            features.describe()
            spans = [
                (candidates.starts[n] - MARGIN, candidates.ends[n] - MARGIN) for n in range(candidates.size)
            ]
            rows = [
                [features.values[128 * n + i] - ZERO for i in range(features.width)]
                for n in range(candidates.size)
            ]
            self.results.append((site.start - MARGIN, site.end - MARGIN, plain - MARGIN, spans, rows))
        return 0


@cython.cclass
class Observer(Probe):
    """Gives (short key, phrase keys, word keys, first word) for each short form that opens a bracket.

    The lists run leftwards from the bracket. The first word is that of a long form which spells the
    short form out beyond doubt, or -1. No label or model has a part in this.
    """

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def consider(self, site: Site) -> cython.int:
        candidates, window = self.candidates, self.candidates.window
        if (
            site.pattern != BRACKET
            or not site.long_first
            or site.part
            or site.partial
            or not candidates.open()
        ):
            return 0
        candidates.gather()
        while window.size < candidates.most_words() and window.grow():
            pass
        key, phrases = candidates.letters.key, []
        for word in range(window.size):
            key = extend_key(key, window.keys[word])
            phrases.append(key)
        words = [window.keys[word] for word in range(window.size)]
        self.results.append((candidates.letters.key, phrases, words, _spelt_out_from(candidates)))
        return 0


@cython.cfunc
def _spelt_out_from(candidates: Candidates) -> cython.int:
    if candidates.size == 0 or candidates.letters.size < 2:
        return -1
    first, alignment, window = candidates.firsts[0], candidates.alignment, candidates.window
    alignment.trace(first, 0)
    complete = alignment.places[0] == window.starts[first] and not window.roles[first] & STOP
    complete = complete and not alignment.missing and not alignment.reordered
    sound = alignment.scores[first] >= 4 * candidates.letters.size and window.gaps[first] & (BLANK | END)
    return first if complete and sound else -1


def ending_key(word: int) -> int:
    """The key of a word as the last before a bracket."""
    return extend_key(0, word)


def aligned_letters(
    source: str, vocabulary: Vocabulary, short: tuple[int, int], long: tuple[int, int]
) -> list[tuple[int, int]]:
    """The position of each letter of the short form, with the position that it matches or -1."""
    text: Text = Text()
    site: Site = Site(text)
    window: Window = Window(text)
    letters: Letters = Letters()
    alignment: Alignment = Alignment(letters, window)
    text.open(source, vocabulary)
    site.begin(BRACKET, 0)
    if not site.take(short[0] + MARGIN, short[1] + MARGIN):
        return []
    letters.read(site)
    window.open_before(long[1] + MARGIN, long[0] + MARGIN)
    while window.grow():
        pass
    if window.size == 0:
        return [(letters.places[letter] - MARGIN, -1) for letter in range(letters.size)]
    if letters.may_repeat():
        letters.expand_digits(window)
    alignment.align(window.size, True)
    alignment.trace(window.size - 1, 0)
    return [(letters.places[n] - MARGIN, max(-1, alignment.places[n] - MARGIN)) for n in range(letters.size)]
