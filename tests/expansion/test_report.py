import docx
import pytest

from acrosense import Document
from acrosense.expansion.report import check

ABSTRACT = "Abstract\n\nThe sleep quality index (SQI) fell, and a low SQI hurt.\n\nIntroduction\n\n"


def kinds(text, **options):
    return [(finding.kind, finding.short) for finding in check(text, **options)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The SQI fell, and the SQI rose.", "undefined"),
        ("The SQI fell. We took the sleep quality index (SQI) daily.", "used-before-definition"),
        ("A sleep quality index (SQI) is kept. The sleep quality index (SQI) and SQI rose.", "defined-twice"),
        ("A sleep quality index (SQI) is kept. The soil quality index (SQI) and SQI rose.", "conflicting"),
        ("We took the sleep quality index (SQI) daily.", "unused"),
    ],
)
def test_each_fault_is_reported_once_unless_accepted(text, kind):
    assert kinds(text) == [(kind, "SQI")]
    assert kinds(text, accept=["SQI"]) == []


@pytest.mark.parametrize(
    "text",
    [
        "We took the sleep quality index (SQI) daily. Most SQIs fell.",
        "NASA sent the CEO a PDF on a USB stick from Boston, MA.",
        ABSTRACT + "We took the sleep quality index (SQI) daily, and the SQI fell.",
        "The SQI fell.\n\nAbbreviations\n\nSQI\tsleep quality index\nHRV\theart rate variability\n\nHRV rose.",
        "Falls in the SQI\n\nWe took the sleep quality index (SQI) daily, and the SQI fell.",
        "The sleep quality index (SQI) fell. SQI matters.\n\nTable 1. The sleep quality index (SQI) by day.",
        "We measured interleukin (IL) levels. Both IL-6 and IL-8 rose in stage III.",
        "We searched for apnoea OR snoring in Statwise QE, under grant QXZ-04-11, for Zed QYZ Ltd.",
        "Claims go to the ministry of labour (QXZ), and the QXZ pays them.",
        ABSTRACT.replace("Introduction", "Author Summary")
        + "A sleep quality index (SQI) is a score. SQI fell.",
    ],
)
def test_sound_writing_has_no_findings(text):
    assert kinds(text) == []


def test_an_undefined_short_form_gets_a_suggestion():
    [finding] = check("Smokers with COPD had worse lung function.")
    assert finding.suggestion == "chronic obstructive pulmonary disease"


def test_the_command_points_into_the_file_and_skips_code(cli, tmp_path):
    (tmp_path / "a.md").write_text("# Notes\n\n```\nQQZ\n```\n\nOur **new** QXZ uses `QYZ` and $QWZ$.\n")
    done = cli("check", "a.md", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "a.md:7:13: QXZ is never defined\n")
    (tmp_path / "accepted.txt").write_text("# ours\nQXZ\n")
    for accept in "accepted.txt", "QAZ,QXZ":
        assert cli("check", "a.md", "--accept", accept, cwd=tmp_path).returncode == 0
    assert cli("check", "a.md", "--accept", "missing.txt", cwd=tmp_path).returncode == 2


def test_a_word_document_is_reported_by_paragraph(cli, tmp_path):
    document = docx.Document()
    for paragraph in "All is well.", "Our QXZ is new.":
        document.add_paragraph(paragraph)
    document.save(tmp_path / "a.docx")
    assert cli("check", "a.docx", cwd=tmp_path).stdout == "a.docx:paragraph 2: QXZ is never defined\n"


def test_the_authors_initials_are_not_short_forms():
    byline = "Quin X Zed\n\n"
    text = byline + "The study was conceived by QXZ, who also chose the QYZ."
    assert kinds(Document(text, non_prose=((0, len(byline)),))) == [("undefined", "QYZ")]
