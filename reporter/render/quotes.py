"""The source sentences that each story of a page rests on, and those that are not to be shown."""

from collections import defaultdict

from reporter.records import Edition, Line, Link, Record, Role
from reporter.render.plain import one_line, web_address
from reporter.render.templates import Templates
from reporter.render.wording import Wording

_NAMING: tuple[Role, ...] = ("subject", "preheader", "headline", "brief", "project")


class Quote(Record):
    """What a story cites from one report, in the report's own order and language."""

    outlet: str
    url: str | None
    language: str
    """Set where it is not the page's."""
    sentences: tuple[str, ...]


def quotes(edition: Edition, language: str, templates: Templates) -> dict[str, list[Quote]]:
    """By story. Only what the page cites, so nothing that the gate or an editor cut."""
    words = Wording(edition, language, templates)

    def quote(link: Link, sentences: list[str]) -> Quote:
        return Quote(
            outlet=words.outlet(link),
            url=web_address(link.url),
            language=words.language_of_link(link),
            sentences=tuple(dict.fromkeys(map(one_line, sentences))),
        )

    found = {}
    for story in edition.stories:
        cited = {number for line in words.page if line.about == story.id for number in line.cites}
        links, said = {}, defaultdict(list)
        for sentence in edition.evidence:
            if sentence.id in cited and sentence.text:
                links[sentence.link.url] = sentence.link
                said[sentence.link.url].append(sentence.text)
        found[story.id] = [quote(link, said[url]) for url, link in links.items()]
    return found


def without_private(edition: Edition, *, if_unknown: bool, on_the_page: bool) -> Edition:
    """With no text for the evidence from private sources. Their links stay.

    `if_unknown` is whether a link that was stored without saying so counts as private.
    `on_the_page` also drops the sentences that were printed in their words, but no headline.
    """
    closed = {
        sentence.id
        for sentence in edition.evidence
        if (if_unknown if sentence.link.private is None else sentence.link.private)
    }

    def stays(line: Line) -> bool:
        quoted = line.by == "source" and line.role not in _NAMING
        return not (on_the_page and quoted and closed.intersection(line.cites))

    return edition.but(
        evidence=tuple(one.but(text="") if one.id in closed else one for one in edition.evidence),
        pages={code: tuple(filter(stays, lines)) for code, lines in edition.pages.items()},
    )
