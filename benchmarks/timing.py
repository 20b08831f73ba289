"""What the benchmarks share: the data folder argument, and a fair race between contenders."""

import argparse
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder, laid out as docs/benchmarks.md describes")
    return parser


@contextmanager
def quietly() -> Iterator[None]:
    """Discard standard error, to which Ab3P prints each sentence that it cannot place."""
    saved = os.dup(2)
    with Path(os.devnull).open("w") as silence:
        os.dup2(silence.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def race(
    contenders: Mapping[str, Callable[[str], object]], texts: Sequence[str], passes: int = 5
) -> dict[str, float]:
    """Each contender's best MB per CPU second, one call a text.

    The passes alternate between contenders, and each has its own share of the texts, so that
    no contender meets a text twice.
    """
    best = dict.fromkeys(contenders, 0.0)
    for number in range(passes):
        share = texts[number::passes]
        for name, contender in contenders.items():
            # New string objects: CPython caches a string's UTF-8 form and hash for whoever comes next.
            encoded = [text.encode() for text in share]
            fresh = [data.decode() for data in encoded]
            start = time.process_time()
            for text in fresh:
                contender(text)
            best[name] = max(best[name], sum(map(len, encoded)) / 1e6 / (time.process_time() - start))
    return best
