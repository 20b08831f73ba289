"""`mine`: the steps from a corpus to an inventory, in order."""

import logging
import os
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from rich.filesize import decimal

from acrosense import contexts as context_methods
from acrosense.engines import Engine, make_engine
from acrosense.engines.dataflow import Table
from acrosense.errors import AcrosenseError
from acrosense.files import PathLike
from acrosense.inventory import Info, Inventory, check_replaceable, write_inventory
from acrosense.mining import survey
from acrosense.mining.contents import Reading
from acrosense.mining.distinct import distinct
from acrosense.mining.listing import Source, engine_for, open_corpus
from acrosense.mining.mapping import map_step
from acrosense.mining.reducing import group_senses
from acrosense.mining.settings import Settings
from acrosense.mining.training import Training, entries
from acrosense.records import Progress
from acrosense.senses import SenseSettings

log = logging.getLogger(__name__)


def mine(
    source: Source,
    out: PathLike,
    engine: Any = "local",
    *,
    master: str | None = None,
    workers: int | None = None,
    examples: int = 0,
    lang: str | None = None,
    method: str = "ranker",
    model: PathLike | None = None,
    senses: SenseSettings | None = None,
    contexts: str = "centroids",
    text_column: str | None = None,
    skip_bad: bool = False,
    progress: Progress | None = None,
) -> Inventory:
    """Build the inventory of a corpus at `out`, which is replaced only when the new one is whole.

    `source` is a path, several paths, an iterable of Documents or a Spark DataFrame. `engine` is "local",
    "spark" or a SparkSession. `examples` is how many defining sentences to store with each sense. Finished
    work is kept in OUT.work/, so that the same call resumes, and reads only the files that have changed.
    """
    senses = senses or SenseSettings()
    senses = msgspec.structs.replace(senses, model=_absolute(senses.model))
    settings = Settings(lang, method, _absolute(model), senses, contexts, examples)
    settings.check()
    out = os.fspath(out)
    if out == "-":
        raise AcrosenseError("an inventory cannot go to standard output; name a file")
    with make_engine(engine_for(source, engine), master, workers, progress) as scheduler:
        corpus = open_corpus(source, scheduler, Reading(text_column, skip_bad), out)
        check_replaceable(scheduler.local_copy(out))
        with scheduler.work(out) as work:
            pieces = corpus.pieces(settings.fingerprint(), work.finished, named=examples > 0)
            documents = distinct(work.keep(pieces, map_step(settings, corpus.reading)))
            inventory = _reduce(scheduler, documents, settings, scheduler.local_copy(out))
            size = work.finish()
    shorts, texts = _counted(len(inventory), "short form"), _counted(inventory.info.documents, "document")
    log.info(f"Wrote {out}: {shorts} from {texts}.")
    log.info(
        f"{work.folder}/ ({decimal(size)}) holds text from the corpus, to resume or update this inventory. "
        "It can be deleted."
    )
    return inventory


def _reduce(engine: Engine, documents: Table, settings: Settings, target: Path) -> Inventory:
    count, lang = survey.census(documents)
    if not count:
        raise AcrosenseError("the corpus holds no text, so no inventory was written")
    # This one call cannot be shared out, so it runs beside the grouping of senses.
    fitted = engine.meanwhile(partial(_fit_corpus, settings.contexts, survey.sample(documents, count)))
    grouped = group_senses(documents, settings, engine.share(survey.dominant_long_forms(documents)))
    corpus_model = fitted()
    built = entries(grouped, engine.share(Training(settings.contexts, corpus_model)))
    info = Info(count, lang, settings.contexts, settings.recorded())
    assets = {context_methods.ASSET: corpus_model}
    return write_inventory(target, built, info, assets, in_order=engine.keeps_order)


def _fit_corpus(method: str, sample: list[str]) -> bytes:
    return context_methods.method(method).fit_corpus(sample)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _absolute(path: PathLike | None) -> str | None:
    return None if path is None else str(Path(path).absolute())
