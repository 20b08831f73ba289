# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""The default finder: plain initialisms are accepted at sight, and boosted trees rank the rest."""

from collections.abc import Callable
from operator import attrgetter

import cython

from acrosense.definitions.model import Model
from acrosense.errors import AcrosenseError
from acrosense.records import Definition

if not cython.compiled:
    from acrosense.definitions.candidates import Candidates
    from acrosense.definitions.characters import MARGIN
    from acrosense.definitions.counts import Counts
    from acrosense.definitions.features import Features
    from acrosense.definitions.forest import Contest, Forest
    from acrosense.definitions.patterns import scan
    from acrosense.definitions.sites import Sink, Site
    from acrosense.definitions.text import Text, Vocabulary

# The least scores to report. Any two words can be blended, so a doubtful blend is more often an accident.
_THRESHOLD = cython.declare(cython.double, 0.45)
_BLEND_THRESHOLD = cython.declare(cython.double, 0.55)


@cython.final
@cython.cclass
class Search(Sink):
    """The working state of one call."""

    text: Text
    site: Site
    candidates: Candidates
    features: Features
    forest: Forest
    blend_forest: Forest
    contest: Contest
    plain_score: cython.double
    found: list[Definition]
    last_end: cython.int
    ordered: cython.bint

    def __init__(self, forest: Forest, blend_forest: Forest, counts: Counts, plain_score: float) -> None:
        self.text = Text()
        self.site = Site(self.text)
        self.candidates = Candidates(self.site, counts)
        self.features, self.contest = Features(self.candidates), Contest()
        self.forest, self.blend_forest, self.plain_score = forest, blend_forest, plain_score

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
        blends = self.text.vocabulary.blends
        best = self.contest.run(self.blend_forest if blends else self.forest, self.features, candidates.size)
        score = self.contest.probability(best)
        if score < (_BLEND_THRESHOLD if blends else _THRESHOLD):
            return 0
        return self.accept(candidates.starts[best], candidates.ends[best], score)

    @cython.cfunc
    @cython.exceptval(-1)
    def accept(self, start: cython.int, end: cython.int, score: cython.double) -> cython.int:
        site, source, found = self.site, self.text.source, self.found
        short_start, short_end, start, end = (
            site.start - MARGIN,
            site.end - MARGIN,
            start - MARGIN,
            end - MARGIN,
        )
        if start < self.last_end and found[len(found) - 1].short_start == start + 1:
            start = min(start, found[len(found) - 1].long_start)  # long form (LF)-binding protein (LFBP)
        definition = Definition(
            source[short_start:short_end], source[start:end], short_start, short_end, start, end, score
        )
        if min(start, short_start) < self.last_end:
            self.ordered = False
            for index in range(len(found) - 1, max(-1, len(found) - 5), -1):
                if _are_rivals(found[index], definition):
                    if found[index].score >= score:
                        return 0
                    del found[index]
        found.append(definition)
        self.last_end = max(self.last_end, end, short_end)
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

    def language(self, source: object) -> str:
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

    forest: Forest
    blend_forest: Forest
    plain_score: cython.double
    counts: Counts
    detector: Detector
    vocabulary_of: Callable[[str], Vocabulary]
    idle: list[Search]

    def __init__(self, model: Model, detector: Detector, vocabulary_of: Callable[[str], Vocabulary]) -> None:
        self.forest, self.blend_forest = Forest(model.trees), Forest(model.blend_trees)
        self.plain_score, self.counts = model.plain_score, Counts(model.counts)
        self.detector, self.vocabulary_of, self.idle = detector, vocabulary_of, []

    def __call__(self, text: object, lang: object = None) -> list[Definition]:
        source = _checked(text)
        try:
            search: Search = self.idle.pop()
        except IndexError:
            search = Search(self.forest, self.blend_forest, self.counts, self.plain_score)
        search.text.open(source, self.detector.markers)
        search.text.vocabulary = (
            self.detector.vocabulary(search.text) if lang is None else self.vocabulary_of(str(lang))
        )
        found = search.run()
        search.text.source, search.text.chars, search.found = "", b"", None  # type: ignore[assignment]
        self.idle.append(search)
        return found
