"""The best Hacker News stories of a period, from Algolia's index."""

from datetime import timedelta
from urllib.parse import urlencode

from pydantic import AwareDatetime, BaseModel, Field

from reporter.records import Item
from reporter.settings.sources import HackerNews
from reporter.sources.plain_text import from_html, one_line
from reporter.sources.responses import Reply
from reporter.sources.source import Round, WebSource
from reporter.sources.urls import tidy

_LEAST_POINTS = 20
# A story from just before the last edition may have earned its points only since.
_RIPENING = timedelta(hours=12)


class _Hit(BaseModel):
    id: int = Field(alias="objectID")
    created_at: AwareDatetime
    title: str | None = None
    url: str | None = None
    story_text: str | None = None
    points: int | None = Field(None, lt=2**31)


class _Hits(BaseModel):
    hits: list[_Hit]


def best(_: HackerNews, round_: Round) -> WebSource[Item]:
    """With no search terms the index ranks by points, though it refuses to filter by them."""
    start, end = int((round_.since - _RIPENING).timestamp()), int(round_.until.timestamp())
    period = f"created_at_i>{start},created_at_i<={end}"
    query = urlencode({"tags": "story", "numericFilters": period, "hitsPerPage": 500})
    return WebSource(f"{round_.settings.endpoints.hacker_news}/search?{query}", _parse)


def _parse(reply: Reply) -> list[Item]:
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
        if (title := one_line(hit.title or "")) and (hit.points or 0) >= _LEAST_POINTS
    ]
