"""RSS, Atom, RDF and JSON Feed, as items."""

import io
import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import feedparser
from pydantic import BaseModel, ValidationError

from reporter.errors import SourceError
from reporter.records import Item
from reporter.sources.dates import is_day_first, moment
from reporter.sources.headlines import with_headline
from reporter.sources.plain_text import (
    NAME_LENGTH,
    from_html,
    one_line,
    paragraphs,
    title_from_html,
)
from reporter.sources.responses import Reply
from reporter.sources.sites import as_published
from reporter.sources.source import AdvisedError, WebSource
from reporter.sources.urls import absolute, site
from reporter.store.sources import digest

_STAND_IN_LINKS = ("alternate", "enclosure")
_MOST_EXPANDED = 20_000_000


class NotAFeedError(AdvisedError):
    """The address answers, but with something else."""

    def __init__(self, reason: str) -> None:
        fix = "`reporter sources add` with this address looks for the site's feed."
        super().__init__(reason, fix)


def feed(url: str) -> WebSource[Item]:
    accept = "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8"
    return WebSource(url, parse_feed, {"Accept": accept})


def parse_feed(reply: Reply) -> list[Item]:
    """In the feed's order. An entry with no http(s) link, or no words at all, is left out."""
    text = reply.text.lstrip()
    items = (_json_feed if text.startswith("{") else _xml)(text, reply.url)
    return [with_headline(item) for item in items if item.url and (item.title or item.summary)]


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
        title=_title(entry) or ("" if text else one_line(_media(entry, "title"))),
        url=url,
        published=next(filter(None, map(when, _dates(entry))), None),
        summary=text,
        guid=_guid(entry.get("id", ""), url, base),
    )
    return as_published(item, markup, one_line(_title(entry.get("source", {})), NAME_LENGTH))


def _media(entry: Any, name: str) -> str:
    return str(entry.get(f"media_own{name}", ""))


def _guid(given: str, url: str, base: str) -> str:
    """A digest, as feedparser resolves a guid against the feed's address, which may be secret."""
    # The link again says nothing new, nor does it with a mark such as #0, which some sites vary.
    repeats_link = url in (link := absolute(given, base), re.sub(r"#\d$", "", link))
    return digest(given) if given and not repeats_link else ""


def _title(element: Any) -> str:
    marked_up = "html" in element.get("title_detail", {}).get("type", "")
    return (title_from_html if marked_up else one_line)(element.get("title", ""))


def _text(detail: Any) -> str:
    return (from_html if "html" in detail.get("type", "") else paragraphs)(detail.get("value", ""))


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
