import logging
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense import AcrosenseError
from acrosense.tradeoff import Columns, Design
from acrosense.tradeoff.splits import plan
from acrosense.tradeoff.tasks import load


def planned(pairs, **design):
    return plan(load(pairs, None, Columns()), Design(**design))


@settings(max_examples=40)
@given(
    counts=st.lists(st.integers(8, 40), min_size=2, max_size=4),
    copies=st.integers(0, 8),
    folds=st.sampled_from([None, 2, 3]),
    seed=st.integers(),
)
def test_training_sets_are_nested_stratified_and_share_no_text_with_the_test_set(counts, copies, folds, seed):
    pairs = [
        (f"text {label} é{n:02}", str(label)) for label, count in enumerate(counts) for n in range(count)
    ]
    pairs += [(text.upper().replace(" ", "  "), label) for text, label in pairs[:copies]]
    result = planned(pairs, folds=folds, seed=seed)
    for fold in result.folds:
        assert sorted(fold.order + fold.test) == list(range(len(pairs)))
        sides = [
            {" ".join(pairs[index][0].lower().split()) for index in side} for side in (fold.order, fold.test)
        ]
        assert not sides[0] & sides[1]
        sets = [fold.training(size) for size in result.sizes]
        assert all(larger[: len(smaller)] == smaller for smaller, larger in pairwise(sets))
        whole = Counter(pairs[index][1] for index in fold.order)
        for size, training in zip(result.sizes, sets, strict=True):
            assert size - 16 < sum(len(pairs[index][0].encode()) for index in training) <= size
            part = Counter(pairs[index][1] for index in training)
            assert part.keys() == whole.keys()
            assert all(abs(part[name] - whole[name] * len(training) / whole.total()) < 2.5 for name in whole)
    if folds:
        assert sorted(index for fold in result.folds for index in fold.test) == list(range(len(pairs)))


def test_five_sizes_double_up_to_all_the_training_data(texts):
    result = planned(texts)
    assert [round(result.sizes[-1] / size) for size in result.sizes] == [16, 8, 4, 2, 1]
    assert (len(result.folds[0].training(result.sizes[-1])), len(result.folds[0].test)) == (240, 60)


def test_the_seed_decides_the_split_and_the_order_of_the_file_does_not(texts):
    def order(pairs, seed):
        return [pairs[index] for index in planned(pairs, seed=seed).folds[0].order]

    assert order(texts, 1) == order(texts[::-1], 1) != order(texts, 2)


def test_sizes_come_in_bytes_units_and_shares(texts):
    whole = planned(texts).sizes[-1]
    assert planned(texts, sizes=["50%", 1000, "2 kB", 1.0]).sizes == [1000, 2000, round(whole / 2), whole]


@pytest.mark.parametrize(
    ("size", "cause"), [("1GB", "1 GB is beyond the data"), ("5", "too small"), ("lots", "not a size")]
)
def test_an_impossible_size_is_refused(texts, size, cause):
    with pytest.raises(AcrosenseError, match=cause):
        planned(texts, sizes=[size])


def test_one_class_is_refused():
    with pytest.raises(AcrosenseError, match="only one class, 'spam'"):
        planned([(f"text {n}", "spam") for n in range(9)])


def test_a_class_too_rare_to_split_is_only_trained_on_with_a_warning(texts, caplog):
    with caplog.at_level(logging.WARNING):
        result = planned([("one lone text", "odd"), ("One lone text", "odd"), *texts], folds=3)
    assert "too rare" in caplog.text and "'odd'" in caplog.text
    assert all({0, 1} <= set(fold.order) for fold in result.folds)
