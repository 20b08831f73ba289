import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense import AcrosenseError, cluster
from acrosense.senses import same_sense, singular

VARIANTS = [
    ("ER", "estrogen receptor", "Oestrogen receptors"),
    ("TNF-α", "tumour necrosis factor-α", "tumor necrosis factor alpha"),
    ("T2DM", "diabetes mellitus type 2", "type II diabetes mellitus"),
    ("EGFR", "EGF receptor", "epidermal growth factor receptor"),
    ("SBP", "systolic BP", "systolic blood pressure"),
    ("MAPK", "MAP kinase", "mitogen-activated protein kinase"),
    ("IKK", "I kappa B kinase", "IkappaB kinase"),
    ("CT", "computed tomography", "computerised tomographic"),
    ("PD", "Parkinson’s disease", "Parkinson disease"),
    ("RCC", "renal cell carcinoma", "renal cell cancer"),
    ("GFR", "glomerular filtration rate", "glomerular filtation rate"),
    ("Kemenag", "Kementrian Agama", "Kementerian Agama"),
]
TWINS = [
    ("type 1 diabetes", "type 2 diabetes"),
    ("type I collagen", "type 3 collagen"),
    ("ribosomal protein L15", "ribosomal protein L23"),
    ("ribosomal protein L1", "ribosomal protein S1"),
    ("adenosine diphosphate", "adenosine triphosphate"),
    ("adenosine di-phosphate", "adenosinetriphosphate"),
    ("interleukin-1α", "interleukin-1 beta"),
    ("interleukin 1 receptor 2", "interleukin 2 receptor 1"),
    ("1,2-dichloroethane", "1,1-dichloroethane"),
    ("small cell lung cancer", "non-small cell lung cancer"),
    ("left ventricular ejection fraction", "right ventricular ejection fraction"),
    ("CD4+ T cell", "CD4- T cell"),
    ("potassium sulfate", "potassium sulfite"),
    ("endothelial cell", "epithelial cell"),
    ("chronic liver disease", "chronic lung disease"),
    ("cyclooxygenase", "cyclooxygenase inhibitor"),
    ("bone mineral density", "bone sialoprotein"),
    ("Kementerian Pertanian", "Kementerian Pertahanan"),
]
WORDS = [
    "type",
    "1",
    "2",
    "II",
    "non-",
    "di",
    "tri",
    "α",
    "cell",
    "cells",
    "receptor",
    "BP",
    "blood",
    "pressure",
    "tumor",
    "tumour",
    "of",
    "-",
    "+",
    "é",
    "ß",
    "漢",
    "(",
    ")",
    "'s",
]
long_forms = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join) | st.text(max_size=12)


def as_sets(groups):
    return {frozenset(group) for group in groups}


@pytest.mark.parametrize(("short", "a", "b"), VARIANTS)
def test_variants_merge_with_or_without_their_short_form(short, a, b):
    assert cluster([a, b], short) == cluster([a, b]) == [[a, b]]


@pytest.mark.parametrize(("a", "b"), TWINS)
def test_near_twins_stay_apart(a, b):
    assert cluster([a, b]) == cluster([a, b], "AB") == [[a], [b]]


@pytest.mark.parametrize("threshold", [None, 0.95])
def test_a_form_close_to_two_twins_does_not_chain_them(threshold):
    twins = ["nitric oxide synthase 1", "nitric oxide synthase 2", "nitric oxide synthase 3"]
    groups = cluster(
        [*twins, "nitric oxide synthase", "nitric oxide synthase type 2"], "NOS", threshold=threshold
    )
    assert [len(set(group) & set(twins)) for group in groups if set(group) & set(twins)] == [1, 1, 1]


def test_plain_single_link_does_chain_them():
    longs = ["nitric oxide synthase 1", "nitric oxide synthase 2", "nitric oxide synthase"]
    assert cluster(longs, "NOS", linkage="single", threshold=0.95) == [longs]


def test_groups_keep_the_order_of_first_appearance_and_drop_repeats():
    longs = ["heart rates", "hazard ratio", "heart rate", "hazard ratio"]
    assert cluster(iter(longs), "HR") == [["heart rates", "heart rate"], ["hazard ratio"]]
    assert cluster([]) == []


def test_many_twins_each_keep_their_own_variants():
    expected = [[f"ribosomal protein L{n}", f"L{n} ribosomal proteins"] for n in range(200)]
    assert cluster([long for group in expected for long in group], "RPL") == expected


def test_overlong_forms_are_compared_by_spelling_only():
    long = " ".join(f"word{'x' * n}" for n in range(40))
    assert cluster([long, long.upper(), long + " gene"]) == [[long, long.upper()], [long + " gene"]]


@pytest.mark.hot_loop
@given(st.lists(long_forms, max_size=8), st.sampled_from([None, "", "BP", "T2"]), st.randoms())
def test_groups_partition_the_forms_whatever_their_order(longs, short, chance):
    groups = cluster(longs, short)
    assert sorted(long for group in groups for long in group) == sorted(set(longs))
    chance.shuffle(longs)
    assert as_sets(cluster(longs, short)) == as_sets(groups)


@pytest.mark.hot_loop
@given(long_forms, long_forms)
def test_same_sense_is_symmetric_and_agrees_with_cluster(a, b):
    assert same_sense(a, b) == same_sense(b, a) == (len(cluster([a, b])) == 1)


@pytest.mark.hot_loop
def test_compiled_and_uncompiled_agree(uncompiled):
    chance = random.Random(0)
    known = [long for row in VARIANTS + TWINS for long in row[-2:]]
    made_up = [" ".join(chance.choices(WORDS, k=chance.choice([2, 4, 29]))) for _ in range(45)]
    calls = [(known, "AB"), (made_up, None), *((pair, "BP") for pair in combinations(made_up[:20], 2))]
    assert uncompiled("acrosense:cluster", calls) == [cluster(*call) for call in calls]


@pytest.mark.parametrize("options", [{"linkage": "ward"}, {"similarity": "cosine"}, {"threshold": 2}])
def test_a_bad_option_is_named(options):
    with pytest.raises(AcrosenseError, match=next(iter(options))):
        cluster(["a", "b"], **options)


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(AcrosenseError, match="list"):
        cluster("heart rate")


def test_an_empty_cell_is_no_long_form():
    with pytest.raises(AcrosenseError, match="not nan"):
        cluster(["heart rate", float("nan")])


@pytest.mark.parametrize(("a", "b"), [("काम", "कम"), ("ปี", "ปู"), ("バス", "パス")])
def test_a_vowel_sign_is_not_dropped_as_an_accent_is(a, b):
    assert cluster([a, b, a + "."]) == [[a, a + "."], [b]]


def test_plural_short_forms_are_filed_under_the_singular():
    plurals = {"SNPs": "SNP", "SNP’s": "SNP", "mAbs": "mAb", "Tregs": "Treg", "IL-6s": "IL-6"}
    assert {short: singular(short) for short in plurals} == plurals
    for short in "AIDS", "As", "Ras", "CRISPR/Cas", "OxPhos", "Polres", "BUMDes", "Kabid Humas", "Koops", "":
        assert singular(short) == short
