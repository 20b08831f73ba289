"""Scoring expansion against labelled mentions, and fitting a calibrator to them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rapidfuzz import fuzz

from acrosense.contexts import Use
from acrosense.contexts.calibrator import FEATURES, Calibrator, is_calibrator
from acrosense.contexts.choosing import CentroidChooser
from acrosense.contexts.terms import Words, masked_spans
from acrosense.definitions import detect_language
from acrosense.errors import AcrosenseError, InputError
from acrosense.evaluation.masking import LabelledMention
from acrosense.evaluation.metrics import Score
from acrosense.expansion import Expander
from acrosense.files import PathLike, check_holds
from acrosense.inventory import Inventory
from acrosense.languages import pack
from acrosense.readers import read_records
from acrosense.records import Definition, Mention
from acrosense.senses import singular

if TYPE_CHECKING:
    from acrosense.contexts.calibrator_fitting import Example

_SAME = 80
_FEWEST_EXAMPLES = 20
_FINE_TUNING_WORK = 40_000  # examples seen, so that even a small file gets enough steps


def read_mentions(paths: Sequence[PathLike]) -> list[LabelledMention]:
    """The rows {text, short, start, long} of JSON Lines files."""
    rows: list[LabelledMention] = []
    for path in paths:
        if not (found := list(read_records(path, LabelledMention))):
            raise InputError(path, "holds no labelled mention", remedy="add rows {text, short, start, long}")
        rows += found
    return rows


def is_right(answer: str, label: str) -> bool:
    """Whether two long forms nearly agree in their letters and digits."""
    ours, theirs = ("".join(filter(str.isalnum, long.lower())) for long in (answer, label))
    return fuzz.ratio(ours, theirs) >= _SAME


def answers(
    rows: Iterable[LabelledMention], expander: Expander, lang: str | None = None
) -> Iterator[Mention | None]:
    """What the expander finds at each row's start."""
    text, found = None, {}
    for row in rows:
        if row.text != text:
            text, found = row.text, {mention.start: mention for mention in expander(row.text, lang)}
        yield found.get(row.start)


def evaluate(rows: Sequence[LabelledMention], expander: Expander, lang: str | None = None) -> Score:
    """Precision is over the rows that get an answer, and recall over all rows."""
    verdicts = [
        is_right(mention.long, row.long)
        for row, mention in zip(rows, answers(rows, expander, lang), strict=True)
        if mention and mention.long is not None
    ]
    return Score(sum(verdicts), len(verdicts), len(rows))


def train_mentions(
    paths: Sequence[PathLike],
    out: PathLike,
    inventory: PathLike | Inventory | None = None,
    lang: str | None = None,
) -> int:
    """Write the shipped calibrator, adjusted to labelled mentions, and return how many it could learn from.

    The inventory must not have been mined from their texts.
    """
    from acrosense.contexts.calibrator_fitting import fit

    check_holds(out, "a calibrator", is_calibrator)
    expander, examples = Expander(inventory), []
    for row in read_mentions(paths):
        guesser, code = expander.guesser(lang or detect_language(row.text))
        if not isinstance(guesser.chooser, CentroidChooser):
            raise AcrosenseError("only centroids have a calibrator; mine the inventory without --contexts")
        if found := example(row, guesser.chooser, guesser.candidates(singular(row.short)), code):
            examples.append(found)
    if len(examples) < _FEWEST_EXAMPLES:
        raise AcrosenseError(
            f"the inventory has senses for {len(examples)} of the mentions; training needs {_FEWEST_EXAMPLES}"
        )
    passes = max(10, _FINE_TUNING_WORK // max(len(examples), 256))
    fit(examples, Calibrator.load(), passes, rate=0.002).save(out)
    return len(examples)


def use_of(row: LabelledMention, lang: str, with_others: bool = True) -> Use:
    """A row's mention, as a chooser takes it, with or without the short form's other uses."""
    end = row.start + len(row.short)
    own = Definition(row.short, row.short, row.start, end, row.start, end, 1)
    spans = masked_spans(row.text, own) if with_others else [(row.start, end)]
    return Use(Words(row.text), spans, pack(lang).stop_words)


def example(row: LabelledMention, chooser: CentroidChooser, candidates: Any, lang: str) -> "Example | None":
    """What the calibrator learns from a row; None if there is nothing to choose from."""
    import numpy as np

    from acrosense.contexts.calibrator_fitting import Example

    longs, rows, _, _ = chooser.compare(use_of(row, lang), candidates)
    if not longs:
        return None
    features = np.array(rows, np.float32).reshape(-1, len(FEATURES))
    return Example(features, [is_right(long, row.long) for long in longs])
