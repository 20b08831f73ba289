"""Inventories written by earlier releases open whole. Add fixtures for a new format; never rewrite one."""

import json
from pathlib import Path

import pytest

import acrosense
from acrosense.inventory import FORMAT_VERSION

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize("contexts", ["centroids", "maxent"])
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_inventory_opens_whole(version, contexts):
    inventory = acrosense.Inventory(FIXTURES / f"inventory-{version}-{contexts}.db")
    expected = (FIXTURES / f"inventory-{version}.jsonl").read_text("utf-8").splitlines()
    senses = [sense.to_dict() for entry in inventory.entries() for sense in entry.senses]
    assert json.loads(json.dumps(senses)) == [json.loads(line) for line in expected]
    assert (inventory.info.documents, inventory.info.lang, inventory.info.contexts) == (32, "en", contexts)
    assert [sense.short for sense in inventory.search_long("oestrogen")] == ["ER"]
    for text, long in [
        ("Tamoxifen helps in ER positive breast tumours.", "estrogen receptor"),
        ("Misfolded proteins accumulate under ER stress.", "endoplasmic reticulum"),
        ("Patients who arrived at the ER were triaged by nurses.", "emergency room"),
    ]:
        assert [mention.long for mention in acrosense.expand(text, inventory, min_score=0)] == [long]
