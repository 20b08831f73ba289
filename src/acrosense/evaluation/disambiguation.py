"""Cross-validated disambiguation of masked definitions: Tables 5 and 6 of Okazaki, Ananiadou and Tsujii."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zlib import crc32

from acrosense import contexts
from acrosense.contexts import maxent
from acrosense.definitions import find
from acrosense.errors import AcrosenseError
from acrosense.evaluation.masking import is_held_out, masked
from acrosense.evaluation.mentions import use_of
from acrosense.evaluation.metrics import Score
from acrosense.files import PathLike
from acrosense.inventory import Inventory
from acrosense.mining import mine
from acrosense.readers import read
from acrosense.records import Definition, Record, Sense
from acrosense.senses import singular
from acrosense.senses.labelled import read_labelled

FOLDS = 10
CUT_OFF = 10

_PUNCTUATION = re.compile(r"[\W_]+")
_ABLATIONS = {
    **{f"+{group}": {group} for group in maxent.GROUPS},
    "-abstract": {"neighbor", "local", "sentence"},
    "-abstract -neighbor": {"local", "sentence"},
    "-abstract -local": {"neighbor", "sentence"},
    "-abstract -sentence": {"neighbor", "local"},
}


class Instance(NamedTuple):
    """A definition, with the name of its sense in the inventory. `digest` is its text's hash."""

    digest: int
    text: str
    definition: Definition
    sense: str

    @property
    def fold(self) -> int:
        return self.digest // 1000 % FOLDS

    @property
    def long(self) -> str:
        return _plain(self.definition.long)


class Result(Record, frozen=True):
    """Accuracy is over instances; the other three are means over senses."""

    method: str
    accuracy: float
    precision: float
    recall: float
    f1: float
    instances: int
    short_forms: int


Label = Callable[[Instance], str]
Instances = Mapping[str, Sequence[Instance]]
# From a short form, its instances and their labels to the label given to each when its fold is held out.
System = Callable[[str, Sequence[Instance], Sequence[str]], list[str]]


def _plain(long: str) -> str:
    return _PUNCTUATION.sub(" ", long.lower()).strip()


def _sense(instance: Instance) -> str:
    return instance.sense


def _long(instance: Instance) -> str:
    return instance.long


def collect(texts: Iterable[str], inventory: Inventory, cut_off: int = CUT_OFF) -> dict[str, list[Instance]]:
    """The definitions of each short form that may be ambiguous, in the order of their texts' hashes."""
    names = {
        short: {
            _plain(long): sense.long
            for sense in inventory.senses(short)
            for long in (sense.long, *(variant.long for variant in sense.variants))
        }
        for short, count in inventory.shorts().items()
        if count >= 2 * cut_off
    }
    found = defaultdict(list)
    for text in texts:
        for short, definition in {singular(it.short): it for it in reversed(find(text))}.items():
            if short in names and (sense := names[short].get(_plain(definition.long))):
                found[short].append(Instance(crc32(text.encode(errors="replace")), text, definition, sense))
    return {short: sorted(found[short], key=lambda it: it[:2]) for short in sorted(found)}


def ambiguous(
    instances: Instances, label: Label = _sense, cut_off: int = CUT_OFF
) -> dict[str, list[Instance]]:
    """The short forms with two or more labels that reach the cut-off, and as many of each as mining takes."""
    kept = {}
    for short, listed in instances.items():
        groups = defaultdict(list)
        for instance in listed:
            groups[label(instance)].append(instance)
        common = [group[: contexts.PER_SENSE] for group in groups.values() if len(group) >= cut_off]
        if len(common) > 1:
            kept[short] = [instance for group in common for instance in group]
    return kept


def majority(short: str, instances: Sequence[Instance], labels: Sequence[str]) -> list[str]:
    commonest = [
        Counter(label for it, label in zip(instances, labels, strict=True) if it.fold != fold).most_common(1)
        for fold in range(FOLDS)
    ]
    return [commonest[it.fold][0][0] if commonest[it.fold] else "" for it in instances]


def system(name: str, corpus: bytes, inventory: Inventory, trainer: contexts.Trainer | None = None) -> System:
    """A context method, as mining trains it and expansion reads it, but made to answer."""
    method, lang = contexts.method(name), inventory.info.lang
    train, chooser = trainer or method.trainer(corpus), method.chooser(corpus, inventory.info.documents)

    def predict(short: str, instances: Sequence[Instance], labels: Sequence[str]) -> list[str]:
        described = [method.describe(it.text, [it.definition])[0] for it in instances]
        answers = [""] * len(instances)
        for fold in {it.fold for it in instances}:
            seen = [at for at, it in enumerate(instances) if it.fold != fold]
            senses = [Sense(short, *it) for it in Counter(labels[at] for at in seen).most_common()]
            longs = [sense.long for sense in senses]
            model = train(senses, [described[at] for at in seen], [longs.index(labels[at]) for at in seen])
            candidates = chooser.candidates(short, longs, model)
            for at, it in enumerate(instances):
                if it.fold == fold and longs:
                    use = use_of(masked(it.text, it.definition, everywhere=False), lang, name != "maxent")
                    scores = chooser.choose(use, candidates).probabilities[: len(longs)]
                    answers[at] = longs[scores.index(max(scores))]
        return answers

    return predict


def maxent_system(
    inventory: Inventory, groups: Collection[str] = maxent.GROUPS, strength: float = maxent.STRENGTH
) -> System:
    corpus = maxent.fit_corpus([])
    return system("maxent", corpus, inventory, maxent.trainer(corpus, groups, strength, kept=None))


def cross_validate(
    name: str, predict: System, instances: Instances, taught: Label = _sense, judged: Label | None = None
) -> Result:
    """Train on the `taught` labels, and judge an answer by the `judged` label that it mostly stands for.

    The texts that the shipped calibrator was fitted to are trained on, but never scored.
    """
    scores: dict[tuple[str, str], Score] = defaultdict(Score)
    for short, listed in instances.items():
        labels, truths = list(map(taught, listed)), list(map(judged or taught, listed))
        meaning = dict(pair for pair, _ in reversed(Counter(zip(labels, truths, strict=True)).most_common()))
        for instance, answer, truth in zip(listed, predict(short, listed, labels), truths, strict=True):
            if not is_held_out(instance.text):
                scores[short, truth] += Score(meaning.get(answer) == truth, 0, 1)
                scores[short, meaning.get(answer, "")] += Score(0, 1, 0)
    senses = [score for score in scores.values() if score.expected]
    if not senses:
        raise AcrosenseError(
            "no short form has two senses that reach the cut-off; lower it, or use more text"
        )
    total = sum(senses, Score())
    precision, recall, f1 = (
        fmean(it.row()[measure] for it in senses) for measure in ("precision", "recall", "f1")
    )
    return Result(name, total.recall, precision, recall, f1, total.expected, len(instances))


def method_system(name: str, instances: Instances, inventory: Inventory) -> System:
    if name == "maxent":
        return maxent_system(inventory)
    if inventory.info.contexts == name:
        return system(name, inventory.asset(contexts.ASSET), inventory)
    texts = sorted({it[:2] for listed in instances.values() for it in listed})[: contexts.SAMPLE]
    return system(name, contexts.method(name).fit_corpus([text for _, text in texts]), inventory)


def table_5(
    instances: Instances,
    inventory: Inventory,
    methods: Sequence[str],
    cut_off: int = CUT_OFF,
    ablation: bool = False,
) -> Iterator[Result]:
    """The majority baseline and each method; with `ablation`, also unclustered and by feature group."""
    clustered = ambiguous(instances, _sense, cut_off)
    systems = {"majority": majority} | {name: method_system(name, instances, inventory) for name in methods}
    for name, predict in systems.items():
        yield cross_validate(name, predict, clustered)
    if ablation:
        unclustered = ambiguous({short: instances[short] for short in clustered}, _long, cut_off)
        for name, predict in systems.items():
            yield cross_validate(f"{name}, without clustering", predict, unclustered, _long)
        for name, groups in _ABLATIONS.items() if "maxent" in methods else ():
            yield cross_validate(f"maxent {name}", maxent_system(inventory, groups), clustered)


def table_6(
    instances: Instances,
    inventory: Inventory,
    methods: Sequence[str],
    gold: Mapping[str, Sequence[Sequence[str]]],
    cut_off: int = CUT_OFF,
) -> Iterator[Result]:
    """Trained and judged on people's groups of long forms (`gold`), on the inventory's, or on none."""
    names = {(short, _plain(long)): group[0] for short in gold for group in gold[short] for long in group}

    def gold_sense(instance: Instance) -> str:
        return names.get((singular(instance.definition.short), instance.long), "")

    covered = {short: list(filter(gold_sense, listed)) for short, listed in instances.items()}
    kept = ambiguous(covered, gold_sense, cut_off)
    for name in methods:
        run = partial(cross_validate, predict=method_system(name, instances, inventory), instances=kept)
        yield run(f"{name}: gold senses, judged by gold", taught=gold_sense)
        yield run(f"{name}: automatic senses, judged by automatic")
        yield run(f"{name}: automatic senses, judged by gold", judged=gold_sense)
        yield run(f"{name}: no clustering, judged by gold", taught=_long, judged=gold_sense)


def sampled(instances: Instances, size: int | None, cut_off: int = CUT_OFF) -> Instances:
    """The instances of `size` ambiguous short forms, chosen by hash; all of them for None."""
    if size is None:
        return instances
    shorts = sorted(ambiguous(instances, _sense, cut_off), key=lambda short: crc32(short.encode()))
    return {short: instances[short] for short in shorts[:size]}


def evaluate_masked(
    corpus: Sequence[PathLike],
    inventory: PathLike | None = None,
    methods: Sequence[str] = contexts.METHODS,
    ablation: bool = False,
    gold: PathLike | None = None,
    cut_off: int = CUT_OFF,
    sample: int | None = None,
) -> list[Result]:
    """Table 5 for a corpus, or with `gold` Table 6. The senses are the inventory's, or are mined first."""
    groups = {it.short: it.groups for it in read_labelled(gold) if it.short} if gold else {}
    with TemporaryDirectory() as scratch:
        senses = Inventory(inventory) if inventory else mine(corpus, f"{scratch}/senses.db")
        instances = sampled(collect({it.text for it in read(corpus)}, senses, cut_off), sample, cut_off)
        if gold:
            return list(table_6(instances, senses, methods, groups, cut_off))
        return list(table_5(instances, senses, methods, cut_off, ablation))
