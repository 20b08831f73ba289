from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense import Document, mine
from acrosense.records import Revision

RATE, RATIO = "The heart rate (HR) fell.", "The hazard ratio (HR) fell."
OTHER = (9, 1, 2000, "The body mass index (BMI) rose.")


def meanings(inventory):
    return {sense.long: sense.count for sense in inventory.senses("HR")}


def test_an_identical_text_counts_once_and_its_earliest_copy_wins(tmp_path):
    copies = [
        Document(RATE, "undated", None, "https://example.org/a"),
        Document(RATE, "late", 2010, "https://example.org/a"),
        Document(RATE, "unlinked", 2001),
        Document(RATE, "second", 2001, "https://example.org/c"),
        Document(RATE, "winner", 2001, "https://example.org/b"),
    ]
    for order in copies, copies[::-1]:
        inventory = mine(order, tmp_path / "out.db", examples=5)
        [sense] = inventory.senses("HR")
        assert (inventory.info.documents, sense.count, sense.since) == (1, 1, 2001)
        assert [(it.doc, it.url) for it in sense.examples] == [("winner", "https://example.org/b")]


@pytest.mark.parametrize(
    ("earlier", "later", "winner"),
    [
        ((2, 2001), (1, 2009), "heart rate"),
        ((1, 2009), (2, 2001), "hazard ratio"),
        ((1, 2009), (1, 2001), "heart rate"),
        ((1, 2001), (1, 2001), "hazard ratio"),
    ],
)
def test_the_newest_revision_wins_by_version_date_and_file_name(earlier, later, winner, corpora, tmp_path):
    # The folders sort the other way, so only the files' own names can give the order.
    first = corpora.pubmed(tmp_path / "z" / "n1.xml", (1, *earlier, RATE))
    second = corpora.pubmed(tmp_path / "a" / "n2.xml", (1, *later, RATIO))
    assert meanings(mine([first, second], tmp_path / "a.db")) == {winner: 1}
    assert meanings(mine([second, first], tmp_path / "b.db")) == {winner: 1}


def test_a_deletion_removes_only_what_came_before_it(corpora, tmp_path):
    deletion = corpora.pubmed(tmp_path / "n2.xml", OTHER, deleted=[1])
    before = corpora.pubmed(tmp_path / "n1.xml", (1, 2, 2009, RATE))
    after = corpora.pubmed(tmp_path / "n3.xml", (1, 1, 2001, RATIO))
    assert meanings(mine([before], tmp_path / "out.db")) == {"heart rate": 1}
    assert meanings(mine([deletion, before], tmp_path / "out.db")) == {}
    assert meanings(mine([after, deletion, before], tmp_path / "out.db")) == {"hazard ratio": 1}


def test_a_text_outlives_the_deletion_of_one_of_its_copies(corpora, tmp_path):
    corpora.pubmed(tmp_path / "corpus/n1.xml", (1, 1, 2001, RATE), (2, 1, 2001, RATE))
    for pmid in 1, 2:
        corpora.pubmed(tmp_path / "corpus/n2.xml", deleted=[pmid])
        assert meanings(mine(tmp_path / "corpus", tmp_path / "out.db")) == {"heart rate": 1}


def test_two_tables_that_both_use_id_1_hold_two_documents(tmp_path):
    for name, text in ("a.csv", RATE), ("b.csv", RATIO):
        (tmp_path / name).write_text(f"id,abstract\n1,{text}\n")
    assert meanings(mine(tmp_path / "*.csv", tmp_path / "out.db")) == {"heart rate": 1, "hazard ratio": 1}


editions = st.tuples(
    st.sampled_from("abc"), st.integers(1, 2), st.sampled_from(["2001", "2002"]), st.booleans()
)


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.none() | editions, st.sampled_from([RATE, RATIO]), st.integers(0, 2)), max_size=12)
)
def test_counts_agree_with_a_plain_replay(tmp_path_factory, events):
    documents, loose, current = [Document(OTHER[3])], set(), {}
    for edition, sentence, number in events:
        revision = edition and Revision(*edition)
        text = "" if revision and revision.deleted else f"{sentence} Trial {number}."
        documents.append(Document(text, revision=revision))
        if revision is None:
            loose.add(text)
        elif revision.deleted:
            current.pop(revision.key, None)
        elif revision.key not in current or edition[1:3] >= current[revision.key][0]:
            current[revision.key] = edition[1:3], text
    texts = loose | {text for _, text in current.values()}
    inventory = mine(documents, tmp_path_factory.mktemp("replay") / "out.db")
    assert inventory.info.documents == len(texts) + 1
    assert meanings(inventory) == Counter(text[4 : text.index(" (")] for text in texts)
