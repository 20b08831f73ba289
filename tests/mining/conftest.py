import json
import random
import time

import psutil
import pytest

OPENINGS = ["We studied the", "They report on", "Others have measured", "This is about", "Few know of"]
TOPICS = [
    ("ER", "estrogen receptor", "tamoxifen breast tumours hormone"),
    ("ER", "oestrogen receptor", "tamoxifen breast tumours hormone"),
    ("ER", "endoplasmic reticulum", "misfolded proteins stress chaperone"),
    ("HR", "heart rate", "exercise pulse beats resting"),
    ("HR", "hazard ratio", "survival cohort mortality interval"),
    ("SNPs", "single nucleotide polymorphisms", "genome allele locus association"),
    ("EGF", "epidermal growth factor", "signalling ligand cells binding"),
]


class Corpora:
    """Small corpora of made-up abstracts, and PubMed files."""

    def records(self, count, seed=0):
        chance = random.Random(seed)
        for number in range(count):
            short, long, words = chance.choice(TOPICS)
            topic = " ".join(chance.sample(words.split(), 3))
            opening = chance.choice(OPENINGS)
            text = f"{opening} {long} ({short}) in the light of {topic}. It is trial {seed}-{number}."
            url = f"https://example.org/{seed}/{number}"
            yield {"id": str(number), "text": text, "year": chance.randrange(1990, 2020), "url": url}

    def write(self, path, records, padding=0):
        """`padding` bytes of blank lines make a file heavy enough to be a task of its own."""
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = "".join(json.dumps(record) + "\n" for record in records)
        path.write_text(lines + (" " * 1023 + "\n") * (padding // 1024))
        return path

    def folder(self, path, files=3, count=30, padding=0):
        for seed in range(files):
            self.write(path / f"{seed}.jsonl", self.records(count, seed), padding)
        return path

    def pubmed(self, path, *records, deleted=()):
        """Each record is (PMID, version, year of revision, abstract)."""
        articles = "".join(
            f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>'
            f"<DateRevised><Year>{year}</Year><Month>01</Month><Day>01</Day></DateRevised>"
            f"<Article><Abstract><AbstractText>{text}</AbstractText></Abstract></Article>"
            "</MedlineCitation></PubmedArticle>"
            for pmid, version, year, text in records
        )
        deletions = "".join(
            f'<DeleteCitation><PMID Version="1">{pmid}</PMID></DeleteCitation>' for pmid in deleted
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'<?xml version="1.0"?><PubmedArticleSet>{articles}{deletions}</PubmedArticleSet>')
        return path

    def tangled(self, path):
        """A corpus with copies of texts, revisions and a deletion."""
        self.folder(path, padding=1 << 20)
        self.write(
            path / "copies.jsonl", ({**it, "year": 1985, "id": "copy"} for it in self.records(9, seed=1))
        )
        self.pubmed(
            path / "n1.xml",
            (1, 1, 2001, "The heart rate (HR) fell."),
            (2, 1, 2001, "A body mass index (BMI)."),
        )
        self.pubmed(path / "n2.xml", (1, 1, 2005, "The hazard ratio (HR) fell."), deleted=[2])
        (path / "a note [1].txt").write_text("The magnetic resonance imaging (MRI) scan was clear.")
        return path


@pytest.fixture(scope="session")
def corpora():
    return Corpora()


@pytest.fixture(scope="session")
def until():
    """Wait for a function to give something, and return it."""

    def wait(condition, seconds=150):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return result

    return wait


@pytest.fixture(scope="session")
def all_ended():
    def ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return lambda processes: all(map(ended, processes))
