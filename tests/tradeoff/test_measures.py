import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import precision_recall_fscore_support

from acrosense.tradeoff.analysis import Step, convex_hull, pareto_front, performance, plateau, reach
from acrosense.tradeoff.dataset import whole_label
from acrosense.tradeoff.scoring import score
from acrosense.tradeoff.tfidf import Tfidf

CURVE = [Step(100, 1, 0.5), Step(400, 4, 0.8), Step(1600, 64, 0.805)]
TEXTS = st.lists(st.text("abAB1_ -'\n\x1fİßé’中\u0301", max_size=25), min_size=1, max_size=6)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abc")), min_size=1))
def test_scores_are_those_of_scikit_learn(pairs):
    found, expected = zip(*pairs, strict=True)
    scores, _ = score((whole_label(one), whole_label(other)) for one, other in pairs)
    for average, labels in (("macro", sorted(set(expected))), ("micro", None)):
        theirs = precision_recall_fscore_support(
            expected, found, average=average, labels=labels, zero_division=0
        )
        assert [scores[f"{name}_{average}"] for name in ("precision", "recall", "f1")] == pytest.approx(
            theirs[:3]
        )


def test_the_spread_of_a_holdout_is_its_sampling_error():
    _, spreads = score((whole_label("a" if n < 800 else "b"), whole_label("a")) for n in range(1000))
    assert spreads["f1_micro"] == pytest.approx(math.sqrt(0.8 * 0.2 / 1000), rel=0.15)


@settings(max_examples=60)
@given(TEXTS, TEXTS)
def test_features_are_those_of_scikit_learn(training, test):
    ours, theirs = Tfidf(), TfidfVectorizer()
    assume(any(map(theirs.build_analyzer(), training)))
    assert ours.fit_transform(training).toarray() == pytest.approx(theirs.fit_transform(training).toarray())
    assert ours.transform(test).toarray() == pytest.approx(theirs.transform(test).toarray())


def test_performance_is_quality_times_megabytes_over_time_with_weights_as_exponents():
    assert performance(0.5, 8e6, 2) == 2
    assert performance(0.5, 8e6, 2, (2, 1, 0)) == 2 and performance(0.5, 8e6, 2, (1, 0, 2)) == 0.125


def test_the_hull_leaves_out_part_of_the_pareto_front():
    points = {"best": (1, 0.9), "sunken": (5, 0.6), "fastest": (10, 0.5), "dominated": (4, 0.55)}
    assert pareto_front(points) == ["best", "sunken", "fastest"]
    assert convex_hull(points) == ["best", "fastest"]


@given(
    st.dictionaries(st.integers(), st.tuples(st.integers(1, 9), st.integers(1, 9)), min_size=1),
    st.integers(1, 99),
)
def test_the_winner_under_any_weighting_is_on_the_hull(points, weight):
    worth = {name: weight * speed + (100 - weight) * quality for name, (speed, quality) in points.items()}
    winners = {name for name in points if worth[name] == max(worth.values())}
    assert winners <= set(convex_hull(points)) <= set(pareto_front(points))


def test_quality_levels_off_where_no_larger_size_gains_more_than_the_tolerance():
    assert plateau(CURVE, 0.01) == CURVE[1]
    assert plateau(CURVE, 0.001) is None


def test_equal_time_interpolates_and_never_extrapolates():
    assert reach(CURVE, 2) == pytest.approx(Step(200, 2, 0.65))
    assert reach(CURVE, 0.5) is None and reach(CURVE, 1000) == CURVE[-1]
