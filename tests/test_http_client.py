from datetime import UTC, datetime

import httpx
import pytest

from reporter import http_client

PROXY = "http://127.0.0.1:3128"


@pytest.mark.parametrize(
    ("url", "direct"),
    [
        ("http://[fd07:b51a:cc66::5]:11434/v1", True),
        ("http://[::1]:11434/v1", True),
        ("http://10.1.2.3/feed", True),
        ("https://wiki.corp.example/feed", True),
        ("http://[2001:db8::1]/", False),
        ("https://example.com/", False),
    ],
)
def test_no_proxy_takes_names_addresses_and_ranges(monkeypatch, url, direct):
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, PROXY.removeprefix("http://"))
    monkeypatch.setenv("no_proxy", ".corp.example, ::1,10.0.0.0/8, fd07:b51a:cc66::/64,,*.local")
    assert http_client.proxy_for(httpx.URL(url)) == (None if direct else PROXY)
    assert not http_client.client(url, 1).is_closed


def test_a_bad_proxy_is_named_without_its_password():
    with pytest.raises(http_client.BadProxyError) as refusal:
        http_client.transport("ftp://me:hunter2@127.0.0.1")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        ("0.5", 0.5),
        ("-3", 0),
        ("Tue, 10 Mar 2026 08:01:00 GMT", 60),
        ("Tue Mar 10 08:01:00 2026", 60),
        ("Tue, 10 Mar 2026 07:00:00 GMT", 0),
        ("", None),
        ("nan", None),
        ("soon", None),
    ],
)
def test_retry_after_is_seconds_or_a_date(value, seconds):
    now = datetime(2026, 3, 10, 8, tzinfo=UTC)
    assert http_client.retry_after(httpx.Headers({"Retry-After": value}), now) == seconds
