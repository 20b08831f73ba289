"""Entity names that are also short forms: section 3.2 and Table 4 of the sense inventory paper."""

from collections import Counter, defaultdict

from acrosense.errors import InputError
from acrosense.files import PathLike
from acrosense.inventory.names import read_names
from acrosense.inventory.store import Inventory
from acrosense.records import Record

THRESHOLDS = (0, 1, 2, 3, 4, 5, 10, 20, 30)


class Conflict(Record, frozen=True):
    """A name that is also a short form: its number of senses, their long forms, and the records so named."""

    name: str
    senses: int
    longs: tuple[str, ...]
    records: tuple[str, ...]


class ConflictCount(Record, frozen=True):
    """How many records, and what share of all, have a name that is a short form with `k` senses or more."""

    k: int
    records: int
    share: float


class ConflictReport(Record, frozen=True):
    table: tuple[ConflictCount, ...]
    names: tuple[Conflict, ...]


def conflicts(names: PathLike, inventory: Inventory, min_count: int = 1) -> ConflictReport:
    """Compare a name list with the senses defined `min_count` times or more. Names must match exactly."""
    shorts = inventory.shorts()
    longs: dict[str, tuple[str, ...]] = {}
    records = defaultdict(list)
    most_senses: Counter[int] = Counter()
    for record in read_names(names):
        shared = [name for name in record.names if name in shorts]
        for name in shared:
            if name not in longs:
                longs[name] = tuple(
                    sense.long for sense in inventory.senses(name) if sense.count >= min_count
                )
            records[name].append(record.id)
        most_senses[max((len(longs[name]) for name in shared), default=0)] += 1
    if not most_senses:
        raise InputError(names, "holds no names")

    at_least = {k: sum(count for senses, count in most_senses.items() if senses >= k) for k in THRESHOLDS}
    found = [
        Conflict(name, len(forms), forms, tuple(records[name])) for name, forms in longs.items() if forms
    ]
    return ConflictReport(
        tuple(ConflictCount(k, count, count / at_least[0]) for k, count in at_least.items()),
        tuple(sorted(found, key=lambda conflict: (-conflict.senses, conflict.name))),
    )
