"""The full text behind links, where the site allows it, it comes in time, and it is the story."""

import asyncio
import logging
import warnings
from collections.abc import Iterable
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from lxml.html import tostring

from reporter.errors import SourceError
from reporter.records import Item
from reporter.settings.fetch import Fetch
from reporter.settings.sources import printable
from reporter.sources.aboutness import Subject
from reporter.sources.fetcher import Fetcher
from reporter.sources.parsing import parsed
from reporter.sources.plain_text import (
    HEADINGS,
    from_html,
    is_struck,
    one_line,
    paragraphs,
    scripted,
)
from reporter.sources.responses import Reply
from reporter.sources.urls import tidy

log = logging.getLogger(__name__)
# Importing trafilatura warns about its own downloader, which is never used.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_PAGE_BYTES = 4_000_000
_TEXT_LENGTH = 20_000
# Less is a teaser, or a page that needs scripts.
_LEAST_BYTES = 300
_TITLES = "(//title)[1] | (//h1)[1] | (//meta[@property='og:title']/@content)[1]"
_AROUND = ("nav", "aside", "footer", "form")


class _Page(NamedTuple):
    url: str
    title: str
    titles: str
    """All that the page calls itself."""
    text: str
    anchors: set[str]
    sections: dict[str, str]
    """The parts that were asked for, by fragment. Each opens with its heading."""


def read_articles(items: Iterable[Item], fetch: Fetch) -> dict[str, str]:
    """Text by link, for those that could be read within `fetch.timeout`, all told."""
    wanted = [item for item in items if not item.shares_link]
    if not wanted:
        return {}
    fetcher = _fetcher(fetch)
    parts: dict[str, set[str]] = {}
    for item in wanted:
        url, _, fragment = item.url.partition("#")
        parts.setdefault(url, set()).add(unquote(fragment))
    read = fetcher.run_all(_read(fetcher, url, fragments) for url, fragments in parts.items())
    pages = dict(zip(parts, read, strict=True))
    texts = {}
    for item in wanted:
        if isinstance(page := pages[item.url.partition("#")[0]], _Page):
            if text := _story(item, page):
                texts[item.url] = text
            else:
                log.info("Not using %s: the page is not about its headline", printable(item.url))
    return texts


def read_link(url: str, fetch: Fetch) -> Item:
    """The page at a link that a person gave, with its article as the summary.

    It is fetched as any article is. Raises SourceError with the cause.
    """
    if not (link := tidy(url)):
        raise SourceError(f"{printable(url)[:80]} is not a link that starts with https://.")
    fetcher = _fetcher(fetch)
    [page] = fetcher.run_all([_read(fetcher, link.partition("#")[0])])
    if isinstance(page, str):
        raise SourceError(f"{printable(link)} cannot be read: {page}.")
    title = page.title or page.text.partition("\n")[0][:200]
    return Item(source=urlsplit(link).hostname or "", title=title, url=link, summary=page.text)


def _fetcher(fetch: Fetch) -> Fetcher:
    limits = fetch.model_copy(update={"max_bytes": min(fetch.max_bytes, _PAGE_BYTES)})
    return Fetcher(limits, fetch.timeout)


async def _read(fetcher: Fetcher, url: str, fragments: Iterable[str] = ()) -> _Page | str:
    """The page, or why it could not be read."""
    try:
        reply = await fetcher.get(url, {"Accept": "text/html"}, obey_robots=True)
        if "html" not in reply.headers.get("content-type", "html").lower():
            raise SourceError("it is not a web page")
        async with asyncio.timeout_at(fetcher.ends), fetcher.parsing:
            return await parsed(lambda: _extract(reply, fragments), fetcher.timeout)
    except (SourceError, TimeoutError) as error:
        why = str(error) or "out of time"
        log.info("Not reading %s: %s", printable(url), why)
        return why


def _story(item: Item, page: _Page) -> str:
    subject, link = Subject(item), urlsplit(item.url)
    titled = subject.is_named_by(page.titles)
    # A link to a part of a page, as in a changelog or a live blog: the rest is other entries.
    if link.fragment and (unquote(link.fragment) in page.anchors or not titled):
        heading, _, text = page.sections.get(unquote(link.fragment), "").partition("\n")
        return text if subject.is_named_by(heading) else ""
    moved = urlsplit(page.url).path.rstrip("/") != link.path.rstrip("/")
    return subject.story_in(page.text, titled=titled, moved=moved)


def _extract(reply: Reply, fragments: Iterable[str]) -> _Page:
    import trafilatura

    tree: Any = trafilatura.load_html(reply.text)
    if tree is not None:
        _as_meant(tree)
        found = tree.xpath(_TITLES)
        names = [one_line(t if isinstance(t, str) else t.text_content()) for t in found]
        titles = " ".join(names)
        # The tab's title is first, and most often has the site's name on it.
        title = next(filter(None, (*names[1:], *names)), "")[:300]
        anchors = set(tree.xpath("//@id | //a/@name", smart_strings=False))
        sections = {name: _section(tree, name) for name in anchors.intersection(fragments)}
        # The second opinions of other extractors double the time, and most pages need none.
        for fast in (True, False):
            body = trafilatura.extract(
                tree, fast=fast, include_comments=False, include_tables=False
            )
            text = paragraphs((body or "").replace("\n", "\n\n"), _TEXT_LENGTH)
            if len(text.encode()) >= _LEAST_BYTES:
                return _Page(reply.url, title, titles, text, anchors, sections)
    raise SourceError("the page holds no article")


def _section(tree: Any, name: str) -> str:
    """From the heading at an anchor to the next of its rank. A page's own title opens none."""
    [anchor] = tree.xpath("(//*[@id=$name] | //a[@name=$name])[1]", name=name)
    near = anchor.xpath("ancestor-or-self::* | descendant::* | following::*[1]")
    first = next((element for element in near if element.tag in HEADINGS), None)
    if first is None or first.tag == "h1":
        return ""
    enders, heading = HEADINGS[: HEADINGS.index(first.tag) + 1], first.text_content().strip()
    # Some sites wrap a heading together with its link icon.
    while first.getparent() is not None and first.getparent().text_content().strip() == heading:
        first = first.getparent()
    rest = takewhile(lambda one: next(one.iter(*enders), None) is None, first.itersiblings("*"))
    markup = (tostring(one, encoding="unicode") for one in rest if one.tag not in _AROUND)
    return f"{one_line(heading)}\n{from_html(''.join(markup))}"


def _as_meant(tree: Any) -> None:
    """trafilatura would run a power into its base, and keep words that were taken back."""
    for element in reversed(tree.xpath(".//body//*")):
        if is_struck(element.tag, element.attrib):
            element.drop_tree()
        elif element.tag in ("sup", "sub"):
            text = scripted(element.tag, one_line(element.text_content()))
            element.clear(keep_tail=True)
            element.text = text
            element.drop_tag()
