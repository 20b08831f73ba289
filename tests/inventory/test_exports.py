import csv
import io
import json
import re

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acrosense import Sense, Variant, expand
from acrosense.inventory import Info, write_inventory
from acrosense.inventory.exports import export
from acrosense.records import Entry


def stored(path, *senses):
    shorts = dict.fromkeys(sense.short for sense in senses)
    entries = [Entry(short, tuple(s for s in senses if s.short == short)) for short in shorts]
    return write_inventory(path, entries, Info(), {})


def sense(short, long, count=5, *others):
    return Sense(
        short, long, count, 2001, (Variant(long, count - len(others), 2001), *(Variant(o, 1) for o in others))
    )


@pytest.fixture(scope="module")
def inventory(tmp_path_factory):
    return stored(
        tmp_path_factory.mktemp("exports") / "some.db",
        sense("ER", "estrogen receptor", 9, "oestrogen receptor"),
        sense("ER", "endoplasmic reticulum", 8),
        sense("MRI", "magnetic resonance imaging", 99, "magnetic resonance imagng"),
        sense("MRI", "Medical Research Institute", 1),
        sense("PCR", "polymerase chain reaction"),
        sense("pCR", "pathologic complete response"),
        sense("WAS", "Wiskott-Aldrich syndrome"),
        sense("DNP", "2,4-dinitrophenol", 5, "dinitrophenol"),
        sense("R&D+", "=research & 100% {development}"),
    )


def exported(inventory, tmp_path, output_format, **options):
    export(inventory, tmp_path / "out", output_format, **options)
    return (tmp_path / "out").read_text(encoding="utf-8")


def solr_terms(line):
    """Split a rule as Lucene's SolrSynonymParser does."""
    assert not line.startswith("#") and "=>" not in re.sub(r"\\.", "", line)
    return [re.sub(r"\\(.)", r"\1", term).strip() for term in re.findall(r"(?:\\.|[^\\,])+", line)]


def test_synonyms_leave_out_ambiguous_short_forms_words_and_slips(inventory, tmp_path):
    assert [solr_terms(line) for line in exported(inventory, tmp_path, "solr").splitlines()] == [
        ["DNP", "2,4-dinitrophenol", "dinitrophenol"],
        ["MRI", "magnetic resonance imaging"],
        ["R&D+", "=research & 100% {development}"],
    ]
    assert "ER, estrogen receptor, oestrogen receptor\n" in exported(
        inventory, tmp_path, "solr", ambiguous=True
    )


def test_a_count_floor_does_not_hide_ambiguity(inventory, tmp_path):
    assert exported(inventory, tmp_path, "elasticsearch", min_count=9) == "MRI, magnetic resonance imaging\n"


FORM = st.text("ab#=>,\\ \n", min_size=1).filter(str.strip)


@settings(max_examples=40)
@given(FORM, FORM)
def test_any_form_survives_the_synonym_syntax(tmp_path_factory, short, long):
    folder = tmp_path_factory.mktemp("solr")
    [line] = exported(
        stored(folder / "a.db", sense(short, "x" + long)), folder, "solr", ambiguous=True
    ).splitlines()
    assert solr_terms(line) == [" ".join(short.split()), " ".join(("x" + long).split())]


def test_latex_is_escaped_and_labels_are_unique(inventory, tmp_path):
    lines = exported(inventory, tmp_path, "latex").splitlines()
    assert r"\newacronym{rd}{R\&D+}{=research \& 100\% \{development\}}" in lines
    assert r"\newacronym{pcr-2}{pCR}{pathologic complete response}" in lines
    assert len({line.split("}")[0] for line in lines}) == len(lines) == 9


def test_markdown_has_one_meaning_a_short_form_and_no_markup(tmp_path):
    senses = (
        sense("ER", "<b>estrogen</b>\nreceptor"),
        sense("ER", "emergency room", 2),
        sense("[3H]T", "thymidine"),
    )
    text = exported(stored(tmp_path / "a.db", *senses), tmp_path, "markdown")
    assert text == "*[ER]: &lt;b&gt;estrogen&lt;/b&gt; receptor\n"


def test_vale_lines_are_patterns_that_match_just_the_short_forms(inventory, tmp_path):
    lines = exported(inventory, tmp_path, "vale").splitlines()
    assert lines == ["DNP", "ER", "MRI", "(?:PCR|pCR)", r"R&D\+", "(?i)WAS"]


def test_spreadsheet_cells_never_become_formulas(inventory, tmp_path):
    rows = list(csv.DictReader(io.StringIO(exported(inventory, tmp_path, "csv"))))
    assert [row["long"] for row in rows if row["short"] == "R&D+"] == ["'=research & 100% {development}"]


def test_parquet_and_jsonl_hold_the_same_rows(inventory, tmp_path, cli):
    assert cli("export", inventory.path, "-o", tmp_path / "a.parquet").returncode == 0
    rows = pq.read_table(tmp_path / "a.parquet").drop_columns("examples").to_pylist()
    assert rows == cli("export", "--inventory", inventory.path).rows
    assert len(rows) == 9


def test_a_documents_definitions_are_exported(tmp_path, cli):
    paper = tmp_path / "paper.txt"
    paper.write_text("We saw ventricular tachy-\ncardia (VT) and a low-\ndensity lipoprotein (LDL) rise.")
    assert cli("export", paper, "--format", "markdown").stdout == (
        "*[LDL]: low-density lipoprotein\n*[VT]: ventricular tachycardia\n"
    )
    assert json.loads(cli("export", stdin="The heart rate (HR) rose.").stdout)["long"] == "heart rate"


def test_an_export_never_replaces_its_input_or_an_inventory(inventory, tmp_path, cli):
    paper = tmp_path / "paper.md"
    paper.write_text("The heart rate (HR) rose.")
    for source, target in (paper, paper), (paper, inventory.path), (inventory.path, inventory.path):
        before = target.read_bytes()
        assert cli("export", source, "-o", target, "--format", "csv").returncode == 2
        assert target.read_bytes() == before


def test_lookup_prefers_exact_case_and_searches_long_forms(inventory, cli):
    def longs(*arguments):
        return [row["long"] for row in cli("lookup", *arguments, "--inventory", inventory.path).rows]

    assert longs("pCR") == ["pathologic complete response"]
    assert longs("pcr") == ["polymerase chain reaction", "pathologic complete response"]
    assert longs("--long", "oestrogen", "receptor") == ["estrogen receptor"]
    assert longs("XYZ") == []


def test_a_short_form_that_spells_a_word_is_left_out_of_synonyms_and_named(cli):
    text = "We used positron emission tomography (PET) and the body mass index (BMI) in all of the patients."
    done = cli("export", "--format", "solr", stdin=text)
    assert done.stdout == "BMI, body mass index\n"
    assert "(PET)" in done.stderr


def test_greek_letters_are_written_as_pdflatex_needs(tmp_path):
    inventory = stored(tmp_path / "a.db", sense("TNF-α", "café factor"))
    assert (
        exported(inventory, tmp_path, "latex")
        == "\\newacronym{tnf}{TNF-\\ensuremath{\\alpha}}{café factor}\n"
    )


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet"])
def test_an_exported_table_serves_as_a_glossary(inventory, tmp_path, suffix):
    export(inventory, tmp_path / f"a.{suffix}")
    mentions = expand("Our DNP and R&D+ grew.", glossary=tmp_path / f"a.{suffix}")
    assert [mention.long for mention in mentions] == ["2,4-dinitrophenol", "=research & 100% {development}"]


@pytest.mark.parametrize("out", ["-", "/dev/stdout"])
def test_standard_output_may_be_named(inventory, cli, out):
    assert len(cli("export", inventory.path, "-o", out).rows) == 9
