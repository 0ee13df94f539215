"""The newest papers of some arXiv categories."""

import re
from calendar import FRIDAY, SATURDAY, SUNDAY
from datetime import UTC, datetime, time, timedelta
from functools import partial
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from reporter.records import Item
from reporter.settings.sources import Arxiv
from reporter.sources.feeds import parse_feed
from reporter.sources.responses import Reply
from reporter.sources.source import Round, WebSource

SPACING = 3.0
"""Seconds between requests, as arXiv's terms of use ask."""
_NEW_YORK = ZoneInfo("America/New_York")


def newest(setting: Arxiv, round_: Round) -> WebSource[Item]:
    """One request for all of them."""
    query = {
        "search_query": " OR ".join(f"cat:{category}" for category in sorted(setting.categories)),
        "sortBy": "submittedDate",
        "sortOrder": "descending",
        "max_results": 300,
    }
    api = round_.settings.endpoints.arxiv
    feeds = api.removesuffix("/api").replace("//export.arxiv.org", "//rss.arxiv.org")
    source = partial(WebSource[Item], quota="arXiv", spacing=SPACING)
    # The API turns some clients away with 406. The feed has only the last day's papers.
    feed = source(f"{feeds}/rss/{'+'.join(sorted(setting.categories))}", _parse_announced)
    url = f"{api}/query?{urlencode(query)}"
    return source(url, partial(_parse, round_.until), instead={406: feed})


def _parse_announced(reply: Reply) -> list[Item]:
    return [
        paper.but(source="arXiv", kind="paper", summary=paper.summary.split("Abstract: ", 1)[-1])
        for paper in parse_feed(reply)
        if "Announce Type: replace" not in paper.summary
    ]


def _parse(until: datetime, reply: Reply) -> list[Item]:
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
