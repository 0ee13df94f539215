"""The parts of a story that point to earlier editions: its dated steps, and links to them."""

from collections.abc import Iterable

from reporter.records import Entry, Line, Telling
from reporter.render.addresses import story_address
from reporter.render.page import Anchor, LinkGroup, Point
from reporter.render.page_top import written_date
from reporter.render.plain import web_address
from reporter.render.wording import Wording


def earlier_links(words: Wording, entry: Entry) -> tuple[LinkGroup, ...]:
    """One for each date. Where an edition has no address, its story's source stands in."""
    anchors: list[Anchor] = []
    for day, telling in {one.date: one for one in reversed(entry.earlier)}.items():
        page = words.address(day)
        if url := story_address(page, telling.story) if page else web_address(telling.url):
            anchors.insert(0, Anchor(name=written_date(words, day, "day_format"), url=url))
    label = words.say("weekly.told" if words.edition.kind == "weekly" else "earlier")
    return (LinkGroup(label=label, links=tuple(anchors)),) if anchors else ()


def steps(words: Wording, about: str, *, credited: bool) -> tuple[Point, ...]:
    return tuple(
        Point(lead=dated(words, "step", [line]), text=words.passage([line], credited=credited))
        for line in words.lines("step", about)
    )


def dated(words: Wording, phrase: str, lines: Iterable[Line]) -> str:
    """The phrase with the date by which all that these lines cite was told, if they cite any."""
    cites = {number for line in lines for number in line.cites}
    told: list[Telling] = [s.told for s in words.edition.evidence if s.id in cites and s.told]
    if not told:
        return ""
    day = written_date(words, max(one.date for one in told), "weekly.step_format")
    return words.say(f"weekly.{phrase}", day=day)
