"""Taking secrets out of text that is about to be logged, stored or sent."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote
from zlib import crc32

from pydantic import BaseModel, SecretStr

from reporter.settings import Settings
from reporter.settings.sources import printable

HIDDEN = "[hidden]"

# Private feeds carry their keys in these two places.
_LOGIN = re.compile(r"(?<=://)[^\s/]+(?=@)")
_KEY_IN_QUERY = re.compile(
    r"([?&][\w-]{0,30}(?:key|token|secret|password|auth|sig|sign|signature)=)[^\s&\"']+", re.I
)
_URL = re.compile(r"[\w+]+://(?:(?P<login>[^/]*)@)?[^/?]*(?P<rest>.*)")
_TOKEN = re.compile(r"[\w-]{16,}")
_ADDRESS = re.compile(r"(https?://[^\s/?#]+)([/?][^\s\"'<>]*?)(?=[.,:;)]*(?:[\s\"'<>]|$))")
_PLAIN = re.compile(r"(?:(?:feeds?|rss2?|atom|index|news|blog|xml|json|html|php)\b\.?)+|\*+\d*")


def scrub(text: str, settings: Settings) -> str:
    """The text without any secret of the settings, or the login and keys of any URL."""
    forms = {form for secret in _secrets(settings) for form in _forms(secret) if form}
    for form in sorted(forms, key=len, reverse=True):
        # A short password may also be part of a word, which is no leak.
        pattern = re.escape(form) if len(form) >= 8 else rf"(?<!\w){re.escape(form)}(?!\w)"
        text = re.sub(pattern, HIDDEN, text)
    return _KEY_IN_QUERY.sub(rf"\1{HIDDEN}", _LOGIN.sub(HIDDEN, text))


def for_logs(text: str, settings: Settings) -> str:
    """Nor the path of a source: logs have more readers than the operator's terminal."""
    return scrub(_ADDRESS.sub(lambda found: _without_path(found, settings), text), settings)


def _without_path(address: re.Match[str], settings: Settings) -> str:
    """Any part of a source's address may be its key, words too. The digits tell two apart."""

    def shown(part: re.Match[str]) -> str:
        return part[0] if _PLAIN.fullmatch(part[0]) else f"***{crc32(part[0].encode()) % 1000:03}"

    host = address[1].partition("://")[2]
    urls = (s.url for each in settings.briefings.values() for s in (*each.feeds, *each.pages))
    if any(address[0] in (url, printable(url)) for url in urls if host in url):
        return address[1] + re.sub(r"(?<![^/?&=;])[^/?&=;]+(?![^/?&;])", shown, address[2])
    return address[0]


def _secrets(value: object) -> Iterator[str]:
    if isinstance(value, SecretStr):
        yield value.get_secret_value()
    elif isinstance(value, BaseModel | dict):
        for inner in dict(value).values():
            yield from _secrets(inner)


def _forms(secret: str) -> Iterator[str]:
    """Errors quote a secret whole, escaped, or, if it is a URL, in pieces."""
    yield from (secret, quote(secret, safe=""), repr(secret)[1:-1])
    if url := _URL.fullmatch(secret):
        password = (url["login"] or "").split(":", 1)[-1]
        yield from (password, unquote(password), *_TOKEN.findall(url["rest"]))
