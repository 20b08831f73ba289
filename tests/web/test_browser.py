import pytest

from ..crawl.conftest import portal  # noqa: F401 (a fixture)
from .conftest import MARKUP, serving

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


def test_from_a_portal_to_the_site(portal, page, cli, tmp_path):  # noqa: F811
    leads = [
        "Badan Pengawas Pasar Rakyat (BPPR) memeriksa harga beras di Kota Lama.",
        "Pedagang menyambut rencana Badan Pengawas Pasar Rakyat (BPPR) menata lapak.",
    ]
    articles = [portal.article(f"/read/1000{n}", lead) for n, lead in enumerate(leads)]
    portal.index("/indeks/2024-03-01/1", articles)
    news, inventory, days = (
        tmp_path / "news",
        tmp_path / "news.db",
        ("--from", "2024-03-01", "--to", "2024-03-01"),
    )

    assert cli("crawl", portal.pattern, *days, "-o", news, "--delay", 0).rows == []
    mined = cli("mine", news, "-o", inventory, "--examples", 2, "--workers", 1)
    assert mined.returncode == 0 and ".crawl" not in mined.stderr

    with serving("--inventory", inventory) as site:
        page.goto(site.url + "/?lang=id")
        page.keyboard.press("/")
        page.keyboard.type("bpp")
        expect(page.get_by_role("option")).to_contain_text("Badan Pengawas Pasar Rakyat")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page).to_have_url(site.url + "/short/BPPR?lang=id")
        expect(page.locator("main header")).to_contain_text("2 definisi · sejak 2024")
        sources = [link.get_attribute("href") for link in page.locator("cite a").all()]
        assert sorted(sources) == [portal.url + path for path in articles]


def test_a_pasted_text_is_glossed_from_the_keyboard(page, server):
    page.goto(server.url + "/expand")
    page.get_by_label("Your text").fill("The heart rate (HR) fell. Then the HR rose.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".text .mention")).to_have_count(2)
    page.wait_for_load_state()
    page.locator(".text .mention").first.focus()
    expect(page.locator(".floating")).to_contain_text("heart rate")
    page.keyboard.press("Escape")
    expect(page.locator(".floating")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").press("Enter")
    assert "HR,heart rate," in download.value.path().read_text("utf-8")
    page.get_by_label("Bahasa Indonesia").press("Enter")
    expect(page.locator(".glossary")).to_contain_text("didefinisikan dalam teks")


def test_a_suggestion_shows_markup_as_text(page, server):
    page.goto(server.url)
    page.get_by_role("combobox").fill("xss")
    expect(page.get_by_role("option")).to_have_text("XSS" + MARKUP)


def test_no_page_is_wider_than_a_phone(page, server):
    page.set_viewport_size({"width": 320, "height": 640})
    for address in ("/?", "/short/ER?", "/browse/p?", "/search?q=protein&", "/expand?text=ER+XSS&", "/docs?"):
        assert page.goto(f"{server.url}{address}lang=id").ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address
