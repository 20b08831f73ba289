import io
import re

import docx
from hypothesis import given
from hypothesis import strategies as st

from acrosense.readers import locate, read_stream
from acrosense.records import Document


def line_and_column(place):
    return place.line, place.column


@given(st.text("a\r\né", max_size=30), st.data())
def test_locate_counts_lines_whatever_their_ends(text, data):
    offsets = data.draw(st.permutations([at for at, character in enumerate(text) if character.isalpha()]))
    lines = [re.split(r"\r\n|\r|\n", text[:offset]) for offset in offsets]
    assert list(map(line_and_column, locate(Document(text), offsets))) == [
        (len(up), len(up[-1]) + 1) for up in lines
    ]


def test_plain_text_is_untouched_and_its_references_are_not_prose(load, non_prose):
    references = "References\r\n1. Kim AB. Rates. JAMA. 2001.\r\n2. Lee CD. Pulses.\r\nBMJ 2003."
    text = (
        f"A title\r\nAB Kim, MD\r\nAbstract\r\nSee https://example.org/HR, or a.b@example.org.\r\n"
        f"{references}\r\nAppendix A\r\nIn 2004 it rose."
    )
    (document,) = load("a.txt", text)
    assert document.text == text
    assert non_prose(document) == ["AB Kim, MD", "https://example.org/HR", "a.b@example.org", references]


def test_references_in_a_table_of_contents_hide_nothing(load, non_prose):
    (document,) = load("a.txt", "Contents\nReferences\n\n" + "The rate rose.\n" * 60 + "It was 2004.")
    assert non_prose(document) == ["References"]


MARKDOWN = """---
title: META
---
# The *heart rate* (HR)

The [blood
pressure](https://example.org/BP) (BP) &amp; `CODE` cost $5 or $6, as $E=MC^2$ [@KIM].
<!-- HIDDEN -->

| CT | computed tomography |
|---|---|
|  | none |

*[MRI]: magnetic resonance imaging

- an item
  ```
  FENCED
  ```
"""


def test_markdown_loses_its_markup_and_keeps_its_places(load, non_prose, place_of):
    (document,) = load("a.md", MARKDOWN)
    assert document.text.split("\n\n")[1:] == [
        "The heart rate (HR)",
        "The blood pressure (BP) & CODE cost $5 or $6, as $E=MC^2$ [@KIM].",
        "CT\tcomputed tomography\n\tnone",
        "MRI\tmagnetic resonance imaging",
        "an item",
        "FENCED",
    ]
    assert non_prose(document) == ["---\ntitle: META\n---", "CODE", "$E=MC^2$ [@KIM]", "FENCED"]
    places = [line_and_column(place_of(document, word)) for word in ("HR", "BP", "MRI", "FENCED")]
    assert places == [(4, 21), (7, 36), (14, 3), (18, 3)]


@given(
    st.lists(
        st.sampled_from(["HR", "BP", " ", "\n", "\r\n\r\n", "*", "`", "> ", "- ", "&lt;", "<b>", "[x](HR) "]),
        max_size=16,
    )
)
def test_each_markdown_word_is_where_its_place_says(pieces):
    source = "".join(pieces)
    (document,) = read_stream(io.BytesIO(source.encode()), "a.md")
    words = list(re.finditer("HR|BP", document.text))
    for word, place in zip(words, locate(document, [word.start() for word in words]), strict=True):
        assert source.splitlines()[place.line - 1].startswith(word[0], place.column - 1)


LATEX = r"""\documentclass{article} % COMMENT
\newcommand{\tool}{Finder} \def\be{\begin{equation}}
\newacronym{svm}{SVM}{support vector machine}
\newacronym{gpu}{GPU}{graphics processing unit}
\DeclareAcronym{cpu}{short = CPU, long = {central processing unit}} \unknown{$}
\begin{document}
\section{The\\\emph{heart rate}~(HR)}\label{sec:KEY}
\Glspl{svm}\footnote{At \url{a.org/%X}.} on a \acrshort{gpu} or \ac{cpu}\cite[p.~3]{KEY}:
5\% of \gls{svm} \tool{} caf\'e, $\alpha_1$.

\begin{tabular}{ll}\hline BP & blood pressure \\ \multicolumn{2}{c}{Both}\end{tabular}
\begin{verbatim}
SELECT { %
\end{verbatim}
\begin{thebibliography}{9}\bibitem{a} JAMA.\end{thebibliography}
\end{document}
"""


def test_latex_reads_as_it_prints(load, non_prose, place_of):
    (document,) = load("a.tex", LATEX)
    assert document.text.split("\n\n") == [
        "GPU\tgraphics processing unit",
        "The heart rate (HR)",
        "Support vector machines (SVMs) on a GPU or central processing unit (CPU): "
        "5% of SVM Finder café, α1.",
        "At a.org/%X.",
        "BP\tblood pressure\nBoth",
        "SELECT { %",
        "JAMA.",
    ]
    assert (document.markup.language, document.markup.source) == ("latex", LATEX)
    assert non_prose(document) == ["a.org/%X", "SELECT { %\n\nJAMA."]
    places = [line_and_column(place_of(document, word)) for word in ("GPU", "HR", "SVMs")]
    assert places == [(4, 18), (7, 34), (8, 1)]


JATS = """<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "absent.dtd">
<article><front><journal-meta><journal-id>JOURNAL</journal-id></journal-meta><article-meta>
<title-group><article-title>A title</article-title></title-group><aff>MIT</aff>
<pub-date><year>2014</year></pub-date>
<abstract><p>The &alpha; caf\xe9 <italic>rate</italic> (AR).</p></abstract>
</article-meta></front><body><sec><title>Methods</title>
<p>In COPD<sup><xref ref-type="bibr">12</xref></sup>, SD<sup>2a</sup>.</p>
<table><tr><td><p>Mean</p></td><td/><td>5</td></tr></table></sec></body>
<back><glossary><def-list>
<def-item><term>BP:</term><def><p>blood pressure</p></def></def-item></def-list></glossary>
<ref-list><ref><element-citation><source>JAMA</source><year>1999</year></element-citation></ref></ref-list></back></article>"""


def test_jats_gives_its_abbreviation_list_tables_and_columns(load, non_prose, place_of):
    (document,) = load("a.nxml", JATS)
    assert document.text.split("\n\n") == [
        *("A title", "MIT", "Abstract", "The α café rate (AR).", "Methods", "In COPD 12, SD2 a."),
        *("Mean\t\t5", "BP\tblood pressure", "JAMA 1999"),
    ]
    assert (document.year, non_prose(document)) == (2014, ["MIT", "JAMA 1999"])
    assert line_and_column(place_of(document, "AR")) == (5, JATS.splitlines()[4].index("AR") + 1)


def test_a_set_of_jats_articles_is_a_document_each(load):
    documents = load(
        "a.xml",
        "<pmc-articleset>" + "<article><front/><body><p>One.</p></body></article>" * 2 + "</pmc-articleset>",
    )
    assert [(document.id, document.text) for document in documents] == [
        ("a.xml:1", "One."),
        ("a.xml:2", "One."),
    ]


def test_docx_gives_tables_in_place_and_paragraph_numbers(load, non_prose, place_of):
    written = docx.Document()
    written.sections[0].header.paragraphs[0].text = "RUNNING HEAD"
    written.add_paragraph("In COPD").add_run("3,4").font.superscript = True
    written.add_paragraph("")
    for cell, text in zip(written.add_table(1, 2).rows[0].cells, ["BP", "blood pressure"], strict=True):
        cell.text = text
    for text in "The HR rose.", "References", "Kim AB. JAMA 2001.":
        written.add_paragraph(text)
    written.save(data := io.BytesIO())
    (document,) = load("a.docx", data.getvalue())
    assert document.text.split("\n\n")[:3] == ["In COPD 3,4", "BP\tblood pressure", "The HR rose."]
    assert non_prose(document) == ["References\n\nKim AB. JAMA 2001."]
    assert place_of(document, "HR").paragraph == 5


def test_docx_accepts_tracked_changes_and_reads_notes(files, load):
    body = (
        '<w:p><w:r><w:t>TNF</w:t><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F061"/>'
        '<w:footnoteReference w:id="2"/></w:r>'
        "<w:del><w:r><w:delText> fell</w:delText></w:r></w:del><w:ins><w:r><w:t> rose</w:t></w:r></w:ins>"
        "<w:r><w:instrText>ADDIN CITE</w:instrText></w:r></w:p>"
    )
    notes = '<w:footnote w:id="2"><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnote>'
    assert load("a.docx", files.docx(body, footnotes=notes))[0].text == "TNF-α rose\n\nA note."


def test_pdf_joins_lines_and_pages_and_drops_running_heads(files, load, place_of):
    def page(number, *lines):
        body = [(50, 600 - 12 * index, 10, line) for index, line in enumerate(lines)]
        return [(50, 770, 8, "Journal of Rates (JR)"), *body, (300, 30, 8, f"Page {number}")]

    first = page(
        1,
        "The low-density form and the atrial fibril-",
        "lation (AF) of the patients with a low-",
        "density form rose along with the heart",
    )
    table = [(50, 400, 9, "BP"), (150, 400, 9, "blood pressure"), (50, 388, 9, "CT"), (150, 388, 9, "scan")]
    (document,) = load("a.pdf", files.pdf(first, page(2, "rate (HR) in all of the groups we saw.") + table))
    assert document.text == (
        "The low-density form and the atrial fibrillation (AF) of the patients with a low-density form rose "
        "along with the heart rate (HR) in all of the groups we saw.\nBP\tblood pressure\nCT\tscan"
    )
    assert [place_of(document, word).page for word in ("AF", "HR")] == [1, 2]


def test_a_pdf_without_text_says_that_it_is_a_scan(files, refusal):
    assert "probably a scan; run OCR" in refusal("a.pdf", files.pdf([], []))
