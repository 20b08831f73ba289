"""Rebuild the starter inventories and refit the calibrator: python scripts/starters.py DATA

The calibrator learns from definitions masked in held-out texts, against inventories mined from other
texts: large and tiny, general and topical, whole and trimmed, in each language.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import msgspec

import acrosense
from acrosense import contexts
from acrosense.contexts import calibrator, centroids
from acrosense.contexts.calibrator_fitting import Example, fit
from acrosense.evaluation import masking, mentions
from acrosense.evaluation.masking import LabelledMention
from acrosense.expansion.guessing import Guesser
from acrosense.expansion.starters import starter_path
from acrosense.inventory import Inventory, write_inventory
from acrosense.records import Document, Entry

CORPORA = {"en": "abstracts", "id": "indonesian/news"}
FEWEST_DEFINITIONS = {"en": 2, "id": 1}  # of a starter's sense
TERMS_KEPT = 0.27
VARIANTS_KEPT = 3
SMALLER = {"en": (25_000, 3_000, 300), "id": (1_500,)}
TOPICS = {
    "en": ("tamoxifen", "asthma", "zebrafish", "schizophrenia", "dialysis", "Arabidopsis", "malaria",
           "cochlear", "ataxia", "hip fracture", "ribosom", "ferroptosis", "nursing", "retina", "yeast"),
    "id": ("korupsi", "saham", "pemilu", "banjir", "sekolah", "Liga"),
}  # fmt: skip
TOPIC_SIZES = (30, 600, 60, 200)


def write_starter(whole: Inventory, path: Path) -> Inventory:
    """The commoner senses of an inventory, with few variants, short centroids and no examples."""

    def trimmed(entry: Entry) -> Entry:
        senses = tuple(
            msgspec.structs.replace(sense, variants=sense.variants[:VARIANTS_KEPT], examples=())
            for sense in entry.senses
            if sense.count >= FEWEST_DEFINITIONS[whole.info.lang]
        )
        return Entry(entry.short, senses, centroids.trimmed(entry.model, len(senses), TERMS_KEPT))

    assets = {contexts.ASSET: whole.asset(contexts.ASSET)}
    return write_inventory(path, map(trimmed, whole.entries()), whole.info, assets)


def mined(texts: Sequence[str], path: Path) -> Inventory:
    return Inventory(path) if path.exists() else acrosense.mine(map(Document, texts), path, workers=1)


def masked_rows(texts: Sequence[str], lang: str, random: Random) -> Iterator[LabelledMention]:
    """Each definition as two queries: with its whole text, and with a sentence or a few words.

    Authors define a short form in a sentence that is about it, and go on to use it in some that are not.
    """
    for text in texts:
        for definition in masking.sure_definitions(text, lang):
            row = masking.masked(text, definition, everywhere=random.random() < 0.8)
            yield row
            somewhere = random.randrange(len(row.text))
            sentence = random.choice([row, row.moved(somewhere), row.inserted(somewhere)]).sentence()
            yield sentence if random.random() < 0.7 else sentence.phrase(random.randint(0, 30))


def examples(inventory: Inventory, texts: Sequence[str], random: Random) -> Iterator[Example]:
    """An example for each row, and now and then one that chooses among a few senses as a glossary does."""
    guesser, lang = Guesser(inventory), inventory.info.lang
    chooser = guesser.chooser
    for row in masked_rows(texts, lang, random):
        known = guesser.candidates(acrosense.senses.singular(row.short))
        if (found := mentions.example(row, chooser, known, lang)) is None:
            continue
        yield found
        rivals = [at for at, right in enumerate(found.right[: min(8, len(known.longs))]) if not right]
        if rivals and random.random() < 0.15:
            matches = random.sample(rivals, min(len(rivals), random.randint(1, 3)))
            longs = [row.long, *(known.longs[at] for at in matches)]
            matches.insert(0, next((at for at in range(len(known.longs)) if found.right[at]), None))
            lost = random.choice((0, 0.5, 1))
            matches = [None if random.random() < lost else at for at in matches]
            yield mentions.example(row, chooser, chooser.listed(row.short, longs, known, matches), lang)


def conditions(texts: list[str], lang: str, work: Path) -> Iterator[tuple[Inventory, Sequence[str]]]:
    """Inventories, each with texts that it was not mined from."""
    random = Random(0)
    held_out = [text for text in texts if masking.is_held_out(text)]
    rest = [text for text in texts if not masking.is_held_out(text)]
    largest = mined(rest, work / f"{lang}.db")
    yield largest, held_out
    yield write_starter(largest, work / f"{lang}-trimmed.db"), held_out
    for size in SMALLER[lang]:
        yield mined(random.sample(rest, size), work / f"{lang}-{size}.db"), held_out[: max(3_000, size // 3)]
    for number, topic in enumerate(TOPICS[lang]):
        about = [text for text in rest if topic in text]
        chosen = random.sample(about, min(len(about), TOPIC_SIZES[number % len(TOPIC_SIZES)]))
        queries = [text for text in held_out if topic in text][:300] + random.sample(held_out, 60)
        yield mined(chosen, work / f"{lang}-topic-{number}.db"), queries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, help="keep the mined inventories here, and reuse any that are")
    parser.add_argument("--only", choices=("calibrator", "starters"))
    arguments = parser.parse_args()
    learned: list[Example] = []
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        work.mkdir(exist_ok=True)
        for lang, folder in CORPORA.items():
            texts = sorted({document.text for document in acrosense.read(arguments.data / folder)})
            Random(0).shuffle(texts)
            if arguments.only != "calibrator":
                starter = write_starter(mined(texts, work / f"{lang}-all.db"), starter_path(lang))
                print(f"{starter.path}: {len(starter):,} short forms, {starter.path.stat().st_size:,} bytes")
            if arguments.only != "starters":
                for inventory, queries in conditions(texts, lang, work):
                    learned += examples(inventory, queries, Random(inventory.path.name))
    if learned:
        fit(learned).save(calibrator.SHIPPED)
        print(f"{calibrator.SHIPPED}: fitted to {len(learned):,} masked definitions")


if __name__ == "__main__":
    main()
