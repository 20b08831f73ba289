"""What undefined short forms are taken to mean."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

import acrosense
from acrosense import AcrosenseError, Sense, expand
from acrosense.expansion import starter_inventories, typical_words
from acrosense.inventory import Info, write_inventory
from acrosense.records import Entry

TAMOXIFEN = "Tamoxifen helps in ER positive tumours."
MISFOLDED = "Misfolded proteins accumulate in the ER."


def only(text, *arguments, **options):
    [mention] = expand(text, *arguments, **options)
    return mention


@pytest.mark.parametrize("tiny", [True, False])
def test_one_sentence_is_enough_context(demo, tiny):
    inventory = demo if tiny else None
    assert only(TAMOXIFEN, inventory).long == "estrogen receptor"
    assert only(MISFOLDED, inventory).long == "endoplasmic reticulum"


def test_an_inventory_of_any_domain_works(office):
    assert only("Will the PM survive the election?", office).long == "prime minister"
    assert only("Ask the PM about the sprint deadline.", office.path).long == "project manager"
    assert only("Where is the PM?", office, min_score=0.8).long is None


def test_the_starter_inventory_follows_the_language():
    assert only("Ketua KPK menahan tersangka yang korupsi.").long == "Komisi Pemberantasan Korupsi"


def test_the_starter_inventories_are_small_and_hold_no_sentences():
    starters = starter_inventories()
    assert sum(inventory.path.stat().st_size for inventory in starters.values()) <= 15_000_000
    assert [sense.examples for sense in starters["en"].senses("ER")[:2]] == [(), ()]


def test_text_of_another_domain_gets_no_biomedical_guess():
    mention = only("My brother sold his guitar on Friday and the band played at the ACE club downtown.")
    assert (mention.long, mention.source) == (None, None)
    assert mention.alternatives[0].long.startswith("angiotensin")


def test_the_domain_decides_between_a_general_meaning_and_a_specialist_one():
    assert only("She bought a new PC to play games with her friends.").long == "personal computer"
    assert only("Docetaxel prolonged survival in men with castration-resistant PC.").long == "prostate cancer"


def test_a_phrase_of_the_text_can_spell_the_short_form():
    mention = only("The Zonal Quake Board met in June. Its chair said that the ZQB would grow.")
    assert (mention.long, mention.source) == ("Zonal Quake Board", "document")


def test_hyphens_and_compounds_of_known_forms_are_understood():
    mentions = expand("Serum levels of the cytokines IL6 and IL-99 rose with inflammation in patients.")
    assert [mention.long.replace("-", " ") for mention in mentions] == ["interleukin 6", "interleukin 99"]


def test_a_higher_minimum_score_turns_answers_into_alternatives(demo):
    answered = only(TAMOXIFEN, demo)
    unsure = only(TAMOXIFEN, demo, min_score=1)
    assert (unsure.long, unsure.source) == (None, None)
    assert (unsure.alternatives[0].long, unsure.alternatives[0].score) == (answered.long, answered.score)
    with pytest.raises(AcrosenseError, match="probability"):
        expand(TAMOXIFEN, min_score=-1)


def test_the_deciding_words_come_on_request(demo):
    assert only(TAMOXIFEN, demo).evidence == ()
    assert "Tamoxifen" in only(TAMOXIFEN, demo, explain=True).evidence


def test_each_sense_has_its_typical_words(office):
    words = dict(zip((sense.long for sense in office.senses("PM")), typical_words(office, "PM"), strict=True))
    assert "parliament" in words["prime minister"]
    assert "sprint" in words["project manager"]
    assert typical_words(office, "XYZ") == []


def test_a_replaced_inventory_is_read_again(tmp_path, demo, office):
    path = shutil.copy(demo.path, tmp_path / "mine.db")
    assert only(TAMOXIFEN, path).long == "estrogen receptor"
    shutil.copy(office.path, tmp_path / "next.db").replace(path)
    assert only(TAMOXIFEN, path).long is None


def test_threads_get_the_same_answers(demo):
    texts = [f"{sentence} Case {number}." for number in range(60) for sentence in (TAMOXIFEN, MISFOLDED)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda text: expand(text, demo), texts)) == [
            expand(text, demo) for text in texts
        ]


def test_the_maximum_entropy_method_chooses_too(tmp_path, office_texts):
    documents = map(acrosense.Document, office_texts)
    inventory = acrosense.mine(documents, tmp_path / "maxent.db", contexts="maxent", workers=1)
    mention = only("The PM called an election.", inventory, explain=True)
    assert mention.long == "prime minister"
    assert "election" in " ".join(mention.evidence)
    assert only("The PM planned the sprint.", inventory).long == "project manager"


@pytest.mark.parametrize(
    ("corpus", "model", "cause"),
    [
        (msgspec.msgpack.encode({"format": 99}), b"", "format version 99"),
        (b"", b"nonsense", "cannot be read"),
        (b"", msgspec.msgpack.encode([[1], b"\xff" * 80, 1, 1, 1]), "cut short"),
    ],
)
def test_newer_or_damaged_models_get_a_clear_error(tmp_path, corpus, model, cause):
    entries = [Entry("ER", (Sense("ER", "estrogen receptor", 1),), model)]
    inventory = write_inventory(tmp_path / "bad.db", entries, Info(1, "en"), {"contexts": corpus})
    with pytest.raises(AcrosenseError, match=f"bad.db.*{cause}"):
        expand(TAMOXIFEN, inventory)
