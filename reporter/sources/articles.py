"""The full text behind links, where the site allows it, it comes in time, and it is the story."""

import asyncio
import logging
import re
import warnings
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from lxml.html import tostring

from reporter.errors import SourceError
from reporter.language.cleaning import is_finished
from reporter.language.detection import language_of
from reporter.language.injection import is_injection
from reporter.language.words import words as terms_of
from reporter.records import Item
from reporter.settings.sections import Fetch
from reporter.settings.sources import printable, without_login
from reporter.sources.fetcher import Errand, Fetcher, Reply
from reporter.sources.plain_text import (
    CAPTION,
    HEADINGS,
    Document,
    by_line,
    from_html,
    is_struck,
    paragraphs,
    pointer_label,
    scripted,
    short_line,
    tree_of,
    words,
)
from reporter.sources.urls import tidy

log = logging.getLogger(__name__)
# Importing trafilatura warns about its own downloader, which is never used.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_TEXT_LENGTH = 20_000
# Less is a teaser, or a page that needs scripts.
_LEAST_BYTES = 300
_TITLES = "(//title)[1] | (//h1)[1] | (//meta[@property='og:title']/@content)[1]"
_CAPTIONS = "//figcaption | //*[contains(@class, 'caption')]"
_AROUND = ("nav", "aside", "footer", "form")

_LEAD = 400
# Stemmers leave some endings on, and some languages have no stemmer.
_STEM = 5
_MOST = 0.75
# A page of fewer bytes may be an article's first lines, and then a wall.
_SHORT = 1500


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
    fetcher = Fetcher(fetch, fetch.timeout)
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
        raise SourceError(f"{without_login(url)[:80]} is not a link that starts with https://.")
    fetcher = Fetcher(fetch, fetch.timeout)
    [page] = fetcher.run_all([_read(fetcher, link.partition("#")[0])])
    if isinstance(page, str):
        raise SourceError(f"{without_login(link)} cannot be read: {page}.")
    title = page.title or page.text.partition("\n")[0][:200]
    if is_injection(title):
        raise SourceError("That page's title gives orders to a model, so it cannot run.")
    return Item(source=urlsplit(link).hostname or "", title=title, url=link, summary=page.text)


async def _read(fetcher: Fetcher, url: str, fragments: Iterable[str] = ()) -> _Page | str:
    """The page, or why it could not be read."""
    try:
        reply = await fetcher.get(url, Errand({"Accept": "text/html"}, obeys_robots=True))
        if "html" not in reply.headers.get("content-type", "html").lower():
            raise SourceError("it is not a web page")
        async with asyncio.timeout_at(fetcher.ends), fetcher.parsing:
            return await fetcher.parsed(lambda: _extract(reply, fragments))
    except (SourceError, TimeoutError) as error:
        why = str(error) or "out of time"
        log.info("Not reading %s: %s", printable(url), why)
        return why


def _story(item: Item, page: _Page) -> str:
    subject, link = _Subject(item.title, item.summary, item.source), urlsplit(item.url)
    titled = subject.is_named_by(page.titles)
    # A link to a part of a page, as in a changelog or a live blog: the rest is other entries.
    if link.fragment and (unquote(link.fragment) in page.anchors or not titled):
        heading, _, text = page.sections.get(unquote(link.fragment), "").partition("\n")
        return text if subject.is_named_by(heading) else ""
    moved = urlsplit(page.url).path.rstrip("/") != link.path.rstrip("/")
    return subject.story_in(page.text, titled=titled, moved=moved)


def _extract(reply: Reply, fragments: Iterable[str]) -> _Page:
    import trafilatura

    tree = tree_of(reply.text)
    _as_meant(tree)
    names = [short_line(t if isinstance(t, str) else t.text_content()) for t in tree.xpath(_TITLES)]
    # The tab's title is first, and most often has the site's name on it.
    title = next(filter(None, (*names[1:], *names)), "")
    anchors = set(tree.xpath("//@id | //a/@name", smart_strings=False))
    sections = {name: _section(tree, name) for name in anchors.intersection(fragments)}
    shown = by_line(Document(tree, CAPTION).runs)
    # trafilatura keeps captions, and links to other stories.
    foreign = {_letters(words(line)) for line in shown if pointer_label(line) is not None}
    foreign |= {_letters(caption.text_content()) for caption in tree.xpath(_CAPTIONS)}
    own = [text for text in map(words, shown) if _letters(text) not in foreign]
    # The second opinions of other extractors double the time, and most pages need none.
    for fast in (True, False):
        body = trafilatura.extract(tree, fast=fast, include_comments=False, include_tables=False)
        lines = [line for line in (body or "").splitlines() if _letters(line) not in foreign]
        text = paragraphs("\n\n".join(_with_lead(lines, own, title)), _TEXT_LENGTH)
        if len(text.encode()) >= _LEAST_BYTES:
            return _Page(reply.url, title, " ".join(names), text, anchors, sections)
    raise SourceError("the page holds no article")


def _with_lead(lines: list[str], shown: list[str], title: str) -> list[str]:
    """trafilatura drops a lead that is styled as a teaser: the paragraph just before its first."""
    prose = [text for text in shown if text != title and is_finished(text)]
    body = ((n, line) for n, line in enumerate(lines) if line != title and is_finished(line))
    place, first = next(body, (0, ""))
    lead = next((a for a, b in pairwise(prose) if _letters(b) == _letters(first)), "")
    if _letters(lead) not in _letters("".join(lines)) and _Subject(title).is_touched_by(lead):
        return [*lines[:place], lead, *lines[place:]]
    return lines


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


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
    return f"{short_line(heading)}\n{from_html(''.join(markup))}"


def _as_meant(tree: Any) -> None:
    """trafilatura would run a power into its base, and keep words that were taken back."""
    for element in reversed(tree.xpath(".//body//*")):
        if is_struck(element.tag, element.attrib):
            element.drop_tree()
        elif element.tag in ("sup", "sub"):
            text = scripted(element.tag, short_line(element.text_content()))
            element.clear(keep_tail=True)
            element.text = text
            element.drop_tag()


class _Subject:
    """Tells a story from a wall by the item's own words, so it needs no list of what walls say."""

    def __init__(self, title: str, summary: str = "", source: str = "") -> None:
        self._title = title
        self._language = language_of(f"{title} {summary[:_LEAD]}")
        # A wall names its site, and so do some headlines.
        site = self._terms(source)
        self._headline = self._terms(title) - site or self._terms(title)
        self._known = self._headline | self._terms(summary[:_LEAD]) - site

    def is_named_by(self, titles: str) -> bool:
        return _share(self._headline, self._terms(titles)) >= _MOST

    def is_touched_by(self, text: str) -> bool:
        return len(self._headline & self._terms(text)) >= 2

    def story_in(self, text: str, *, titled: bool, moved: bool) -> str:
        """Empty if it is not there. The page may be `titled` as the item, or `moved` elsewhere."""
        lines = text.splitlines()
        terms = [self._terms(line.replace(self._title, "")) for line in lines]
        if not titled and _share(self._headline, set().union(*terms)) < (_MOST if moved else 0.5):
            return ""
        # A paywall shows the headline and the teaser too, so only what the page adds counts.
        added = {n: own for n, own in enumerate(terms) if own and _share(own, self._known) < _MOST}
        said = set().union(*added.values())
        if not any(
            len(known & said) >= min(2, len(known)) and _share(known, said) >= 0.2
            for known in (self._headline, self._known)
        ):
            return ""
        if len(text.encode()) >= _SHORT:
            return text
        on_subject = [n for n, own in added.items() if own & self._known]
        if 2 * sum(len(lines[n]) for n in on_subject) < sum(len(lines[n]) for n in added):
            return ""
        return "\n".join(lines[: on_subject[-1] + 1])

    def _terms(self, text: str) -> set[str]:
        return {word[:_STEM] for word in terms_of(text, self._language)}


def _share(terms: set[str], among: set[str]) -> float:
    return len(terms & among) / len(terms) if terms else 0
