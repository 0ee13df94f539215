"""Where an edition is below the top of the site, whether that is served or exported."""

from collections.abc import Callable
from datetime import date

Addresses = Callable[[date], str | None]
"""Where one reader finds the daily edition of a date, if anywhere."""


def edition_path(briefing: str, slug: date | str, language: str, suffix: str = "html") -> str:
    """A story's address is this, `#` and its id, which is the same in every language.

    A daily edition's slug is its date.
    """
    return f"/archive/{briefing}/{slug}.{language}.{suffix}"
