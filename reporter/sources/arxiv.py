"""The newest papers of some arXiv categories."""

import re
from urllib.parse import urlencode

from reporter.records import Item
from reporter.settings.sources import Arxiv
from reporter.sources.feeds import parse_feed
from reporter.sources.responses import Reply
from reporter.sources.source import Round, WebSource


def newest(setting: Arxiv, round_: Round) -> WebSource[Item]:
    """One request for all of them, since arXiv allows one every three seconds."""
    query = {
        "search_query": " OR ".join(f"cat:{category}" for category in sorted(setting.categories)),
        "sortBy": "submittedDate",
        "sortOrder": "descending",
        "max_results": 300,
    }
    return WebSource(f"{round_.settings.endpoints.arxiv}/query?{urlencode(query)}", _parse)


def _parse(reply: Reply) -> list[Item]:
    # Without its version a paper has one link, which is also the one that others cite.
    return [
        paper.but(source="arXiv", kind="paper", url=re.sub(r"v\d+$", "", paper.url))
        for paper in parse_feed(reply)
        if "/api/errors" not in paper.url
    ]
