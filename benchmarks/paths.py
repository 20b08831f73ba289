"""Every path that takes text: its start-up, its time on three sizes, and how its time grows."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from timing import data_parser

import acrosense
from acrosense.expansion.report import check
from acrosense.expansion.rewriting import rewrite
from acrosense.inventory.exports import export

PARTS = ("startup", "sizes", "growth")
PROGRAM = Path(sys.executable).with_name("acrosense")
SENTENCE = "Tamoxifen helps in ER positive tumours, as the hazard ratio (HR) shows."
PAPER = "formats/PMC4144850.nxml"
LARGE = 20_000_000


def cpu_seconds(work: Callable[[], object]) -> float:
    """With the time of the processes that `work` starts."""

    def clock() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = clock()
    work()
    return clock() - start


def run(*command: object) -> None:
    # NumPy's idle threads would otherwise count towards the baseline.
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=settings, check=False
    )
    if done.returncode and (done.stderr or "check" not in command):
        sys.exit(done.stderr.decode())


def mine(text: str, folder: Path) -> None:
    """Into a new folder, so that no finished work is resumed."""
    acrosense.mine(
        [acrosense.Document(text)], Path(tempfile.mkdtemp(dir=folder)) / "mined.db", workers=1
    ).close()


def written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def startup(data: Path, folder: Path) -> None:
    commands: dict[str, tuple[object, ...]] = {
        "baseline": (sys.executable, "-c", "import numpy, rich.console")
    }
    for lang, source in (("English", "formats/pubmed21n1298.excerpt.xml"), ("Indonesian", "indonesian/news")):
        texts = (document.text[:1500] for document in acrosense.read(data / source))
        text = next(
            it for it in texts if {"document", "inventory"} <= {m.source for m in acrosense.expand(it)}
        )
        path = written(folder / f"{lang}.txt", text)
        for name, output in product(("find", "expand"), ("jsonl", "table")):
            commands[f"{name}, {lang}, {output}"] = (PROGRAM, name, path, "--format", output)
    passes = [{name: cpu_seconds(partial(run, *it)) for name, it in commands.items()} for _ in range(4)]
    best = {name: min(times[name] for times in passes) for name in commands}
    print("One paragraph: CPU ms, and the ratio to importing numpy and rich.console (target: at most 2)")
    for name, seconds in best.items():
        print(f"  {name:28}{seconds * 1000:6.0f}{seconds / best['baseline']:6.2f}")


def sizes(data: Path, folder: Path) -> None:
    abstracts = "\n\n".join(it.text for it in islice(acrosense.read(data / "abstracts"), LARGE // 1000))
    texts = [SENTENCE, next(acrosense.read(data / PAPER)).text, abstracts[:LARGE]]
    paths = [written(folder / f"{len(text)}.txt", text) for text in texts]
    functions: dict[str, Callable[[str], object]] = {
        "find": acrosense.find,
        "expand": acrosense.expand,
        "check": check,
        "rewrite": rewrite,
        "export": lambda text: export([acrosense.Document(text)], folder / "glossary.csv"),
        "mine": partial(mine, folder=folder),
    }
    commands: dict[str, list[object]] = {
        "find": ["find"],
        "expand": ["expand"],
        "check": ["check"],
        "rewrite": ["expand", "--rewrite"],
        "export": ["export", "--format", "csv"],
        "mine": ["mine", "--workers", "1", "-o", folder / "mined.db"],
    }
    print(
        f"CPU ms for a sentence, a paper ({len(texts[1]) // 1000} KB) and one document of {LARGE // 10**6} MB"
    )
    for name, function in functions.items():
        function("The heart rate (HR) and the BMI rose; the HR and a heart rhythm (HR) then fell.")
        _print_times(f"{name}()", [partial(function, text) for text in texts])
        _print_times(f"acrosense {name}", [partial(run, PROGRAM, *commands[name], path) for path in paths])
    longs = [[definition.long for definition in acrosense.find(text)] for text in texts]
    _print_times("cluster()", [partial(acrosense.cluster, some) for some in longs[:2]])
    _print_times("acrosense lookup", [partial(run, PROGRAM, "lookup", "ER")])


def _print_times(name: str, works: list[Callable[[], object]]) -> None:
    print(f"  {name:20}" + "".join(f"{cpu_seconds(work) * 1000:10.1f}" for work in works), flush=True)


def distinct_definitions() -> Iterator[str]:
    for letters in product(ascii_lowercase, repeat=4):
        short = "".join(letters).upper()
        yield "The {}ar {}eno {}ilu {}osa ".format(*letters) + f"({short}) rose, and {short} fell. "


def growth(_data: Path, folder: Path) -> None:
    shapes: dict[str, Callable[[int], str]] = {
        "opening brackets": lambda size: "(" * size,
        "bracket pairs": lambda size: "([])" * (size // 4),
        "one word": lambda size: "aB" * (size // 2),
        "one definition": lambda size: "The heart rate (HR) rose, and HR fell. " * (size // 39),
        "distinct definitions": lambda size: "".join(islice(distinct_definitions(), size // 52)),
    }
    functions: dict[str, Callable[[str], object]] = {
        "find": acrosense.find,
        "expand": acrosense.expand,
        "check": check,
        "mine": partial(mine, folder=folder),
    }
    print("CPU ms for 100 KB and 1 MB, and their ratio (target: at most about 10)")
    for (shape, make), (name, function) in product(shapes.items(), functions.items()):
        function(make(1000))
        small, large = (
            min(cpu_seconds(partial(function, make(size))) for _ in range(2)) for size in (10**5, 10**6)
        )
        print(f"  {shape:22}{name:8}{small * 1000:8.1f}{large * 1000:9.1f}{large / small:6.1f}", flush=True)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    arguments = parser.parse_args()
    for part in (startup, sizes, growth):
        if arguments.part in (None, part.__name__):
            with tempfile.TemporaryDirectory() as folder:
                part(arguments.data, Path(folder))


if __name__ == "__main__":
    main()
