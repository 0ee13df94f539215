"""A web page that lists entries and has no feed: finding the list, and leaving the menus out."""

import re
from collections import Counter, defaultdict
from functools import partial
from typing import Any

from lxml.cssselect import CSSSelector

from reporter.records import Item
from reporter.settings.sources import Page
from reporter.sources.headlines import with_headline
from reporter.sources.page_entries import Entry, read_entries
from reporter.sources.plain_text import (
    HEADINGS,
    NAME_LENGTH,
    Document,
    one_line,
    paragraphs,
    tree_of,
)
from reporter.sources.responses import Reply
from reporter.sources.source import AdvisedError, WebSource
from reporter.sources.urls import absolute, site

_MOST_ENTRIES = 500
# Three undated headlines, or one that has a date.
_LEAST_WORTH = 2.4
# Within an entry, what is not its own words.
_UNREAD = re.compile(
    r"\b(?:sr-only|visually-?hidden|screen-reader-text|share-\w+|headerlink"
    r"|tgme_widget_message_(?:reply|views|author|from_author|forwarded_from|link_preview|reactions)"
    r"|message_media_not_supported\w*|message_video_duration)\b"
)
_MENU_ROLES = {"navigation", "banner", "contentinfo", "complementary", "menu", "dialog"}
_MENU = re.compile(
    r"(?<![a-z])(?<!has-)(?<!with-)(?<!no-)(?:(?:top|main|sub|side|mega)?(?:nav|menu)(?:bar|igation)?"
    r"|foot(?:er)?|(?:sidebar|(?<!-)side)(?![-_])|breadcrumbs?|pagination|pager|cookies?|related|popular|trending"
    r"|toc|friend\w*|hot|rank)(?![a-z])"
)
_MENU_TITLE = re.compile(
    r"most (?:read|popular|viewed)|related|quick links|热门|排行|相关|友情", re.I
)
_SCRIPTED_LIST = re.compile(r"""<script type=.text/xml.>|<!\[CDATA\[|]]>""")
_VARYING = re.compile(r"\d|odd|even|first|last|active|alt")
_SECTION = re.compile(
    r"news|press|media|blog|change ?log|release|updates|新闻|公告|动态|日志", re.I
)


def page(setting: Page) -> WebSource[Item]:
    parse = partial(parse_page, select=setting.select)
    return WebSource(setting.url, parse, {"Accept": "text/html, */*;q=0.8"}, obeys_robots=True)


def parse_page(reply: Reply, select: str | None = None) -> list[Item]:
    """In the page's order. Raises SourceError if it lists nothing."""
    markup = reply.text
    if "<datastore>" in markup:  # Many Chinese public bodies keep the list as data for a script.
        markup = _SCRIPTED_LIST.sub("", markup)
    document = Document(tree_of(markup), _UNREAD, cells=True)
    stated = document.root.xpath("string(//base/@href)")
    base = absolute(stated, reply.url) or reply.url
    if select:
        chosen = CSSSelector(select, translator="html")(document.root)
        shown = [element for element in chosen if element in document.spans]
        entries = read_entries(document, shown[:_MOST_ENTRIES], base)
    else:
        entries = _detected(document, base)
    if not entries:
        raise AdvisedError(
            f"`{select}` matches no entry on the page" if select else "the page lists no entries",
            "Give `select` a CSS selector that matches each entry. A page that is built by "
            "scripts needs a command instead.",
        )
    name = _name(document.root) or site(reply.url)
    items: dict[tuple[str, str], Item] = {}
    for entry in entries:
        item = Item(
            source=name,
            title=one_line(entry.title),
            url=entry.url,
            published=entry.published,
            summary=paragraphs("\n\n".join(entry.lines)),
        )
        if item.url and item.title.casefold() != "unreleased":
            items.setdefault((item.url, item.title), with_headline(item))
    return list(items.values())


def _detected(document: Document, base: str) -> list[Entry]:
    """The list that looks most like news, and any others that lead to the same kind of page."""
    lists = [
        [entry for entry in read_entries(document, alike[:_MOST_ENTRIES], base) if entry.worth]
        for alike in _alike(document)
    ]
    lists.sort(key=_worth, reverse=True)
    if not lists or _worth(lists[0]) < _LEAST_WORTH:
        return []
    found = lists[0]
    kinds = {_kind(entry.url) for entry in found if "#" not in entry.url}
    urls = {entry.url for entry in found}
    taken = bytearray(len(document.runs))
    for entry in found:
        taken[slice(*entry.span)] = b"\1" * len(range(*entry.span))
    for entry in (entry for others in lists[1:] for entry in others if entry.worth >= 1):
        is_free = entry.url not in urls and 1 not in taken[slice(*entry.span)]
        kind = _kind(entry.url)
        if is_free and kind in kinds and (entry.published or kind.count("/") > 2):
            found.append(entry)
            urls.add(entry.url)
            taken[slice(*entry.span)] = b"\1" * len(range(*entry.span))
    return sorted(found, key=lambda entry: entry.span)


def _worth(entries: list[Entry]) -> float:
    """A list of labels does not become news by being long."""
    worths = {entry.url: entry.worth for entry in entries}.values()
    return sum(worths) if max(worths, default=0) > 0.5 else 0


def _kind(url: str) -> str:
    return re.sub(r"\d+", "0", url.partition("?")[0].rstrip("/").rpartition("/")[0])


def _alike(document: Document) -> list[list[Any]]:
    """Elements outside the menus, grouped by their own and their ancestors' tags and classes."""
    uses = Counter(name for element in document.spans for name in _classes(element))
    groups: dict[tuple[int, str, str], list[Any]] = defaultdict(list)
    waiting = [(element, (0, "", "")) for element in reversed(document.root)]
    while waiting:
        element, outer = waiting.pop()
        start, end = document.spans.get(element, (0, 0))
        if start < end and not _is_menu(element):
            # The commonest class is the one that a featured entry shares with the rest.
            kind = element.tag, max(_classes(element), key=uses.__getitem__, default="")
            # An entry whose tag is never closed holds the next, which is no deeper for that.
            if kind == outer[1:] and _is_last_and_alone(element):
                key = outer
            else:
                key = hash(outer), *kind
                groups[key].append(element)
            waiting += ((child, key) for child in reversed(element))
    # One element that holds much of the page is its frame, not an entry.
    return [
        group
        for group in groups.values()
        if len(group) > 1 or (group[0].find(".//h1") is None and _is_small(document, group[0]))
    ]


def _is_last_and_alone(element: Any) -> bool:
    before = element.getprevious()
    return element.getnext() is None and before is not None and before.tag != element.tag


def _is_small(document: Document, element: Any) -> bool:
    return len(range(*document.spans[element])) < 30 and element.tag not in ("body", "main", "h1")


def _classes(element: Any) -> list[str]:
    return [name for name in element.get("class", "").split() if not _VARYING.search(name)]


def _is_menu(element: Any) -> bool:
    if element.tag in ("nav", "aside", "header", "footer") or element.get("role") in _MENU_ROLES:
        return True
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    # A frame around the whole page may be named for the menu that it makes room for.
    is_frame = ".//main | .//h1 | self::body | self::main | self::article | self::li | self::tr"
    is_box = 1 < len(element) < 4 and element[0].tag in HEADINGS and element[1].tag in ("ul", "ol")
    is_named = _MENU.search(names) or (is_box and _MENU_TITLE.match(element[0].xpath("string()")))
    return bool(is_named) and not element.xpath(is_frame)


def _name(root: Any) -> str:
    """The publisher's, without that of the section."""
    named = root.xpath("string(//meta[@property='og:site_name']/@content)")
    title = one_line(root.xpath("string(//title)"))
    parts = [part.strip() for part in re.split(r" [-–—·] |[|_｜]|(?<=[^ -~])-", title)]
    own = next((part for part in parts if not _SECTION.search(part)), "")
    own = own or (title if " " in title or not title.isascii() else "")  # "News" names nobody.
    return one_line(own if named in ("", "Telegram") else named, NAME_LENGTH)
