import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense import Definition, Variant
from acrosense.senses import SenseSettings, Sighting, build_senses, left_context


def build(short, *sightings, dominant=None):
    return build_senses(short, sightings, dominant or {}, SenseSettings())


def names(short, *sightings, **options):
    return [(sense.long, sense.count) for sense in build(short, *sightings, **options)[0]]


def test_senses_pool_the_counts_and_years_of_their_variants():
    senses, labels = build(
        "ER",
        Sighting("oestrogen receptor", "the ", 2, since=1975),
        Sighting("endoplasmic reticulum", "the ", 4),
        Sighting("estrogen receptor", "the ", 3, since=1990),
        Sighting("estrogen receptor", "of ", 1, since=1984),
    )
    assert [(sense.long, sense.count, sense.since) for sense in senses] == [
        ("estrogen receptor", 6, 1975),
        ("endoplasmic reticulum", 4, None),
    ]
    assert senses[0].variants == (
        Variant("estrogen receptor", 4, 1984),
        Variant("oestrogen receptor", 2, 1975),
    )
    assert labels == [0, 1, 0, 0]


def test_a_long_form_cut_short_gets_its_first_words_back():
    senses, labels = build(
        "ADHD",
        Sighting("attention deficit and hyperactivity disorder", "with ", 5),
        Sighting("hyperactivity disorder", "attention deficit and "),
    )
    assert senses[0].variants == (Variant("attention deficit and hyperactivity disorder", 6),)
    assert labels == [0, 0]


@pytest.mark.parametrize("overlong", ["rats with renal failure", "renal failure, not otherwise specified"])
def test_an_overlong_long_form_is_trimmed(overlong):
    senses, _ = build("RF", Sighting("renal failure", "in ", 9), Sighting(overlong, "in "))
    assert [sense.variants for sense in senses] == [(Variant("renal failure", 10),)]


def test_a_word_that_gives_the_short_form_a_letter_is_not_trimmed():
    found = names("DA", Sighting("dopamine", "of ", 30), Sighting("dopamine agonist", "a "))
    assert found == [("dopamine", 30), ("dopamine agonist", 1)]


def test_trimming_leaves_no_half_of_a_bracket():
    senses, _ = build(
        "CML", Sighting("carboxymethyl lysine", "of ", 9), Sighting("N-(carboxymethyl)lysine", "of ")
    )
    assert all(v.long.count("(") == v.long.count(")") for sense in senses for v in sense.variants)


def test_a_doubted_one_off_is_junk_only_beside_an_established_sense():
    doubted = Sighting("squares mean", "least ", score=0.5)
    assert build("SEM", Sighting("scanning electron microscopy", "by ", 20), doubted)[1] == [0, -1]
    assert build("SEM", Sighting("scanning electron microscopy", "by ", 2), doubted)[1] == [0, 1]


def test_a_short_form_does_not_define_itself():
    assert build("Review", Sighting("review.")) == ([], [-1])


def test_a_nested_abbreviation_is_spelt_out_by_the_corpus():
    sightings = Sighting("K channel", "the ", 4), Sighting("potassium channel", "the ", 2)
    assert len(names("KC", *sightings)) == 2
    assert names("KC", *sightings, dominant={"K": "potassium"}) == [("potassium channel", 6)]


def test_spelling_out_does_not_part_a_form_from_its_other_spellings():
    sightings = [Sighting(long, "a ", 2) for long in ("microRNA", "micro RNA", "micro ribonucleic acid")]
    assert len(names("miRNA", *sightings, dominant={"RNA": "ribonucleic acid"})) == 1


@pytest.mark.parametrize(
    ("sightings", "name"),
    [
        ([Sighting("Heart rate", ".")], "heart rate"),
        ([Sighting("HEART RATE VARIABILITY", ".")], "heart rate variability"),
        ([Sighting("Alzheimer's disease", ".")], "Alzheimer's disease"),
        ([Sighting("World Health Organization", ".")], "World Health Organization"),
        ([Sighting("Down syndrome", ".", 5), Sighting("Down syndrome", "with ")], "Down syndrome"),
        ([Sighting("Odds Ratio", "the ", 3), Sighting("odds ratio", "the ", 2)], "odds ratio"),
        ([Sighting("monoclonal antibodies", "two ", plural=True)], "monoclonal antibody"),
        ([Sighting("dendritic cells", "of ", 6), Sighting("dendritic cell", "a ", 3)], "dendritic cell"),
        ([Sighting("United States", "the ", 20), Sighting("United State", "the ")], "United States"),
        ([Sighting("invasive species", "of ", plural=True)], "invasive species"),
        ([Sighting("tenaga pengawas", "oleh ")], "tenaga pengawas"),
        (
            [Sighting("calcinuerin inhibitor", "a "), Sighting("calcineurin inhibitor", "a ")],
            "calcineurin inhibitor",
        ),
    ],
)
def test_a_sense_is_named_as_a_person_would_write_it(sightings, name):
    assert [long for long, _ in names("XY", *sightings)] == [name]


@pytest.mark.parametrize(
    ("lead", "before"),
    [
        ("", "."),
        ("It rose. ", "."),
        ("AIMS: ", "."),
        ("We measured the resting ", "measured the resting "),
        ("a non-", "a non-"),
    ],
)
def test_left_context_stays_in_the_sentence(lead, before):
    start = len(lead)
    definition = Definition("HR", "heart rate", start + 12, start + 14, start, start + 10, 1.0)
    assert left_context(lead + "heart rate (HR)", definition) == before


words = st.sampled_from(
    ["heart", "Heart", "rate", "rates", "high", "HR", "of", "hazard", "ratio", "(", "-", "İ"]
)
sightings = st.builds(
    Sighting,
    st.lists(words, max_size=4).map(" ".join),
    st.sampled_from([".", "", "high ", "heart ", "of non-"]),
    st.integers(1, 12),
    st.sampled_from([0.5, 1.0]),
    st.sampled_from([None, 1999, 2020]),
    st.booleans(),
)


@pytest.mark.hot_loop
@pytest.mark.parametrize("settings", [SenseSettings(), SenseSettings("nested-likelihood", "string-measures")])
@given(seen=st.lists(sightings, max_size=8))
def test_senses_account_for_each_sighting_in_any_order(seen, settings):
    dominant = {"HR": "heart rate"}
    senses, labels = build_senses("HR", seen, dominant, settings)
    assert build_senses("HR", seen[::-1], dominant, settings) == (senses, labels[::-1])
    for number, sense in enumerate(senses):
        assert sense.long in [variant.long for variant in sense.variants]
        assert sense.count == sum(
            one.count for one, label in zip(seen, labels, strict=True) if label == number
        )
