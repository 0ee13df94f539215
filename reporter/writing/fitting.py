"""Holding a page to a three-minute read."""

import re
from collections import Counter
from collections.abc import Sequence

from reporter.checks.style import MOST_WORDS
from reporter.language.length import PAGE_WORDS, overflow, reading_words
from reporter.records import Line, Role
from reporter.stories.sentence_merit import has
from reporter.writing.extraction.subject import LIMITS

_USUAL_STORIES = 10
_MOST: dict[Role, int] = {"trend": 2, "upcoming": 3, "action": 2}
_SECOND_EVENT = re.compile(r"; |；")
_SECOND_CLAUSE = re.compile(r"; |；|, and |(?<=[a-z]{3})\. |。|，")

# What is dropped when a page is too long, in this order: a role, and how many of its lines stay
# for each story or section. Opinion goes before a story's facts.
_EXPENDABLE: tuple[tuple[Role, int], ...] = (
    ("body", 2),
    ("summary", 2),
    ("trend", 1),
    ("action", 1),
    ("upcoming", 2),
    ("trend", 0),
    ("why", 0),
    ("action", 0),
    ("summary", 1),
    ("upcoming", 1),
    ("body", 1),
    ("upcoming", 0),
    ("project", 0),
    ("summary", 0),
    ("body", 0),
)


def fit(lines: Sequence[Line], language: str, stories: int) -> list[Line]:
    """Drops the least valuable lines, from the bottom up. An editor's lines are never touched.

    Each line is measured in its own script, so a page may mix languages.
    """
    page = [_within_limit(line) for line in lines]
    for role, most in _MOST.items():
        surplus = _beyond(page, role, most)
        page = [line for place, line in enumerate(page) if place not in surplus]
    excess = sum(map(_length, page)) - PAGE_WORDS * max(1, stories / _USUAL_STORIES)
    left = Counter(line.about for line in page)
    dropped = set()
    for role, kept in _EXPENDABLE:
        for place in reversed(_beyond(page, role, kept)):
            line = page[place]
            only_line = role in ("body", "why") and left[line.about] == 1
            # Without its denial, a story would say more than its sources do.
            needed = only_line or (role == "body" and has(line.text, "other_side"))
            if excess > 0 and place not in dropped and not needed:
                dropped.add(place)
                left[line.about] -= 1
                excess -= _length(line)
    return [line for place, line in enumerate(page) if place not in dropped]


def _length(line: Line) -> float:
    """A line that is too long itself is not paid for with the others."""
    most = 0 if line.role in LIMITS else MOST_WORDS.get(line.role, PAGE_WORDS // 5)
    return min(reading_words(line.text), most)


def _beyond(page: Sequence[Line], role: Role, kept: int) -> list[int]:
    """The places of the role's lines after the first `kept` of each story or section."""
    seen: Counter[str] = Counter()
    places = []
    for place, line in enumerate(page):
        if line.role == role:
            group = line.about if role in ("body", "why") else ""
            seen[group] += 1
            if seen[group] > kept and line.by != "editor":
                places.append(place)
    return places


def _within_limit(line: Line) -> Line:
    """A subject or preheader loses its last event until it fits, or has only one."""
    # The rest of a source's headline may be a label or a denial.
    if line.role not in LIMITS or line.by != "model":
        return line
    listed = line.role == "preheader"  # There a model lists events with commas.
    text = line.text
    for separator in reversed(list((_SECOND_CLAUSE if listed else _SECOND_EVENT).finditer(text))):
        opening = line.text[: separator.start()]
        if overflow(text, LIMITS[line.role]) > 1 and reading_words(opening) >= 3:
            text = opening
    return line.but(text=text)
