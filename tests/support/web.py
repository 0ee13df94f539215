"""A programmable HTTP server on loopback.

with WebServer() as web:
    url = web.serve("/feed", Page(status=503), Page(rss(entry("A headline"))))
"""

import json
import threading
from dataclasses import dataclass, field
from email.message import Message
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

import pytest


@dataclass
class Page:
    body: str | bytes | dict | list = b""
    """A dict or a list is sent as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    """With an ETag, a request that names it is answered 304."""
    delay: float = 0
    """Seconds before the answer. Closing the server ends every wait."""
    drip: float = 0
    """Seconds between the body's bytes."""
    drop: bool = False
    """Close the connection without an answer."""


HANG = Page(delay=600)


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))


class WebServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, tls=None, port=0):
        self.allow_reuse_port = bool(port)
        super().__init__(("127.0.0.1", port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.requests = []
        self.most_at_once = self._at_once = 0
        self._routes = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, path, *pages):
        """Answers with each in turn, and then always the last. Returns the address.

        A page may be a function of the Request. Other paths are answered 404.
        """
        self._routes[path] = list(pages)
        return self.url + path

    def asked(self, path):
        return [request for request in self.requests if request.path == path]

    def server_close(self):
        self._closing.set()
        self.shutdown()
        super().server_close()

    def handle_error(self, request, client_address):
        pass  # clients hang up on purpose

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            pages = self._routes.get(request.path, [Page(status=404)])
            page = pages.pop(0) if len(pages) > 1 else pages[0]
        page = page(request) if callable(page) else page
        self._closing.wait(page.delay)
        with self._lock:
            self._at_once -= 1
        return page


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        page = self.server.answer(Request(self.command, self.path, self.headers, sent))
        if page.drop:
            self.close_connection = True
            return
        body = json.dumps(page.body) if isinstance(page.body, dict | list) else page.body
        body = body.encode() if isinstance(body, str) else body
        unchanged = self.headers.get("If-None-Match", False) == page.headers.get("ETag")
        body = b"" if unchanged else body
        self.send_response(304 if unchanged else page.status)
        for name, value in {"Content-Length": len(body), **page.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        for piece in [bytes([byte]) for byte in body] if page.drip else [body]:
            self.wfile.write(piece)
            self.server._closing.wait(page.drip)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *args):
        pass


def redirect(to, status=302):
    return Page(status=status, headers={"Location": to})


def entry(title, published=None, *, link=None, text=""):
    link = link or f"https://news.example/{quote(title)}"
    date = f"<pubDate>{format_datetime(published)}</pubDate>" if published else ""
    return (
        f"<item><title>{escape(title)}</title><link>{escape(link)}</link>{date}"
        f"<description>{escape(text)}</description></item>"
    )


def rss(*entries, title="Example Wire"):
    channel = f"<channel><title>{escape(title)}</title>{''.join(entries)}</channel>"
    return f'<rss version="2.0">{channel}</rss>'


@pytest.fixture
def web():
    with WebServer() as server:
        yield server
