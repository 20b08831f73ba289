"""The real server on a small inventory, and a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from acrosense.inventory import Info, write_inventory
from acrosense.records import Entry, Example, Sense, Variant

MARKUP = '<img src=x onerror="document.title=1">'


def sense(short, long, count, since=None, others=(), examples=()):
    variants = (Variant(long, count - sum(other.count for other in others), since), *others)
    return Sense(short, long, count, since, variants, tuple(examples))


@contextmanager
def serving(*options):
    """Run `acrosense serve` on a free port, and yield its process, with its address as `url`."""
    pytest.importorskip("fastapi", reason="the site needs the extra 'web'")
    command = [sys.executable, "-m", "acrosense", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            assert "Serving" in greeting, greeting + server.stderr.read()
            server.url = re.search(r"http://[^/]+", greeting)[0]
            yield server
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    examples = [
        Example("Tumours lacked the estrogen receptor (ER).", "a", "https://journal.example/a?b=1&c=2"),
        Example(f"{MARKUP} (ER)", MARKUP, "javascript:document.title=1"),
    ]
    senses = [
        [
            sense("ER", "endoplasmic reticulum", 1200, 1975),
            sense("ER", "estrogen receptor", 800, None, [Variant("oestrogen receptor", 50, 1980)], examples),
        ],
        [sense("ERK", "extracellular signal-regulated kinase", 90)],
        [sense("EsR", "estrogen receptor", 2)],
        [sense("I/R", "ischaemia reperfusion", 9)],
        [sense("5-HT", "serotonin", 7)],
        [sense("βCD", "beta cyclodextrin", 3)],
        [sense("XSS", MARKUP, 30, others=[Variant(MARKUP + "s", 1)])],
        [sense(MARKUP, "markup as a short form", 5000)],
        [sense("SUMX", "=SUM(A1:A9)", 500)],
        *([sense(f"P{n:03}", f"protein number {n}", 1)] for n in range(70)),
    ]
    path = tmp_path_factory.mktemp("site") / "small.db"
    write_inventory(path, [Entry(s[0].short, tuple(s)) for s in senses], Info(2500, "en"), {})
    with serving("--inventory", path) as running:
        running.inventory = path
        yield running


@pytest.fixture(scope="package")
def client(server):
    httpx = pytest.importorskip("httpx")
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error, a breach of the security policy or an outside request."""
    tab, faults = browser.new_page(locale="en-GB"), []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    tab.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
    yield tab
    tab.context.close()
    assert faults == []
