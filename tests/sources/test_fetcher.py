import gzip
import os
import socket
import ssl
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
import trustme

from reporter.errors import SourceError
from reporter.settings.sections import Fetch
from reporter.sources.fetcher import Errand, Fetcher, is_public, public_address
from tests.support.web import HANG, Page, WebServer, redirect, rss


def get_all(urls, *, budget=60, trusted=True, limits=None, **options):
    """A reply or an error for each."""
    fetcher = Fetcher(Fetch(**limits or {}), budget)

    async def attempt(url):
        try:
            return await fetcher.get(url, Errand(home=url if trusted else "", **options))
        except SourceError as error:
            return error

    return fetcher.run_all(map(attempt, urls))


def get(url, **options):
    return get_all([url], **options)[0]


def test_it_names_itself_and_unpacks_gzip(web):
    url = web.serve("/", Page(gzip.compress(b"news"), headers={"Content-Encoding": "gzip"}))
    assert get(url).body == b"news"
    assert "reporter/" in web.requests[0].headers["User-Agent"]


@pytest.mark.parametrize("page", [HANG, Page("x" * 5000, drip=0.02)], ids=["hang", "drip"])
def test_the_deadline_covers_the_whole_reply(web, page):
    assert str(get(web.serve("/", page), limits={"timeout": 0.2})) == "timed out after 0.2 s"


def test_the_budget_ends_requests_that_are_still_queued(web):
    errors = get_all([web.serve("/", HANG)] * 30, budget=0.2, limits={"per_host": 1})
    assert {str(error) for error in errors} == {"timed out after 0.2 s"}


@pytest.mark.parametrize(
    "page",
    [Page("x" * 5001), Page(gzip.compress(bytes(10**6)), headers={"Content-Encoding": "gzip"})],
    ids=["plain", "packed"],
)
def test_the_size_cap_counts_unpacked_bytes(web, page):
    assert "larger than 5,000 bytes" in str(get(web.serve("/", page), limits={"max_bytes": 5000}))


@pytest.mark.parametrize(
    "first", [Page(status=502), Page(drop=True), Page(status=429, headers={"Retry-After": 0})]
)
def test_a_passing_fault_is_tried_once_more(web, first):
    assert get(web.serve("/", first, Page("news"))).body == b"news"


@pytest.mark.parametrize(("status", "tries"), [(404, 1), (401, 1), (429, 1), (500, 2)])
def test_a_lasting_fault_is_named(web, status, tries):
    assert str(get(web.serve("/", Page(status=status)))) == f"HTTP {status}"
    assert len(web.requests) == tries


@pytest.mark.parametrize(
    ("asked", "hours"),
    [
        ("7200", 2),
        (lambda now: format_datetime(now + timedelta(hours=3), usegmt=True), 3),
        ("9" * 400, 7 * 24),
        ("soon", 0),
    ],
    ids=["seconds", "date", "absurd", "junk"],
)
def test_a_long_retry_after_is_handed_to_the_caller(web, asked, hours):
    now = datetime.now(UTC)
    headers = {"Retry-After": asked(now) if callable(asked) else asked}
    refusal = get(web.serve("/", Page(status=429, headers=headers)))
    assert round((refusal.retry_at - now) / timedelta(hours=1)) == hours
    assert len(web.requests) == 1


def test_a_host_gets_only_so_many_requests_at_once(web):
    replies = get_all([web.serve("/", Page(delay=0.03))] * 8, limits={"per_host": 2})
    assert [reply.status for reply in replies] == [200] * 8
    assert web.most_at_once <= 2


def test_waiting_behind_hung_sources_costs_a_healthy_one_nothing(web):
    urls = [web.serve("/hung", HANG)] * 5 + [web.serve("/well", Page("news"))]
    assert get_all(urls, limits={"per_host": 1, "timeout": 0.8})[-1].body == b"news"


def test_a_request_that_hangs_gives_up_its_place(web):
    overtaken = threading.Event()
    slow = web.serve("/slow", lambda _: Page("late" if overtaken.wait(30) else ""))
    quick = web.serve("/quick", lambda _: overtaken.set() or Page())
    assert get_all([slow, quick], limits={"per_host": 1, "timeout": 2})[0].body == b"late"


@pytest.mark.parametrize(("statuses", "moved"), [((301, 308), True), ((302, 301), False)])
def test_only_permanent_redirects_are_a_move(web, statuses, moved):
    web.serve("/b", redirect(web.serve("/c", Page()), statuses[1]))
    reply = get(web.serve("/a", redirect("b", statuses[0])))
    assert (reply.url, reply.moved) == (f"{web.url}/c", moved)


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("/", "too many redirects"),
        ("gopher://127.0.0.1/", "not an http"),
        ("http://[", "not an http"),
    ],
)
def test_a_redirect_that_leads_nowhere_is_explained(web, target, reason):
    assert reason in str(get(web.serve("/", redirect(target))))


def test_a_login_goes_only_to_the_origin_that_it_was_given_for(web):
    with WebServer() as other:
        url = web.serve("/", redirect(other.serve("/", Page())))
        reply = get(url.replace("//", "//ann:s3cret@"))
    assert web.requests[0].headers["Authorization"] == "Basic YW5uOnMzY3JldA=="
    assert "Authorization" not in other.requests[0].headers
    assert "s3cret" not in reply.url


def test_errors_never_quote_a_header(web):
    error = get(web.serve("/", Page()), headers={"Authorization": "Bearer s3cret\nx"})
    assert "characters that HTTP does not allow" in str(error)
    assert "s3cret" not in str(error)


def test_a_closed_port_is_explained():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert str(get(f"http://127.0.0.1:{unused.getsockname()[1]}/")) == "could not connect"


def test_proxy_variables_are_followed(web):
    web.serve("/feed", Page("by proxy"))
    with WebServer() as origin:
        url = origin.serve("/feed", Page("direct"))
        os.environ["HTTP_PROXY"] = web.url
        assert get(url).body == b"by proxy"
        os.environ["NO_PROXY"] = "127.0.0.1"
        assert get(url).body == b"direct"
    assert [request.target for request in web.requests] == [url]


@pytest.fixture
def secure(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with WebServer(context) as server:
        yield server


def test_certificates_are_checked(secure, reporter):
    url = secure.serve("/", Page(rss()))
    assert "certificate is not trusted" in str(get(url))
    assert reporter("fetch", url, env=os.environ | {"SSL_CERT_FILE": "ca.pem"}).returncode == 0


@pytest.fixture
def example_is_here(monkeypatch):
    """Stands in for a public site, which the tests cannot have."""

    async def locate(host):
        return "127.0.0.1" if host == "news.example" else await public_address(host)

    monkeypatch.setattr("reporter.sources.fetcher.public_address", locate)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
def test_a_link_does_not_lead_to_this_machine(web, host):
    url = web.serve("/", Page()).replace("127.0.0.1", host)
    assert "private or local address" in str(get(url, trusted=False))
    assert web.requests == []


def test_it_connects_to_the_address_that_it_checked(web, example_is_here):
    url = web.serve("/", Page("news")).replace("127.0.0.1", "news.example")
    assert get(url, trusted=False).url == url
    assert web.requests[0].headers["Host"] == f"news.example:{web.server_port}"


def test_a_checked_address_must_still_prove_the_name(secure, example_is_here):
    names = []
    secure.socket.context.sni_callback = lambda _, name, __: names.append(name)
    get(secure.url.replace("127.0.0.1", "news.example"), trusted=False)
    assert set(names) == {"news.example"}


def test_a_redirect_does_not_lead_to_this_machine(web, example_is_here):
    url = web.serve("/", redirect(web.serve("/inner", Page()))).replace("127.0.0.1", "news.example")
    assert "private or local" in str(get(url, trusted=False))
    assert web.asked("/inner") == []


def test_a_feed_is_trusted_only_on_its_own_host(web):
    url = web.serve("/", redirect(web.serve("/inner", Page()).replace("127.0.0.1", "localhost")))
    assert "private or local" in str(get(url))
    assert get(url, limits={"allow_private": True}).status == 200


@pytest.mark.parametrize(
    "address",
    [
        *("0.0.0.0", "10.1.2.3", "100.64.0.1", "169.254.1.1", "172.16.0.1", "192.168.1.1"),
        *("192.0.0.100", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%1", "fd00::1"),
        *("fec0::1", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_these_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.1.1", "2606:2800::1", "64:ff9b::5db8:101"])
def test_these_are_public(address):
    assert is_public(address)
