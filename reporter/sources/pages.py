"""A web page that lists entries and has no feed: finding the list, and reading each entry."""

import re
from collections import Counter, defaultdict
from datetime import datetime
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from lxml.cssselect import CSSSelector

from reporter.language.characters import one_line
from reporter.records import Item
from reporter.settings.sources import WebPage
from reporter.sources.dates import IN_FIGURES, is_day_first, moment
from reporter.sources.fetcher import Errand, Reply
from reporter.sources.plain_text import (
    HEADINGS,
    NAME_LENGTH,
    Document,
    Stretch,
    by_line,
    fragment,
    is_headline,
    paragraphs,
    short_line,
    tree_of,
    with_headline,
    words,
)
from reporter.sources.polling import AdvisedError, WebSource
from reporter.sources.urls import absolute, site

_MOST_ENTRIES = 500
_MOST_RUNS = 300
_MONTH = r"[^\W\d]{3,12}\.?"
_ENGLISH_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?<![\w.])(?:(?:19|20)\d\d\ ?[-/.年년]\ ?\d\d?\ ?[-/.月월]\ ?\d\d?(?!\d)[日일]?
    | \d\d?[-/.]\d\d?[-/.]20\d\d | \d\d?-[a-z]{{3}}-20\d\d
    | \d\d?(?:\.|st|nd|rd|th|er)?\ (?:de\ )?{_MONTH},?\ (?:de\ )?20\d\d
    | {_MONTH}\ \d\d?(?:st|nd|rd|th)?,?\ 20\d\d)
    (?:[ ,T]{{0,2}}\d\d?:\d\d(?::\d\d)?(?:\ ?[AP]M)?(?:\ (?:[ECMP][SD]?T|UTC|GMT)\b)?)?""",
    re.X | re.I,
)
# These mark an entry as news, but do not tell its day for certain.
_ROUGH_DATE = re.compile(
    r"\W*(?:\d\d[-/]\d\d|\d\d?月\d\d?日|20\d\d[-/.]\d\d|\d+ ?\w{1,8} ago|\d+ ?(?:分钟|小时|天)前"
    rf"|{_ENGLISH_MONTH} \d\d?|\d\d? {_ENGLISH_MONTH})(?: \d\d:\d\d)?\W*",
    re.I,
)
_VERSION = re.compile(r"(?:\S+ ){0,2}\[?v?\d+\.\d+\S*(?: [-–—(].*|: .*)?", re.I)
_AROUND = " -–—|·•:：,[]【】#¶§"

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


class _Entry(NamedTuple):
    title: str
    """Empty for a post, which has only text."""
    url: str
    published: datetime | None
    lines: list[str]
    worth: float
    """How much it looks like news, from 0."""
    span: tuple[int, int]


class _Parts(NamedTuple):
    element: Any
    span: tuple[int, int]
    runs: list[Stretch]
    """Without the date."""
    date: str


def page(setting: WebPage) -> WebSource[Item]:
    parse = partial(parse_page, select=setting.select)
    return WebSource(
        setting.url, parse, Errand({"Accept": "text/html, */*;q=0.8"}, obeys_robots=True)
    )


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
        entries = _entries(document, shown[:_MOST_ENTRIES], base)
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
            title=short_line(entry.title),
            url=entry.url,
            published=entry.published,
            summary=paragraphs("\n\n".join(entry.lines)),
        )
        if item.url and item.title.casefold() != "unreleased":
            items.setdefault((item.url, item.title), with_headline(item))
    return list(items.values())


def _name(root: Any) -> str:
    """The publisher's, without that of the section."""
    named = root.xpath("string(//meta[@property='og:site_name']/@content)")
    title = short_line(root.xpath("string(//title)"))
    parts = [part.strip() for part in re.split(r" [-–—·] |[|_｜]|(?<=[^ -~])-", title)]
    own = next((part for part in parts if not _SECTION.search(part)), "")
    own = own or (title if " " in title or not title.isascii() else "")  # "News" names nobody.
    return one_line(own if named in ("", "Telegram") else named, NAME_LENGTH)


def _detected(document: Document, base: str) -> list[_Entry]:
    """The list that looks most like news, and any others that lead to the same kind of page."""
    lists = [
        [entry for entry in _entries(document, alike[:_MOST_ENTRIES], base) if entry.worth]
        for alike in _alike(document)
    ]
    lists.sort(key=_worth, reverse=True)
    if not lists or _worth(lists[0]) < _LEAST_WORTH:
        return []
    found = lists[0]
    kinds = {_kind(entry.url) for entry in found if "#" not in entry.url}
    urls = {entry.url for entry in found}
    taken = {run for entry in found for run in range(*entry.span)}
    for entry in (entry for others in lists[1:] for entry in others if entry.worth >= 1):
        is_free = entry.url not in urls and taken.isdisjoint(range(*entry.span))
        kind = _kind(entry.url)
        if is_free and kind in kinds and (entry.published or kind.count("/") > 2):
            found.append(entry)
            urls.add(entry.url)
            taken.update(range(*entry.span))
    return sorted(found, key=lambda entry: entry.span)


def _worth(entries: list[_Entry]) -> float:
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


def _entries(document: Document, elements: list[Any], base: str) -> list[_Entry]:
    """What the entries repeat, such as "Read more" or a category, is no headline or link."""
    parts = [_parts(document, element) for element in elements]
    texts = Counter(text for p in parts for text in {run.text.strip() for run in p.runs})
    links = Counter(link for p in parts for link in {_href(run) for run in p.runs})
    most = max(1, len(parts) // 2)
    stock = {text for text, count in texts.items() if count > most}
    shared = {link for link, count in links.items() if count > most}
    day_first = is_day_first([p.date for p in parts])
    entries = (_entry(p, base, stock, shared, moment(p.date, "", day_first)) for p in parts)
    return [entry for entry in entries if entry.title or entry.lines]


def _parts(document: Document, element: Any) -> _Parts:
    start, end = span = _span(document, element)
    runs = document.runs[start : min(end, start + _MOST_RUNS)]
    dates = [run.time for run in runs if moment(run.time)]
    kept = []
    for run in runs:
        text = " ".join(run.text.split()) if len(run.text) < 200 else ""
        if (found := _DATE.search(text)) and _is_stamp(found, run):
            dates.append(found[0])
            run = run._replace(text=text.replace(found[0], "").replace("()", ""), time=found[0])
        elif run.time or _ROUGH_DATE.fullmatch(text):
            dates.append("?")
            run = run._replace(text="", time="?")
        kept.append(run)
    return _Parts(element, span, kept, next((d for d in dates if d != "?"), "?" if dates else ""))


def _is_stamp(found: re.Match[str], run: Stretch) -> bool:
    """A date that labels the entry, unlike one in a sentence, which may be any event's."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    set_off = re.search(r"[-–—|·•:：(\[] ?$", before) or (
        not before and re.match(r" ?[-–—|:：]", after)
    )
    alone = len((before + after).encode()) < 20 and (run.heading is None or not before)
    return bool((set_off or alone) and (IN_FIGURES.match(found[0]) or moment(found[0])))


def _span(document: Document, element: Any) -> tuple[int, int]:
    """A heading's entry goes on to the next heading of its rank, and a link's is its line."""
    start, end = document.spans[element]
    if element.tag == "a" and start < end:
        runs, lines = document.runs, (document.runs[start].line, document.runs[end - 1].line)
        near = range(max(0, start - 10), min(len(runs), end + 10))
        around = [n for n in near if runs[n].line in lines]
        return around[0], around[-1] + 1
    if element.tag not in (*HEADINGS, "dt"):
        return start, end
    ends = HEADINGS[: HEADINGS.index(element.tag) + 1] if element.tag != "dt" else ("dt",)
    wrapper = element.getparent()
    if len(wrapper) < 4 and wrapper.find(element.tag) is element:
        wrapped = document.runs[slice(*document.spans[wrapper])][:_MOST_RUNS]
        if all(run.heading is element or len(run.text.strip()) < 2 for run in wrapped):
            element = wrapper
    for sibling in element.itersiblings():
        if sibling.tag == "footer" or next(sibling.iter(*ends), None) is not None:
            break
        end = document.spans.get(sibling, (0, end))[1]
    return start, end


def _entry(
    parts: _Parts, base: str, stock: set[str], shared: set[str], published: datetime | None
) -> _Entry:
    lines = [
        line
        for line in by_line(parts.runs)
        if any(run.text.strip(_AROUND + "\n\t") and run.text.strip() not in stock for run in line)
    ]
    linked = [run for run in parts.runs if _href(run) not in shared and _leads_away(run, base)]
    title, anchor, worth = _headline(parts, lines, linked)
    if anchor is not None and title.endswith(("...", "…")):
        title = anchor.get("title") or title
    texts = [text for text in map(words, lines) if text.strip(_AROUND) not in title]
    url = absolute(anchor.get("href"), base) if anchor is not None else ""
    if not url:
        place = _place(parts.element) or fragment(title or " ".join([parts.date, *texts[:1]]))
        url = absolute(place, base)
    if parts.date:
        worth *= 1.5 if parts.date == "?" else 2.5
    # Of a card and the heading within it, the card tells more.
    worth *= 1 + 0.2 * any(map(is_headline, texts))
    return _Entry(title, url, published, texts, worth, parts.span)


def _headline(
    parts: _Parts, lines: list[list[Stretch]], linked: list[Stretch]
) -> tuple[str, Any, float]:
    """The headline, the link and their worth, by the first layout that fits."""
    anchors = list(dict.fromkeys(run.anchor for run in linked))
    first = next((run.heading for run in parts.runs if run.heading is not None), None)
    label = _trimmed([run for run in parts.runs if first is not None and run.heading is first])
    opens = first is not None and all(
        run.heading is first for run in [r for r in parts.runs if r.text.strip()][: bool(label)]
    )
    # A changelog's section, under a version or a date.
    if opens and (_VERSION.fullmatch(label) or (parts.date and not label)):
        body = [line for line in lines if line[0].heading is not first]
        if any(is_headline(_unlinked(line)) for line in body):
            return label, None, 2 if label else 1
        if label:
            return label, next((r.anchor for r in linked if r.heading is first), None), 1
    headed = [[run for run in line if run.heading is not None] for line in lines]
    if line := max(filter(words, headed), key=_headline_rank, default=None):
        own = [run.anchor for run in line if run.anchor in anchors]
        # A link within a sentence leads to something that the entry only mentions.
        in_text = {r.anchor for x in lines if is_headline(_unlinked(x)) for r in x}
        if own := own or [anchor for anchor in anchors if anchor not in in_text]:
            described = any(is_headline(_unlinked(other)) for other in lines)
            return (
                _trimmed(line),
                own[0],
                1.2 if is_headline(words(line)) else 0.3 + 0.2 * described,
            )
        return _trimmed(line), None, 0.6 if parts.date or _place(parts.element) else 0
    # A post, whose time is the link to it.
    stamps = [run.anchor for run in linked if run.time]
    if stamps and not any(run.anchor is stamps[0] for line in lines for run in line):
        return "", stamps[0], 1.2
    for above, line in pairwise([[], *lines]):
        for anchor in dict.fromkeys(run.anchor for run in line if run.anchor in anchors):
            text = _trimmed([run for run in line if run.anchor is anchor])
            leads = words(line).lstrip(_AROUND).startswith(text)
            if is_headline(text) and (leads or 2 * len(text) > len(words(line))):
                # In a card that is all one link, a sentence is the teaser below a short headline.
                is_teaser = text.endswith((".", "。")) and above and above[0].anchor is anchor
                return _trimmed(above) if is_teaser and " " in words(above) else text, anchor, 1
    # A row of a table, with its link under a word such as "PDF".
    text = next(filter(is_headline, map(_trimmed, lines)), "") or max(
        map(_trimmed, lines), key=len, default=""
    )
    is_row = parts.date and (is_headline(text) or anchors)
    return text, next(iter(anchors), None), (0.6 if anchors else 0.4) if is_row else 0


def _headline_rank(line: list[Stretch]) -> tuple[bool, bool]:
    return is_headline(words(line)), any(run.anchor is not None for run in line)


def _trimmed(runs: list[Stretch]) -> str:
    text = words(runs).strip(" -–—|·•:：,#¶§").removesuffix("[]").removeprefix("[]").strip()
    return re.sub(r"^[\[(](v?\d+\.[^])]*)[])]", r"\1", text)


def _unlinked(line: list[Stretch]) -> str:
    return words(run for run in line if run.anchor is None)


def _href(run: Stretch) -> str:
    return "" if run.anchor is None else str(run.anchor.get("href"))


def _leads_away(run: Stretch, base: str) -> bool:
    return bool(_href(run)) and _page(_href(run), base) not in ("", _page(base, base))


@lru_cache(maxsize=2000)
def _page(link: str, base: str) -> str:
    return re.sub(r"#(?![/!]).*", "", absolute(link, base))  # #/ and #! name a script's pages


def _place(element: Any) -> str:
    """The anchor that the page itself has for this entry."""
    marks = element.xpath("(@id | (.//h2|.//h3|.//h4)[1]/@id | a/@name | a/@id)[1]")
    marks = marks or element.xpath(
        "(a | following-sibling::*[1][self::a])/@href[starts-with(., '#')]"
    )
    return "#" + marks[0].removeprefix("#") if marks else ""
