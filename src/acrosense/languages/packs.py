"""Reading a language's pack.toml."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from acrosense.errors import AcrosenseError

UNDETERMINED = "und"

_ROOT = Path(__file__).parent


class Pack(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The words that matter in one language. All are lower case; en/pack.toml explains each list."""

    code: str
    name: str = "undetermined"
    stop_words: frozenset[str] = frozenset()
    markers: frozenset[str] = frozenset()
    links: frozenset[str] = frozenset()
    explicit_cues: frozenset[str] = frozenset()
    naming_cues: frozenset[str] = frozenset()
    alternative_cues: frozenset[str] = frozenset()
    copulas: frozenset[str] = frozenset()
    fillers: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()
    legal_forms: frozenset[str] = frozenset()
    numerals: frozenset[str] = frozenset()
    borrows: frozenset[str] = frozenset()
    blends: bool = False


@cache
def codes() -> tuple[str, ...]:
    """The codes of the languages that have a pack."""
    return tuple(sorted(path.parent.name for path in _ROOT.glob("*/pack.toml")))


def data_path(code: str, filename: str) -> Path:
    """Where a language keeps a data file. The file need not exist."""
    return _ROOT / code / filename


@cache
def pack(code: str) -> Pack:
    """The pack of a language such as "en" or "en-GB". A language without one gets an empty pack."""
    language = code.replace("_", "-").partition("-")[0].lower()
    if not (language.isascii() and language.isalpha() and 2 <= len(language) <= 3):
        raise AcrosenseError(f"{code!r} is not a language code; use one such as {' or '.join(codes())}")
    if language not in codes():
        return Pack(UNDETERMINED)
    fields = tomllib.loads(data_path(language, "pack.toml").read_text(encoding="utf-8"))
    # A list is one string of comma-separated entries, which is easier to edit and quicker to parse.
    lists = {key: _entries(value) for key, value in fields.items() if key not in ("name", "blends")}
    return msgspec.convert({**fields, **lists, "code": language}, Pack)


def _entries(listed: str) -> list[str]:
    return [entry.strip() for entry in listed.split(",")]
