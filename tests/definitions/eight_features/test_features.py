import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense.definitions.eight_features import feature_matrix, pair_features

pytestmark = pytest.mark.hot_loop

FORMS = st.text("aAiIkKmMnNİß2 9-.é😀", max_size=50) | st.text(max_size=20)


def feature(number, short, long):
    return pair_features(short, long)[number - 1]


def entropy(a, b):
    return -sum(part / (a + b) * math.log2(part / (a + b)) for part in (a, b))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("NPWP", "Nomor Pokok Wajib Pajak"),
        ("N.P.W.P.", "Nomor Pokok Wajib Pajak"),
        ("Pilkada", "Pemilihan Kepala Daerah"),
        ("Damkar", "Pemadam Kebakaran"),
        ("SP3", "Surat Perintah Penghentian Penyidikan"),
        ("KUHP", "Kitab Undang-Undang Hukum Pidana"),
    ],
)
def test_a_perfect_pair_has_all_ones(short, long):
    assert pair_features(short, long) == (1,) * 8


def test_a_digit_may_also_stand_for_itself():
    assert pair_features("PS5", "Play Station 5")[2:7] == (1,) * 5


def test_every_feature_of_a_cut_off_long_form():
    first_seven = [entropy(3, 2), 1, (2 - 1) / 3, 0.5, 1, 2 / 3, 0]
    assert pair_features("OJK", "Otoritas Jasa") == pytest.approx([*first_seven, sum(first_seven) / 7])


def test_length_is_letters_for_an_initialism_and_syllables_for_a_blend():
    assert feature(1, "KEMENAG", "Kementerian Agama") == pytest.approx(entropy(7, 2))
    assert feature(1, "Kemenag", "Kementerian Agama") == pytest.approx(entropy(3, 2))
    assert feature(1, "Plt", "Pelaksana Tugas") == pytest.approx(entropy(3, 2))


def test_conjunctions_and_prepositions_count_against_f5_alone():
    values = pair_features("LP2M", "Lembaga Penelitian dan Pengabdian kepada Masyarakat")
    assert values[:7] == pytest.approx([1, 1, 1, 1, 4 / 6, 1, 1])


def test_a_word_without_a_capital_counts_a_half():
    assert feature(2, "RS", "Rumah sakit") == 0.75


def test_spare_words_and_unmatched_letters_are_mismatches():
    assert feature(3, "RS", "Direktur Rumah Sakit") == (2 - 1) / 2
    assert feature(3, "TNI", "membeli senjata baru") == (0 - 6) / 3


def test_a_blend_may_take_a_syllable_from_inside_a_word():
    assert pair_features("bumil", "ibu hamil")[2:4] == (1, 1)
    assert pair_features("BUMIL", "ibu hamil")[3] == 0


def test_f6_skips_a_letter_that_is_missing():
    assert pair_features("BXI", "Bank Indonesia")[5:7] == (2 / 3, 0)


def test_a_form_with_no_letters_has_zeros():
    assert pair_features("--", "Bank Indonesia") == pair_features("BI", "?") == (0,) * 8


@given(st.lists(st.tuples(FORMS, FORMS), max_size=5))
def test_features_are_in_range_and_do_not_depend_on_other_pairs(pairs):
    matrix = feature_matrix([short for short, _ in pairs], [long for _, long in pairs])
    for pair, row in zip(pairs, matrix.tolist(), strict=True):
        assert tuple(row) == pair_features(*pair)
        assert all(0 <= row[index] <= 1 for index in (0, 1, 3, 4, 5, 6))
        assert row[2] <= 1
        assert row[7] == pytest.approx(sum(row[:7]) / 7)
