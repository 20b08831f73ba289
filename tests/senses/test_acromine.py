"""The paper's method, against its worked examples."""

import random
from collections import Counter
from itertools import combinations

import pytest

from acrosense import cluster
from acrosense.senses import SenseSettings, Sighting, build_senses
from acrosense.senses.linkage import link
from acrosense.senses.nested_likelihood import candidates, likelihoods
from acrosense.senses.similarity import Graph
from acrosense.senses.string_measures import NAMES, all_pairs

PAPER = SenseSettings("nested-likelihood", "string-measures")


def recognised(short, *texts):
    counts = Counter(found.long for text in texts for found in candidates(text) if found.short == short)
    senses, _ = build_senses(short, [Sighting(long, "", count) for long, count in counts.items()], {}, PAPER)
    return [(sense.long, sense.count) for sense in senses]


def in_contexts(ending, count):
    return [
        f"{lead} {ending} here."
        for lead in ["one", "two", "three", "four", "five", "six", "seven", "eight"][:count]
    ]


def test_candidates_are_the_sentence_up_to_a_bracketed_short_form():
    text = "It fell (see below). Then the heart rate (HR) rose (p < 0.05)."
    (found,) = candidates(text)
    assert (found.short, found.long) == ("HR", "Then the heart rate")
    assert (text[found.short_start : found.short_end], text[found.long_start : found.long_end]) == (
        "HR",
        found.long,
    )


def test_the_lh_score_discounts_a_candidate_by_its_extensions():
    assert likelihoods(Counter({("heart", "rate"): 6, ("hazard", "rate"): 2}))[("rate",)] == 3.0


def test_a_valid_long_form_scores_over_two():
    assert recognised("HR", *in_contexts("heart rate (HR)", 3)) == []
    assert recognised("HR", *in_contexts("heart rate (HR)", 4)) == [("heart rate", 4)]


def test_a_valid_long_form_spells_the_short_form_in_some_order_of_its_words():
    assert recognised("GA", *in_contexts("arabic gum (GA)", 5)) == [("arabic gum", 5)]
    assert recognised("GX", *in_contexts("arabic gum (GX)", 5)) == []


def test_a_valid_long_form_does_not_extend_or_end_a_better_one():
    texts = in_contexts("odds ratio (OR)", 8) + in_contexts("adjusted odds ratio (OR)", 5)
    assert recognised("OR", *texts) == [("odds ratio", 13)]


def test_the_features_reproduce_table_1():
    ((_, row),) = all_pairs(["X-ray photoelectron spectroscopic", "X-ray photoelectron spectroscopy"])
    values = dict(zip(NAMES, row, strict=True))
    printed = {"characters_1": 0.954, "characters_2": 0.953, "characters_3": 0.951, "levenshtein": 0.061}
    printed |= {"words_1": 0.750, "words_2": 0.667, "words_3": 0.500, "bias": 1}
    assert {name: values[name] for name in printed} == pytest.approx(printed, abs=6e-4)


@pytest.mark.parametrize("linkage", ["single", "complete", "centroid", "average"])
def test_each_linkage_groups_spelling_variants(linkage):
    longs = ["polymerase chain reaction", "phosphocreatine", "Polymerase chain reactions", "", "+"]
    groups = cluster(longs, similarity="string-measures", linkage=linkage)
    assert groups == [[longs[0], longs[2]], [longs[1]], [""], ["+"]]


@pytest.mark.parametrize("linkage", ["single", "complete", "centroid", "average"])
@pytest.mark.parametrize("seed", range(8))
def test_the_linkages_agree_with_scipy(linkage, seed):
    hierarchy = pytest.importorskip("scipy.cluster.hierarchy")
    chance, size, threshold = random.Random(seed), 25, 0.25
    points = [complex(chance.random(), chance.random()) / 1.5 for _ in range(size)]
    distances = {(i, j): abs(points[i] - points[j]) for i, j in combinations(range(size), 2)}
    expected = {node: frozenset([node]) for node in range(size)}
    for step, (i, j, distance, _) in enumerate(hierarchy.linkage(list(distances.values()), linkage)):
        if distance >= threshold:
            break
        expected[size + step] = expected.pop(i) | expected.pop(j)
    graph = Graph(size, {pair: 1 - distance for pair, distance in distances.items()})
    assert set(map(frozenset, link(graph, linkage, threshold, [1] * size))) == set(expected.values())
