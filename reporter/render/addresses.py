"""Where an edition is below the top of the site, whether that is served or exported."""

from collections.abc import Callable
from datetime import date
from urllib.parse import quote

Addresses = Callable[[date], str | None]
"""Where one reader finds the daily edition of a date, if anywhere."""


def edition_path(briefing: str, slug: date | str, language: str, suffix: str = "html") -> str:
    """A daily edition's slug is its date."""
    return f"/archive/{briefing}/{slug}.{language}.{suffix}"


def story_address(page: str, story: str) -> str:
    """A story's id is the same in every language, and may hold any character."""
    return f"{page}#{quote(story, safe='')}"
