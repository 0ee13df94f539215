"""What is read from an item, once, for grouping and ranking."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from reporter.language.capitals import WORD, is_common, proper_names
from reporter.language.detection import language_of
from reporter.language.names import Glossary, Mention
from reporter.language.quantities import Quantity, quantities
from reporter.records import Item
from reporter.stories.cues import cues
from reporter.stories.outlets import publisher
from reporter.stories.terms import terms

_HEADLINE_LENGTH = 300
# The opening says what happened. Later paragraphs give background, which look-alike events share.
_LEAD_LENGTH = 400
_CHINESE_LEAD_LENGTH = 160
_NOT_PROSE = re.compile(
    r"(?:Article|Comments) URL:|https?://\S+|Points: \d+|# Comments: \d+"
    r"|The post .{1,300}? (?:appeared first|first appeared) on .*"
)
_COLUMN = re.compile(
    r"\b(?:[Ii]n|[Oo]n) (?:this|today['’]s)(?: week['’]s)? (?:tutorial|guide|episode|edition|issue)"
    r"|[Ww]elcome (?:back )?to "
)
_DIGIT = re.compile(r"\d")
_POINTS = re.compile(r"Points: (\d{1,6})\s+# Comments")
_VERSION = re.compile(
    r"(?<![A-Za-z])([A-Za-z]{1,30}?)([ -]?)[vV]?(\d{1,3}(?:\.\d{1,3}){0,2})"
    r"(?![\d%A-Za-z万亿]|[.,]\d| ?(?i:[mb]illion|percent))"
)
_SUBJECT_KINDS = ("companies", "products", "people", "institutions")
_ONE_WORD = ("people", "institutions", "places")
_SPEAKER = re.compile("([\u3400-\u9fff]{2,6})：")


@dataclass(frozen=True, slots=True)
class Features:
    item: Item
    title: str
    opening: str
    headline: list[str]
    """The terms of `title`."""
    lead: list[str]
    """The terms of `opening`."""
    slug: list[str]
    """The terms in the link, which are often plainer than the headline."""
    names: frozenset[str]
    """Those of the terms that are part of a proper name."""
    headline_names: frozenset[str]
    actor: str
    """The headline's term that opens the text, or else its first, if that could be a name."""
    subjects: frozenset[str]
    """The companies, products, people and institutions of the glossary that the headline names."""
    figures: list[Quantity]
    """Those of the headline."""
    versions: dict[str, set[str]]
    """The numbers that follow each name in the headline: {"falcon": {"9"}}."""
    cues: frozenset[str]
    publisher: str
    chinese: bool
    points: int | None
    """Votes at an aggregator. None where the item is not a listing."""


def features(item: Item, glossary: Glossary) -> Features:
    title = item.title[:_HEADLINE_LENGTH]
    chinese = language_of(title) == "zh"
    opening = _NOT_PROSE.sub(" ", item.summary[: _LEAD_LENGTH * 2]).strip()
    opening = opening[: _CHINESE_LEAD_LENGTH if chinese else _LEAD_LENGTH]
    above, below = _read(title, glossary), _read(opening, glossary)
    names = above.names | below.names
    # Chinese has no capitals, but a wire headline opens with who is speaking.
    if speaker := _SPEAKER.match(title):
        names.add(speaker[1])
    name_terms = frozenset(t for t in terms(", ".join(sorted(names))) if not is_common(t))
    return Features(
        item=item,
        title=title,
        opening=opening,
        headline=above.terms,
        lead=below.terms,
        slug=_slug(item.url),
        names=name_terms,
        headline_names=name_terms.intersection(above.terms),
        actor=_actor_below(opening, above.terms) or _actor(title, above.terms, name_terms),
        subjects=frozenset(name for name in above.known if glossary.kind(name) in _SUBJECT_KINDS),
        figures=figures(title),
        versions=_versions(title, name_terms),
        cues=cues(title) | ({"commentary"} if _COLUMN.search(opening) else set()),
        publisher=publisher(item),
        chinese=chinese,
        points=_points(item),
    )


def canonical(text: str, glossary: Glossary) -> str:
    """The text with each name that the glossary knows in its one spelling."""
    return _respelled(text, _as_terms(glossary.mentions(text), glossary))


def figures(text: str) -> list[Quantity]:
    """Amounts and counts in digits, without years and versions."""
    return [figure for figure in quantities(text) if figure.step] if _DIGIT.search(text) else []


def rounded(figure: Quantity) -> str:
    """To two digits, since outlets round differently."""
    return f"{float(figure.value):.1e}{figure.unit}"


class _Reading(NamedTuple):
    terms: list[str]
    names: set[str]
    known: set[str]


def _read(text: str, glossary: Glossary) -> _Reading:
    known = list(glossary.mentions(text))
    mentions = _as_terms(known, glossary)
    names = {mention.name for mention in mentions}
    unlisted = proper_names(_respelled(text, [m._replace(name="_") for m in mentions]))
    return _Reading(
        terms(_respelled(text, mentions)), names.union(unlisted), {m.name for m in known}
    )


def _as_terms(mentions: Iterable[Mention], glossary: Glossary) -> list[Mention]:
    """Two texts that name the United Kingdom share one term, and Social Security is not security.

    Companies and products keep their words, since "Claude Code" is also "Claude".
    """
    return [
        mention._replace(name=mention.name.replace(" ", ""))
        if glossary.kind(mention.name) in _ONE_WORD
        else mention
        for mention in mentions
    ]


def _respelled(text: str, mentions: list[Mention]) -> str:
    parts: list[str] = []
    done = 0
    for name, start, end in mentions:
        parts += text[done:start], name
        done = end
    return " ".join([*parts, text[done:]])


def _actor(title: str, headline: list[str], names: frozenset[str]) -> str:
    opening = WORD.match(title)
    could_be = opening and not is_common(opening[0])
    return next((term for term in headline[:1] if could_be or term in names), "")


def _actor_below(opening: str, headline: list[str]) -> str:
    """No capital tells the name in "AI Startup Quillon Raises Funds", but the text opens so."""
    first = WORD.match(opening)
    own = terms(first[0]) if first and not is_common(first[0]) else []
    return next((term for term in own if term in headline), "")


def _points(item: Item) -> int | None:
    """Some feeds of an aggregator give the votes only in their text."""
    if written := _POINTS.search(item.summary[-60:]):
        return int(written[1])
    return (item.points or 0) if item.kind == "listing" else None


def _slug(url: str) -> list[str]:
    parts = urlsplit(url).path[:_HEADLINE_LENGTH].split("/")
    slug = max(parts, key=lambda part: part.count("-")).partition(".")[0]
    return [word for word in terms(slug) if word.isalpha()] if slug.count("-") > 1 else []


def _versions(title: str, names: frozenset[str]) -> dict[str, set[str]]:
    versions: dict[str, set[str]] = {}
    for word, gap, number in _VERSION.findall(title):
        if gap != " " or "." in number or names.intersection(terms(word)):
            versions.setdefault(word.lower(), set()).add(number.removesuffix(".0"))
    return versions
