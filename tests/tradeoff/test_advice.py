import pytest

from acrosense.tradeoff import Goal
from acrosense.tradeoff.advice import recommend
from acrosense.tradeoff.results import Result


def result(learner, size, quality, fit, predict=0.1):
    timing = {"fit_seconds": fit, "predict_seconds": predict, "performance": quality * size / fit}
    return Result(learner, size, 100, 100, "ok", quality=quality, quality_sd=0.01, **timing)


RESULTS = [
    result("bayes", 1000, 0.16, 0.01),
    result("svm", 1000, 0.80, 1),
    result("bayes", 4000, 0.17, 0.04),
    result("svm", 4000, 0.90, 4),
    result("knn", 4000, 0.895, 2, predict=50),
    result("forest", 4000, 0.905, 60),
]


def chosen(results=RESULTS, chance=0.1, **goal):
    choice = recommend(results, Goal(**goal), chance).choice
    return choice and (choice.learner, choice.size_bytes)


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ({}, ("svm", 4000)),
        ({"tolerance": 0}, ("forest", 4000)),
        ({"max_training_time": 3}, ("knn", 4000)),
        ({"max_training_time": 3, "max_prediction_time": 0.01}, ("svm", 1000)),
        ({"min_quality": 0.75}, ("svm", 1000)),
        ({"min_quality": 0.95}, None),
        ({"max_training_time": 0.001}, None),
    ],
)
def test_the_cheapest_good_result_within_the_limits_is_chosen(goal, expected):
    assert chosen(**goal) == expected


def test_a_fast_learner_of_poor_quality_is_chosen_only_on_request():
    assert "Only poor results" in str(recommend(RESULTS, Goal(max_training_time=0.5), 0.1))
    assert chosen(max_training_time=0.5, min_quality=0.1) == ("bayes", 4000)


def test_nothing_is_recommended_when_guessing_does_as_well():
    assert chosen([result("svm", 1000, 0.505, 1)], chance=0.5) is None


def test_no_quality_is_given_up_to_save_milliseconds():
    assert chosen([result("svm", 1000, 0.9, 0.01), result("svm", 4000, 0.905, 0.04)]) == ("svm", 4000)


def test_the_advice_says_why_in_words():
    words = str(recommend(RESULTS, Goal(), 0.1))
    assert words.startswith("Use svm on 4 KB of training data. It reaches F1 0.900")
    assert "forest on 4 KB, scores 0.005 more" in words and "more data would probably help" in words
    assert "bayes leads on Performance, but its F1 is only 0.170" in words
