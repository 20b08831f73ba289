import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense import read
from acrosense.expansion.rewriting import rewrite


@pytest.mark.parametrize(
    ("definition", "use", "rewritten"),
    [
        ("The heart rate (HR) rose.", "Then  HR\tfell.\r\n", "Then  heart rate\tfell.\r\n"),
        (
            "The heart rate (HR) rose.",
            "HR fell, e.g. HR at rest.",
            "Heart rate fell, e.g. heart rate at rest.",
        ),
        ("Heart rate (HR) rose.", "Then HR fell.", "Then heart rate fell."),
        ("Hodgkin lymphoma (HL) is rare.", "Most HL is cured.", "Most Hodgkin lymphoma is cured."),
        ("One monoclonal antibody (MA) bound.", "Two MAs did not.", "Two monoclonal antibodies did not."),
        ("Two small molecules (SMs) bound.", "One SM's effect grew.", "One small molecule's effect grew."),
        ("We used a line of sight (LOS).", "Both LOSs met.", "Both lines of sight met."),
        ("We saw ventricular tachy-\ncardia (VT).", "Most VT ended.", "Most ventricular tachycardia ended."),
    ],
)
def test_uses_are_replaced_to_fit_and_definitions_stay(definition, use, rewritten):
    assert rewrite(f"{definition} {use}") == f"{definition} {rewritten}"


def test_guesses_need_a_minimum_score():
    text = "Patients with COPD had a high BMI."
    assert rewrite(text) == text
    assert (
        rewrite(text, glossary={"BMI": "body mass index"}) == "Patients with COPD had a high body mass index."
    )
    assert "with chronic obstructive pulmonary disease had" in rewrite(text, min_score=0.5)


def test_first_use_spells_out_only_what_is_not_yet_defined():
    text = "Our SOP and heart rate (HR) log: the SOP covers HR."
    assert rewrite(text, glossary={"SOP": "standard operating procedure"}, first_use=True) == (
        "Our standard operating procedure (SOP) and heart rate (HR) log: the SOP covers HR."
    )


@pytest.mark.parametrize(
    ("name", "source", "rewritten"),
    [
        ("a.md", "# Plan\r\n\r\nOur **QX** and `QX`.\r\n", "# Plan\r\n\r\nOur **q\\_x & 5%** and `QX`.\r\n"),
        ("a.md", "Our `code` QX.", "Our `code` q\\_x & 5%."),
        ("a.tex", "Our \\emph{QX} and $QX$. % QX\n", "Our \\emph{q\\_x \\& 5\\%} and $QX$. % QX\n"),
    ],
)
def test_markup_survives_and_long_forms_stay_text(tmp_path, name, source, rewritten):
    (tmp_path / name).write_bytes(source.encode())
    [document] = read(tmp_path / name)
    assert rewrite(document, glossary={"QX": "q_x & 5%"}) == rewritten


@given(st.lists(st.text(" \n\r\t.,é😀abc"), min_size=2, max_size=5))
def test_no_other_character_changes(pieces):
    text = " QXZ ".join(pieces)
    assert rewrite(text, glossary={"QXZ": "9 things"}) == text.replace("QXZ", "9 things")


def test_a_greek_letter_in_mathematics_belongs_to_its_short_form(tmp_path):
    source = "Tumour necrosis factor $\\alpha$ (TNF-$\\alpha$) rose, and TNF-$\\alpha$ fell."
    (tmp_path / "a.tex").write_text(source)
    assert rewrite(*read(tmp_path / "a.tex")) == source
