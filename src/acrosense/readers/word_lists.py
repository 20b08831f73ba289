"""The word lists beside the readers: a line is a role, a tab, and its names with commas between them."""

from functools import cache
from pathlib import Path


@cache
def word_lists(name: str) -> dict[str, list[str]]:
    lines = Path(__file__).with_name(f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return {role: names.split(", ") for role, names in (line.split("\t") for line in lines)}
