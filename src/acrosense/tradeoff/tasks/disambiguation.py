"""Disambiguation: which sense does a short form have here? Its definitions, masked, are the labels."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from sklearn.base import clone
from sklearn.dummy import DummyClassifier

from acrosense import contexts
from acrosense.errors import AcrosenseError, InputError
from acrosense.evaluation.masking import LabelledMention, masked, sure_definitions
from acrosense.readers import read, read_records
from acrosense.senses import cluster, singular
from acrosense.tradeoff.dataset import Dataset, Example, Task, whole_label
from acrosense.tradeoff.settings import Columns, Learner
from acrosense.tradeoff.tasks.choosers import (
    ContextFeatures,
    ContextModels,
    MentionWords,
    PerShortForm,
    sense_label,
)
from acrosense.tradeoff.tfidf import Tfidf

_FEWEST_DEFINED, _FEWEST_LABELLED = 5, 2  # Examples of a sense. The finder's rarest senses are often errors.

Sourced = tuple[str, LabelledMention]  # With the text as it was, by which duplicates are told.


def from_mentions(path: str) -> Dataset:
    return _dataset(path, [(row.text, row) for row in read_records(path, LabelledMention)], _FEWEST_LABELLED)


def from_corpus(path: str, columns: Columns) -> Dataset:
    """A document gives one example, of its rarest sense, so that no text is counted twice."""
    if columns.label or columns.where:
        raise AcrosenseError("a corpus has no column of labels, and all its rows are used")
    found = [
        (document.text, definition)
        for document in read(path, columns.text, columns.skip_bad)
        for definition in sure_definitions(document.text)
    ]
    forms = [(definition.short, definition.long) for _, definition in found]
    labels = _ambiguous(forms, _FEWEST_DEFINED)
    counts = Counter(labels[form] for form in forms if form in labels)
    kept = sorted(
        (row for row, form in enumerate(forms) if form in labels), key=lambda row: -counts[labels[forms[row]]]
    )
    rarest = dict(found[row] for row in kept)
    return _dataset(
        path, [(text, masked(text, definition)) for text, definition in rarest.items()], _FEWEST_DEFINED
    )


def _dataset(source: str, mentions: Sequence[Sourced], fewest: int) -> Dataset:
    labels = _ambiguous([(row.short, row.long) for _, row in mentions], fewest)
    examples = [
        Example(LabelledMention(row.text, row.short, row.start, ""), label, text, label)
        for text, row in mentions
        if (label := labels.get((row.short, row.long)))
    ]
    if not examples:
        raise InputError(
            source, f"no short form has two senses with {fewest} examples each", remedy="give more data"
        )
    learners = {name: Learner(ContextModels(name), ContextFeatures(name)) for name in contexts.METHODS}
    for learner in learners.values():
        _load_models(learner, examples[:1])
    learners["commonest-sense"] = Learner(PerShortForm(DummyClassifier()), MentionWords(None))
    task = Task("disambiguation", "mention", "micro", whole_label, learners, _adopt)
    shorts = {singular(example.input.short) for example in examples}
    note = f"Short forms studied, having two or more senses with {fewest} examples each: {len(shorts):,}."
    return Dataset(source, task, examples, [note])


def _ambiguous(forms: Sequence[tuple[str, str]], fewest: int) -> dict[tuple[str, str], str]:
    """The sense of each (short form, long form), if it and another of its short form occur `fewest` times."""
    longs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for short, long in forms:
        longs[singular(short)][long] += 1
    senses = {
        (short, long): label
        for short, counts in longs.items()
        if len(counts) > 1 and counts.total() >= 2 * fewest
        for long, label in _common_senses(short, counts, fewest)
    }
    return {(short, long): label for short, long in forms if (label := senses.get((singular(short), long)))}


def _common_senses(short: str, counts: Counter[str], fewest: int) -> Iterator[tuple[str, str]]:
    groups = [
        group for group in cluster(sorted(counts), short) if sum(map(counts.__getitem__, group)) >= fewest
    ]
    for group in groups if len(groups) > 1 else ():
        label = sense_label(short, max(group, key=counts.__getitem__))
        yield from ((long, label) for long in group)


def _adopt(estimator: object) -> Learner:
    return Learner(PerShortForm(estimator), MentionWords(Tfidf()))


def _load_models(learner: Learner, examples: Sequence[Example]) -> None:
    """A first use loads a method's word lists and calibrator, which is no run's cost."""
    inputs, answers = [example.input for example in examples], [example.answer for example in examples]
    clone(learner.estimator).fit(learner.features.fit_transform(inputs), answers).predict(inputs)
