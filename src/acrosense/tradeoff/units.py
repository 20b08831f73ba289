"""Sizes and durations as people write and read them. A kilobyte is 1,000 bytes."""

import re
from collections.abc import Mapping

from acrosense.errors import AcrosenseError

_BYTES = {"": 1, "b": 1} | {
    prefix + ending: base**power
    for power, prefix in enumerate("kmgt", 1)
    for ending, base in (("", 1000), ("b", 1000), ("ib", 1024))
}
_SECONDS = {"": 1, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600}
_AMOUNT = re.compile(r"\s*(\d*\.?\d+(?:e[-+]?\d\d?)?)\s*(\D*?)\s*")


def parse_bytes(text: str, whole: int | None = None) -> int:
    """Bytes from such as "500KB"; given `whole`, also from a share of it, such as "25%"."""
    if whole is None:
        return round(_parse(text, _BYTES, "a size", "500MB or 2GB"))
    return round(_parse(text, _BYTES | {"%": whole / 100}, "a size", "500KB, 2MB or 25%"))


def parse_seconds(text: str) -> float:
    return _parse(text, _SECONDS, "a time", "2ms, 30s or 5min")


def _parse(text: str, units: Mapping[str, float], kind: str, examples: str) -> float:
    match = _AMOUNT.fullmatch(text.lower())
    if not match or match[2] not in units or not float(match[1]):
        raise AcrosenseError(f"{text!r} is not {kind} above zero; write such as {examples}")
    return float(match[1]) * units[match[2]]


def show_bytes(count: float) -> str:
    return _show(count, {"TB": 1e12, "GB": 1e9, "MB": 1e6, "KB": 1e3, "bytes": 1})


def show_seconds(seconds: float) -> str:
    return _show(seconds, {"h": 3600, "min": 60, "s": 1, "ms": 1e-3, "µs": 1e-6})


def show_number(value: float) -> str:
    """Three significant figures."""
    return f"{value:,.0f}" if 100 <= value < 1e9 else f"{value:.3g}"


def _show(amount: float, units: Mapping[str, float]) -> str:
    name = next((name for name, unit in units.items() if amount >= 0.9995 * unit), list(units)[-1])
    return f"{show_number(amount / units[name])} {name}"
