"""Rebuild the lexicon and the two similarity models in src/acrosense/senses/data."""

import argparse
from pathlib import Path

import acrosense
from acrosense.senses import lexicon
from acrosense.senses.similarity import model_path
from acrosense.senses.training import train_senses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, laid out as docs/benchmarks.md describes")
    data = parser.parse_args().data
    documents = acrosense.read([data / "abstracts", data / "indonesian/news"])
    lexicon.PATH.write_bytes(lexicon.count_lexicon(document.text for document in documents))
    groups, pairs = data / "senses/groups.jsonl", data / "senses/pairs.jsonl"
    train_senses([groups, pairs], model_path("word-alignment"), scratch=True)
    train_senses([groups], model_path("string-measures"), "string-measures")


if __name__ == "__main__":
    main()
