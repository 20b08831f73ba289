import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import acrosense

WORDS = [
    "KPK",
    "Komisi",
    "Pemberantasan",
    "Korupsi",
    "dan",
    "(",
    ")",
    "İl",
    "😀",
    "LP2M",
    "x" * 70,
    ".",
    "\n",
]


def found(text):
    return [(one.short, one.long) for one in acrosense.find(text, method="eight-features")]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("Penyidik Komisi Pemberantasan Korupsi (KPK) datang.", "KPK", "Komisi Pemberantasan Korupsi"),
        ("Ia mengurus NPWP (Nomor Pokok Wajib Pajak) kemarin.", "NPWP", "Nomor Pokok Wajib Pajak"),
        ("Petugas Pemadam Kebakaran atau Damkar sudah tiba.", "Damkar", "Pemadam Kebakaran"),
        ("Jadwal pemilihan kepala daerah (pilkada) diubah.", "pilkada", "pemilihan kepala daerah"),
        (
            "Terbit Surat Perintah Penghentian Penyidikan (SP3).",
            "SP3",
            "Surat Perintah Penghentian Penyidikan",
        ),
    ],
)
def test_the_shipped_model_finds_each_kind_of_short_form(text, short, long):
    assert found(text) == [(short, long)]


def test_a_mere_mention_is_no_definition():
    assert found("Menurut KPK, saksi itu sudah datang.") == found("") == []


@pytest.mark.hot_loop
@given(st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join))
def test_offsets_point_at_the_forms_in_text_order(text):
    definitions = acrosense.find(text, method="eight-features")
    for one in definitions:
        assert text[one.short_start : one.short_end] == one.short
        assert text[one.long_start : one.long_end] == one.long
        assert 0.5 <= one.score <= 1
    starts = [one.short_start for one in definitions]
    assert starts == sorted(set(starts))


def test_finding_needs_no_extra():
    program = (
        "import sys; sys.modules.update(sklearn=None, scipy=None, torch=None, pyarrow=None);"
        "import acrosense; print(acrosense.find('Bank Indonesia (BI)', method='eight-features')[0].long)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "Bank Indonesia\n"
