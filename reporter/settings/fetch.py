"""How and where sources are fetched."""

from pydantic import Field

from reporter.settings.fields import BaseUrl, Section


class Endpoints(Section):
    github_api: BaseUrl = "https://api.github.com"
    github_web: BaseUrl = "https://github.com"
    hacker_news: BaseUrl = "https://hn.algolia.com/api/v1"
    arxiv: BaseUrl = "https://export.arxiv.org/api"


class Fetch(Section):
    timeout: float = Field(20, gt=0)
    """Seconds for one source, retries included; also for all the articles of an edition."""
    max_bytes: int = Field(10_000_000, gt=0)
    """For one reply, after decompression."""
    per_host: int = Field(6, ge=1)
    """Requests at once to one host and port."""
    poll_minutes: float = Field(15, ge=0, le=720)
    """Between editions, the least time between two polls of one source. 0 turns them off."""
    allow_private: bool = False
    """Let links from feeds lead to private and local addresses."""
