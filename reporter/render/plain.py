"""Text and addresses, made fit to stand on a page."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from urllib.parse import quote, urlsplit

from reporter.language.characters import HAN, clipped, one_line, visible

_SEAM = re.compile(rf"(?<=[{HAN}])(?=[A-Za-z0-9$])|(?<=[A-Za-z0-9%])(?=[{HAN}])")
_BESIDE_PUNCTUATION = re.compile(" (?=[，。；：！？、（）《》])|(?<=[，。；：！？、（）《》]) ")
_ENDS_AN_ADDRESS = re.compile(r"""[\s"<>()\\`|]""")
_ADDRESS = re.compile(r"https?://(?:[^/?#]*@)?([^/?#;]*).*", re.IGNORECASE)

Addresses = Callable[[date], str | None]
"""Where one reader finds the daily edition of a date, if anywhere."""


def gap(text: object) -> str:
    """The space that follows a text: none after full-width punctuation, which carries its own."""
    return "" if str(text)[-1:] in "。！？；：，、）》」』" else " "


def joined(parts: Iterable[str]) -> str:
    text = ""
    for part in filter(None, parts):
        text += part if part[0] in "（《" else gap(text) + part
    return text


def spaced(text: str, brands: Iterable[str] = ()) -> str:
    """One space between Chinese and Latin letters or digits, except inside a brand (36氪)."""
    text = _BESIDE_PUNCTUATION.sub("", text)
    inside = {
        position
        for brand in brands
        if brand in text
        for found in re.finditer(re.escape(brand), text)
        for position in range(found.start() + 1, found.end())
    }
    return _SEAM.sub(lambda seam: "" if seam.start() in inside else " ", text)


def web_address(url: str) -> str | None:
    """None unless it is http(s). A login in it is dropped: it may be a private feed's."""
    url = _ENDS_AN_ADDRESS.sub(lambda found: quote(found[0]), visible(url).strip())
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def source_name(source: str) -> str:
    """A source's name, or of an address only the host, since the rest may be secret."""
    return clipped(_ADDRESS.sub(r"\1", one_line(source)), 80) or "…"


# Where an edition is below the top of the site, whether that is served or exported


def edition_path(briefing: str, slug: date | str, language: str, suffix: str = "html") -> str:
    """A daily edition's slug is its date."""
    return f"/archive/{briefing}/{slug}.{language}.{suffix}"


def story_address(page: str, story: str) -> str:
    """A story's id is the same in every language, and may hold any character."""
    return f"{page}#{quote(story, safe='')}"
