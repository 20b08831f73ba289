"""The portals' rules, checked without a request."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acrosense.crawl import load_portal, portal_names
from acrosense.errors import AcrosenseError

pytest.importorskip("scrapy", reason="the crawler needs the extra 'crawl'")

from scrapy.http import HtmlResponse

from acrosense.crawl.dates import stated_day
from acrosense.crawl.feeds import read_feed
from acrosense.crawl.links import article_address, next_page, read_index

ARTICLES = {
    "detik": "https://finance.detik.com/moneter/d-1234567/bunga-turun",
    "kompas": "https://nasional.kompas.com/read/2024/03/01/10000001/rapat-ditunda",
    "okezone": "https://news.okezone.com/read/2024/03/01/337/1234567/rapat-ditunda",
    "viva": "https://www.viva.co.id/berita/nasional/1234567-rapat-ditunda-lagi",
    "jpnn": "https://www.jpnn.com/news/rapat-dewan-ditunda-sampai-besok",
    "liputan6": "https://www.liputan6.com/bisnis/read/1234567/bunga-turun",
    "sindonews": "https://nasional.sindonews.com/read/1234567/12/rapat-ditunda",
    "tribunnews": "https://www.tribunnews.com/nasional/2024/03/01/rapat-dewan-ditunda-sampai-besok",
}


def page(url, *links, rel=""):
    return HtmlResponse(
        url, body="".join(f'<a {rel} href="{link}">x</a>' for link in links), encoding="utf-8"
    )


@pytest.mark.parametrize("name", portal_names())
def test_each_portal_tells_its_articles_from_other_links(name):
    portal = load_portal(name.upper())
    index = portal.address(portal.index[0], date(2024, 3, 1), 2)
    others = ["/", "/tag/rapat-dewan-hari-ini", "/foto/satu-dua-tiga-empat.jpg", "mailto:a@b.id", index]
    elsewhere = ARTICLES[name].replace(f".{name}.", f".bukan{name}.")
    listing = read_index(page(index, *others, elsewhere, ARTICLES[name]), portal)
    assert [link.url for link in listing.articles] == [ARTICLES[name]]
    assert "{" not in index


def test_fields_are_filled_with_the_day_and_the_page():
    portal = load_portal("okezone")
    assert (
        portal.address("{YYYY}/{mm}/{dd} {m}-{d} {page} {offset}", date(2024, 3, 1), 3)
        == "2024/03/01 3-1 3 20"
    )


def test_a_portal_owns_its_domain_and_nothing_that_only_resembles_it():
    portal = load_portal("https://rss.kabar.co.id/feed")
    assert portal.owns("http://WWW.kabar.co.id:80/a") and portal.owns("https://kabar.co.id")
    for url in ("lain.co.id", "kabar.co.id.example.org", "kabar.co.id:8080", "kabar.co.id@example.org", "[x"):
        assert not portal.owns("https://" + url)
    assert not portal.owns("ftp://kabar.co.id/a")
    assert not load_portal("https://saya.blogspot.com/rss").owns("https://dia.blogspot.com/a")


@pytest.mark.parametrize(
    ("first", "link", "rel", "followed"),
    [
        ("/read/1/judul", "/read/1/judul/2", "", True),
        ("/read/1/judul/", "/read/1/judul/page/2/", "", True),
        ("/read.php?id=7", "/read.php?id=7&page=2", "", True),
        ("/judul.html", "/judul-2.html", 'rel="next"', True),
        ("/judul", "/judul-2", "", False),
        ("/read.php?id=7", "/read.php?id=8&page=2", "", False),
        ("/read/1", "/read/12", 'rel="next"', False),
        ("/read/1", "/read/1?page=all", "", False),
    ],
)
def test_only_the_same_articles_next_page_is_followed(first, link, rel, followed):
    site = "https://example.org"
    found = next_page(page(site + first, link, rel=rel), site + first, 2, load_portal(site))
    assert found == (site + link if followed else None)


def test_a_feed_gives_the_portals_own_address_and_the_publishers_day():
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/edit"/>
        <link href="/a?utm_medium=feed"/><published>2024-03-01T01:00:00+07:00</published></entry></feed>"""
    rss = """\n<?xml version="1.0"?><rss><channel><image><url>https://example.org/logo.png</url></image>
        <item><link>https://counter.example.net/1</link><guid>https://example.org/a</guid>
        <pubDate>Fri, 01 Mar 2024 01:00:00 +0700</pubDate></item></channel></rss>"""
    for feed in (atom, rss):
        [link] = read_feed(feed.encode(), "https://example.org/", load_portal("https://example.org")).articles
        assert (link.url, link.day) == ("https://example.org/a", date(2024, 3, 1))


@given(
    st.lists(
        st.sampled_from(
            ["<rss>", "<item>", "<link>", "</link>", "http://[", "<pubDate>", "9" * 12, "&x;", "<!--"]
        )
    )
)
def test_a_broken_feed_is_read_or_passed_over(pieces):
    listing = read_feed("".join(pieces).encode(), "https://example.org/", load_portal("detik"))
    assert listing is None or all(link.url == article_address(link.url) for link in listing.articles)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('index = "https://example.org/{tanggal}"', "unknown field {tanggal}"),
        ('index = "https://example.org/{offset}"', "per_page"),
        ('index = "file:///berita"', "not an http"),
        ('index = "https://example.org"\narticles = "("', "regular expression"),
        ('index = "https://example.org"\nnext_page = "a[["', "CSS selector"),
        ('index = "https://example.org"\nhosts = ["https://x.org/"]', "host name"),
        ('[kabar]\nindeks = "https://example.org"', "indeks"),
        ("index = https://example.org", "line 1"),
    ],
)
def test_a_faulty_portal_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(AcrosenseError) as caught:
        load_portal(tmp_path / "mine.toml")
    assert "mine.toml" in str(caught.value) and cause in str(caught.value)


@pytest.mark.parametrize(
    ("markup", "day"),
    [
        ('<meta name="publishdate" content="2024/02/29 23:00:00">', date(2024, 2, 29)),
        (
            '<script type="application/ld+json">{"datePublished": "2024-02-29T20:00:00Z"}</script>',
            date(2024, 3, 1),
        ),
        ('<link rel="canonical" href="/read/2024/01/05/judul">', date(2024, 1, 5)),
        ('<link rel="canonical" href="/mengenang-gempa-2004-12-26">', None),
        ('<article><h1>Judul</h1><time datetime="2024-01-06">Sabtu</time></article>', date(2024, 1, 6)),
        (
            '<p>Sejak 2020-01-01.</p><a href="/read/2021/01/01/lama"><time datetime="2021-01-01"></time></a>',
            None,
        ),
    ],
)
def test_an_articles_day_comes_from_its_own_markup_only(markup, day):
    article = HtmlResponse("https://example.org/a", body=markup, encoding="utf-8")
    assert stated_day(article, listed=date(2024, 3, 1)) == day
