import gzip

import pytest

from acrosense import AcrosenseError, Sense
from acrosense.inventory import Info, write_inventory
from acrosense.inventory.conflicts import conflicts
from acrosense.records import Entry

SWISS_PROT = """\
ID   ONE_TEST   Reviewed;   10 AA.
AC   X00001; X00009;
DE   RecName: Full=First protein {ECO:0000305};
DE            Short=FP {ECO:0000250|UniProtKB:X1};
GN   Name=one {ECO:0000312|A:1,
GN   ECO:0000312|B:2}; Synonyms=uno,
GN   SCT;
//
ID   TWO_TEST   Reviewed;   10 AA.
AC   X00002;
DE   RecName: Full=Second protein;
DE            Short=FP;
//
ID   THREE_TEST   Reviewed;   10 AA.
AC   X00003;
GN   Name=sct;
//
"""
GENE_INFO = "#tax_id\tGeneID\tSymbol\tSynonyms\n1\tX00001\tSCT\tuno|FP\n1\tX00002\tFP\t-\n1\tX00003\tsct\t-\n"


@pytest.fixture
def inventory(tmp_path):
    entries = [
        Entry("SCT", (Sense("SCT", "stem cell transplantation", 5), Sense("SCT", "salmon calcitonin", 1))),
        Entry("FP", (Sense("FP", "false positive", 3),)),
    ]
    return write_inventory(tmp_path / "a.db", entries, Info(), {})


@pytest.mark.parametrize(
    "text",
    [
        SWISS_PROT,
        GENE_INFO,
        "Human genes\n;;;\n" + GENE_INFO.replace("\t", ";"),
        'ID,Gene Symbol,Aliases\nX00001,SCT,"FP|a, b"\nX00002,FP,\nX00003,sct,\n',
        "# ours\nX00001\tSCT|FP\r\n\r\nX00002,FP\r\nsct\r\n",
    ],
)
def test_records_are_counted_by_their_most_ambiguous_name(inventory, tmp_path, text):
    (tmp_path / "names.gz").write_bytes(gzip.compress(text.encode()))
    report = conflicts(tmp_path / "names.gz", inventory)
    assert [(row.k, row.records) for row in report.table[:4]] == [(0, 3), (1, 2), (2, 1), (3, 0)]
    assert [(name.name, name.senses, name.records) for name in report.names] == [
        ("SCT", 2, ("X00001",)),
        ("FP", 1, ("X00001", "X00002")),
    ]


def test_the_command_lists_names_above_a_count_floor(inventory, cli, tmp_path):
    (tmp_path / "names.txt").write_text("SCT\nFP\n")
    rows = cli("conflicts", tmp_path / "names.txt", "-i", inventory.path, "--names", "--min-count", 4).rows
    assert rows == [{"name": "SCT", "senses": 1, "longs": ["stem cell transplantation"], "records": ["SCT"]}]


@pytest.mark.parametrize(
    ("text", "message"), [(SWISS_PROT[:-3], "no closing //"), (GENE_INFO[:-6], "line 4"), ("\n", "no names")]
)
def test_a_cut_file_is_refused(inventory, tmp_path, text, message):
    (tmp_path / "names.txt").write_text(text)
    with pytest.raises(AcrosenseError, match=message):
        conflicts(tmp_path / "names.txt", inventory)


@pytest.mark.parametrize(
    "content", ['["SCT", "FP"]', '{"name": "SCT"}', '[\n"SCT"\n]', '<?xml version="1.0"?>']
)
def test_json_and_xml_are_not_read_as_names(inventory, tmp_path, content):
    (tmp_path / "names").write_text(content)
    with pytest.raises(AcrosenseError, match="JSON or XML"):
        conflicts(tmp_path / "names", inventory)
    (tmp_path / "names").write_text("[3H]thymidine\nSCT\n")
    assert [conflict.name for conflict in conflicts(tmp_path / "names", inventory).names] == ["SCT"]
