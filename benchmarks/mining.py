"""Mining against its targets. Times are wall times, so use a quiet machine with two cores.

speed   pyab3p against `mine` on two workers and on one; memory, disk, an update, and projections
scale   the abstracts against a corpus ten times their size
heavy   one short form with a million definitions
plot    `mine` and `candidates` against corpus size, on one and two workers and Spark executors
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from timing import data_parser
from xopen import xopen

import acrosense

# Copy n of the corpus has one of these pairs of letters swapped. Its short forms still match their long
# forms, and many of both are new, as they would be in a larger corpus.
SWAPS = ("bg", "cm", "lp", "uy", "kv", "bp", "cg", "lm", "mv")
PLOTTED_SHARDS = (1, 3, 6)
PEER = """
import sys, time, acrosense, pyab3p
texts, find = [document.text for document in acrosense.read(sys.argv[1])], pyab3p.Ab3p().get_abbrs
start = time.perf_counter()
for text in texts:
    find(text)
print(time.perf_counter() - start)
"""


class Run(NamedTuple):
    """Seconds, and megabytes: of the largest process, and of the output's folder at its fullest."""

    wall: float
    cpu: float
    memory: float
    disk: float

    def __str__(self) -> str:
        return "{:6.1f} s wall {:6.1f} s CPU {:5.0f} MB memory {:5.0f} MB disk".format(*self)


def run(command: str, sources: Iterable[Path], out: Path, workers: int) -> Run:
    """Time the real program, from start to exit."""
    out.parent.mkdir(exist_ok=True)
    arguments = [sys.executable, "-m", "acrosense", command, *sources, "-o", out, "--workers", str(workers)]
    start, disk, polls = time.perf_counter(), 0.0, 0
    process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        time.sleep(0.02)
        if (polls := polls + 1) % 50 == 0:
            disk = max(disk, megabytes(out.parent))
    wall, usage = time.perf_counter() - start, ended[2]
    if ended[1]:
        sys.exit(process.communicate()[1])
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3, max(disk, megabytes(out.parent)))


def megabytes(path: Path) -> float:
    size = 0
    for file in [path, *path.rglob("*")]:
        with suppress(FileNotFoundError):
            size += file.stat().st_size
    return size / 1e6


def write_shard(path: Path, texts: Iterable[str]) -> Path:
    path.parent.mkdir(exist_ok=True)
    with xopen(path, "wt", compresslevel=1, threads=0) as file:
        for number, text in enumerate(texts):
            print(json.dumps({"id": str(number), "text": text}), file=file)
    return path


def texts_of(source: Path) -> Iterable[str]:
    return (document.text for document in acrosense.read(source))


def speed(data: Path, scratch: Path) -> None:
    abstracts = data / "abstracts"
    peer = float(subprocess.check_output([sys.executable, "-c", PEER, abstracts], stderr=subprocess.DEVNULL))
    print(f"pyab3p, finding only  {peer:6.1f} s wall")
    two = run("mine", [abstracts], out := scratch / "two/out.db", 2)
    one = run("mine", [abstracts], scratch / "one/out.db", 1)
    print(f"mine, two workers     {two}\nmine, one worker      {one}")
    print(f"share of pyab3p's time    {two.wall / peer:5.2f}  (target 0.5 at most)")
    print(f"two workers against one   {one.wall / two.wall:5.2f}  (target 1.7 or more)")
    print(f"the same file from both   {out.read_bytes() == (scratch / 'one/out.db').read_bytes()}")
    project("40 million PubMed records", 40e6, two, out)
    added = write_shard(
        scratch / "added.jsonl.zst", (f"{it} New." for it in texts_of(min(abstracts.iterdir())))
    )
    print(f"after adding one file {run('mine', [abstracts, added], out, 2)}")
    news = run("mine", [data / "indonesian/news"], out := scratch / "news/out.db", 2)
    print(f"the news, two workers {news}")
    project("a billion news pages", 1e9, news, out)


def project(what: str, documents: float, measured: Run, out: Path) -> None:
    times = documents / acrosense.Inventory(out).info.documents
    print(
        f"projection, {what}: {measured.wall * times / 3600:,.1f} hours on two cores, "
        f"{measured.cpu * times / 3600:,.1f} CPU hours, {measured.disk * times / 1e3:,.0f} GB at the peak, "
        f"{megabytes(Path(f'{out}.work')) * times / 1e3:,.0f} GB of kept work"
    )


def scale(data: Path, scratch: Path) -> None:
    abstracts, copies = data / "abstracts", scratch / "copies"
    for shard in sorted(abstracts.iterdir()):
        texts = [text.encode() for text in texts_of(shard)]
        for pair in SWAPS:
            swap = bytes.maketrans((pair + pair.upper()).encode(), (pair[::-1] + pair[::-1].upper()).encode())
            write_shard(
                copies / f"{pair}-{shard.name}", (f"{it.translate(swap).decode()} {pair}" for it in texts)
            )
    runs = []
    for name, sources in ("1x", [abstracts]), ("10x", [abstracts, copies]):
        runs.append(run("mine", sources, scratch / name / "out.db", 2))
        inventory = acrosense.Inventory(scratch / name / "out.db")
        print(f"{name:4}{runs[-1]}  {inventory.info.documents:,} documents, {len(inventory):,} short forms")
    small, large = runs
    print(f"10x the size: {large.wall / small.wall:.1f}x wall, {large.cpu / small.cpu:.1f}x CPU (target 11x)")
    print(f"largest process: {max(small.memory, large.memory):.0f} MB (target 1,000)")


def heavy(data: Path, scratch: Path) -> None:
    longs = "heart rate", "hazard ratio", "homologous recombination"
    texts = (f"In group g{n} the {longs[n % 3]} (HR) was measured on day {n % 997}." for n in range(10**6))
    measured = run("mine", [write_shard(scratch / "heavy.jsonl", texts)], scratch / "heavy/out.db", 2)
    senses = acrosense.Inventory(scratch / "heavy/out.db").senses("HR")
    print(f"{measured}  {sum(sense.count for sense in senses):,} definitions in {len(senses)} senses")


def plot(data: Path, scratch: Path) -> None:
    """Each size has texts of its own. Spark is started and warmed first, as a cluster would be."""
    from acrosense.engines.spark_session import spark_session
    from acrosense.mining.candidates import candidates

    shards = iter(sorted((data / "abstracts").iterdir()))
    news = list(texts_of(data / "indonesian/news"))
    count = sum(PLOTTED_SHARDS) + 1
    pages = (write_shard(scratch / f"pages/{n}.jsonl", news[n::count]) for n in range(count))
    corpora = {
        job: [[next(files) for _ in range(size)] for size in (1, *PLOTTED_SHARDS)]
        for job, files in (("mine", shards), ("candidates", pages))
    }
    outputs = {"mine": scratch / "out/out.db", "candidates": scratch / "out/out.parquet"}
    seconds: dict[str, dict[str, list[float]]] = {job: {} for job in corpora}
    for workers in 1, 2:
        for job, (_, *sizes) in corpora.items():
            times = seconds[job][f"local, {workers} worker{'s' * (workers > 1)}"] = []
            for files in sizes:
                times.append(run(job, files, outputs[job], workers).wall)
                shutil.rmtree(scratch / "out")
    for executors in 1, 2:
        with spark_session(None, f"local-cluster[{executors},1,1024]", None) as session:
            for job, function in ("mine", acrosense.mine), ("candidates", candidates):
                times = []
                for files in corpora[job]:
                    (scratch / "out").mkdir()
                    start = time.perf_counter()
                    function(files, outputs[job], engine=session)
                    times.append(time.perf_counter() - start)
                    shutil.rmtree(scratch / "out")
                seconds[job][f"Spark, {executors} executor{'s' * (executors > 1)}"] = times[1:]
    sizes_of = {
        job: [sum(len(text.encode()) for file in files for text in texts_of(file)) / 1e6 for files in sizes]
        for job, (_, *sizes) in corpora.items()
    }
    draw(sizes_of, seconds, Path(__file__).parent.parent / "docs/benchmarks/mining.png")


def draw(sizes: dict[str, list[float]], seconds: dict[str, dict[str, list[float]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((9, 3.6), layout="constrained")
    for axes, (job, lines) in zip(figure.subplots(1, 2), seconds.items(), strict=True):
        print(f"{job:22}", *(f"{size:4.0f} MB" for size in sizes[job]))
        for name, times in lines.items():
            print(f"{name:22}", *(f"{taken:5.1f} s" for taken in times))
            style = "--o" if " 1 " in name else "-o"
            axes.plot(sizes[job], times, style, color="C1" if "Spark" in name else "C0", label=name)
        corpus = "abstracts" if job == "mine" else "Indonesian news"
        axes.set(title=job, xlabel=f"MB of {corpus}", ylabel="seconds", xlim=(0, None), ylim=(0, None))
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=110)
    print(f"Wrote {path}")


PARTS = {part.__name__: part for part in (speed, scale, heavy, plot)}

if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: all")
    options = parser.parse_args()
    for name in [options.part] if options.part else PARTS:
        with TemporaryDirectory(prefix="acrosense-benchmark-") as folder:
            PARTS[name](options.data, Path(folder))
