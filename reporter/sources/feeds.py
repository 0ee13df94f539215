"""RSS, Atom, RDF and JSON Feed, as items."""

import codecs
import io
import re
from typing import Any

import feedparser
from pydantic import BaseModel, ValidationError

from reporter.errors import SourceError
from reporter.records import Item
from reporter.sources.dates import moment
from reporter.sources.parsing import defused
from reporter.sources.plain_text import from_html, one_line, paragraphs, title_from_html
from reporter.sources.responses import Reply
from reporter.sources.source import AdvisedError, WebSource
from reporter.sources.urls import absolute, site

_NAME_LENGTH = 100
_MADE_TITLE_LENGTH = 120
_STAND_IN_LINKS = ("alternate", "enclosure")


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
    body = reply.body.lstrip()
    unmarked = body.removeprefix(codecs.BOM_UTF8).lstrip()
    items = _json_feed(unmarked, reply.url) if unmarked.startswith(b"{") else _xml(body, reply)
    return [
        item if item.title else item.but(title=_opening(item.summary))
        for item in items
        if item.url and (item.title or item.summary)
    ]


def _opening(text: str) -> str:
    return one_line(text.partition("\n")[0], _MADE_TITLE_LENGTH)


def _xml(body: bytes, reply: Reply) -> list[Item]:
    kind = reply.headers.get("content-type", "application/xml")
    # A stream, as feedparser takes bytes for a file name. Its HTML passes are slow and unneeded.
    parsed = feedparser.parse(
        io.BytesIO(defused(body)),
        response_headers={"content-type": kind, "content-location": reply.url},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        raise NotAFeedError(_what_instead(body))
    if not parsed.entries and not parsed.feed.get("title") and parsed.bozo:
        raise SourceError("the feed is damaged or cut short")
    name = one_line(_title(parsed.feed), _NAME_LENGTH) or site(reply.url)
    items = [_entry(entry, name, reply.url) for entry in parsed.entries]
    # An aggregator links to many sites, and keeps the discussions on one.
    forums = {site(entry.get("comments", "")) for entry in parsed.entries}
    if len(forums) == 1 and "" not in forums and len({site(i.url) for i in items} - forums) > 1:
        return [item.but(kind="listing") for item in items]
    return items


def _what_instead(body: bytes) -> str:
    if re.search(rb"<html|<!doctype html", body[:2000], re.I):
        return "this is a web page, not a feed"
    return "the reply is not a feed" if body else "the reply is empty, not a feed"


def _entry(entry: Any, name: str, base: str) -> Item:
    files = [link for link in entry.get("links", ()) if link.get("rel") in _STAND_IN_LINKS]
    links = [entry.get("link", ""), *(file.get("href", "") for file in files)]
    url = next(filter(None, (absolute(link, base) for link in links)), "")
    texts = [entry.get("summary_detail"), *entry.get("content", ())]
    fields = dict(entry)  # without the library's deprecated aliases
    times = (
        moment(fields.get(key, ""), fields.get(f"{key}_parsed"))
        for key in ("published", "updated", "created")
    )
    return Item(
        source=name,
        title=_title(entry),
        url=url,
        published=next(filter(None, times), None),
        summary=max(map(_text, filter(None, texts)), key=len, default=""),
    )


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


def _json_feed(body: bytes, base: str) -> list[Item]:
    try:
        parsed = _JsonFeed.model_validate_json(body)
    except ValidationError:
        raise NotAFeedError("the reply is JSON, but not a feed in the JSON Feed format") from None
    name = one_line(parsed.title or "", _NAME_LENGTH) or site(base)
    return [
        Item(
            source=name,
            title=one_line(entry.title or ""),
            url=absolute(entry.url or entry.external_url or "", base)
            or absolute(entry.id or "", ""),
            published=moment(entry.date_published or entry.date_modified or ""),
            summary=from_html(entry.content_html or "")
            or paragraphs(entry.content_text or entry.summary or ""),
        )
        for entry in parsed.items
    ]
