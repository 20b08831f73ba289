import json
from collections import Counter

import pytest
from sklearn.svm import LinearSVC

from acrosense import AcrosenseError
from acrosense.tradeoff import Columns, Design, tradeoff
from acrosense.tradeoff.tasks import load
from acrosense.tradeoff.tasks.conll import entities


def answers(path, task=None, **columns):
    data = load(path, task, Columns(**columns))
    return data.task.name, [example.answer for example in data.examples]


def test_stars_become_sentiment_by_the_papers_rule(write):
    path = write("reviews.csv", "Review Text;Rating\ngrim;1\ndull;2,5\nso so;3\nnice;4.0\ngrand;5 stars\n")
    assert answers(path) == ("sentiment", ["negative", "negative", "positive", "positive"])
    assert answers(path, "classification")[1] == ["1", "2,5", "3", "4.0", "5 stars"]


def test_numeric_labels_are_stars_only_for_sentiment(write):
    path = write("data.csv", "text,label\ngrim,1\nso so,3\ngrand,5\n")
    assert answers(path) == ("classification", ["1", "3", "5"])
    assert answers(path, "sentiment") == ("sentiment", ["negative", "positive"])
    assert answers(write("two.csv", "text,label\ngrim,1\ngrand,2\n"), "sentiment")[1] == ["1", "2"]


def test_labels_come_before_stars_and_their_case_does_not_count(write):
    path = write("data.csv", "text,label,stars\na,Positive,1\nb,Positive,\nc,,5\nd,negative,\n")
    assert answers(path) == ("sentiment", ["Positive", "Positive", "Positive", "negative"])


def test_columns_and_rows_can_be_chosen(write):
    path = write("data.csv", "words,label,kind,shop\na,1,x,Books\nb,1,y,dvd\nc,1,,books\nd,1,z,books\n")
    assert answers(path, text="words", label="kind", where={"shop": "books"}, skip_bad=True)[1] == ["x", "z"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,id\nhello,1\n", "a.csv: the labels are missing"),
        ("a.csv", "text,label\nhello,x\nagain,\n", "a.csv, line 3: the label is missing"),
        (
            "a.jsonl",
            '{"text": "a", "label": "x"}\n{"text": "b", "label": null}',
            "line 2: the label is missing",
        ),
        ("a.jsonl", '{"text": "a", "label": ["x", "y"]}', "line 1: there are several labels"),
        ("a.csv", "text,stars\nhello,9\n", "line 2: '9' is not from 1 to 5 stars"),
        ("a.conll", "Ada B-PER\nsang\nwell O\n", "a.conll, line 2: the tag is missing"),
        ("a.conll", "Ada\nsang\n", "the labels are missing"),
        ("a.conll", "we O\n\nsang O\n", "only one class"),
    ],
)
def test_bad_labels_are_refused_with_their_place(write, name, content, message):
    with pytest.raises(AcrosenseError, match=message):
        answers(write(name, content))


@pytest.mark.parametrize(
    "content",
    [
        "Ada\tB-PER\nKing\tI-PER\n#\tO\n\nOslo\tB-LOC\n",
        "-DOCSTART- -X- O O\r\n\r\nAda NNP I-NP I-PER\r\n"
        "King NNP I-NP I-PER\r\n# # O O\r\n\r\n\r\nOslo NNP I-NP I-LOC",
        "# text = Ada King #\n1\tAda\tB-PER\t-\n2\tKing\tE-PER\t-\n3\t#\tO\t-\n\n"
        "# id = 2\n1\tOslo\tS-LOC\t-\n",
    ],
)
def test_conll_layouts_and_tag_schemes_read_alike(write, content):
    data = load(write("tagged.txt", content), None, Columns())
    assert [example[:2] for example in data.examples] == [
        (["Ada", "King", "#"], ["B-PER", "I-PER", "O"]),
        (["Oslo"], ["B-LOC"]),
    ]


def test_an_entity_ends_where_its_type_changes_or_another_begins():
    tags = ["B-PER", "B-PER", "I-PER", "I-LOC", "O", "I-LOC"]
    assert entities(tags) == {("PER", 0, 1), ("PER", 1, 3), ("LOC", 3, 4), ("LOC", 5, 6)}


def test_every_tagger_finds_entities_and_so_does_any_classifier(tmp_path):
    names = [
        first + last
        for first in ("Ka", "Lo", "Mi", "Nu", "Pe", "Ri")
        for last in ("ra", "bo", "ni", "sa", "tu")
    ]
    sentences = [(["Dr", name, "sang", "well"], ["O", "B-PER", "O", "O"]) for name in names]
    sentences += [(["we", "reached", name + "ton", "Bay"], ["O", "O", "B-LOC", "I-LOC"]) for name in names]
    study = tradeoff(sentences, tmp_path, ["crf", "perceptron", "hmm", LinearSVC()], design=Design([1.0]))
    assert (study.task, study.goal.average) == ("ner", "micro")
    assert [result.quality for result in study.results] == [1, 1, 1, 1]


def test_pairs_are_told_from_the_file_and_judged_by_the_products_learners(write, tmp_path):
    words = ["Badan", "Komisi", "Dewan", "Pusat", "Riset", "Tani", "Laut"]
    longs = [(a, b, c) for a in words for b in words[:3] for c in words[4:] if len({a, b, c}) == 3]
    lines = [
        f"{a[0]}{b[0]}{c[0]}=>{a} {b} {c} 1\n{a[0]}{b[0]}{c[0]}=>yang sudah {a} -1\n" for a, b, c in longs
    ]
    study = tradeoff(
        write("pairs.txt", "".join(lines)), tmp_path / "out", ["svm-poly", "knn-3"], design=Design([1.0])
    )
    assert study.task == "pairs" and [result.quality for result in study.results] == [1, 1]


SENSES = {
    "heart rate": "pulse exercise running breathing cardiac rest",
    "hazard ratio": "survival mortality cohort regression interval risk",
}


def about(long, number):
    words = SENSES[long].split()
    return f"Trial {number} covered {words[number % 6]}, {words[number % 5]} and {words[number % 4 + 2]}."


def test_a_corpus_becomes_examples_of_its_ambiguous_short_forms_with_the_definitions_masked(write, tmp_path):
    corpus = [
        f"{about(long, n)} The {long} (HR) rose, so {long} matters." for long in SENSES for n in range(15)
    ]
    corpus += [f"In trial {n} the blood pressure (BP) fell." for n in range(15)]
    path = write("corpus.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in corpus))
    examples = load(path, "disambiguation", Columns()).examples
    assert Counter(example.answer for example in examples) == {"HR = heart rate": 15, "HR = hazard ratio": 15}
    assert all(example.input.text.endswith("The HR rose, so HR matters.") for example in examples)

    learners = ["centroids", "maxent", LinearSVC(), "commonest-sense"]
    *learned, blind = tradeoff(
        path, tmp_path / "out", learners, task="disambiguation", design=Design([1.0])
    ).results
    assert blind.quality == 0.5 and all(result.quality > 0.8 for result in learned)


def test_labelled_mentions_are_told_from_their_fields(write):
    longs = ["heart rate", "Heart rates", "hazard ratio", "hazard ratio", "home run"]
    rows = [
        {"text": f"HR in text {n}", "short": "HR", "start": 0, "long": long} for n, long in enumerate(longs)
    ]
    task, found = answers(write("rows.jsonl", "".join(json.dumps(row) + "\n" for row in rows)))
    assert task == "disambiguation" and sorted(Counter(found).values()) == [2, 2]
