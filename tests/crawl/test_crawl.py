import gzip
import json
import signal
import subprocess
import sys
import time
from collections import Counter
from datetime import date
from functools import partial
from itertools import pairwise

import psutil
import pytest

import acrosense
from acrosense.crawl import crawl
from acrosense.errors import AcrosenseError

DAY, NEXT_DAY = date(2024, 3, 1), date(2024, 3, 2)
INDEX = "/indeks/2024-03-01/1"


def saved(folder):
    lines = (line for shard in folder.glob("*.jsonl") for line in shard.read_bytes().splitlines())
    return {"/" + row["id"].split("/", 3)[3]: row for row in map(json.loads, lines)}


def causes(report):
    return {"/" + failure.url.split("/", 3)[3]: failure.cause for failure in report.failures}


def test_days_index_pages_and_article_pages_are_followed_and_a_second_run_asks_for_nothing(portal, tmp_path):
    long = portal.article("/read/10001", "Bagian pertama.", DAY, '<a href="/read/10001?page=2">2</a>')
    portal.article("/read/10001?page=2", "Bagian kedua.", tail='<a href="?page=3">3</a>')
    portal.article("/read/10001?page=3", "Bagian ketiga.", tail='<a rel="next" href="/read/10002">Lanjut</a>')
    utc = '<meta property="article:published_time" content="2024-03-01T22:00:00Z">'
    tomorrow = portal.article("/read/10005", "Tautan samping.", NEXT_DAY)
    popular = portal.article("/read/10009", "Berita lama.", "2020-01-01")
    portal.index(INDEX, [long, long + "?utm_source=x#top", popular, tomorrow])
    portal.index("/indeks/2024-03-01/2", [portal.article("/read/10002", "Halaman dua."), popular])
    portal.index("/indeks/2024-03-01/3", [popular])
    portal.index(
        "/indeks/2024-03-02/1",
        [
            portal.reply("/read/10003", portal.page("Hari kedua.", head=utc)),
            portal.redirect("/go/10004", long),
            "/read/10404",
        ],
    )

    report = crawl(portal.pattern, DAY, NEXT_DAY, tmp_path, delay=0, contact="me@example.org")

    rows = saved(tmp_path)
    assert {path: row["date"] for path, row in rows.items()} == {
        "/read/10001": "2024-03-01",
        "/read/10002": "2024-03-01",
        "/read/10003": "2024-03-02",
        "/read/10005": "2024-03-02",
    }
    text = rows[long]["text"]
    assert text.index("pertama") < text.index("kedua") < text.index("ketiga")
    assert text.count("Keterangan itu") == 1
    assert "Berlangganan" not in text and "Halaman dua" not in text
    assert (report.saved, report.outside, causes(report)) == (4, 1, {"/read/10404": "HTTP 404"})
    assert all("acrosense/" in sent["User-Agent"] for *_, sent in portal.requests)
    assert "me@example.org" in portal.requests[0][2]["User-Agent"]
    assert {(d.url, d.year) for d in acrosense.read(tmp_path)} == {(portal.url + path, 2024) for path in rows}

    portal.requests.clear()
    again = crawl(portal.pattern, DAY, NEXT_DAY, tmp_path, delay=0)
    assert portal.requests == []
    assert (again.saved, again.failures, saved(tmp_path)) == (0, report.failures, rows)


def test_each_kind_of_failure_is_reported_and_passing_ones_are_tried_again(portal, stranger, tmp_path):
    portal.reply("/robots.txt", "User-agent: acrosense\nDisallow: /rahasia/\n")
    portal.reply("/read/20001", status=500)
    portal.article("/read/20001", "Pulih.")
    portal.redirect("/read/20004", "/read/20003")
    bomb = gzip.compress(b" " * 11 * 2**20)
    expected = {
        portal.reply("/read/20002", status=500): "HTTP 500",
        portal.redirect("/read/20003", "/read/20004"): "too many redirects",
        portal.redirect("/read/20005", stranger.url + "/read/1"): "outside the portal's hosts",
        portal.redirect("/read/20006", "/rahasia/20006"): "forbidden by robots.txt",
        portal.article("/rahasia/20007", "Rahasia."): "forbidden by robots.txt",
        portal.reply("/read/20009", b" " * 11 * 2**20): "over 10 MB",
        portal.reply("/read/20010", bomb, headers={"Content-Encoding": "gzip"}): "over 10 MB",
        portal.reply("/read/20011", b"\x89PNG\0\0", headers={"Content-Type": "image/png"}): "not a web page",
        portal.reply("/read/20012", "<html><body></body></html>"): "no article text",
        portal.reply("/read/20013", "<p>Ter", headers={"Content-Length": "999"}): "cut short",
        portal.redirect("/read/20014", portal.article("/", "Beranda.")): "front page",
        portal.reply(
            "/read/20015", f'<meta http-equiv="refresh" content="0; url={stranger.url}/read/2">'
        ): "outside the portal's hosts",
    }
    portal.index(INDEX, ["/read/20001", stranger.url + "/read/30000", *expected])

    found = causes(crawl(portal.pattern, DAY, DAY, tmp_path, delay=0))

    assert found.keys() == expected.keys()
    assert [path for path, cause in expected.items() if cause not in found[path]] == [], found
    assert list(saved(tmp_path)) == ["/read/20001"]
    assert stranger.requests == []
    assert not any(path.startswith("/rahasia") for path in portal.paths())

    for path in ("/read/20002", "/read/20013"):
        del portal.replies[path]
        portal.article(path, "Sudah pulih.")
    portal.requests.clear()
    assert crawl(portal.pattern, DAY, DAY, tmp_path, delay=0).saved == 2
    assert {"/read/20001", "/read/20009", INDEX}.isdisjoint(portal.paths())


def test_a_slow_reply_is_given_up(portal, tmp_path):
    portal.reply(INDEX, seconds=60)
    with pytest.raises(AcrosenseError, match=r"no whole reply within 0\.2 seconds"):
        crawl(portal.pattern, DAY, DAY, tmp_path, delay=0, timeout=0.2)


def test_an_open_range_of_days_ends_today(portal, tmp_path):
    article = portal.article("/read/2024/03/01/10001", "Satu.")
    portal.index("/semua", [article])
    assert crawl(portal.url + "/semua", date.min, date.max, tmp_path, delay=0).saved == 1
    with pytest.raises(AcrosenseError, match="in the future"):
        crawl(portal.pattern, date.max, date.max, tmp_path)


def test_the_host_gets_its_pauses_and_legacy_encodings_are_read(portal, tmp_path):
    lead = "Kafé “Señor” dibuka kembali."
    portal.reply("/robots.txt", "User-agent: *\nCrawl-delay: 0.2\n")
    portal.reply("/read/30001", status=429, headers={"Retry-After": "3"})
    for path, charset, head in (
        ("/read/30001", "; charset=iso-8859-1", ""),
        ("/read/30002", "", '<meta http-equiv="Content-Type" content="text/html; charset=windows-1252">'),
        ("/read/30003", "", ""),
    ):
        body = portal.page(lead, head=head).encode("cp1252")
        portal.reply(path, body, headers={"Content-Type": "text/html" + charset})
    portal.index(INDEX, ["/read/30001", "/read/30002", "/read/30003"])

    crawl(portal.pattern, DAY, DAY, tmp_path, delay=0)

    assert [lead in row["text"] for row in saved(tmp_path).values()] == [True] * 3
    # Lower bounds only: a slow machine makes pauses longer, never shorter.
    times = [moment for _, moment, _ in portal.requests]
    pauses = [after - before for before, after in pairwise(times)]
    assert min(pauses) >= 0.19
    assert pauses[portal.paths().index("/read/30001")] >= 2.99


def test_a_very_long_retry_after_ends_the_crawl_with_what_it_has(portal, tmp_path):
    busy = portal.reply("/read/30002", status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
    portal.index(
        INDEX, [portal.article("/read/30001", "Satu."), busy, portal.article("/read/30003", "Tiga.")]
    )
    with pytest.raises(AcrosenseError, match="asks for a pause"):
        crawl(portal.pattern, DAY, DAY, tmp_path, delay=0)
    assert portal.paths()[-1] == busy
    assert list(saved(tmp_path)) == ["/read/30001"]


def test_nothing_is_fetched_while_robots_txt_cannot_be_had(portal, tmp_path):
    portal.reply("/robots.txt", status=500)
    portal.index(INDEX, [portal.article("/read/30001", "Satu.")])
    with pytest.raises(AcrosenseError, match=r"robots\.txt \(HTTP 500\)"):
        crawl(portal.pattern, DAY, DAY, tmp_path, delay=0)
    assert set(portal.paths()) == {"/robots.txt"}


def test_an_index_without_articles_is_an_error_that_names_the_pattern(portal, tmp_path, cli):
    portal.index(INDEX, ["/tentang"])
    result = cli("crawl", portal.pattern, "--from", DAY, "--to", DAY, "-o", tmp_path, "--delay", 0)
    assert result.returncode == 2
    assert portal.pattern in result.stderr and result.stderr.count("\n") == 1


def test_a_portal_file_joins_a_feed_a_sitemap_and_an_undated_index(portal, stranger, tmp_path, cli):
    def item(link, day):
        return f"<item><link>{link}</link><pubDate>{day} Mar 2024 01:00:00 +0700</pubDate></item>"

    def entry(tag, path, changed):
        return f"<{tag}><loc>{portal.url}{path}</loc><lastmod>{changed}</lastmod></{tag}>"

    stranger.article("/a/1", "Di peladen kedua.")
    portal.reply("/rss", f"<rss>{item(stranger.url + '/a/1', '01')}{item('/a/late', '09')}</rss>")
    maps = [("/map.xml", DAY), ("/new.xml.gz", DAY), ("/old.xml", "2019-01-01")]
    portal.reply("/map.xml", f"<sitemapindex>{''.join(entry('sitemap', *m) for m in maps)}</sitemapindex>")
    urls = entry("url", portal.article("/a/2", "Diubah.", DAY), "2025-05-05") + entry(
        "url", "/a/old", "2019-01-01"
    )
    portal.reply("/new.xml.gz", gzip.compress(f"<urlset>{urls}</urlset>".encode()))
    for page, day in enumerate(["2024-04-01", DAY, "2024-02-01", "2024-01-01"]):
        article = portal.article(f"/a/list{page}", "Daftar.", day)
        portal.index(f"/list/{page}", [article], head=f'<link rel="next" href="/list/{page + 1}">')
    (tmp_path / "Kabar.toml").write_text(
        f"index = {[portal.url + path for path in ('/rss', '/map.xml', '/list/0')]}\n"
        f"articles = '/a/'\nhosts = '{stranger.host}'\n"
    )

    out = tmp_path / "news"
    result = cli("crawl", tmp_path / "Kabar.toml", "--from", DAY, "--to", DAY, "-o", out, "--delay", 0)

    assert result.rows == [] and "3 articles saved" in result.stderr
    assert saved(out).keys() == {"/a/1", "/a/2", "/a/list1"}
    assert [shard.name for shard in out.glob("*.jsonl")] == ["Kabar-2024-03-01.jsonl"]
    assert {"/a/late", "/a/old", "/old.xml", "/list/3"}.isdisjoint(portal.paths())


def test_an_interrupted_crawl_resumes_and_meanwhile_opens_no_port_and_admits_no_second_crawl(
    portal, tmp_path
):
    slow = portal.reply("/read/40002", seconds=200)
    portal.article(slow, "Dua.")
    portal.index(INDEX, [portal.article("/read/40001", "Satu."), slow])
    options = ["--from", DAY, "--to", DAY, "-o", tmp_path, "--delay", 0, "--timeout", 200]
    command = [sys.executable, "-m", "acrosense", "crawl", portal.pattern, *map(str, options)]
    # A shell's background job, as a test run may be, hands an ignored SIGINT down to its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as running:
        try:
            while running.poll() is None and not (slow in portal.paths() and saved(tmp_path)):
                time.sleep(0.02)
            [child] = psutil.Process(running.pid).children()
            assert not any(socket.status == psutil.CONN_LISTEN for socket in child.net_connections())
            with pytest.raises(AcrosenseError, match="another crawl"):
                crawl(portal.pattern, DAY, DAY, tmp_path)
        finally:
            running.send_signal(signal.SIGINT)
        assert running.stderr.read().strip() == "acrosense: interrupted"
    child.wait(30)
    with next(tmp_path.glob("*.jsonl")).open("a") as shard:
        shard.write('{"id":"http://torn')

    report = crawl(portal.pattern, DAY, DAY, tmp_path, delay=0)

    assert (report.saved, report.known, len(saved(tmp_path))) == (1, 1, 2)
    asked = Counter(portal.paths())
    assert (asked[INDEX], asked["/read/40001"]) == (1, 1)
