"""The source sentences that each story of a page rests on."""

from collections import defaultdict

from reporter.records import Edition, Link, Record
from reporter.render.plain import one_line, web_address
from reporter.render.templates import Templates
from reporter.render.wording import Wording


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
            if sentence.id in cited:
                links[sentence.link.url] = sentence.link
                said[sentence.link.url].append(sentence.text)
        found[story.id] = [quote(link, said[url]) for url, link in links.items()]
    return found
