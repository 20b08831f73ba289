import docx
import pytest

from acrosense import Document, read
from acrosense.expansion.report import accepted_forms, check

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
        "Patients with dyslipidaemia took niacin or a statin to lower their cholesterol.",
        "NASA sent the CEO a PDF on a USB stick from Boston, MA.",
        ABSTRACT + "We took the sleep quality index (SQI) daily, and the SQI fell.",
        "The SQI fell.\n\nAbbreviations\n\nSQI\tsleep quality index\nHR\theart rate\n\nHR rose.",
        "Falls in the SQI\n\nWe took the sleep quality index (SQI) daily, and the SQI fell.",
        "The sleep quality index (SQI) fell. SQI matters.\n\nTable 1. The sleep quality index (SQI) by day.",
        "We measured interleukin (IL) levels. Both IL-6 and IL-8 rose in stage III.",
        "We searched for apnoea OR snoring in Statwise QE, under grant QXZ-04-11, for Zed QYZ Ltd.",
        "Get it from PyPy or NetBSQ, as QX Rowling did, and skip the CCAAT box.",
        "Two people, with the initials QX and QYZ, were held. QX left.",
        "Para tersangka berinisial QX, QY dan QZ ditahan di Jakarta dengan uang dalam USD yang disita.",
        "The SQI in nurses.\nWe took the sleep quality index (SQI) daily." + " The SQI fell." * 30,
        "Do NOT delete ALL files from the CD or my PC.",
        "Install qxzy first. Then QXZY logs at TRACE level for QXZModel, in case QX/B/252.",
        "Both interleukin 2 (IL-2) and IL-4 rose, and IL-2 stayed high.",
        "Depression is linked to the gene for the serotonin transporter protein (5-HTT).",
        "QUXO, Daily News - See Smith QX, Moore QY, et al. on QXZBox.",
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


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("However, QXZ, which rose, is key.", "QXZ"),
        ("Prices on the Indonesian QXZ rose.", "QXZ"),
        ("Children with ALL had chemotherapy for leukemia and remission.", "ALL"),
        ("Patients with CD had ileal inflammation and colitis like other inflammatory bowel disease.", "CD"),
    ],
)
def test_a_likeness_to_a_name_or_a_word_does_not_hide_an_undefined_short_form(text, short):
    assert kinds(text) == [("undefined", short)]


def test_a_numbered_paragraph_is_not_a_table():
    text = "1.\tThe heart rate (HR) rose.\n2.\tThe heart rate (HR) fell, and HR rose."
    assert kinds(text) == [("defined-twice", "HR")]


@pytest.mark.parametrize(
    "listed", ["QXZ  # ours\nQYZ: quite young zebra", "QXZ QYZ", "qxz\r\nqyz", '"QXZ";x\nQYZs - young zebras']
)
def test_an_accept_list_may_be_typed_in_many_ways(tmp_path, listed):
    (tmp_path / "list").write_text(listed)
    accept = accepted_forms([str(tmp_path / "list")])
    assert kinds("The QXZ, the QYZ and the QWZ rose.", accept=accept) == [("undefined", "QWZ")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "Use ``QQA``::\n\n    QQB\n\n.. code:: c\n\n   QQC\n\n.. note::\n\n   The QXZ.\n"),
        ("a.txt", "Use `QQA` for the `QXZ' in `it'.\n\n```\nQQB\n```\n"),
        ("a.md", "[![QQA status](a.svg)](b) The QXZ."),
        ("a.html", '<p>An <abbr title="electrocardiogram">ECG</abbr> and the QXZ.'),
    ],
)
def test_each_format_has_its_code_and_its_definitions(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert kinds(*read(tmp_path / name)) == [("undefined", "QXZ")]


def test_findings_before_a_bad_file_are_printed(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Our QXZ is new.")
    (tmp_path / "b.pdf").write_text("broken")
    done = cli("check", "a.txt", "b.pdf", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "a.txt:1:5: QXZ is never defined\n")


def test_one_accepted_short_form_may_be_given_as_a_string():
    assert [finding.short for finding in check("Both QXZ and ZQX rose.", accept="QXZ")] == ["ZQX"]
