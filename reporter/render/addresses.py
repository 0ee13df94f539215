"""Where an edition is below the top of the site, whether that is served or exported."""

from datetime import date


def edition_path(briefing: str, day: date, language: str, suffix: str = "html") -> str:
    """A story's address is this, `#` and its id, which is the same in every language."""
    return f"/archive/{briefing}/{day}.{language}.{suffix}"
