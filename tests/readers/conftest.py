"""Small files of each format, written here so that the tests need no outside data."""

import io
import json
import zipfile

import pytest

import acrosense

TITLE, ABSTRACT = "Heart rate (HR) in café staff", "We took the “blood pressure” (BP), twice."
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


class Files:
    """Makers of binary formats, and `samples`: one file of each format, with TITLE and ABSTRACT in it."""

    title, abstract, text = TITLE, ABSTRACT, f"{TITLE}\n{ABSTRACT}"

    @staticmethod
    def package(parts):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    @staticmethod
    def links(*targets):
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        links = "".join(
            f'<Relationship Id="r{number}" Type="{kinds}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets)
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'

    def docx(self, body, **parts):
        parts = {"document": f"<w:body>{body}</w:body>", **parts}
        return self.package(
            {"_rels/.rels": self.links(("officeDocument", "word/document.xml"))}
            | {
                f"word/{name}.xml": f'<w:{name} xmlns:w="{WORD}">{xml}</w:{name}>'
                for name, xml in parts.items()
            }
        )

    def xlsx(self, first_row=1, **sheets):
        def cell(place, value):
            if isinstance(value, str):
                return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
            return f'<c r="{place}"><v>{value}</v></c>'

        def sheet(rows):
            lines = (
                f'<row r="{n}">'
                + "".join(cell(f"{c}{n}", v) for c, v in zip("BCDEF", row, strict=False))
                + "</row>"
                for n, row in enumerate(rows, first_row)
            )
            return f"<worksheet><sheetData>{''.join(lines)}</sheetData></worksheet>"

        names = "".join(
            f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
        )
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        return self.package(
            {
                "_rels/.rels": self.links(("officeDocument", "xl/workbook.xml")),
                "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets>{names}</sheets></workbook>',
                "xl/_rels/workbook.xml.rels": self.links(
                    *(("worksheet", f"worksheets/{n}.xml") for n in sheets)
                ),
            }
            | {f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()}
        )

    @staticmethod
    def pdf(*pages):
        """Each page is a list of (x, y, type size, text)."""
        kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        ]
        for page in pages:
            drawing = "".join(
                f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
                for x, y, size, text in page
            )
            objects += [
                b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]"
                b"/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>" % (len(objects) + 2),
                f"<</Length {len(drawing)}>>stream\n{drawing}endstream".encode(),
            ]
        data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
        for number, content in enumerate(objects, 1):
            table += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
        return (
            data
            + table
            + b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(data))
        )

    @staticmethod
    def parquet(columns):
        import pyarrow as pa
        import pyarrow.parquet as pq

        data = io.BytesIO()
        pq.write_table(pa.table(columns), data)
        return data.getvalue()

    def samples(self):
        record = {"id": "7", "title": TITLE, "abstract": ABSTRACT}
        passages = [{"text": TITLE}, {"text": "", "sentences": [{"text": ABSTRACT}]}]
        declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
        return {
            "a.txt": self.text,
            "a.md": f"# {TITLE}\n\n{ABSTRACT}\n",
            "a.tex": f"\\documentclass{{article}}\n\\begin{{document}}\n"
            f"\\section{{{TITLE}}}\n{ABSTRACT}\n\\end{{document}}\n",
            "a.html": f'<html><meta charset="utf-8"><h1>{TITLE}</h1>\n<p>{ABSTRACT}</p></html>',
            "a.jsonl": json.dumps(record, ensure_ascii=False) + "\n",
            "a.json": json.dumps([record], indent=1, ensure_ascii=False),
            "a.csv": f'id,title,abstract\n7,{TITLE},"{ABSTRACT}"\n',
            "a.tsv": f"id\ttitle\tabstract\n7\t{TITLE}\t{ABSTRACT}\n",
            "a.nbib": f"\nPMID- 7\nTI  - {TITLE}\nAB  - {ABSTRACT}\n",
            "a.ris": f"TY  - JOUR\nTI  - {TITLE}\nAB  - {ABSTRACT}\nER  - \n",
            "a.pubtator": f"7|t|{TITLE}\n7|a|{ABSTRACT}\n7\t0\t10\tHeart rate\tSign\n",
            "bioc.json": json.dumps(
                {"source": "", "documents": [{"id": "7", "passages": passages}]}, indent=1
            ),
            "bioc.xml": f"{declaration}<collection><source/><document><id>7</id>"
            f"<passage><text>{TITLE}</text></passage>"
            f"<passage><sentence><text>{ABSTRACT}</text></sentence></passage></document></collection>",
            "pubmed.xml": f"{declaration}<PubmedArticleSet><PubmedArticle><MedlineCitation>"
            f"<PMID>7</PMID><Article>"
            f"<ArticleTitle>{TITLE}</ArticleTitle><Abstract><AbstractText>{ABSTRACT}</AbstractText></Abstract>"
            "</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>",
            "a.nxml": f"{declaration}<article><front><article-meta><title-group>"
            f"<article-title>{TITLE}</article-title>"
            f"</title-group></article-meta></front>\n<body><p>{ABSTRACT}</p></body></article>",
            "a.rss": f"\n{declaration}<rss><channel><item><title>{TITLE}</title>"
            f"<description>&lt;p&gt;{ABSTRACT}&lt;/p&gt;</description></item></channel></rss>",
            "a.docx": self.docx(
                "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in (TITLE, ABSTRACT))
            ),
            "a.xlsx": self.xlsx(papers=[list(record), list(record.values())]),
            "a.parquet": self.parquet({name: [value] for name, value in record.items()}),
            "a.pdf": self.pdf([(50, 700, 18, TITLE), (50, 650, 10, ABSTRACT)]),
        }


def pytest_generate_tests(metafunc):
    """A test that takes `sample` runs for each format, and one that takes `text_sample` for those in text."""
    for fixture in {"sample", "text_sample"} & set(metafunc.fixturenames):
        samples = Files().samples()
        if fixture == "sample":
            samples = {
                name: data.encode() if isinstance(data, str) else data for name, data in samples.items()
            }
        else:
            samples = {name: data for name, data in samples.items() if isinstance(data, str)}
        metafunc.parametrize(fixture, samples.items(), ids=samples)


@pytest.fixture(scope="session")
def files():
    return Files()


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Write a file in the working folder, and return its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def load(save):
    """The documents of a file with this name and content."""
    return lambda name, content, **options: list(acrosense.read(save(name, content), **options))


@pytest.fixture
def refusal(load):
    """The message that a file is refused with."""

    def message(name, content, **options):
        with pytest.raises(acrosense.AcrosenseError) as caught:
            load(name, content, **options)
        return str(caught.value)

    return message


@pytest.fixture(scope="session")
def non_prose():
    return lambda document: [document.text[start:end] for start, end in document.non_prose]


@pytest.fixture(scope="session")
def place_of():
    from acrosense.readers import locate

    return lambda document, word: locate(document, [document.text.index(word)])[0]
