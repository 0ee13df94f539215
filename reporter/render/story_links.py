"""Which of a story's links a reader sees, in what order and under what names."""

from collections import Counter
from collections.abc import Iterable, Sequence

from reporter.records import Link
from reporter.render.page import Anchor, LinkGroup
from reporter.render.plain import web_address
from reporter.render.wording import Wording

MOST_LINKS = 5


def link_groups(
    words: Wording, cited: Sequence[Link], others: Sequence[Link], most: int, *, marked: str = ""
) -> tuple[LinkGroup, ...]:
    """Every cited link, then one for each further outlet while there are fewer than `most`.

    `marked` is a language of which the text beside the links has already warned the reader.
    """
    chosen = usable(cited)
    for link in sorted(usable(others), key=lambda link: bool(words.language_of_link(link))):
        if len(chosen) >= most:
            break
        if all(link.url != had.url and link.outlet != had.outlet for had in chosen):
            chosen.append(link)

    groups: dict[str, list[Anchor]] = {"": []}
    seen: Counter[str] = Counter()
    for link in chosen:
        name = words.outlet(link)
        seen[name] += 1
        anchor = Anchor(name=name if seen[name] == 1 else f"{name} ({seen[name]})", url=link.url)
        groups.setdefault(words.language_of_link(link), []).append(anchor)
    filled = {language: tuple(anchors) for language, anchors in groups.items() if anchors}
    return tuple(
        LinkGroup(label="" if list(filled) == [marked] else _label(words, language), links=anchors)
        for language, anchors in filled.items()
    )


def usable(links: Iterable[Link]) -> list[Link]:
    """Those that are http(s), each address once."""
    found: dict[str, Link] = {}
    for link in links:
        if url := web_address(link.url):
            found.setdefault(url, link.but(url=url))
    return list(found.values())


def _label(words: Wording, language: str) -> str:
    return words.say("links_in", language=words.language_name(language)) if language else ""
