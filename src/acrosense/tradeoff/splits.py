"""Test sets, and nested, stratified training sets of growing size in bytes.

Examples with the same text form a group, and a group is never divided between training and test data.
Shuffling is by a seeded hash of the text, so the order of the file does not matter.
"""

import logging
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import accumulate
from numbers import Integral

from acrosense.errors import InputError
from acrosense.tradeoff.dataset import Dataset
from acrosense.tradeoff.settings import Design
from acrosense.tradeoff.units import parse_bytes, show_bytes

DEFAULT_SIZES = 5
_FEWEST_EXAMPLES = 10  # In the smallest default size.
_NAMED_CLASSES = 8

Group = list[int]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fold:
    """Indexes of examples. Every training set is a prefix of `order`, and `ends` has each prefix's bytes."""

    order: list[int]
    ends: list[int]
    test: list[int]

    def training(self, size: int) -> list[int]:
        return self.order[: bisect_right(self.ends, size)]


@dataclass(frozen=True)
class Plan:
    """The folds and sizes of a study. `rare` names the classes that are trained on but never tested."""

    folds: list[Fold]
    sizes: list[int]
    rare: list[str]
    duplicates: int
    bytes: int


def plan(data: Dataset, design: Design) -> Plan:
    strata = _strata(data, design.seed)
    needed = design.folds or 2
    rare = sorted(name for name, groups in strata.items() if name and len(groups) < needed)
    _check_classes(data, strata, rare, needed)
    lengths = [len(example.text.encode(errors="replace")) for example in data.examples]
    folds = []
    for training, test in _divide(strata, set(rare), design):
        order = _interleave(training, set(rare))
        folds.append(Fold(order, list(accumulate(lengths[index] for index in order)), test))
    duplicates = len(lengths) - sum(map(len, strata.values()))
    sizes = _sizes(data.source, folds, len(strata) - len(rare), design)
    return Plan(folds, sizes, rare, duplicates, sum(lengths))


def _strata(data: Dataset, seed: int) -> dict[str, list[Group]]:
    """Each class's groups, shuffled. Texts that differ only in case or spacing are the same text."""
    groups: defaultdict[bytes, Group] = defaultdict(list)
    for index, example in enumerate(data.examples):
        text = f"{seed}:{example.text}".casefold().encode(errors="replace")
        groups[
            blake2b(text.translate(None, b" \t\r\n").replace(b"\xc2\xa0", b""), digest_size=16).digest()
        ].append(index)
    strata = defaultdict(list)
    for key in sorted(groups):
        group = sorted(groups[key], key=lambda index: data.examples[index].stratum)
        strata[data.examples[group[len(group) // 2]].stratum].append(group)
    return dict(sorted(strata.items()))


def _check_classes(data: Dataset, strata: Mapping[str, list[Group]], rare: list[str], needed: int) -> None:
    classes = sorted({example.stratum for example in data.examples})
    if not classes:
        raise InputError(data.source, "there are no labelled examples")
    if len(classes) == 1 and data.task.name != "ner":
        raise InputError(
            data.source, f"there is only one class, {classes[0]!r}", remedy="a study needs at least two"
        )
    if len(strata.keys() - {"", *rare}) < (1 if data.task.name == "ner" else 2):
        raise InputError(
            data.source,
            f"too few classes have the {needed} different texts that a split needs",
            remedy="add examples, use fewer folds, or check that the right column holds the labels",
        )
    if rare:
        log.warning("warning: %s", rare_warning(rare, needed))


def rare_warning(rare: Sequence[str], needed: int) -> str:
    names = ", ".join(map(repr, rare[:_NAMED_CLASSES]))
    more = f" and {len(rare) - _NAMED_CLASSES:,} more" if len(rare) > _NAMED_CLASSES else ""
    return (
        f"Classes too rare to split (under {needed} different texts) are trained on but not tested: "
        f"{names}{more}."
    )


def _divide(
    strata: Mapping[str, list[Group]], rare: set[str], design: Design
) -> list[tuple[dict[str, list[Group]], list[int]]]:
    """For each fold, the training groups of each class and the test examples."""
    folds: list[tuple[dict[str, list[Group]], list[int]]] = [({}, []) for _ in range(design.folds or 1)]
    dealt = 0  # Dealing goes on across classes, so that no fold gets every remainder.
    for name, groups in strata.items():
        for number, (training, test) in enumerate(folds):
            if name in rare or len(groups) == 1:
                held = range(0)
            elif design.folds:
                held = range((number - dealt) % design.folds, len(groups), design.folds)
            else:
                held = range(min(max(1, round(design.holdout * len(groups))), len(groups) - 1))
            training[name] = [group for rank, group in enumerate(groups) if rank not in held]
            test.extend(index for rank in held for index in groups[rank])
        dealt += len(groups)
    return folds


def _interleave(strata: Mapping[str, list[Group]], rare: set[str]) -> list[int]:
    """An order in which every prefix has the classes in proportion, and one of each tested class leads."""
    placed = []
    for name, groups in strata.items():
        members = [index for group in groups for index in group]
        for rank, index in enumerate(members):
            leads = rank == 0 and name not in rare
            placed.append((0.0 if leads else (rank + 0.5) / len(members), name, index))
    return [index for _, _, index in sorted(placed)]


def _sizes(source: str, folds: Sequence[Fold], classes: int, design: Design) -> list[int]:
    whole = min(fold.ends[-1] for fold in folds)
    least = max(fold.ends[classes - 1] for fold in folds)
    if least > whole:
        raise InputError(source, "the folds differ too much in size", remedy="add examples or use a holdout")
    if len(design.sizes):
        sizes = sorted({_in_bytes(size, whole) for size in design.sizes})
    else:
        few = max(fold.ends[min(_FEWEST_EXAMPLES, len(fold.ends) // 2)] for fold in folds)
        first = min(whole, max(least, few, whole / 2 ** (DEFAULT_SIZES - 1)))
        sizes = [
            round(first * (whole / first) ** (step / (DEFAULT_SIZES - 1))) for step in range(DEFAULT_SIZES)
        ]
    if sizes[-1] > whole:
        raise InputError(
            source,
            f"the size {show_bytes(sizes[-1])} is beyond the data, which leaves {show_bytes(whole)} "
            f"({whole:,} bytes) for training",
            remedy="give smaller sizes, or shares such as 100%",
        )
    if sizes[0] < least:
        raise InputError(
            source,
            f"the size {show_bytes(sizes[0])} is too small to hold an example of each class",
            remedy=f"give at least {least:,} bytes, with a unit such as KB, MB or %",
        )
    # In very small data, two sizes may hold the same examples.
    return sorted({len(folds[0].training(size)): size for size in sizes}.values())


def _in_bytes(size: int | float | str, whole: int) -> int:
    if isinstance(size, str):
        return parse_bytes(size, whole)
    return round(size if isinstance(size, Integral) or size > 1 else size * whole)
