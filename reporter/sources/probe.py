"""Sources outside an edition: trying them, finding a site's feed, and OPML. Nothing is stored."""

import re
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urljoin
from xml.etree import ElementTree

import listparser

from reporter.errors import SourceError, UsageError
from reporter.language.characters import one_line
from reporter.records import Item, Record
from reporter.settings import Briefing, Feed, Settings
from reporter.settings.sections import Fetch
from reporter.settings.sources import WebPage, printable, without_login
from reporter.sources import pages
from reporter.sources.feeds import NotAFeedError, as_utf8_xml, feed, parse_feed
from reporter.sources.fetcher import Errand, Fetcher, RefusedError, Reply
from reporter.sources.news import sources_for
from reporter.sources.plain_text import NAME_LENGTH, decoded, short_line, tree_of
from reporter.sources.polling import AdvisedError, Round, Source
from reporter.sources.urls import as_typed, site, tidy

T = TypeVar("T")

_USUAL_PLACES = ("feed", "/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml")
_FEED_TYPE = re.compile(r"application/(?:(?:rss|atom|rdf)\+xml|feed\+json)", re.I)
_MOST_ADVERTISED = 5
_MOST_BYTES = 5_000_000


class Probe(Record):
    source: str
    entries: int = 0
    error: str = ""
    """Empty if the source could be read."""
    fix: str = ""


def probe_sources(settings: Settings, briefing: Briefing) -> list[Probe]:
    now = datetime.now(UTC)
    sources = sources_for(briefing.sources, Round(settings, now - timedelta(days=1), now))
    fetcher = Fetcher(settings.fetch, settings.run_timeout / 3)
    return fetcher.run_all(_probe(fetcher, printable(s.key), sources[s]) for s in sources)


def read_feed(url: str, fetch: Fetch) -> list[Item]:
    """Its entries, without the further reports that they list."""
    items = _asked(url, feed(url).fetch, Fetcher(fetch, fetch.timeout))
    return [item for item in items if item.cluster in ("", item.url)]


def find_feed(url: str, fetch: Fetch) -> tuple[str, list[Item]]:
    """The address itself, else a feed that its page names, else one in a usual place."""
    return _asked(url, partial(_find, url), Fetcher(fetch, 3 * fetch.timeout))


def read_page(setting: WebPage, fetch: Fetch) -> list[Item]:
    try:
        return _asked(setting.url, pages.page(setting).fetch, Fetcher(fetch, fetch.timeout))
    except AdvisedError as error:
        raise SourceError(f"{error}. {error.fix}") from None


def read_opml(path: Path) -> tuple[list[Feed], list[str]]:
    """The feeds of every folder, and the addresses that are not http(s)."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > _MOST_BYTES:
        raise UsageError(f"{path} is larger than {_MOST_BYTES:,} bytes. Split it.")
    outlines = listparser.parse(as_utf8_xml(decoded(content))).feeds
    if not outlines:
        raise UsageError(f"{path} lists no feeds. Export OPML from your feed reader.")
    feeds, unusable = [], []
    for outline in outlines:
        if url := as_typed(outline.url):
            name = one_line(outline.title, NAME_LENGTH)
            feeds.append(Feed(url=url, name=None if name in ("", url, site(url)) else name))
        else:
            unusable.append(short_line(printable(outline.url)))
    return feeds, unusable


def write_opml(title: str, feeds: Iterable[Feed]) -> bytes:
    """Without logins or keys, since such lists are made to be passed on."""
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = short_line(title)
    body = ElementTree.SubElement(root, "body")
    for one in feeds:
        name = short_line(one.name or site(one.url))
        ElementTree.SubElement(
            body, "outline", type="rss", text=name, xmlUrl=without_login(one.url)
        )
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


async def _probe(fetcher: Fetcher, name: str, source: Source[Any]) -> Probe:
    try:
        return Probe(source=name, entries=len(await source.fetch(fetcher)))
    except SourceError as error:
        return Probe(source=name, error=str(error), fix=_fix(error))


def _fix(error: SourceError) -> str:
    if isinstance(error, AdvisedError):
        return error.fix
    if not isinstance(error, RefusedError):
        return "Check the address, the network and any proxy variables."
    if error.reply.status in (404, 410, 400, 422):
        return "Correct this source in the settings, or remove it."
    if error.retry_at or error.reply.status not in (401, 403):
        return "Try again later."
    return "The site refuses this client: check the login, or choose another source."


def _asked(url: str, job: Callable[[Fetcher], Coroutine[Any, Any, T]], fetcher: Fetcher) -> T:
    """A failure keeps its kind, and names the address."""
    try:
        return fetcher.run_all([job(fetcher)])[0]
    except SourceError as error:
        error.args = (f"{without_login(url)}: {error}",)
        raise


async def _find(url: str, fetcher: Fetcher) -> tuple[str, list[Item]]:
    page = await fetcher.get(url, Errand(home=url))
    with suppress(NotAFeedError):
        return url, await fetcher.parsed(partial(parse_feed, page))
    # A reply's address has no login, so links are resolved against the given one if it does.
    base = url if without_login(url) != url else page.url
    usual = (urljoin(base, place) for place in _USUAL_PLACES)
    for candidate in dict.fromkeys([*_advertised(page, base), *usual]):
        with suppress(SourceError):
            reply = await fetcher.get(candidate, Errand(feed(candidate).errand.headers, home=url))
            return candidate, await fetcher.parsed(partial(parse_feed, reply))
    raise NotAFeedError("this is not a feed and leads to none")


def _advertised(page: Reply, base: str) -> list[str]:
    """In the page's order, with feeds of comments last."""
    addresses = []
    for link in tree_of(page.text).iter("link"):
        if _FEED_TYPE.match(link.get("type", "")) and link.get("href"):
            with suppress(ValueError):
                addresses.append(urljoin(base, link.get("href").strip()))
    return sorted(filter(tidy, addresses), key=lambda url: "comments" in url)[:_MOST_ADVERTISED]
