import pytest

from acrosense import AcrosenseError, expand


def answers(text, glossary, **options):
    return [(mention.long, mention.source) for mention in expand(text, glossary=glossary, **options)]


def test_a_glossary_outranks_the_inventory_but_not_the_document():
    glossary = {"ER": "exchange rate"}
    assert answers("Tamoxifen helps in ER positive tumours.", glossary) == [("exchange rate", "glossary")]
    assert answers("The emergency room (ER) was full.", glossary) == [("emergency room", "document")]


def test_any_spelling_can_be_listed():
    glossary = {
        "pt": "patient",
        "Ang II": "angiotensin II",
        "SOPs": "procedures",
        "q.d.": "daily",
        "C++": "Cee",
    }
    found = answers("The pt got Ang II q.d. by the SOP, in C++.", glossary)
    assert [long for long, _ in found] == ["patient", "angiotensin II", "daily", "procedures", "Cee"]


def test_context_chooses_among_listed_senses_or_the_answer_is_unsure():
    glossary = {"QM": ["quality manager", "quantum mechanics"]}
    assert answers("The QM signed the quality report.", glossary) == [("quality manager", "glossary")]
    assert answers("Quantum states are the heart of QM.", glossary) == [("quantum mechanics", "glossary")]
    [mention] = expand("I like QM.", glossary=glossary)
    assert mention.long is None
    assert {other.long for other in mention.alternatives} == set(glossary["QM"])


def test_listed_senses_borrow_the_inventorys_contexts():
    glossary = {"ER": ["endoplasmic reticulum", "oestrogen receptor"]}
    assert answers("Tamoxifen helps in ER positive tumours.", glossary) == [
        ("oestrogen receptor", "glossary")
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.csv", b"short,long\nQXZ,quixotic zone\n"),
        ("terms.csv", b"QXZ,quixotic zone\n"),
        (
            "terms.csv",
            "Meaning;Acronym\r\n\r\n quixotic  zone ;QXZ\r\nQuixotic Zone;QXZ\r\n".encode("utf-16"),
        ),
        ("terms.tsv", b"Abbreviation\tDefinition\tNote\nQXZ\tquixotic zone\tnew\n"),
    ],
)
def test_tables_are_read_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert answers("A QXZ.", tmp_path / name) == [("quixotic zone", "glossary")]


def test_a_changed_glossary_takes_effect(tmp_path):
    glossary, path = {"QXZ": "first"}, tmp_path / "terms.csv"
    for long in ("first", "the second"):
        glossary["QXZ"] = long
        path.write_text(f"short,long\nQXZ,{long}\n")
        assert answers("A QXZ.", glossary) == answers("A QXZ.", path) == [(long, "glossary")]


def test_faults_are_named(tmp_path):
    (tmp_path / "terms.csv").write_text("short,long\nA1,one\nQXZ,\n")
    with pytest.raises(AcrosenseError, match=r"terms.csv, line 3: 'QXZ' has no long form"):
        expand("A QXZ.", glossary=tmp_path / "terms.csv")
    with pytest.raises(AcrosenseError, match="non-empty strings"):
        expand("A QXZ.", glossary={"QXZ": None})


def test_long_forms_may_come_in_any_collection_and_change_there():
    longs = {"first": 1}
    glossary = {"ZXQ": longs.keys()}
    assert answers("A ZXQ.", glossary) == [("first", "glossary")]
    longs["second"] = longs.pop("first")
    assert answers("A ZXQ.", glossary) == [("second", "glossary")]


def test_a_list_of_pairs_is_no_glossary():
    with pytest.raises(TypeError, match="a path or a dict"):
        expand("A QXZ.", glossary=[("QXZ", "first")])
