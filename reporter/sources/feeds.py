"""RSS, Atom, RDF and JSON Feed, with the quirks in `config/sites.yaml`; arXiv and Hacker News."""

import io
import re
from calendar import FRIDAY, SATURDAY, SUNDAY
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, time, timedelta
from functools import cache, partial
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo

import feedparser
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from reporter.errors import SourceError
from reporter.language.characters import one_line
from reporter.records import Item, Record
from reporter.resources import CONFIG, read_yaml
from reporter.settings.sources import Arxiv, HackerNews
from reporter.sources.dates import is_day_first, moment
from reporter.sources.fetcher import Errand, Reply
from reporter.sources.plain_text import (
    NAME_LENGTH,
    from_html,
    paragraphs,
    short_line,
    title_from_html,
    tree_of,
    with_headline,
)
from reporter.sources.polling import AdvisedError, Round, WebSource
from reporter.sources.urls import absolute, site, tidy
from reporter.store.sources import digest

_STAND_IN_LINKS = ("alternate", "enclosure")
_MOST_EXPANDED = 20_000_000
_MOST_REPORTS = 10

ARXIV_SPACING = 3.0
"""Seconds between requests, as arXiv's terms of use ask."""
_NEW_YORK = ZoneInfo("America/New_York")

_LEAST_POINTS = 20
# A story from just before the last edition may have earned its points only since.
_RIPENING = timedelta(hours=12)


class NotAFeedError(AdvisedError):
    """The address answers, but with something else."""

    def __init__(self, reason: str) -> None:
        fix = "`reporter sources add` with this address looks for the site's feed."
        super().__init__(reason, fix)


class _JsonItem(BaseModel, coerce_numbers_to_str=True):
    id: str | None = None
    url: str | None = None
    external_url: str | None = None
    title: str | None = None
    summary: str | None = None
    content_text: str | None = None
    content_html: str | None = None
    date_published: str | None = None
    date_modified: str | None = None


class _JsonFeed(BaseModel):
    title: str | None = None
    items: list[_JsonItem]


class _Quirk(Record):
    links: re.Pattern[str]
    target: tuple[str, ...] = ()
    coverage: bool = False
    article: str = ""
    own: str = ""
    footer: str = ""
    failure: str = ""


class _Hit(BaseModel):
    id: int = Field(alias="objectID")
    created_at: AwareDatetime
    title: str | None = None
    url: str | None = None
    story_text: str | None = None
    points: int | None = Field(None, lt=2**31)


class _Hits(BaseModel):
    hits: list[_Hit]


def feed(url: str) -> WebSource[Item]:
    accept = "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8"
    return WebSource(url, parse_feed, Errand({"Accept": accept}))


def arxiv(setting: Arxiv, round_: Round) -> WebSource[Item]:
    """One request for all the categories."""
    query = {
        "search_query": " OR ".join(f"cat:{category}" for category in sorted(setting.categories)),
        "sortBy": "submittedDate",
        "sortOrder": "descending",
        "max_results": 300,
    }
    api = round_.settings.endpoints.arxiv
    feeds = api.removesuffix("/api").replace("//export.arxiv.org", "//rss.arxiv.org")
    source = partial(WebSource[Item], errand=Errand(quota="arXiv", spacing=ARXIV_SPACING))
    # The API turns some clients away with 406. The feed has only the last day's papers.
    feed = source(f"{feeds}/rss/{'+'.join(sorted(setting.categories))}", _parse_announced)
    url = f"{api}/query?{urlencode(query)}"
    return source(url, partial(_parse_papers, round_.until), instead={406: feed})


def hacker_news(_: HackerNews, round_: Round) -> WebSource[Item]:
    """With no search terms the index ranks by points, though it refuses to filter by them."""
    start, end = int((round_.since - _RIPENING).timestamp()), int(round_.until.timestamp())
    period = f"created_at_i>{start},created_at_i<={end}"
    query = urlencode({"tags": "story", "numericFilters": period, "hitsPerPage": 500})
    return WebSource(f"{round_.settings.endpoints.hacker_news}/search?{query}", _parse_hits)


def parse_feed(reply: Reply) -> list[Item]:
    """In the feed's order. An entry with no http(s) link, or no words at all, is left out."""
    text = reply.text.lstrip()
    items = (_json_feed if text.startswith("{") else _xml)(text, reply.url)
    return [with_headline(item) for item in items if item.url and (item.title or item.summary)]


def as_utf8_xml(xml: str) -> bytes:
    """Without what stalls feedparser's regular expressions past any deadline.

    They take minutes over a long run of blank lines, or a long first line full of `encoding=`.
    """
    xml = re.sub(r"(?<!\s)\s{100,}", "\n\n", re.sub(r"\A<\?xml\s[^>]*>?", "", xml))
    if (
        max(map(len, re.findall(r"<!ENTITY[^>]*", xml)), default=0) * xml.count("&")
        > _MOST_EXPANDED
    ):
        raise SourceError("the XML entities would expand to too much text")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}'.encode()


def _xml(text: str, url: str) -> list[Item]:
    # feedparser would take a picture's caption and title for the entry's own.
    text = re.sub(r"(</?media:)(description|title)\b[^<>]*?(/?>)", r"\1own\2\3", text)
    # A stream, as feedparser takes bytes for a file name. Its HTML passes are slow and unneeded.
    parsed = feedparser.parse(
        io.BytesIO(as_utf8_xml(text)),
        response_headers={"content-type": "application/xml", "content-location": url},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        raise NotAFeedError(_what_instead(text))
    if not parsed.entries and not parsed.feed.get("title") and parsed.bozo:
        raise SourceError("the feed is damaged or cut short")
    name = one_line(_title(parsed.feed), NAME_LENGTH) or site(url)
    language = parsed.feed.get("language") or ""
    day_first = is_day_first((date for e in parsed.entries for date in _dates(e)), language)
    when = partial(moment, language=language, day_first=day_first)
    listed = [_entry(entry, name, url, when) for entry in parsed.entries]
    items = [entry for entry, *_ in listed]
    links = {item.url for item in items}
    items += {i.url: i for _, *others in listed for i in others if i.url not in links}.values()
    # An aggregator links to many sites, and keeps the discussions on one.
    forums = {site(entry.get("comments", "")) for entry in parsed.entries}
    if len(forums) == 1 and "" not in forums and len({site(i.url) for i in items} - forums) > 1:
        return [item.but(kind="listing") for item in items]
    return items


def _what_instead(text: str) -> str:
    if re.search(r"<html|<!doctype html", text[:2000], re.I):
        return "this is a web page, not a feed"
    return "the reply is not a feed" if text else "the reply is empty, not a feed"


def _dates(entry: Any) -> list[str]:
    fields = dict(entry)  # without the library's deprecated aliases
    return [fields[key] for key in ("published", "updated", "created") if key in fields]


def _entry(entry: Any, name: str, base: str, when: Callable[[str], datetime | None]) -> list[Item]:
    files = [link for link in entry.get("links", ()) if link.get("rel") in _STAND_IN_LINKS]
    links = [entry.get("link", ""), *(file.get("href", "") for file in files)]
    url = next(filter(None, (absolute(link, base) for link in links)), "")
    details = filter(None, [entry.get("summary_detail"), *entry.get("content", ())])
    texts = [(_text(detail), detail.get("value", "")) for detail in details]
    text, markup = max(texts, key=lambda pair: len(pair[0]), default=("", ""))
    media = [f"{m.get('medium')} {m.get('type')}" for m in entry.get("media_content", ())]
    if any(re.search("video|audio|flash", kind) for kind in media):  # The recording is the entry.
        text = text or from_html(_media(entry, "description"))
    item = Item(
        source=name,
        title=_title(entry) or ("" if text else short_line(_media(entry, "title"))),
        url=url,
        published=next(filter(None, map(when, _dates(entry))), None),
        summary=text,
        guid=_guid(entry.get("id", ""), url, base),
    )
    return _as_published(item, markup, one_line(_title(entry.get("source", {})), NAME_LENGTH))


def _media(entry: Any, name: str) -> str:
    return str(entry.get(f"media_own{name}", ""))


def _guid(given: str, url: str, base: str) -> str:
    """A digest, as feedparser resolves a guid against the feed's address, which may be secret."""
    # The link again says nothing new, nor does it with a mark such as #0, which some sites vary.
    repeats_link = url in (link := absolute(given, base), re.sub(r"#\d$", "", link))
    return digest(given) if given and not repeats_link else ""


def _title(element: Any) -> str:
    marked_up = "html" in element.get("title_detail", {}).get("type", "")
    return (title_from_html if marked_up else short_line)(element.get("title", ""))


def _text(detail: Any) -> str:
    return (from_html if "html" in detail.get("type", "") else paragraphs)(detail.get("value", ""))


def _json_feed(text: str, base: str) -> list[Item]:
    try:
        parsed = _JsonFeed.model_validate_json(text)
    except ValidationError:
        raise NotAFeedError("the reply is JSON, but not a feed in the JSON Feed format") from None
    name = one_line(title_from_html(parsed.title or ""), NAME_LENGTH) or site(base)
    urls = [
        absolute(entry.url or entry.external_url or "", base) or absolute(entry.id or "", "")
        for entry in parsed.items
    ]
    return [
        Item(
            source=name,
            title=title_from_html(entry.title or ""),
            url=url,
            guid=_guid(entry.id or "", url, base),
            published=moment(entry.date_published or entry.date_modified or ""),
            summary=from_html(entry.content_html or "")
            or paragraphs(entry.content_text or entry.summary or ""),
        )
        for entry, url in zip(parsed.items, urls, strict=True)
    ]


def _as_published(item: Item, markup: str, outlet: str) -> list[Item]:
    """The entry, then any other reports that it lists. `outlet` is the one that the feed names."""
    for row in _sites():
        if found := row.links.match(item.url.partition("://")[2]):
            break
    else:
        return [item]
    if row.failure and re.match(row.failure, item.title):
        raise SourceError(f"the feed reports an error: {item.title}")
    if row.coverage:
        return _coverage(item, markup, outlet)
    project = found.groupdict().get("project", "")
    if project.casefold() not in item.title.casefold():
        item = item.but(title=short_line(f"{project} {item.title}"))
    if row.footer:
        item = item.but(summary=re.sub(row.footer, "", item.summary))
    query = dict(parse_qsl(urlsplit(item.url).query))
    for target in filter(None, (tidy(query.get(name, "")) for name in row.target)):
        return [item.but(url=target, kind="listing")]
    for link, words, _ in _linked(markup) if row.article else ():
        if words == row.article and not re.fullmatch(row.own, site(link)):
            # What the poster adds is not the publisher's text.
            return [item.but(url=link, kind="listing", summary="")]
    return [item]


def _coverage(item: Item, markup: str, outlet: str) -> list[Item]:
    reports = [report for report in _linked(markup) if all(report)][:_MOST_REPORTS]
    named = (outlet, *(name for _, _, name in reports), item.title.rpartition(" - ")[2])
    suffix = next((name for name in named if name and item.title.endswith(f" - {name}")), "")
    title, outlet = item.title.removesuffix(f" - {suffix}"), outlet or suffix
    others = [
        report for report in reports if report[0] != item.url and report[1:] != (title, outlet)
    ]
    entry = item.but(summary="", cluster=item.url if others else "")
    return [
        entry.but(title=title, outlet=outlet, source=outlet or item.source),
        *(
            entry.but(url=link, title=words, outlet=name, source=name, guid="")
            for link, words, name in others
        ),
    ]


def _linked(markup: str) -> Iterator[tuple[str, str, str]]:
    """Each web link's address, its words, and the name in small print after it."""
    for anchor in tree_of(markup).iter("a"):
        if link := tidy(anchor.get("href", "")):
            after = anchor.getnext()
            name = after.xpath("string()") if after is not None and after.tag == "font" else ""
            yield link, short_line(anchor.xpath("string()")), one_line(name, NAME_LENGTH)


@cache
def _sites() -> list[_Quirk]:
    return [_Quirk(**row) for row in read_yaml(CONFIG / "sites.yaml").values()]


def _parse_announced(reply: Reply) -> list[Item]:
    return [
        paper.but(source="arXiv", kind="paper", summary=paper.summary.split("Abstract: ", 1)[-1])
        for paper in parse_feed(reply)
        if "Announce Type: replace" not in paper.summary
    ]


def _parse_papers(until: datetime, reply: Reply) -> list[Item]:
    return [
        paper.but(
            source="arXiv",
            kind="paper",
            # Without its version a paper has one link, which is also the one that others cite.
            url=re.sub(r"v\d+$", "", paper.url),
            published=paper.published and _announced(paper.published, until),
        )
        for paper in parse_feed(reply)
        if "/api/errors" not in paper.url
    ]


def _announced(submitted: datetime, until: datetime) -> datetime:
    """The API dates a paper by its submission, up to three days before anyone can read it.

    Submissions close at 14:00 on each weekday and appear at 20:00, Friday's on Sunday.
    """
    local = submitted.astimezone(_NEW_YORK)
    day = local.date() + timedelta(days=local.hour >= 14)
    day += timedelta(days={FRIDAY: 2, SATURDAY: 2, SUNDAY: 1}.get(day.weekday(), 0))
    # A paper that is listed already has been announced, whatever the timetable says.
    return min(datetime.combine(day, time(20), _NEW_YORK), max(until, submitted)).astimezone(UTC)


def _parse_hits(reply: Reply) -> list[Item]:
    return [
        Item(
            source="Hacker News",
            title=title,
            url=tidy(hit.url or "") or f"https://news.ycombinator.com/item?id={hit.id}",
            published=hit.created_at,
            summary=from_html(hit.story_text or ""),
            kind="listing",
            points=hit.points,
        )
        for hit in _Hits.model_validate_json(reply.body).hits
        if (title := short_line(hit.title or "")) and (hit.points or 0) >= _LEAST_POINTS
    ]
