# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False, cpow=True
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The default finder: plain initialisms are accepted at sight, and boosted trees rank the rest."""

from collections.abc import Callable
from operator import attrgetter

import cython

from acrosense.definitions.model import DEPTH, LOGIT_UNIT, MOST_TREES, Model
from acrosense.errors import AcrosenseError
from acrosense.records import Definition

if not cython.compiled:
    from acrosense.definitions.candidates import Candidates, Counts
    from acrosense.definitions.features import Features
    from acrosense.definitions.patterns import scan
    from acrosense.definitions.sites import Sink, Site
    from acrosense.definitions.text import Text, Vocabulary

assert (DEPTH, MOST_TREES) == (5, 400), "the sizes of Forest's arrays follow from these"

_STAGE = cython.declare(cython.int, 10)  # Trees between two looks at who is still in the running.
_UNIT = cython.declare(cython.double, LOGIT_UNIT)
_HOPELESS = cython.declare(cython.int, 5 * LOGIT_UNIT)


@cython.final
@cython.cclass
class Forest:
    """Complete binary trees. Node n of a tree has children 2n and 2n + 1, and the root is node 1."""

    size: cython.int
    features: cython.uchar[12800]
    thresholds: cython.short[12800]
    leaves: cython.int[12800]

    def __init__(self, model: Model) -> None:
        self.size = len(model.leaves) >> DEPTH
        padding = [0] * (12800 - len(model.leaves))
        self.features, self.thresholds = model.splits + padding, model.thresholds + padding
        self.leaves = model.leaves + padding

    @cython.cfunc
    @cython.exceptval(check=False)
    def stage(self, first: cython.int, described: Features, number: cython.int) -> cython.int:
        """What the trees of one stage add to a candidate's score."""
        total: cython.int = 0
        row: cython.Py_ssize_t = 128 * number
        root: cython.Py_ssize_t
        for root in range(32 * first, 32 * min(first + _STAGE, self.size), 32):
            node: cython.Py_ssize_t = 1
            for _ in range(5):
                value = described.values[row + self.features[root + node]]
                node = 2 * node + (value > self.thresholds[root + node])
            total += self.leaves[root + node - 32]
        return total


@cython.final
@cython.cclass
class Search(Sink):
    """The working state of one call."""

    text: Text
    site: Site
    candidates: Candidates
    features: Features
    forest: Forest
    plain_score: cython.double
    threshold: cython.double
    totals: cython.int[8]
    found: list[Definition]
    last_end: cython.int
    ordered: cython.bint

    def __init__(self, forest: Forest, counts: Counts, model: Model) -> None:
        self.text = Text()
        self.site = Site(self.text)
        self.candidates = Candidates(self.site, counts)
        self.features, self.forest = Features(self.candidates), forest
        self.plain_score, self.threshold, self.totals = model.plain_score, model.threshold, [0] * 8

    @cython.cfunc
    def run(self) -> list[Definition]:
        found: list[Definition] = []
        self.found, self.last_end, self.ordered, self.candidates.entry_end = found, 0, True, -100
        scan(self.site, self)
        if not self.ordered:
            found.sort(key=attrgetter("short_start"))
        return found

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def consider(self, site: Site) -> cython.int:
        candidates = self.candidates
        if not candidates.open():
            return 0
        start = candidates.plain_start()
        if start >= 0:
            return self.accept(start, site.edge, self.plain_score)
        candidates.gather()
        if candidates.size == 0:
            return 0
        self.features.describe()
        best = self.rank()
        if self.totals[best] < -_UNIT:
            return 0
        score = self.probability(best)
        return (
            self.accept(candidates.starts[best], candidates.ends[best], score)
            if score >= self.threshold
            else 0
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def rank(self) -> cython.int:
        """Score the candidates and return the best. "No definition" competes too, with a score of 0.

        A candidate that falls far behind gets no more trees, and the ranking ends when one runner is left.
        """
        size, best, top, first = self.candidates.size, 0, 0, 0
        for number in range(size):
            self.totals[number] = 0
        running, runners = (1 << size) - 1, 2
        while first < self.forest.size and runners > 1:
            for number in range(size):
                if running >> number & 1:
                    self.totals[number] += self.forest.stage(first, self.features, number)
            for number in range(size):
                if running >> number & 1 and (
                    not running >> best & 1 or self.totals[number] > self.totals[best]
                ):
                    best = number
            top = max(0, self.totals[best])
            runners = 1 if top < _HOPELESS else 0
            for number in range(size):
                if self.totals[number] < top - _HOPELESS:
                    running &= ~(1 << number)
                runners += running >> number & 1
            first += _STAGE
        return best

    @cython.cfunc
    def probability(self, best: cython.int) -> cython.double:
        """The softmax of the scores, to four places."""
        top = self.totals[best]
        total: cython.double = 2.718281828459045 ** (-top / _UNIT)
        for number in range(self.candidates.size):
            total += 2.718281828459045 ** (min(0, self.totals[number] - top) / _UNIT)
        return cython.cast(cython.int, 10000 / total) / 10000.0

    @cython.cfunc
    def accept(self, start: cython.int, end: cython.int, score: cython.double) -> cython.int:
        site, source, found = self.site, self.text.source, self.found
        definition = Definition(
            source[site.start : site.end], source[start:end], site.start, site.end, start, end, score
        )
        if min(start, site.start) < self.last_end:
            self.ordered = False
            for index in range(len(found) - 1, max(-1, len(found) - 5), -1):
                if _are_rivals(found[index], definition):
                    if found[index].score >= score:
                        return 0
                    del found[index]
        found.append(definition)
        self.last_end = max(self.last_end, end, site.end)
        return 0


def _are_rivals(one: Definition, other: Definition) -> bool:
    """Whether they read the same short form twice, or each takes the other's short form for its long form."""
    if one.short_start < other.short_end and other.short_start < one.short_end:
        return True
    return (
        one.long_start <= other.short_start < one.long_end
        and other.long_start <= one.short_start < other.long_end
    )


@cython.final
@cython.cclass
class Detector:
    """Tells a text's language, and gives the vocabulary to read it with."""

    markers: Vocabulary
    codes: list[str]
    vocabularies: list[Vocabulary | None]
    load: Callable[[int], Vocabulary]

    def __init__(self, markers: Vocabulary, codes: list[str], load: Callable[[int], Vocabulary]) -> None:
        """`codes[0]` stands for no language, and `load(n)` builds the vocabulary for `codes[n]`."""
        self.markers, self.codes, self.load, self.vocabularies = markers, codes, load, [None] * len(codes)

    def language(self, source: str) -> str:
        text: Text = Text()
        text.open(_checked(source), self.markers)
        return self.codes[text.vote(self.markers, len(self.codes) - 1)]

    @cython.ccall
    def vocabulary(self, text: Text) -> Vocabulary:
        number = text.vote(self.markers, len(self.codes) - 1)
        vocabulary = self.vocabularies[number]
        if vocabulary is None:
            vocabulary = self.vocabularies[number] = self.load(number)
        return vocabulary


@cython.cfunc
def _checked(source: object) -> str:
    if not isinstance(source, str):
        raise TypeError(f"the text must be a str, not {type(source).__name__}")
    if len(source) > 2_000_000_000:
        raise AcrosenseError("a text can have at most 2,000,000,000 characters; split it")
    return source if type(source) is str else str.__str__(source)


@cython.final
@cython.cclass
class Ranker:
    """A finder. It may be called from many threads at once."""

    model: Model
    forest: Forest
    counts: Counts
    detector: Detector
    vocabulary_of: Callable[[str], Vocabulary]
    idle: list[Search]

    def __init__(self, model: Model, detector: Detector, vocabulary_of: Callable[[str], Vocabulary]) -> None:
        self.model, self.forest, self.counts = model, Forest(model), Counts(model.counts)
        self.detector, self.vocabulary_of, self.idle = detector, vocabulary_of, []

    def __call__(self, text: object, lang: object = None) -> list[Definition]:
        source = _checked(text)
        try:
            search: Search = self.idle.pop()
        except IndexError:
            search = Search(self.forest, self.counts, self.model)
        search.text.open(source, self.detector.markers)
        search.text.vocabulary = (
            self.detector.vocabulary(search.text) if lang is None else self.vocabulary_of(lang)
        )
        found = search.run()
        search.text.source, search.found = "", None  # type: ignore[assignment]
        self.idle.append(search)
        return found
