import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

TEXT = "The heart rate (HR) rose. Then HR fell in COPD patients."


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("acrosense", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def pairs(doc):
    return [(span.start, span.text, span._.long_form.text) for span in doc._.abbreviations]


def test_every_use_points_at_the_defining_span(nlp):
    doc = nlp(TEXT)
    assert pairs(doc) == [(4, "HR", "heart rate"), (9, "HR", "heart rate")]
    assert doc[9:10]._.long_form == doc[1:3]
    assert doc[0:1]._.long_form is None
    assert nlp.make_doc(TEXT)._.abbreviations == []


def test_results_survive_serialisation_and_processes(nlp):
    doc = nlp(TEXT)
    stored = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes())
    copies = [Doc(nlp.vocab).from_bytes(doc.to_bytes()), *stored.get_docs(nlp.vocab)]
    copies += nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)
    assert [pairs(copy) for copy in copies] == [pairs(doc)] * 6


def test_make_serializable_gives_scispacys_dictionaries():
    doc = pipeline(make_serializable=True)(TEXT)
    assert doc._.abbreviations[1] == {
        "short_text": "HR",
        "short_start": 9,
        "short_end": 10,
        "long_text": "heart rate",
        "long_start": 1,
        "long_end": 3,
    }
    assert doc[9:10]._.long_form == "heart rate"


def test_an_option_resolves_undefined_abbreviations():
    *defined, guessed = pipeline(resolve_undefined=True)(TEXT)._.abbreviations
    assert all(isinstance(span._.long_form, Span) for span in defined)
    assert (guessed.text, guessed._.long_form) == ("COPD", "chronic obstructive pulmonary disease")


def test_find_gives_a_long_form_and_its_uses(nlp):
    doc, component = nlp.make_doc(TEXT), nlp.get_pipe("acrosense")
    assert component.find(doc[9:10], doc) == (doc[1:3], {doc[4:5], doc[9:10]})
    assert component.find(doc[0:1], doc) == (doc[0:1], set())


def test_it_needs_no_import():
    program = (
        f"import spacy; n = spacy.blank('en'); n.add_pipe('acrosense'); print(n({TEXT!r})._.abbreviations)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[HR, HR]"


def test_a_long_form_that_wraps_is_still_a_span(nlp):
    assert pairs(nlp("The heart\nrate (HR) rose.")) == [(5, "HR", "heart\nrate")]
