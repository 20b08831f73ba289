"""Expansion against its targets and peers.

speed     expand(text) against pyab3p, which only finds
mentions  the three files of labelled mentions, with the starter inventory and with --inventory
table5    cross-validated disambiguation: centroids against the paper's maximum entropy
tuning    maximum entropy's regularisation, and adeft (pip install adeft), on a sample of short forms
ablation  the rest of the paper's Table 5, on a sample of short forms
table6    gold senses against automatic ones

All but `speed` need an inventory of DATA/abstracts, which is mined first unless --inventory names one.
"""

import tempfile
import time
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from timing import data_parser, quietly, race

import acrosense
from acrosense import contexts
from acrosense.evaluation import disambiguation, masking, mentions
from acrosense.evaluation.disambiguation import Instance, Instances, Result
from acrosense.expansion import Expander
from acrosense.inventory import Inventory
from acrosense.senses.labelled import read_labelled

PARTS = ("speed", "mentions", "table5", "tuning", "ablation", "table6")
SAMPLE = 30
STRENGTHS = (0.1, 1, 100, 10_000)


def speed(data: Path, inventory: Path | None) -> None:
    import pyab3p

    texts = [document.text for document in islice(acrosense.read(data / "abstracts"), 10_000)]
    contenders = {"pyab3p, finding only": pyab3p.Ab3p().get_abbrs, "expand, starter": acrosense.expand}
    if inventory:
        contenders["expand, --inventory"] = lambda text: acrosense.expand(text, inventory)
    with quietly():
        rates = race(contenders, texts)
    for name, rate in rates.items():
        print(f"{name:22} {rate:5.1f} MB per CPU second  {rate / rates['pyab3p, finding only']:.2f}x")


def labelled(data: Path, inventory: Inventory) -> None:
    rows = {
        name: mentions.read_mentions([data / f"mentions/{name}.jsonl.zst"])
        for name in ("pubmed", "general", "wikipedia")
    }
    runs = [("pubmed", inventory, score) for score in (0.5, 0.3, 0.8, 0.95)]
    for name, source, min_score in [*runs, *((name, None, 0.5) for name in rows)]:
        it = mentions.evaluate(rows[name], Expander(source, min_score=min_score))
        print(
            f"{name:10} {'mined' if source else 'starter':8} min-score {min_score:<5} P {it.precision:.3f}"
            f"  R {it.recall:.3f}  F1 {it.f1:.3f}  wrong {(it.found - it.right) / it.expected:.1%}"
        )


def adeft_system(short: str, instances: Sequence[Instance], labels: Sequence[str]) -> list[str]:
    from adeft.modeling.classify import AdeftClassifier

    texts = [masking.masked(it.text, it.definition, everywhere=False).text for it in instances]
    answers = [""] * len(instances)
    for fold in {it.fold for it in instances}:
        seen = [at for at, it in enumerate(instances) if it.fold != fold]
        held_out = [at for at, it in enumerate(instances) if it.fold == fold]
        classifier = AdeftClassifier(short, sorted(set(labels)), random_state=0)
        with warnings.catch_warnings(action="ignore"):
            classifier.train([texts[at] for at in seen], [labels[at] for at in seen])
        for at, answer in zip(held_out, classifier.predict([texts[at] for at in held_out]), strict=True):
            answers[at] = answer
    return answers


def tuning(sample: Instances, inventory: Inventory) -> Iterable[Result]:
    systems = {"centroids": disambiguation.method_system("centroids", sample, inventory)}
    systems |= {
        f"maxent, variance {it}": disambiguation.maxent_system(inventory, strength=it) for it in STRENGTHS
    }
    for name, system in (systems | {"adeft": adeft_system}).items():
        yield disambiguation.cross_validate(name, system, disambiguation.ambiguous(sample))


def show(results: Iterable[Result]) -> None:
    start = time.process_time()
    for it in results:
        print(
            f"{it.method:52} A {it.accuracy:.4f}  P {it.precision:.3f}  R {it.recall:.3f}  F1 {it.f1:.3f}"
            f"  {it.instances:,} of {it.short_forms} short forms  {time.process_time() - start:.0f} s",
            flush=True,
        )
        start = time.process_time()


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--inventory", type=Path)
    arguments = parser.parse_args()
    data, parts = arguments.data, set(arguments.parts or PARTS)
    if parts - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if "speed" in parts:
        speed(data, arguments.inventory)
    if parts == {"speed"}:
        return
    with tempfile.TemporaryDirectory() as scratch:
        inventory = Inventory(
            arguments.inventory or acrosense.mine(data / "abstracts", f"{scratch}/a.db").path
        )
        if "mentions" in parts:
            labelled(data, inventory)
        if parts <= {"speed", "mentions"}:
            return
        instances = disambiguation.collect({it.text for it in acrosense.read(data / "abstracts")}, inventory)
        sample = disambiguation.sampled(instances, SAMPLE)
        if "table5" in parts:
            show(disambiguation.table_5(instances, inventory, contexts.METHODS))
        if "tuning" in parts:
            show(tuning(sample, inventory))
        if "ablation" in parts:
            show(disambiguation.table_5(sample, inventory, contexts.METHODS, ablation=True))
        if "table6" in parts:
            gold = {it.short: it.groups for it in read_labelled(data / "senses/groups.jsonl")}
            show(disambiguation.table_6(instances, inventory, ["maxent"], gold))


if __name__ == "__main__":
    main()
