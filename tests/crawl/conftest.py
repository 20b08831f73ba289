"""A news portal on the loopback interface, whose every reply a test can set."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

FILLER = (
    "Keterangan itu disampaikan kepada wartawan seusai rapat yang berlangsung hingga sore hari. "
    "Menurut dia, semua pihak sudah diminta menyiapkan laporan yang akan dibahas pada pekan depan. "
    "Warga diharapkan tetap tenang dan menunggu pengumuman resmi dari pemerintah daerah."
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        portal = self.server
        portal.requests.append((self.path, time.monotonic(), dict(self.headers)))
        replies = portal.replies.get(self.path, [(404, {}, b"no such page", 0)])
        status, headers, body, seconds = replies.pop(0) if len(replies) > 1 else replies[0]
        portal.closing.wait(seconds)
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class LoopbackPortal(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        self.pattern = self.url + "/indeks/{yyyy}-{mm}-{dd}/{page}"
        self.replies, self.requests, self.closing = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def reply(self, path, body="", status=200, headers=None, seconds=0):
        """Queue a reply to `path`. The last one queued is given from then on."""
        data = body.encode() if isinstance(body, str) else body
        self.replies.setdefault(path, []).append((status, headers or {}, data, seconds))
        return path

    def redirect(self, path, target):
        return self.reply(path, status=302, headers={"Location": target})

    def index(self, path, links, head=""):
        menu = (
            '<a href="/">Beranda</a> <a href="/tag/kabar-hari-ini-terbaru">Tag</a> <a href="http://[x">?</a>'
        )
        items = "".join(f'<li><a href="{link}">Berita</a></li>' for link in links)
        return self.reply(
            path, f"<html><head>{head}</head><body><nav>{menu}</nav><ul>{items}</ul></body></html>"
        )

    def article(self, path, lead, day=None, tail="", filler=FILLER):
        return self.reply(path, self.page(lead, day, tail, filler=filler))

    @staticmethod
    def page(lead, day=None, tail="", head="", filler=FILLER):
        head += f'<meta property="article:published_time" content="{day}T09:00:00+07:00">' if day else ""
        return (
            f"<!DOCTYPE html><html><head>{head}<title>Kabar daerah</title></head><body>"
            '<nav><a href="/">Beranda</a> <a href="/langganan">Berlangganan</a></nav>'
            f"<article><h1>Kabar daerah</h1><p>{lead}</p><p>{filler}</p></article><footer>{tail}</footer>"
            "</body></html>"
        )

    def paths(self):
        return [path for path, *_ in self.requests]


@pytest.fixture
def portal():
    pytest.importorskip("scrapy", reason="the crawler needs the extra 'crawl'")
    server = LoopbackPortal()
    yield server
    server.close()


@pytest.fixture
def stranger():
    """A second server, which belongs to no portal."""
    server = LoopbackPortal()
    yield server
    server.close()
