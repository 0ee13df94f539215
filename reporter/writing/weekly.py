"""Telling a week's affairs: by the model, or else in the lines that the editions printed."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from reporter.checks import gate
from reporter.checks.gate import Draft
from reporter.language.detection import language_of
from reporter.records import Entry, Evidence, Line, Material, Role, Story, Telling
from reporter.writing import answers, prompt_data
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.desk import Desk
from reporter.writing.extraction.page import subject
from reporter.writing.layout import unfit_subjects, within_limit

_MOST_STEPS = 4


class Chapter(NamedTuple):
    """One story of one edition, as corrected."""

    telling: Telling
    entry: Entry
    story: Story
    weight: float
    lines: dict[str, tuple[Line, ...]]
    """By language, the default first."""
    evidence: tuple[Evidence, ...]
    corrected: bool

    def lines_in(self, language: str) -> tuple[Line, ...]:
        return self.lines.get(language) or next(iter(self.lines.values()))


class Affair(NamedTuple):
    story: Story
    entry: Entry
    chapters: tuple[Chapter, ...]
    """Those that the review tells, oldest first."""

    @property
    def evidence(self) -> list[Evidence]:
        return [sentence for chapter in self.chapters for sentence in chapter.evidence]


class WeeklyWriter:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def draft(self, affairs: Sequence[Affair], material: Material, language: str) -> Draft:
        def write(agents: Agents) -> list[Line]:
            return _write(agents, affairs, material, self._desk.style(material, language))

        return gate.draft_of(
            [*map(within_limit, self._desk.attempt("write", write) or ())], language
        )

    def laid_out(
        self, draft: Draft, affairs: Sequence[Affair], material: Material
    ) -> tuple[Line, ...]:
        """What passed the gate, with what was printed in the gaps."""
        unfit = unfit_subjects([draft], material)
        told = []
        for affair in affairs:
            printed = self.printed(affair, draft.language)
            told += _mended(draft, affair, [] if affair.story.id in unfit else printed)
        top = [line for line in draft.lines("passed") if not line.about]
        if all(line.role != "subject" for line in top):
            top = [x for x in top if x.role == "summary"]
            top[:0] = subject(told, draft.language)
        return (*top, *told)

    def printed(self, affair: Affair, language: str) -> list[Line]:
        """Each story's headline is a step, and the last story's text says where things stand."""
        stories = [self._story(chapter, language) for chapter in affair.chapters]
        last = len(stories) - 1

        def fitness(place: int) -> tuple[bool, bool, float]:
            headline, *body = stories[place]
            readable = language_of(headline.text, language) == language
            # A story whose headline goes to the top must have text left to be dated.
            return readable, bool(body), affair.chapters[place].weight

        lead = max(range(len(stories)), key=fitness)
        if not (last or stories[0][1:]):
            return [stories[0][0].but(role="brief"), *_notes(affair, language)]
        untold = [story[1:] if place == lead else story for place, story in enumerate(stories)]
        steps, standing = [line for story in untold[:last] for line in story[:1]], untold[last]
        if last != lead:
            headline, text = standing[0], standing[1:2]
            if text:
                steps, standing = [*steps, headline], text
            else:
                standing = [headline]
        return [
            stories[lead][0].but(role="headline"),
            *(line.but(role="step") for line in steps),
            *(line.but(role="body") for line in standing),
            *_notes(affair, language),
        ]

    def _story(self, chapter: Chapter, language: str) -> list[Line]:
        """Its headline and text."""
        lines = [line for line in chapter.lines_in(language) if line.role != "note"]
        lines.sort(key=lambda line: line.role == "body")
        return lines


def _notes(affair: Affair, language: str) -> list[Line]:
    lines = (line for chapter in affair.chapters for line in chapter.lines_in(language))
    return [line for line in lines if line.role == "note"]


def _mended(draft: Draft, affair: Affair, printed: Sequence[Line]) -> list[Line]:
    days = {sentence.id: sentence.told.date for sentence in affair.evidence if sentence.told}

    def day(line: Line) -> date:
        return max((days[number] for number in line.cites if number in days), default=date.min)

    def of(role: Role, lines: Sequence[Line]) -> list[Line]:
        return [line for line in lines if (line.role, line.about) == (role, affair.story.id)]

    passed = draft.lines("passed")
    steps, standing = of("step", passed), of("body", passed)
    headline = of("headline", passed) or of("headline", printed)
    if not (headline and (steps or standing)):
        return list(printed)
    lost = {*map(day, of("step", draft.lines("cut")))} - {*map(day, steps)}
    steps += [line for line in of("step", printed) if day(line) in lost]
    if of("body", draft.lines("cut")):
        standing = of("body", printed)
    return [*headline, *sorted(steps, key=day), *standing, *_notes(affair, draft.language)]


def _write(
    agents: Agents, affairs: Sequence[Affair], material: Material, style: dict[str, Any]
) -> list[Line]:
    """One request, which leaves five for three reviews and two revisions."""
    ids = [affair.story.id for affair in affairs]
    data = "\n\n".join(
        [*("\n".join(_shown(affair)) for affair in affairs), prompt_data.now(material.cutoff)]
    )
    week = agents.do(
        "write_weekly",
        answers.Week,
        check=lambda answer: answers.require_known([affair.id for affair in answer.affairs], ids),
        data=data,
        **style,
    )
    lines = [*week.subject.lines("subject"), *week.preheader.lines("preheader")]
    lines += week.summary.lines("summary")
    for id, affair in {one.id: one for one in week.affairs if one.id in ids}.items():
        lines += affair.headline.lines("headline", id)
        lines += (line for step in affair.steps[:_MOST_STEPS] for line in step.lines("step", id))
        lines += affair.standing.lines("body", id)
    return lines


def _shown(affair: Affair) -> Iterator[str]:
    yield f"## {affair.story.id}, affair"
    for chapter in affair.chapters:
        yield f"Told on {chapter.telling.date:%a %d %b}" + ", as corrected" * chapter.corrected
        yield prompt_data.evidence(chapter.evidence)
