"""What mining and expansion rely on from every context method."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense import AcrosenseError, Sense, contexts, find
from acrosense.contexts import Use, centroids
from acrosense.contexts.terms import Words

TEXTS = [
    "Exercise on a treadmill raised the heart rate (HR) by ten beats.",
    "The heart rate (HR) and the pulse fell during sleep.",
    "Survival was longer, with a hazard ratio (HR) of 0.7 for death.",
    "The adjusted hazard ratio (HR) for mortality was 1.4 in the cohort.",
]
SENSES = [Sense("HR", "heart rate", 2), Sense("HR", "hazard ratio", 2)]


def trained(method):
    corpus = method.fit_corpus(TEXTS)
    described = [method.describe(text, find(text))[0] for text in TEXTS]
    return corpus, method.trainer(corpus)(SENSES, described, [0, 0, 1, 1])


def probabilities(method, corpus, model, text):
    chooser, start = method.chooser(corpus, len(TEXTS)), text.index("HR")
    candidates = chooser.candidates("HR", [sense.long for sense in SENSES], model)
    return chooser.choose(Use(Words(text), [(start, start + 2)]), candidates).probabilities


@pytest.mark.parametrize("name", contexts.METHODS)
def test_a_method_learns_senses_and_is_deterministic(name):
    method = contexts.method(name)
    corpus, model = trained(method)
    pulse, hazard = probabilities(method, corpus, model, "HR on the treadmill during exercise")
    assert pulse > hazard
    pulse, hazard = probabilities(method, corpus, model, "The adjusted HR for mortality")
    assert hazard > pulse
    assert trained(method) == (corpus, model)


@pytest.mark.parametrize("name", contexts.METHODS)
def test_a_context_says_nothing_of_the_masked_long_form(name):
    texts = [f"We saw the {long} (HR) rise. Later HR fell." for long in ("heart rate", "hazard ratio")]
    first, second = (contexts.method(name).describe(text, find(text)) for text in texts)
    assert first == second != []


def test_an_unknown_method_is_refused():
    with pytest.raises(AcrosenseError, match="centroids or maxent"):
        contexts.method("oracle")


def test_terms_ignore_case_and_plurals_but_not_capitals():
    assert len(set(Words("Tumours tumour").terms())) == len(set(Words("SNPs SNP").terms())) == 1
    assert len(set(Words("ALL all").terms())) == 2


@pytest.mark.hot_loop
@given(
    st.text("ab İ1.-Z=", max_size=30),
    st.integers(1, 400),
    st.lists(
        st.tuples(st.integers(), st.integers()).map(lambda it: (it[0] % 5000, it[1] % 5000)), max_size=12
    ),
)
def test_a_context_is_bounded_whatever_the_text_and_spans(piece, repeats, spans):
    text = "".join(f"{piece} w{number}" for number in range(repeats))
    context = Words(text).context(spans)
    assert context[0] < len(context) <= 473


@pytest.mark.hot_loop
@settings(max_examples=12)
@given(st.lists(st.text("abc XY1.", max_size=30), max_size=4))
def test_any_corpus_gives_a_lexicon(sample):
    corpus = centroids.fit_corpus(sample)
    model = centroids.trainer(corpus)(
        SENSES, [Words(text).context().tobytes() for text in sample], [0] * len(sample)
    )
    assert 0 < sum(probabilities(centroids, corpus, model, "abc HR XY")) <= 1


@pytest.mark.hot_loop
def test_compiled_and_uncompiled_agree(uncompiled):
    assert uncompiled("acrosense.contexts.centroids:fit_corpus", [(TEXTS * 2,)]) == [
        centroids.fit_corpus(TEXTS * 2)
    ]
