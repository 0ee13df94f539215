"""Lists of feeds, as feed readers exchange them."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from reporter.errors import UsageError
from reporter.settings import Feed
from reporter.settings.sources import printable, without_login
from reporter.sources.feeds import as_utf8_xml
from reporter.sources.plain_text import decoded, one_line
from reporter.sources.urls import as_typed, site

_MOST_BYTES = 5_000_000


def read_opml(path: Path) -> tuple[list[Feed], list[str]]:
    """The feeds of every folder, and the addresses that are not http(s)."""
    import listparser

    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > _MOST_BYTES:
        raise UsageError(f"{path} is larger than {_MOST_BYTES:,} bytes. Split it.")
    outlines = listparser.parse(as_utf8_xml(decoded(content))).feeds
    if not outlines:
        raise UsageError(f"{path} lists no feeds. Export OPML from your feed reader.")
    feeds, unusable = [], []
    for outline in outlines:
        if url := as_typed(outline.url):
            name = one_line(outline.title, 100)
            feeds.append(Feed(url=url, name=None if name in ("", url, site(url)) else name))
        else:
            unusable.append(one_line(printable(outline.url)))
    return feeds, unusable


def write_opml(title: str, feeds: Iterable[Feed]) -> bytes:
    """Without logins or keys, since such lists are made to be passed on."""
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = one_line(title)
    body = ElementTree.SubElement(root, "body")
    for feed in feeds:
        name = one_line(feed.name or site(feed.url))
        ElementTree.SubElement(
            body, "outline", type="rss", text=name, xmlUrl=without_login(feed.url)
        )
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
