import csv
import io
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense.errors import InputError
from acrosense.readers import read_lines, read_records, read_stream, read_table

GLOSSARY = {"short": ["abbreviation"], "long": ["meaning"], "note": []}


def fields(documents):
    return [(document.id, document.text, document.year) for document in documents]


@pytest.mark.parametrize(
    "content",
    [
        'ID,Article Title,Abstract,Publication Year\n1,One,"A, b; c",2019\n2,Two,,2020\n',
        'Judul;ISI ;id;Tanggal\nOne;"A, b; c";1;14/03/2019\nTwo;NA;2;1 Mei 2020\n',
        'Abstracts\nToday\n\n,,,\nid,title,text,date\n\n1,One,"A, b; c",43538\n,,,\n2,Two,,2020-01-02\n',
        "sep=|\nPMID|TI|AB|PY\n1|One|A, b; c|2019\nPMID|TI|AB|PY\n2|Two||2020\n",
        'id, year, title, abstract\n1, 2019, One, "A, b; c"\n# a comment\n2, 2020, Two\n',
    ],
)
def test_tables_as_people_lay_them_out_read_alike(content, load):
    assert fields(load("a.csv", content)) == [("1", "One\nA, b; c", 2019), ("2", "Two", 2020)]


@given(
    st.lists(st.text(' ab,;|\t"\né', max_size=12).map("x{}.".format), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
)
def test_any_cell_survives_any_separator(texts, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [
        document.text for document in read_stream(io.BytesIO(table.getvalue().encode()), "a.csv")
    ] == texts


def test_one_column_may_hold_commas_and_unquoted_tsv_quotes(load):
    assert [d.text for d in load("a.csv", "text\nOne, two\nThree\n")] == ["One, two", "Three"]
    assert [d.text for d in load("a.tsv", 'id\ttext\n1\t"One" two\n2\t"Three\n3\tFour\n')] == [
        '"One" two',
        '"Three',
        "Four",
    ]


def test_an_unclear_table_lists_its_columns_and_the_option_settles_it(load, refusal):
    table = "no,Findings,who\n1,The rate rose in all of the groups.,Kim\n"
    assert "'no', 'Findings', 'who'; choose the text column with --text-column" in refusal("a.csv", table)
    assert "whether 'Findings' holds the text" in refusal("a.csv", table.replace("who", "title"))
    assert "no text column" in refusal("a.csv", "It rose.\nMore, text.\n")
    assert "no column is named 'body'" in refusal("a.csv", table, text_column="body")
    assert fields(load("a.csv", table, text_column="findings")) == [
        ("a.csv:1", "The rate rose in all of the groups.", None)
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("2,One, two", "3 cells where the header has 2"), ('2,"Cut sho', "never closed"), ("two", "1 cell")],
)
def test_a_row_that_does_not_fit_is_named(row, cause, refusal):
    message = refusal("a.csv", f'id,text\n1,"Two\nlines"\n{row}\n')
    assert message.startswith("a.csv, line 4") and cause in message


def test_spreadsheets_give_each_sheet_that_has_text(files, load, caplog):
    book = files.xlsx(
        notes=[["Made by", "Kim"]],
        a=[["Papers"], [], ["id", "text", "year"], [1, "One", 2019]],
        b=[["isi"], ["Dua"]],
    )
    assert fields(load("a.xlsx", book)) == [("1", "One", 2019), ("a.xlsx:2", "Dua", None)]
    assert "notes" in caplog.text


RECORDS = [{"id": 1, "text": "One"}, {"id": 2, "text": "Two"}]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps({"title": "My papers", "data": RECORDS}),
        json.dumps({"1": {"text": "One"}, "2": {"text": "Two"}}),
        json.dumps({"id": {"0": 1, "1": 2}, "text": {"0": "One", "1": "Two"}}),
        json.dumps({"id": [1, 2], "text": ["One", "Two"]}),
        json.dumps({"columns": ["id", "text"], "data": [[1, "One"], [2, "Two"]]}),
        "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    ],
)
def test_json_in_its_usual_shapes_reads_alike(content, load):
    assert fields(load("a.json", content)) == [("1", "One", None), ("2", "Two", None)]


def test_json_as_python_and_javascript_write_it_is_read(load):
    lines = (
        '{"title": "On NaN", "abstract": NaN, "date": 1552521600000}\n'
        '{"text": ["a \\ud83d", "\\ud83d\\ude00"]}\n'
    )
    assert fields(load("a.jsonl", lines)) == [
        ("a.jsonl:1", "On NaN", 2019),
        ("a.jsonl:2", "a \ufffd\n😀", None),
    ]
    assert len(load("unnamed", lines)) == 2


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_records_stream_across_chunks_until_the_fault(name):
    texts = ["é" * size for size in (10, 300_000, *range(1000, 1200))]
    lines = [json.dumps({"id": "x", "text": text}, ensure_ascii=False) for text in texts] + ['{"text": "cu']
    content = "[" + ",\n".join(lines) if name == "a.json" else "\n".join(lines)
    documents = read_stream(io.BytesIO(content.encode()), name)
    assert [next(documents).text for _ in texts] == texts
    with pytest.raises(InputError, match=f"line {len(lines)}: broken JSON"):
        next(documents)


def test_read_table_finds_columns_by_their_usual_names(files, save):
    def table(name, content, **options):
        return list(read_table(save(name, content), GLOSSARY, ["short", "long"], **options))

    row = {"short": "NA", "long": "not available", "note": ""}
    assert table("a.txt", "Meaning\tAbbreviation\nnot available \tNA\n") == [{**row, "place": "line 2"}]
    assert table("a.csv", "NA;not available\n", positional=True) == [{**row, "place": "line 1"}]
    book = files.xlsx(first_row=3, terms=[["SHORT", "LONG"], ["NA", "not available"]])
    assert table("a.xlsx", book) == [{**row, "place": "sheet terms, row 4"}]
    with pytest.raises(InputError, match="no 'long' column among 'short', 'other'"):
        table("a.csv", "short,other\nNA,x\n")


def test_labelled_records_are_checked_and_faults_name_the_line(save):
    class Pair(msgspec.Struct):
        short: str

    assert list(read_records(save("a.json", '\ufeff[{"short": "HR"}]'), Pair)) == [Pair("HR")]
    with pytest.raises(InputError, match=r"line 3: .*missing required field `short`"):
        list(read_records(save("a.jsonl", '{"short": "HR"}\n\n{"long": "x"}\n'), Pair))
    assert list(read_lines(save("a.txt", "one\r\n\r\ntwo\u2028"))) == ["one", "", "two\u2028"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Search:,sleep,Saved:,today\nid,title,abstract\n1,One,Two\n"),
        ("a.txt", "Export\n\nid\ttitle\tabstract\n1\tOne\tTwo\n"),
        ("a.json", '{"response": {"found": 1, "docs": [{"id": 1, "title": "One", "abstract": "Two"}]}}'),
        ("a.json", '{"message": {"total": 1, "items": [{"id": 1, "title": ["One"], "abstract": "Two"}]}}'),
    ],
)
def test_records_are_found_below_titles_and_inside_wrappers(load, name, content):
    assert fields(load(name, content)) == [("1", "One\nTwo", None)]
