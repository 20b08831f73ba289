"""Which places in a text are mentions."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense import AcrosenseError, Document, expand


def shorts(text, **options):
    return [mention.short for mention in expand(text, **options)]


def test_every_use_takes_the_definition_even_before_it():
    mentions = expand("ZQT rose. We ran the zonal quake test (ZQT), and the ZQT's cost and two ZQTs.")
    assert [mention.short for mention in mentions] == ["ZQT", "ZQT", "ZQT", "ZQTs"]
    assert {(mention.long, mention.source) for mention in mentions} == {("zonal quake test", "document")}


def test_a_plural_definition_covers_the_singular():
    assert expand("Zonal quake tests (ZQTs) help. One ZQT failed.")[1].long == "Zonal quake tests"


def test_a_redefinition_holds_from_there_on():
    text = "The heart rate (HR) rose. HR fell. The hazard ratio (HR) was 2. That HR is high."
    assert [mention.long for mention in expand(text)] == ["heart rate"] * 2 + ["hazard ratio"] * 2


def test_case_tells_short_forms_apart():
    mentions = expand(
        "A polymerase chain reaction (PCR) was run. PCR, pCR and PCr were noted.", min_score=math.inf
    )
    assert [(it.short, it.source) for it in mentions[1:]] == [
        ("PCR", "document"),
        ("pCR", None),
        ("PCr", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "MATERIALS AND METHODS\nWe did it.",
        "RESULTS: It worked. CONCLUSIONS: Do NOT stop.",
        "THE CAT SAT ON THE MAT",
        "ALL RIGHTS RESERVED",
        "Patients with arthritis need care. AIMS: To fit a Cox model of pain scores.",
        "Patients with stage IV or type II disease entered phase III, as did Henry VIII and Louis XIV.",
        "We gave 5 mL of 10 mM NaCl at pH 7 and 120 mmHg, and stored 2 GB at 40 kHz.",
        "See https://example.org/ABC/XYZ, write to QQ@example.org or open README.md and MAX_SIZE.",
        "McDonald and J.K. Smith used an iPhone, YouTube and PubMed for trial NCT01234567.",
        "The T cells and B cells made vitamin D, with P values below 0.05.",
        "As a cell can, it is in Figure S1.",
    ],
)
def test_what_only_looks_like_a_short_form_is_no_mention(text):
    assert shorts(text) == []


def test_a_defined_form_is_still_a_numeral_after_a_numbered_word():
    text = "We gave intravenous (IV) fluids in stage IV disease. IV access was easy."
    assert [mention.start for mention in expand(text)] == [text.index("IV)"), text.index("IV access")]


def test_a_defined_form_is_still_a_word_where_it_opens_a_sentence():
    text = "We measured arsenic (As) in wells. As expected, the level of As was high."
    assert [mention.start for mention in expand(text)] == [text.index("As)"), text.index("As was")]


def test_compounds_hold_together_unless_a_part_is_defined_or_a_word():
    assert shorts("QXZ-19, QXZ-positive and QXZ-L1 cells") == ["QXZ-19", "QXZ", "QXZ-L1"]
    assert shorts("the zonal quake test (ZQT) and QXZ-ZQT") == ["ZQT", "QXZ", "ZQT"]


def test_an_unknown_short_form_is_reported_as_unsure():
    [mention] = expand("The QXZV was late.")
    assert (mention.short, mention.long, mention.source, mention.score) == ("QXZV", None, None, 0)


def test_the_non_prose_of_a_document_is_passed_over():
    assert shorts(Document("QXZV and `WXYZ` here", non_prose=((9, 15),))) == ["QXZV"]


PIECES = [
    "ER",
    "SNPs",
    "IL-6",
    "U.S.",
    "R&D",
    "heart rate (HR)",
    "HR",
    "IV",
    "THE",
    "tumour",
    "1.4",
    "İİ",
    "ẞ",
]
PIECES += [" ", " ", "-", "\u2011", ".", "\n", "(", ")", "s", "_", "@", "://", "😀", "\ud800", "Ang II"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=40)


@pytest.mark.hot_loop
@given(TEXTS)
def test_mentions_are_ordered_slices_of_the_text_with_probabilities(text):
    mentions = expand(
        text, glossary={"Ang II": ["angiotensin II", "angle two"], "(": "bracket"}, explain=True
    )
    done = 0
    for mention in mentions:
        assert done <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.short
        answered = mention.score * (mention.long is not None)
        assert 0 <= answered + sum(other.score for other in mention.alternatives) <= 1 + 1e-9
        assert (mention.long is None) == (mention.source is None)
        done = mention.end


@pytest.mark.hot_loop
def test_compiled_and_uncompiled_agree(uncompiled, demo):
    texts = [
        "Tamoxifen helps in ER positive tumours; the HR was 1.4 (95% CI). " * 60,
        "Misfolded proteins stress the ER in β cells. THE END of IL-38 and PET-MRI in the U.S.",
        "The World Trade Organization met. The WTO and the heart rate (HR), HRs, İİ and stage IV.",
        "Ketua KPK bertemu anggota DPR untuk membahas Pilkada.",
    ]
    calls = [(text, inventory, None, None, 0.5, True) for text in texts for inventory in (None, demo.path)]
    assert uncompiled("acrosense:expand", calls) == [expand(*call) for call in calls]


def test_a_state_in_an_address_is_no_mention_unless_defined():
    text = "We used a stent (Acme, Irvine, CA, USA) and a probe (Beta, Leeds, UK)."
    assert shorts(text) == ["USA", "UK"]
    assert "CA" in shorts(text, glossary={"CA": "California"})


def test_the_operators_of_a_search_are_no_odds_ratios():
    risk = "Smoking raised the risk of stroke in these patients (OR 1.9; in men OR 2.4, in women OR 1.2)."
    search = (
        " We searched the medical databases for trials in patients with (stroke OR infarct OR ischaemia)."
    )
    assert [it.start < len(risk) for it in expand(risk + search)] == [True] * 3


def test_a_text_is_any_kind_of_str_and_nothing_else():
    class Cell(str):
        pass

    text = "The zonal quake test (ZQT) failed."
    assert expand(Cell(text)) == expand(Document(Cell(text))) == expand(text) != []
    for wrong in None, text.encode(), Document(None):
        with pytest.raises(TypeError, match="must be a str"):
            expand(wrong)


def test_a_minimum_score_in_per_cent_is_refused():
    with pytest.raises(AcrosenseError, match="probability"):
        expand("The MRI was clear.", min_score=80)
