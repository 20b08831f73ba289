import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import msgspec
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import acrosense

from .conftest import serving

ACROMINE = "/software/acromine/dictionary.py"
TEXT = "😀 A low heart rate (HR) is common. The HR rose in ER positive tumours. "


def plain(records):
    return msgspec.json.decode(msgspec.json.encode(records))


def test_lookup_gives_the_inventorys_senses(client, server):
    senses = acrosense.Inventory(server.inventory).senses("ER")
    assert client.get("/api/lookup", params={"short": "er"}).json() == plain(senses)
    assert client.get("/api/lookup", params={"short": "NONE"}).json() == []
    assert [s["short"] for s in client.get("/api/lookup?long=estrogen+rec").json()] == ["ER", "EsR"]
    assert len(client.get("/api/lookup?long=protein&limit=3").json()) == 3


def test_acromine_clients_get_its_exact_shape(client):
    reticulum = {"lf": "endoplasmic reticulum", "freq": 1200, "since": 1975}
    receptor = {
        "lf": "estrogen receptor",
        "freq": 800,
        "since": 0,
        "vars": [
            {"lf": "estrogen receptor", "freq": 750, "since": 0},
            {"lf": "oestrogen receptor", "freq": 50, "since": 1980},
        ],
    }
    reply = client.get(ACROMINE + "?sf=ER")
    assert reply.headers["content-type"].startswith("text/plain")
    assert reply.json() == [{"sf": "ER", "lfs": [{**reticulum, "vars": [reticulum]}, receptor]}]
    assert client.get(ACROMINE + "?lf=Oestrogen+receptor").json() == [{"sf": "ER", "lfs": [receptor]}]
    assert [client.get(ACROMINE + query).json() for query in ("?sf=NONE", "?lf=receptor", "")] == [[]] * 3


@pytest.mark.parametrize("times", [1, 400])
def test_find_and_expand_answer_as_the_library_does(client, server, times):
    text = TEXT * times
    found, expanded = (client.post(f"/api/{verb}", json={"text": text}).json() for verb in ("find", "expand"))
    assert found == plain(acrosense.find(text)) and found[0]["long"] == "heart rate"
    assert expanded == plain(acrosense.expand(text, server.inventory))


def test_other_requests_are_answered_while_a_long_text_is_worked_on(client, server):
    long = {"text": TEXT * 400}
    client.post("/api/expand", json=long)
    workers = [p for p in psutil.Process(server.pid).children() if "spawn_main" in " ".join(p.cmdline())]
    with ThreadPoolExecutor() as threads:
        for worker in workers:
            worker.suspend()  # As a text that takes for ever.
        try:
            slow = threads.submit(client.post, "/api/expand", json=long)
            for _ in range(20):
                assert client.get("/api/lookup?short=ER").is_success
                assert client.post("/api/expand", json={"text": TEXT}).is_success
            assert not slow.done()
        finally:
            for worker in workers:
                worker.kill()
        assert slow.result().status_code == 503
    assert client.post("/api/expand", json=long).is_success


@pytest.mark.parametrize("path", ["/api/find", "/api/expand", "/expand", "/glossary.csv"])
def test_a_body_over_the_limit_is_refused_before_it_is_sent(client, server, path):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000001\r\n\r\n".encode()
        )
        assert connection.recv(12) == b"HTTP/1.1 413"
    chunked = client.post(path, content=iter([b"x" * 1_000_001] * 2))
    assert chunked.status_code == 413 and "limit" in chunked.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "JSON"),
        (b'{"txt": "a"}', "txt"),
        (b'{"text": 1}', "$.text"),
        (b'{"text": "\xff"}', "UTF-8"),
        (b'{"text": "\\ud800"}', "JSON"),
        (b'{"text": "a", "lang": "../en"}', "$.lang"),
        (b'{"text": "a", "min_score": 2}', "$.min_score"),
        pytest.param(b'{"text": ' + b"[" * 100_000, "$.text", id="nested"),
    ],
)
def test_a_bad_body_gets_its_cause(client, body, cause):
    reply = client.post("/api/expand", content=body)
    assert reply.status_code == 422 and cause in reply.json()["detail"]


@settings(max_examples=25)
@given(
    st.text(st.sampled_from("\"'*%_-(\\/ \0ße😀ER1") | st.characters(codec="utf-8"), min_size=1, max_size=8)
)
def test_any_query_is_answered(client, term):
    asked = [("/api/lookup", "short"), ("/api/lookup", "long"), ("/api/suggest", "q"), ("/search", "q")]
    for path, name in [*asked, (ACROMINE, "lf"), ("/expand", "text")]:
        assert client.get(path, params={name: term}, follow_redirects=True).status_code == 200


def test_openapi_describes_every_operation_and_type(client):
    reply = client.get("/openapi.json")
    api = reply.json()
    assert {"/api/lookup", "/api/find", "/api/expand", ACROMINE} <= api["paths"].keys()
    named = {part.split('"')[0] for part in reply.text.split("#/components/schemas/")[1:]}
    assert {"Sense", "Mention", "Definition"} <= named <= api["components"]["schemas"].keys()


def test_by_default_only_this_machine_is_served(client, server):
    sockets = psutil.Process(server.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
    assert client.get("/health", headers={"Host": "localhost:1"}).json() == {"status": "ok"}
    assert client.get("/health", headers={"Host": "localhost.example.org"}).status_code == 421


def test_the_starter_inventories_are_served_when_none_is_given(client):
    with serving("--name", "words.example.org") as starters:
        for short, long in (("MRI", "magnetic resonance imaging"), ("KPK", "Komisi Pemberantasan Korupsi")):
            reply = client.get(
                f"{starters.url}/api/lookup?short={short}", headers={"Host": "words.example.org"}
            )
            assert reply.json()[0]["long"] == long
            assert f"/short/{short}" in client.get(f"{starters.url}/search?q={short.lower()}").text
        assert client.get(starters.url + "/browse/k").is_success


def test_an_inventory_damaged_while_served_is_reported_as_such(client, server, tmp_path):
    copy = shutil.copy(server.inventory, tmp_path / "copy.db")
    with serving("--inventory", copy) as site:
        copy.write_bytes(b"")
        reply = client.post(site.url + "/api/expand", json={"text": TEXT * 400})
        assert (reply.status_code, reply.json()) == (500, {"detail": "the inventory cannot be read"})
        assert client.get(site.url + "/health").is_success


def test_a_taken_port_or_a_wrong_file_gets_one_line(cli, server, tmp_path):
    taken = cli("serve", "--port", urlsplit(server.url).port)
    assert (taken.returncode, taken.stderr.count("\n")) == (2, 1) and "--port" in taken.stderr
    missing = cli("serve", "--port", 0, "--inventory", tmp_path / "none.db")
    assert (missing.returncode, missing.stderr.count("\n")) == (2, 1) and "none.db" in missing.stderr
