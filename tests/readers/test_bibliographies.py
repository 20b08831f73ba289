import io

from acrosense.readers import read_stream
from acrosense.records import Document, Revision

PUBMED = """<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "absent.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID Version="2">1</PMID>
  <DateRevised><Year>2021</Year><Month>3</Month><Day>04</Day></DateRevised>
  <Article><Journal><JournalIssue>
  <PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
  <ArticleTitle>On <i>Bacillus</i> <i>cereus</i></ArticleTitle>
  <Abstract><AbstractText Label="AIM">Carbon dioxide (CO<sub>2</sub>)
    rose.</AbstractText><AbstractText Label="UNLABELLED">It fell.</AbstractText>
  <CopyrightInformation>Owned.</CopyrightInformation></Abstract></Article>
  <CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections></CommentsCorrectionsList>
</MedlineCitation></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>2</PMID>
  <Book><BookTitle>A book</BookTitle><PubDate><Year>2020</Year></PubDate></Book>
  <Abstract><AbstractText>Its summary.</AbstractText></Abstract></BookDocument></PubmedBookArticle>
<DeleteCitation><PMID Version="1">3</PMID></DeleteCitation>
</PubmedArticleSet>"""


def test_pubmed_xml_gives_sections_books_years_and_revisions(load):
    assert load("a.xml", PUBMED) == [
        Document(
            "On Bacillus cereus\nAIM: Carbon dioxide (CO2) rose. It fell.",
            "1",
            1998,
            revision=Revision("1", 2, "20210304"),
        ),
        Document("A book\nIts summary.", "2", 2020, revision=Revision("2")),
    ]


def test_deletions_reach_the_miner():
    *_, deletion = read_stream(io.BytesIO(PUBMED.encode()), "a.xml")
    assert deletion == Document("", "3", revision=Revision("3", deleted=True))


def test_medline_joins_wrapped_lines(load):
    content = (
        "PMID- 1\nLR  - 20210304\nDP  - 2019 Mar\n"
        "TI  - Heart \n      rate.\nAB  - It rose\n      ALL - day.\n\nPMID- 2\nBTI - A book\n"
    )
    assert load("a.txt", content) == [
        Document("Heart rate.\nIt rose ALL - day.", "1", 2019, revision=Revision("1", 1, "20210304")),
        Document("A book", "2", revision=Revision("2")),
    ]


def test_ris_takes_the_tags_of_each_database(load):
    content = (
        "Provider: A library\n\n"
        "TY  - JOUR\nT1  - One\nN2  - It\nrose.\nY1  - 2001/02//\nDO  - 10.1/x\nER  -\n"
        "\ufeffTY  - JOUR\nTI  - Two\nAB  – It fell.\nUR  - https://example.org/2\nER  - \n"
    )
    assert load("a.txt", content) == [
        Document("One\nIt rose.", "10.1/x", 2001),
        Document("Two\nIt fell.", "a.txt:2", url="https://example.org/2"),
    ]


def test_a_cut_ris_record_and_a_file_without_records_are_refused(refusal):
    assert "line 3: this record does not end" in refusal("a.ris", "TY  - JOUR\nER  - \nTY  - JOUR\nTI  - Cu")
    assert "no record starts with the tag TY" in refusal("a.ris", "Just some words.\n")


def test_pubtator_leaves_out_annotations(load):
    content = "1|t|One\n1|a|A | b.\n1\t0\t3\tOne\tNumber\n\n2|t|Two\n2|a|\n"
    assert load("a.txt", content) == [Document("One\nA | b.", "1"), Document("Two", "2")]


def test_bioc_marks_references_and_reads_a_list_of_collections(load, non_prose):
    passages = '[{"text": "One", "infons": {"year": "2019"}}, {"text": "Kim AB.", "infons": {"type": "ref"}}]'
    collection = f'{{"documents": [{{"id": 1, "passages": {passages}}}], "key": "k"}}'
    first, second = load("a.json", f"[{collection}, {collection}]")
    assert first == second
    assert (first.id, first.year, non_prose(first)) == ("1", 2019, ["Kim AB."])
