"""Reading one feed or page, and finding a site's feed from one of its pages."""

import re
from functools import partial
from urllib.parse import urljoin

from reporter.errors import SourceError
from reporter.records import Item
from reporter.settings.fetch import Fetch
from reporter.settings.sources import Page, printable, without_login
from reporter.sources import pages
from reporter.sources.feeds import NotAFeedError, feed, parse_feed
from reporter.sources.fetcher import Fetcher
from reporter.sources.parsing import parsed
from reporter.sources.plain_text import tree_of
from reporter.sources.responses import Reply
from reporter.sources.source import AdvisedError
from reporter.sources.urls import tidy

_USUAL_PLACES = ("feed", "/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml")
_FEED_TYPE = re.compile(r"application/(?:(?:rss|atom|rdf)\+xml|feed\+json)", re.I)
_MOST_ADVERTISED = 5

Found = tuple[str, list[Item]]
"""A feed's address and its entries."""


def read_feed(url: str, fetch: Fetch) -> list[Item]:
    """Its entries, without the further reports that they list."""
    fetcher = Fetcher(fetch, fetch.timeout)
    try:
        items = fetcher.run_all([feed(url).fetch(fetcher)])[0]
    except SourceError as error:
        raise SourceError(f"{printable(url)}: {error}") from None
    return [item for item in items if item.cluster in ("", item.url)]


def find_feed(url: str, fetch: Fetch) -> Found:
    """The address itself, else a feed that its page names, else one in a usual place."""
    fetcher = Fetcher(fetch, 3 * fetch.timeout)
    try:
        return fetcher.run_all([_find(fetcher, url)])[0]
    except SourceError as error:
        kind = NotAFeedError if isinstance(error, NotAFeedError) else SourceError
        raise kind(f"{printable(url)}: {error}") from None


def read_page(setting: Page, fetch: Fetch) -> list[Item]:
    fetcher = Fetcher(fetch, fetch.timeout)
    try:
        return fetcher.run_all([pages.page(setting).fetch(fetcher)])[0]
    except SourceError as error:
        fix = f". {error.fix}" if isinstance(error, AdvisedError) else ""
        raise SourceError(f"{printable(setting.url)}: {error}{fix}") from None


async def _find(fetcher: Fetcher, url: str) -> Found:
    page = await fetcher.get(url, home=url)
    try:
        return url, await parsed(partial(parse_feed, page), fetcher.timeout)
    except NotAFeedError:
        pass
    # A reply's address has no login, so links are resolved against the given one if it does.
    base = url if without_login(url) != url else page.url
    usual = (urljoin(base, place) for place in _USUAL_PLACES)
    for candidate in dict.fromkeys([*_advertised(page, base), *usual]):
        try:
            reply = await fetcher.get(candidate, feed(candidate).headers, home=url)
            return candidate, await parsed(partial(parse_feed, reply), fetcher.timeout)
        except SourceError:
            continue
    raise NotAFeedError("this is not a feed and leads to none")


def _advertised(page: Reply, base: str) -> list[str]:
    """In the page's order, with feeds of comments last."""
    addresses = []
    for link in tree_of(page.text).iter("link"):
        if _FEED_TYPE.match(link.get("type", "")) and link.get("href"):
            try:
                addresses.append(urljoin(base, link.get("href").strip()))
            except ValueError:
                continue
    return sorted(filter(tidy, addresses), key=lambda url: "comments" in url)[:_MOST_ADVERTISED]
