import pickle
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense import AcrosenseError, Inventory, Sense, Variant
from acrosense.inventory import FORMAT_VERSION, Info, write_inventory
from acrosense.records import Entry, Example

RECEPTOR = Sense(
    "ER",
    "estrogen receptor",
    7,
    1999,
    (Variant("estrogen receptor", 5, 2001), Variant("oestrogen-receptor", 2, 1999)),
    (Example("The estrogen receptor (ER) binds.", "7", "https://example.org/7"),),
)
RETICULUM = Sense("ER", "endoplasmic reticulum", 4, None, (Variant("endoplasmic reticulum", 4),))
ERBIUM = Sense("Er", "erbium", 1, None, (Variant("erbium", 1),))
KINASE = Sense("ERK", "extracellular signal-regulated kinase", 20)
ENTRIES = [Entry("ER", (RECEPTOR, RETICULUM), b"model"), Entry("ERK", (KINASE,)), Entry("Er", (ERBIUM,))]
INFO = Info(12, "en", "centroids", {"examples": 1})


@pytest.fixture
def inventory(tmp_path):
    return write_inventory(tmp_path / "what? 100%.db", ENTRIES, INFO, {"contexts": b"weights"})


def test_everything_written_is_read_back(inventory):
    assert list(inventory.entries()) == ENTRIES
    assert inventory.entry("ER") == ENTRIES[0]
    assert (inventory.info, inventory.asset("contexts"), inventory.choices("ER")[1]) == (
        INFO,
        b"weights",
        b"model",
    )
    assert inventory.shorts() == {"ER": 11, "ERK": 20, "Er": 1}


def test_lookup_respects_case_and_links_plurals(inventory):
    assert inventory.senses("ERs") == inventory.senses("ER") == [RECEPTOR, RETICULUM]
    assert inventory.senses("Er") == [ERBIUM]
    assert inventory.senses("er") == inventory.senses("\ud800") == []
    assert inventory.spellings("er") == ["ER", "Er"]


def test_suggestions_put_exact_matches_first_and_browsing_pages(inventory):
    assert inventory.suggest("er") == [("ER", 11), ("Er", 1), ("ERK", 20)]
    assert inventory.suggest("e", 1) == [("ERK", 20)]
    assert inventory.browse("E", 1, 5) == [("Er", 1), ("ERK", 20)]
    assert inventory.initials() == {"e": 3}


def test_long_forms_are_searched_by_word(inventory):
    assert inventory.search_long("Oestrogen rec") == [RECEPTOR]
    assert inventory.search_long("e") == [KINASE, RECEPTOR, RETICULUM, ERBIUM]
    assert inventory.search_long('erbium" OR "kinase') == inventory.search_long("*") == []
    assert inventory.with_long("Oestrogen receptor") == [RECEPTOR]
    assert inventory.with_long("receptor") == []


def test_the_file_does_not_depend_on_the_order_of_entries(inventory, tmp_path):
    other = write_inventory(tmp_path / "other.db", reversed(ENTRIES), INFO, {"contexts": b"weights"})
    assert other.path.read_bytes() == inventory.path.read_bytes()
    ordered = sorted(ENTRIES, key=lambda entry: entry.short)
    write_inventory(other.path, ordered, INFO, {"contexts": b"weights"}, in_order=True)
    assert other.path.read_bytes() == inventory.path.read_bytes()
    with pytest.raises(ValueError, match="not in order"):
        write_inventory(other.path, reversed(ordered), INFO, {}, in_order=True)


def test_it_can_be_pickled_and_shared_by_threads(inventory):
    assert pickle.loads(pickle.dumps(inventory)).senses("Er") == [ERBIUM]
    with ThreadPoolExecutor(8) as pool:
        assert all(found == [RECEPTOR, RETICULUM] for found in pool.map(inventory.senses, ["ER"] * 300))


def test_a_failed_write_leaves_the_old_inventory_and_nothing_else(inventory, tmp_path):
    def failing():
        yield ENTRIES[1]
        raise KeyboardInterrupt

    before = inventory.path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        write_inventory(inventory.path, failing(), INFO, {})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_other_files_are_neither_opened_nor_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("precious")
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE senses (x)")
    for path in tmp_path.iterdir():
        before = path.read_bytes()
        with pytest.raises(AcrosenseError, match="not an acrosense inventory"):
            Inventory(path)
        with pytest.raises(AcrosenseError, match="is not an inventory"):
            write_inventory(path, ENTRIES, INFO, {})
        assert path.read_bytes() == before


def test_a_newer_format_asks_for_an_upgrade(inventory):
    with closing(sqlite3.connect(inventory.path)) as database:
        database.execute(f"PRAGMA user_version={FORMAT_VERSION + 1}")
    with pytest.raises(AcrosenseError, match="upgrade acrosense"):
        Inventory(inventory.path)


def test_damage_is_reported(inventory, tmp_path):
    whole = inventory.path.read_bytes()
    for damaged in whole[: len(whole) // 2], whole.replace(b"weights", b"weighty"):
        (tmp_path / "damaged.db").write_bytes(damaged)
        with pytest.raises(AcrosenseError, match=r"damaged\.db: the inventory is damaged"):
            Inventory(tmp_path / "damaged.db").asset("contexts")


@pytest.mark.parametrize(
    "damage",
    [
        "shorts SET first_sense = 'x'",
        "shorts SET short = x'00'",
        "senses SET long = x'00'",
        "senses SET count = ''",
    ],
)
def test_a_value_of_the_wrong_type_is_damage(inventory, tmp_path, damage):
    (tmp_path / "damaged.db").write_bytes(inventory.path.read_bytes())
    database = sqlite3.connect(tmp_path / "damaged.db")
    database.executescript(f"UPDATE {damage}")
    database.close()
    with pytest.raises(AcrosenseError, match="is damaged"):
        list(Inventory(tmp_path / "damaged.db").entries())


def test_an_overwritten_page_gives_an_error_or_the_right_entries(inventory, tmp_path):
    whole, errors = inventory.path.read_bytes(), 0
    for start in range(4096, len(whole), 4096):
        noise = random.Random(start).randbytes(4096)
        (tmp_path / "damaged.db").write_bytes(whole[:start] + noise + whole[start + 4096 :])
        try:
            assert list(Inventory(tmp_path / "damaged.db").entries()) == ENTRIES
        except AcrosenseError:
            errors += 1
    assert errors >= 5


@settings(max_examples=30)
@given(st.dictionaries(st.text(min_size=1), st.text(), max_size=5))
def test_any_text_is_stored_as_text(tmp_path_factory, meanings):
    entries = [Entry(short, (Sense(short, long, 1),)) for short, long in meanings.items()]
    inventory = write_inventory(tmp_path_factory.mktemp("any") / "any.db", entries, INFO, {})
    for entry in entries:
        assert inventory.entry(entry.short) == entry
        assert all(sense.long in meanings.values() for sense in inventory.search_long(entry.senses[0].long))
