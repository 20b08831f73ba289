from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense import find
from acrosense.definitions import explain

# The hot loops cannot raise, so the bounds-checked build reports a bad index as an unraisable exception.
pytestmark = [
    pytest.mark.hot_loop,
    pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning"),
]

PIECES = [
    *"()[]{},;:=|\"'*-./+ \t\n\r—（）\u0301\u200bİßα😀\ud800\0",
    *["heart rate", "HR", "(HR)", " (LP2M)", "A", "a", "I", "of", "the", "type II", "2", "1998", "TNF-alpha"],
    *["P5P5P5P5P5P5P5P5", "IFN-γ", "SNPs", " or ", " stands for ", " known as ", " atau ", " disingkat "],
    *[" yang dan di ", "](x)", "-\n", "Вода", "Penelitian Pengabdian"],
    *[" "] * 8,
    "a" * 90,
    " " * 90,
    "A" * 28,
    "a b " * 20,
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


def jumbles(count):
    random = Random(0)
    return ["".join(random.choices(PIECES, k=random.randrange(60))) for _ in range(count)]


def check(text, lang):
    found = find(text, lang)
    assert [one.short_start for one in found] == sorted({one.short_start for one in found})
    for one in found:
        assert text[one.short_start : one.short_end] == one.short != ""
        assert text[one.long_start : one.long_end] == one.long != ""
        assert one.long_end <= one.short_start or one.short_end <= one.long_start
        assert min(one.short_start, one.long_start) >= 0 and 0 < one.score <= 1
        for match in explain(text, one, lang):
            assert one.short_start <= match.short_at < one.short_end
            assert match.long_at is None or one.long_start <= match.long_at < one.long_end
    return len(found)


@settings(max_examples=300)
@given(texts, st.sampled_from([None, "en", "id", "fr"]))
def test_offsets_are_exact_and_in_order(text, lang):
    check(text, lang)


def test_offsets_are_exact_in_dense_jumbles():
    assert sum(check(text, lang) for text in jumbles(10_000) for lang in ("en", "id")) > 100


@settings(max_examples=50)
@given(st.text(), st.text())
def test_any_characters_around_a_definition_only_shift_it(before, after):
    found = find(f"{before}.\n\nThe heart rate (HR) rose.\n\n{after}", "en")
    assert (len(before) + 7, "heart rate", "HR") in [(one.long_start, one.long, one.short) for one in found]


def test_uncompiled_code_gives_the_same_results(uncompiled):
    sentences = [
        "Rats got rapamycin (Rapa), or RP. Ia di Dinas Sosial atau Dinsos.",
        "ВТО (Всемирная торговая организация)",
    ]
    calls = [(text, lang) for text in sentences + jumbles(150) for lang in (None, "id")]
    assert uncompiled("acrosense:find", calls) == [find(*call) for call in calls]


def test_threads_do_not_disturb_each_other():
    some = jumbles(2000)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(find, some)) == list(map(find, some))


@pytest.mark.parametrize("unit", ["(", "()", "[(", "a", "A", " ", "\t", '"', ", A", "or ", "é", "(A)", "\n"])
def test_a_long_run_hides_no_definition(unit):
    assert "heart rate" in [one.long for one in find(unit * 50_000 + ".\n\nThe heart rate (HR) rose.")]
