"""A whole page from the lines that passed the gate, held to a three-minute read."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from reporter.gate.lines import MOST_WORDS
from reporter.gate.loop import Draft
from reporter.language.words import PAGE_WORDS, overflow, reading_words
from reporter.records import Line, Material, Role, Story
from reporter.writing import extraction as extraction
from reporter.writing.extraction import LIMITS, leans_back

# After these verdicts the source is the trouble, so its own words must not run either.
_UNFIT = ("accusation", "planted")
_USUAL_STORIES = 10
_MOST: dict[Role, int] = {"trend": 2, "upcoming": 3, "action": 2}
_SECOND_EVENT = re.compile(r"; |；")

# What is dropped when a page is too long, in this order: a role, and how many of its lines stay
# for each story or section. Opinion goes before a story's facts.
_EXPENDABLE: tuple[tuple[Role, int], ...] = (
    ("trend", 1),
    ("action", 1),
    ("upcoming", 2),
    ("trend", 0),
    ("why", 0),
    ("action", 0),
    ("upcoming", 1),
    ("body", 4),
    ("body", 3),
    ("upcoming", 0),
    ("summary", 1),
    ("body", 2),
    ("project", 0),
    ("body", 1),
    ("summary", 0),
)


def lay_out(draft: Draft, material: Material, full: Collection[str], unfit: set[str]) -> list[Line]:
    """With the sources' own words in the gaps."""
    passed, language = standing(draft), draft.language

    def written(*roles: Role, about: str = "") -> list[Line]:
        return [line for line in passed if line.role in roles and line.about == about]

    def story_lines(story: Story) -> list[Line]:
        brief = story.id not in full
        quoted = (
            [] if story.id in unfit else extraction.tell(story, material, language, brief=brief)
        )
        if brief:
            return written("brief", about=story.id) or quoted
        headline = written("headline", about=story.id) or [
            x for x in quoted if x.role == "headline"
        ]
        body = written("body", about=story.id) or [x for x in quoted if x.role == "body"]
        return [*headline, *body, *written("why", about=story.id)] if headline else quoted

    lines = [line for story in material.stories for line in story_lines(story)]
    lines += (line for event in material.watched for line in written("watched", about=event.id))
    for project in material.every_project:
        quoted = [] if project.repo in unfit else extraction.describe(project, material, language)
        lines += written("project", about=project.repo) or quoted
    subject = written("subject", "preheader")
    if not written("subject"):
        subject = extraction.subject(lines, language)
    points = [*written("trend"), *written("upcoming"), *written("action")]
    return [*subject, *written("summary"), *lines, *points]


def standing(draft: Draft) -> list[Line]:
    """What passed, less the sentences that would mislead without one that was cut before them."""
    lines: list[Line] = []
    # For each paragraph: whether its first sentence is gone, and whether its last is.
    gone: dict[tuple[Role, str], tuple[bool, bool]] = {}
    for slot in draft.slots:
        line, paragraph = slot.line, (slot.line.role, slot.line.about)
        headless, after_a_cut = gone.get(paragraph, (slot.state != "passed", False))
        orphan = line.role in ("body", "summary") and (
            headless or (after_a_cut and leans_back(line.text))
        )
        runs = slot.state == "passed" and not orphan
        gone[paragraph] = headless, not runs
        lines += [line] * runs
    return lines


def unfit_subjects(drafts: Sequence[Draft], material: Material) -> set[str]:
    """The stories and projects behind any line that was ruled unfit, the subject's included."""
    verdicts = (verdict for draft in drafts for verdict in draft.verdicts)
    ruled = [v.line for v in verdicts if any(problem.kind in _UNFIT for problem in v.problems)]
    cited = {number for line in ruled for number in line.cites}
    return {line.about for line in ruled} | {s.about for s in material.evidence if s.id in cited}


def fit(lines: Sequence[Line], stories: int) -> list[Line]:
    """Drops the least valuable lines, from the bottom up.

    Each line is measured in its own script, so a page may mix languages.
    """
    page = [within_limit(line) for line in lines]
    dropped = {place for role, most in _MOST.items() for place in _beyond(page, role, most)}
    excess = sum(_length(line) for place, line in enumerate(page) if place not in dropped)
    excess -= PAGE_WORDS * max(1, stories / _USUAL_STORIES)
    for role, kept in _EXPENDABLE:
        for place in reversed(_beyond(page, role, kept)):
            if excess > 0 and place not in dropped:
                dropped.add(place)
                excess -= _length(page[place])
    return [line for place, line in enumerate(page) if place not in dropped]


def within_limit(line: Line) -> Line:
    """A written subject or preheader loses its last event until it fits, or has only one."""
    text = line.text
    if line.role in LIMITS and line.by == "model":
        for separator in reversed(list(_SECOND_EVENT.finditer(text))):
            opening = line.text[: separator.start()]
            if overflow(text, LIMITS[line.role]) > 1 and reading_words(opening) >= 3:
                text = opening
    return line.but(text=text)


def _length(line: Line) -> float:
    """A line that is too long itself is not paid for with the others."""
    if line.role in (*LIMITS, "watched"):
        return 0
    return min(reading_words(line.text), MOST_WORDS.get(line.role, PAGE_WORDS))


def _beyond(page: Sequence[Line], role: Role, kept: int) -> list[int]:
    """The places of the role's lines after the first `kept` of each story or section."""
    seen: Counter[str] = Counter()
    places = []
    for place, line in enumerate(page):
        if line.role == role:
            group = line.about if role in ("body", "why") else ""
            seen[group] += 1
            if seen[group] > kept:
                places.append(place)
    return places
