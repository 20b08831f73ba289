"""Scoring the recognition of long forms from corpus evidence, on texts whose definitions are known."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from acrosense import definitions, readers
from acrosense.definitions.labels import read_labelled
from acrosense.evaluation.definitions import score
from acrosense.files import PathLike
from acrosense.records import Definition
from acrosense.senses import Sighting, left_context, nested_likelihood, singular
from acrosense.senses.building import recognise
from acrosense.senses.settings import Recognition
from acrosense.wrapping import one_line

# A singular short form, a long form, and the words before it.
Place = tuple[str, str, str]


def evaluate_recognition(
    paths: Sequence[PathLike], recognition: Recognition, corpus: Sequence[PathLike] = ()
) -> list[dict[str, object]]:
    """Precision, recall and F1 of the definitions in each labelled file, as mining would leave them.

    The evidence is the labelled texts and the documents of `corpus`.
    """
    find: Callable[[str], list[Definition]]
    find = nested_likelihood.candidates if recognition == "nested-likelihood" else definitions.find
    files = [[(one, find(one.text)) for one in read_labelled([path])] for path in paths]
    counts: Counter[Place] = Counter()
    scores: Counter[Place] = Counter()

    def tally(text: str, found: list[Definition]) -> None:
        for definition in found:
            place = _place(text, definition)
            counts[place] += 1
            scores[place] += round(1000 * definition.score)

    for file in files:
        for one, found in file:
            tally(one.text, found)
    wanted = {short for short, _, _ in counts}
    for document in readers.read(list(corpus)) if corpus else ():
        tally(document.text, [one for one in find(document.text) if singular(one.short) in wanted])

    places: dict[str, list[Place]] = {}
    for place in counts:
        places.setdefault(place[0], []).append(place)
    longs: dict[Place, str | None] = {}
    for short, some in places.items():
        sightings = [
            Sighting(*place[1:], counts[place], scores[place] / 1000 / counts[place]) for place in some
        ]
        longs.update(zip(some, recognise(short, sightings, recognition), strict=True))
    return [
        {"file": str(path), **score((one, _repaired(one.text, found, longs)) for one, found in file).row()}
        for path, file in zip(paths, files, strict=True)
    ]


def _place(text: str, definition: Definition) -> Place:
    return singular(definition.short), one_line(definition.long), left_context(text, definition)


def _repaired(text: str, found: list[Definition], longs: dict[Place, str | None]) -> list[Definition]:
    return [replace(one, long=long) for one in found if (long := longs[_place(text, one)])]
