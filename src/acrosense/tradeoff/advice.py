"""Which learner to train, on how much data, in plain words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from acrosense.tradeoff.results import Result
from acrosense.tradeoff.settings import Goal
from acrosense.tradeoff.units import show_bytes, show_seconds

POOR = 0.8  # Under this share of the best quality seen, only the user's own floor admits a result.
_TRIFLE = 0.1  # Seconds: a saving too small to give up any quality for.


class Recommendation(NamedTuple):
    """The advice, and the result that it names, if any is good enough. As a string, it is the whole text."""

    choice: Result | None
    headline: str
    reasons: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.headline, *self.reasons))


def recommend(results: Sequence[Result], goal: Goal, chance: float) -> Recommendation:
    """The cheapest result within the limits that is good enough.

    That means `goal.min_quality` or, without one, within `goal.tolerance` of the best that the limits allow.
    `results` are the measured ones, and `chance` is the quality that guessing would reach.
    """
    if not results:
        return Recommendation(
            None, "No learner finished a run.", ("Raise the budgets, or try smaller sizes.",)
        )
    best = max(results, key=_quality)
    allowed = [result for result in results if _within_limits(result, goal)]
    if not allowed:
        training = min(result.training_seconds for result in results)
        prediction = min(result.seconds_per_example for result in results)
        quickest = (
            f"The quickest training took {show_seconds(training)}, "
            f"and the quickest prediction {show_seconds(prediction)} an example."
        )
        return Recommendation(None, "No learner meets your limits on time.", (quickest,))
    top = max(allowed, key=_quality)
    if refusal := _refusal(top, best, goal, chance):
        return refusal
    floor = (
        max(top.quality - goal.tolerance, POOR * best.quality)
        if goal.min_quality is None
        else goal.min_quality
    )
    enough = sorted((result for result in allowed if result.quality >= floor), key=_cost)
    choice = max((result for result in enough if _cost(result) <= _cost(enough[0]) + _TRIFLE), key=_quality)
    reasons = [
        f"It reaches F1 {choice.quality:.3f} (±{choice.quality_sd:.3f}), trains in "
        f"{show_seconds(choice.training_seconds)} and predicts in "
        f"{show_seconds(choice.seconds_per_example)} an example.",
        _why(choice, top, goal),
    ]
    if top.quality < best.quality:
        reasons.append(f"Without your limits on time, {_named(best)} reaches {best.quality:.3f}.")
    reasons += _asides(choice, results, goal)
    return Recommendation(choice, f"Use {_named(choice)} of training data.", tuple(reasons))


def _refusal(top: Result, best: Result, goal: Goal, chance: float) -> Recommendation | None:
    """Why even `top`, the best result within the limits on time, should not be used."""
    overall = f"The best result is F1 {best.quality:.3f}, from {_named(best)}."
    limited = (
        () if top.quality == best.quality else (f"Within your limits on time the best is {top.quality:.3f}.",)
    )
    if goal.min_quality is not None:
        if top.quality >= goal.min_quality:
            return None
        headline = f"No learner reaches F1 {goal.min_quality:g}{' within your limits' if limited else ''}."
        return Recommendation(None, headline, (overall, *limited))
    if best.quality - best.quality_sd <= chance:
        guessing = f"Guessing would score about {chance:.3f}. Check the labels, or add examples."
        return Recommendation(None, "No learner does clearly better than guessing.", (overall, guessing))
    if top.quality < POOR * best.quality or top.quality <= chance:
        remedy = "Allow more time, or set a minimum quality to accept less."
        return Recommendation(
            None, "Only poor results meet your limits on time.", (overall, *limited, remedy)
        )
    return None


def _why(choice: Result, top: Result, goal: Goal) -> str:
    scope = " within your limits" if goal.max_training_time or goal.max_prediction_time else ""
    if choice.quality == top.quality:
        return f"Nothing{scope} scores higher."
    return (
        f"The best{scope}, {_named(top)}, scores {top.quality - choice.quality:.3f} more, but takes "
        f"{show_seconds(_cost(top))} against {show_seconds(_cost(choice))} to train and test."
    )


def _asides(choice: Result, results: Sequence[Result], goal: Goal) -> Iterator[str]:
    """What a reader of the plots would ask next."""
    own = [result for result in results if result.learner == choice.learner]
    if own[1:] and own[-1] is choice and choice.quality - own[-2].quality > goal.tolerance:
        yield "It is still improving, so more data would probably help."
    rivals = [result for result in results if result.size_bytes == choice.size_bytes]
    leader = max(rivals, key=lambda result: result.performance)
    if leader.quality < choice.quality - goal.tolerance:
        size = show_bytes(leader.size_bytes)
        yield f"At {size}, {leader.learner} leads on Performance, but its F1 is only {leader.quality:.3f}."


def _within_limits(result: Result, goal: Goal) -> bool:
    spent = (
        (result.training_seconds, goal.max_training_time),
        (result.seconds_per_example, goal.max_prediction_time),
    )
    return all(limit is None or seconds <= limit for seconds, limit in spent)


def _quality(result: Result) -> float:
    return result.quality


def _cost(result: Result) -> float:
    """Prediction counts too, or K-NN, which only stores its data, would pass for quick."""
    return result.training_seconds + result.seconds_per_example * result.test_examples


def _named(result: Result) -> str:
    return f"{result.learner} on {show_bytes(result.size_bytes)}"
