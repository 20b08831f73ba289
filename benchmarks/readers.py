"""Document counts, PubMed XML against pubmed-parser, and the find command against the Python call."""

import csv
import gzip
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from timing import data_parser

import acrosense


def counts(data: Path, _passes: int) -> None:
    with (data / "formats/expected.tsv").open(newline="") as table:
        expected = {row["file"]: int(row["documents"]) for row in csv.DictReader(table, delimiter="\t")}
    found = {name: sum(1 for _ in acrosense.read(data / "formats" / name)) for name in expected}
    wrong = {name: count for name, count in found.items() if count != expected[name]}
    print(f"{len(expected) - len(wrong)} of {len(expected)} files give the expected count", wrong or "")


def pubmed(data: Path, passes: int) -> None:
    path = str(data / "formats/pubmed20n0014.xml.gz")
    readers = {"acrosense": _ours, "pubmed-parser": _pubmed_parser, "bare lxml": _bare_lxml}
    runs: dict[str, list[tuple[float, int, float, float]]] = {name: [] for name in readers}
    for _ in range(passes):
        for name, reader in readers.items():
            # A new process each time, so that the peak memory is this reader's own.
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                runs[name].append(pool.submit(_drain, reader, path).result())
    peer = min(runs["pubmed-parser"])[0]
    print("reader         records  CPU s  x pubmed-parser  peak MB at 3,000 records  at the end")
    for name in readers:
        seconds, records, early, late = min(runs[name])
        print(f"{name:14} {records:7} {seconds:6.2f} {peer / seconds:16.1f} {early:25.0f} {late:11.0f}")


def command(data: Path, passes: int) -> None:
    """The command's time includes start-up, decompression, JSON and its output; the call's does not."""
    shards = data / "abstracts"
    acrosense.find("A first call loads the model (M).")
    call = program = float("inf")
    for _ in range(passes):
        texts = [document.text for document in acrosense.read(shards)]
        start = time.process_time()
        for text in texts:
            acrosense.find(text)
        call = min(call, time.process_time() - start)
        start = _children_seconds()
        subprocess.run(
            [sys.executable, "-m", "acrosense", "find", shards], stdout=subprocess.DEVNULL, check=True
        )
        program = min(program, _children_seconds() - start)
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    print(f"MB per CPU second: Python call {megabytes / call:.0f}, command {megabytes / program:.0f}")
    print(f"the command has {call / program:.2f} of the call's throughput")


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _drain(reader: Callable[[str], Iterable[object]], path: str) -> tuple[float, int, float, float]:
    """CPU seconds, records, and the peak memory in MB early on and at the end."""
    records, count, early = reader(path), 0, 0.0
    start = time.process_time()
    for count, _ in enumerate(records, 1):
        if count == 3000:
            early = _peak_megabytes()
    return time.process_time() - start, count, early, _peak_megabytes()


def _peak_megabytes() -> float:
    # getrusage would count the peak of the parent process too.
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _ours(path: str) -> Iterable[object]:
    return acrosense.read(path)


def _pubmed_parser(path: str) -> Iterable[object]:
    from pubmed_parser import parse_medline_xml

    records: Iterable[object] = parse_medline_xml(path)
    return records


def _bare_lxml(path: str) -> Iterator[object]:
    from lxml import etree

    with gzip.open(path) as file:
        for _, article in etree.iterparse(file, tag="PubmedArticle"):
            yield article.findtext(".//ArticleTitle"), [part.text for part in article.iter("AbstractText")]
            article.clear()


PARTS = {"counts": counts, "pubmed": pubmed, "command": command}

if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="run only this part")
    parser.add_argument("--passes", type=int, default=3, help="the best of this many counts")
    arguments = parser.parse_args()
    for part in [arguments.part] if arguments.part else PARTS:
        PARTS[part](arguments.data, arguments.passes)
