"""Derive the Indonesian word list of the eight-features method from the news.

A word is kept if at least two IndoSum articles have it in lower case, unless the news defines it in
brackets as a blend (pilkada, polda). Articles that the labelled passages came from are left out.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from acrosense import languages, read
from acrosense.definitions.eight_features import feature_matrix
from acrosense.definitions.eight_features.dictionary import LANGUAGE, function_words
from acrosense.definitions.eight_features.short_forms import is_initialism

HEADER = """\
# Ordinary Indonesian words, derived from the news articles of IndoSum (Kurniawan and Louvan, 2018).
# Like IndoSum, this list is under CC BY-SA 4.0. Rebuild it with scripts/build_word_list.py.
"""
LOWER_CASE = re.compile(r"\b[a-z]{2,}\b")
BRACKETED = re.compile(r" \(([A-Za-z]{3,})\)")


def blends(texts: Iterable[str]) -> Counter[str]:
    """How often each word stands in brackets after two to five words that spell it out."""
    shorts, longs = [], []
    for text in texts:
        for match in BRACKETED.finditer(text):
            before = text[max(match.start() - 100, 0) : match.start()].split()
            for size in range(2, 6):
                long = " ".join(before[-size:])
                if not is_initialism(match[1]) and match[1].lower() not in long.lower().split():
                    shorts.append(match[1])
                    longs.append(long)
    rows = feature_matrix(shorts, longs)
    spelled = (rows[:, 2] >= 0.7) & (rows[:, 3] == 1)
    return Counter(short.lower() for short, yes in zip(shorts, spelled, strict=True) if yes)


def articles(path: Path, passages: list[str]) -> Iterator[str]:
    return (doc.text for doc in read(path) if not any(passage in doc.text for passage in passages))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    folder = parser.parse_args().data / "indonesian"
    lines = [line for file in folder.glob("definitions*.jsonl") for line in file.read_bytes().splitlines()]
    passages = [max(json.loads(line)["text"].split("\n"), key=len) for line in lines]
    counts: Counter[str] = Counter()
    for text in articles(folder / "news/indosum.jsonl.zst", passages):
        counts.update(set(LOWER_CASE.findall(text)))
    common = {word for word, count in counts.items() if count >= 2}
    defined = blends(articles(folder / "news", passages))
    # One slogan that spells "kita" does not stop it from being an ordinary word.
    words = sorted({word for word in common if 20 * defined[word] < counts[word]} | function_words())
    languages.data_path(LANGUAGE, "words.txt").write_text(HEADER + "\n".join(words) + "\n", "utf-8")
    print(f"{len(words):,} words; left out as blends:", *sorted(common.difference(words)))


if __name__ == "__main__":
    main()
