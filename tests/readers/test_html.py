from acrosense.readers.html import read_page

FIRST = "Komisi Pemilihan Umum (KPU) menetapkan jadwal baru pada hari Senin, kata ketuanya kepada wartawan."
SECOND = "Jadwal itu berlaku di semua daerah dan akan diumumkan lagi pada pekan depan oleh panitia setempat."
LINKS = "".join(f'<li><a href="/{number}">Kanal {number}</a></li>' for number in range(12))
TEASER = (
    '<li><div><a href="/x">Judul berita lain yang cukup panjang</a>'
    "<p>Ringkasan berita lain, yang juga cukup panjang untuk disangka sebuah kalimat.</p></div></li>"
)
PORTAL = f"""<html><head><title>Jadwal Baru Ditetapkan - Kabar</title>
<meta property="article:published_time" content="2017-02-17T10:00"><script>var SCRIPT = 1</script></head>
<body><h1>Kabar</h1><ul>{LINKS}</ul><div class="page has-sidebar"><h2>Jadwal Baru Ditetapkan</h2>
<div class="isi">{FIRST}<br><br><div class="ads-slot">Beli sekarang juga</div>
<b>Baca juga: <a href="/y">Berita lain</a></b>{SECOND}</div>
<ul>{TEASER * 6}</ul><div id="comments"><p>{"Komentar seorang pembaca. " * 20}</p></div></div>
<footer>Hak cipta</footer></body></html>"""


def test_a_portal_page_gives_its_headline_article_and_year():
    page = read_page(PORTAL.encode(), "https://example.org/a")
    assert page.text.split("\n\n") == ["Jadwal Baru Ditetapkan", FIRST, SECOND]
    assert (page.year, page.url) == (2017, "https://example.org/a")


def test_short_sections_beside_the_bulk_of_an_article_are_kept():
    bulk = f"<section id='related-work'>{f'<p>{SECOND}</p>' * 9}</section>"
    html = f"<ul>{LINKS}</ul><article><div><p>{FIRST}</p></div><div>{bulk}</div></article>"
    assert read_page(html.encode()).text.split("\n\n") == [FIRST, *[SECOND] * 9]


def test_a_plain_page_is_read_whole_with_its_tables_code_and_places(load, non_prose, place_of):
    html = (
        "<nav>Home</nav>\n<p>The r&acirc;te &amp; <b>HR</b> in <code>SQL</code>.</p>\n"
        "<table><tr><td>BP<td>blood pressure</table></body><dl><dt>CT<dd>scan</dl>"
    )
    (document,) = load("a.html", html)
    assert document.text == "The râte & HR in SQL.\n\nBP\tblood pressure\n\nCT\tscan"
    assert non_prose(document) == ["SQL"]
    assert (place_of(document, "HR").line, place_of(document, "HR").column) == (2, 28)


def test_the_encoding_that_a_page_or_its_server_names_is_used():
    text = "Łódź i Kraków"
    assert read_page(f'<meta charset="iso-8859-2"><p>{text}'.encode("iso-8859-2")).text == text
    assert read_page('<meta charset="iso-8859-15"><p>5 €'.encode("iso-8859-15")).text == "5 €"
    assert read_page(f"<p>{text}".encode("cp1250"), encoding="cp1250").text == text
    assert read_page(f'<meta charset="iso-8859-2"><p>{text}'.encode()).text == text


def test_class_names_are_read_as_sites_write_them():
    html = (
        f"<ul>{LINKS}</ul><main><div>{f'<p>{FIRST}</p>' * 3}<div class='adSlot'>Beli</div>"
        f"<div class='RelatedStories_box__1'><p>{SECOND}</p></div><span class='sr-only'>Tutup</span>"
        "<p class='has-social-colour'>Satu</p><aside class='admonition'>Dua</aside>"
        "<div class='sect1' id='related-work'>Tiga</div></div></main>"
    )
    assert read_page(html.encode()).text.split("\n\n") == [*[FIRST] * 3, "Satu", "Dua", "Tiga"]
