import csv
import io
import tomllib
from importlib.resources import files
from string import Formatter
from urllib.parse import quote

import lxml.html
import pytest

import acrosense

from .conftest import MARKUP


def parse(reply, status=200):
    assert reply.status_code == status
    return lxml.html.fromstring(reply.text)


def texts(tree, path):
    return [" ".join(element.text_content().split()) for element in tree.xpath(path)]


def test_a_short_forms_page_shows_its_senses(client):
    tree = parse(client.get("/search?q=ER", follow_redirects=True))
    assert texts(tree, "//ol//h2") == ["endoplasmic reticulum", "estrogen receptor"]
    assert texts(tree, "//ol/li[1]//h2/b") == ["e", "r"]
    assert tree.xpath("//ol//rect/@width") == ["60.0%", "40.0%"]
    assert "1,200 definitions · since 1975" in texts(tree, "//ol//small")
    assert texts(tree, "//dd[@class='variants']") == ["oestrogen receptor 50"]
    assert tree.xpath("//cite/a/@href") == ["https://journal.example/a?b=1&c=2"]


def test_browsing_reaches_every_short_form(client, server):
    waiting = parse(client.get("/")).xpath("//nav[@class='alphabet']/a/@href")
    reached = {}
    while waiting:
        tree = parse(client.get(waiting.pop()))
        waiting += tree.xpath("//a[@rel='next']/@href")
        reached |= {a.findtext("strong"): a.get("href") for a in tree.xpath("//ul[@class='entries']//a")}
    assert reached.keys() == acrosense.Inventory(server.inventory).shorts().keys()
    for short in ("I/R", "βCD", MARKUP):
        assert texts(parse(client.get(reached[short])), "//h1") == [short]


def test_a_search_of_long_forms_has_pages(client):
    address, found = ["/search?q=protein+numb"], []
    while address:
        tree = parse(client.get(address[0]))
        found += texts(tree, "//main//strong")
        address = tree.xpath("//a[@rel='next']/@href")
    assert found == [f"P{n:03}" for n in range(70)]


def test_dead_ends_offer_a_way_on(client):
    assert "/short/ERK" in parse(client.get("/short/ERKZ"), 404).xpath("//main//a/@href")
    for address, status in (("/nowhere", 404), ("/browse/p?page=3", 404), ("/browse/p?page=x", 422)):
        assert "/browse" in parse(client.get(address), status).xpath("//main//a/@href")
    assert "No abbreviation" in client.post("/expand", data={"text": "nothing here"}).text


@pytest.mark.parametrize(
    "address", ["/", "/search?q={}", "/short/{}x", "/short/XSS", "/short/ER", "/expand?text=XSS+{}"]
)
def test_markup_stays_text(client, address):
    tree = lxml.html.fromstring(client.get(address.format(quote(MARKUP, safe=""))).text)
    assert MARKUP in tree.text_content()
    assert tree.xpath("//img | //*[@onerror] | //a[starts-with(@href, 'javascript')]") == []


def test_the_glossary_has_no_formula_and_expand_reads_it(client, tmp_path):
    reply = client.post("/glossary.csv", data={"text": "The heart rate (HR), the HR, the SUMX and the QZX."})
    rows = {row["short"]: row for row in csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))}
    assert (rows["HR"]["long"], rows["HR"]["uses"]) == ("heart rate", "2") and "QZX" not in rows
    assert "SUM(A1:A9)" in str(rows["SUMX"])
    assert not any(cell.startswith("=") for row in rows.values() for cell in row.values())
    (tmp_path / "glossary.csv").write_bytes(reply.content)
    [mention] = acrosense.expand("The HR fell.", glossary=tmp_path / "glossary.csv")
    assert (mention.long, mention.source) == ("heart rate", "glossary")


def test_the_language_follows_the_browser_unless_the_address_names_one(client):
    indonesian = {"Accept-Language": "jv, id-ID;q=0.9, en;q=0.8"}
    assert "1.200 definisi" in client.get("/short/ER", headers=indonesian).text
    assert "1,200 definitions" in client.get("/short/ER?lang=en", headers=indonesian).text
    for address in ("/", "/short/ER", "/search?q=protein", "/browse/p", "/expand?text=ER", "/nowhere"):
        reply = client.get(address + ("&" if "?" in address else "?") + "lang=id")
        links = lxml.html.fromstring(reply.text).xpath("//a[not(@hreflang)]/@href")
        assert all("lang=id" in link for link in links if link.startswith("/") and "/api/" not in link)


def test_every_language_has_every_phrase_with_the_same_fields():
    def fields(path):
        return {
            (section, key): {field for _, field, *_ in Formatter().parse(phrase) if field}
            for section, phrases in tomllib.loads(path.read_text("utf-8")).items()
            for key, phrase in phrases.items()
            if not key.endswith("_one")
        }

    locales = files("acrosense.web") / "locales"
    assert fields(locales / "id.toml") == fields(locales / "en.toml")
