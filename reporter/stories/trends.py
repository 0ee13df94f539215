"""Names and subjects that are in more of the day's stories than they usually are."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean

from reporter.language.headlines import clean_headline
from reporter.language.names import Glossary
from reporter.records import Item, Story, Theme
from reporter.resources import CONFIG, read_yaml
from reporter.settings.briefing import Briefing
from reporter.stories.outlets import link
from reporter.stories.terms import terms

_MOST_THEMES = 3
_MOST_LINKS = 3
_LEAST_EDITIONS = 3
_LEAST_STORIES = 2
_LEAST_SURPRISE = 2.2
# A theme that is only in the tail of the candidates is seldom on the topic at all.
_LEADING = 50
_PARTIES = ("companies", "institutions", None)


def count_themes(stories: Sequence[Story], glossary: Glossary) -> dict[str, int]:
    """How many of the on-topic stories each name and subject is in: an edition's `history`."""
    return {theme: len(found) for theme, found in sorted(_by_theme(stories, glossary).items())}


def rising(
    stories: Sequence[Story],
    history: Sequence[Mapping[str, int]],
    briefing: Briefing,
    glossary: Glossary,
) -> list[Theme]:
    """The most surprising first. `history` has the counts of each earlier edition."""
    history = [counts for counts in history if counts]
    if len(history) < _LEAST_EDITIONS:
        return []
    today = _by_theme(stories, glossary)
    # On a busy day everything is in more stories, and that is no trend.
    busy = max(1, sum(map(len, today.values())) / fmean(sum(old.values()) for old in history))
    usual = {theme: fmean(old.get(theme, 0) for old in history) for theme in today}
    surprise = {theme: _surprise(len(today[theme]), usual[theme] * busy) for theme in today}
    themes: list[Theme] = []
    shown: set[str] = set()
    leading = {story.id for story in stories[:_LEADING]}
    for name in sorted(today, key=lambda theme: (-surprise[theme], theme)):
        found = today[name]
        # A company and its product rise together, and are one theme.
        distinct = len(found.keys() - shown) >= max(_LEAST_STORIES, len(found) * 0.6)
        if (
            surprise[name] >= _LEAST_SURPRISE
            and distinct
            and len(leading.intersection(found)) >= _LEAST_STORIES
            and _is_widespread(name, found, glossary)
            and not _is_the_beat(name, briefing, glossary)
        ):
            themes.append(_theme(name, found, usual[name], glossary))
            shown |= found.keys()
    return themes[:_MOST_THEMES]


def _surprise(count: int, expected: float) -> float:
    """In standard deviations of a count of chance events; nothing unless it has doubled."""
    return (count - expected) / math.sqrt(expected + 1) if count >= 2 * expected else 0


def _theme(name: str, found: Mapping[str, Item], usual: float, glossary: Glossary) -> Theme:
    subject = _subjects().get(name)
    return Theme(
        name={"en": name, "zh": subject[0]} if subject else glossary.spellings(name),
        count=len(found),
        usual=usual and max(0.1, round(usual, 1)),
        stories=tuple(found),
        links=tuple(map(link, list(found.values())[:_MOST_LINKS])),
    )


def _is_widespread(name: str, found: Mapping[str, Item], glossary: Glossary) -> bool:
    """A name is a trend when several companies take it up, not when its owner has a busy day."""
    if name in _subjects():
        return True
    beside = (glossary.names(clean_headline(item.title)) - {name} for item in found.values())
    parties = {frozenset(n for n in names if glossary.kind(n) in _PARTIES) for names in beside}
    return glossary.kind(name) != "people" and sum(map(bool, parties)) >= _LEAST_STORIES


def _is_the_beat(name: str, briefing: Briefing, glossary: Glossary) -> bool:
    """What the briefing always looks for is no news of a trend."""
    own = set(terms(name))
    return name in glossary.known(briefing.topic) or any(
        name in _themes_in(keyword, glossary) or own == set(terms(keyword))
        for keyword in briefing.keywords
    )


def _by_theme(stories: Sequence[Story], glossary: Glossary) -> dict[str, dict[str, Item]]:
    """For each theme, the ids of its stories, each with an item whose headline shows it."""
    found: dict[str, dict[str, Item]] = defaultdict(dict)
    for story in (story for story in stories if story.on_topic):
        named = [(item, _themes_in(clean_headline(item.title), glossary)) for item in story.items]
        counts = Counter(theme for _, themes in named for theme in themes)
        for item, themes in named:
            for theme in themes:
                if counts[theme] * 3 >= len(named):
                    found[theme].setdefault(story.id, item)
    return found


def _themes_in(headline: str, glossary: Glossary) -> set[str]:
    names = {
        name
        for name in glossary.names(headline)
        if glossary.kind(name) not in ("places", "outlets")
    }
    return names | {name for name, (_, match) in _subjects().items() if match.search(headline)}


@cache
def _subjects() -> dict[str, tuple[str, re.Pattern[str]]]:
    """By English name: the Chinese name, and what marks a headline as on the subject."""
    # Only a match that starts or ends in a Latin letter needs the edge of a word there.
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return {
        name: (entry["zh"], re.compile(f"{edge}(?:{entry['match']}){edge}", re.IGNORECASE))
        for name, entry in read_yaml(CONFIG / "words" / "subjects.yaml").items()
    }
