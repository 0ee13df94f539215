"""The analyst's and the writer's tasks, and their answers as lines. All raise ModelError."""

import logging
import time
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from reporter.errors import ModelError
from reporter.gate.loop import Slot
from reporter.language.detection import locale
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.llm.gateway import Budget
from reporter.records import Line, Material, Role
from reporter.writing import answers, prompt_data
from reporter.writing.answers import Analysis, Cited, OneLiner
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.prompt_data import blocks, listed, note
from reporter.writing.reviewing import concerned, numbered

log = logging.getLogger(__name__)

_HORIZON = timedelta(days=92)
_MOST_SENTENCES = 5


def analyse(agents: Agents, material: Material, full: Sequence[str], too_long: bool) -> Analysis:
    """If the reports are `too_long` for the writers, it also says which lines they are to get."""
    data = blocks(listed("Stories that run in full", full), _events(material))
    analysis = _analysis(agents, material, data, too_long)
    today = material.cutoff.date() if material.cutoff else date.min
    # Dates in this form sort as text, and anything else falls outside.
    coming = [e for e in analysis.upcoming if str(today) <= e.date <= str(today + _HORIZON)]
    return analysis.model_copy(update={"upcoming": sorted(coming[:3], key=lambda e: e.date)})


def _events(material: Material) -> str:
    """A story's reports may cover a whole affair, so this says which thread to follow."""
    rows = (f"{story.id} | {story.event}" for story in material.stories if story.event)
    return listed("What the editor chose each for, from headlines alone", rows)


def _analysis(agents: Agents, material: Material, data: str, too_long: bool) -> Analysis:
    reports = prompt_data.reports(material)
    if agents.gateway.llm.process == "hierarchical":
        try:
            return _managed(agents, material, data, too_long)
        except ModelError as error:
            log.warning("The plain analysis stands in for the manager's: %s", error)
    return agents.do("analyse", Analysis, reports=reports, data=data, too_long=too_long)


def _managed(agents: Agents, material: Material, data: str, too_long: bool) -> Analysis:
    """Only those who need whole reports get them: the rest work from the headlines."""
    limits = agents.gateway.llm.manager
    seconds = limits.seconds or agents.gateway.budget.seconds_left / 3
    within = Budget(limits.tokens, time.monotonic() + seconds, limits.steps, "the manager's")
    headlines = tuple(one for one in material.evidence if one.kind == "headline")
    outline = prompt_data.reports(material.but(evidence=headlines))
    specialists = [
        agents.create(
            "specialist",
            within=within,
            reports=outline if specialty == "trend" else prompt_data.reports(material),
            specialty=specialty,
            instructions=agents.prompts.fill(text, data=data, too_long=too_long),
        )
        for specialty, text in agents.prompts.tasks["specialties"].items()
    ]
    return agents.do(
        "manage_analysis",
        Analysis,
        specialists=specialists,
        within=within,
        data=blocks(outline, data),
        too_long=too_long,
    )


def write(
    agents: Agents,
    material: Material,
    full: Collection[str],
    analysis: Analysis,
    style: dict[str, Any],
    *,
    alone: bool = False,
) -> list[Line]:
    """A language's whole page or, if they are `alone`, only the stories."""
    briefs = [story.id for story in material.stories if story.id not in full]
    watched = [event.id for event in material.watched]
    repos = [project.repo for project in material.every_project]

    def check(page: answers.WrittenPage) -> None:
        if ids := [*full, *briefs]:
            answers.require_known([s.id for s in page.stories] + [b.id for b in page.briefs], ids)

    data = blocks(
        listed("Stories that run in full", full),
        listed("Briefs", briefs),
        _events(material),
        listed("The analyst's notes", [f"{one.story}: {note(one)}" for one in analysis.notes]),
        listed("Why it matters", [f"{one.story}: {note(one)}" for one in analysis.impacts]),
        listed("Trends", map(note, analysis.trends)),
        listed("Upcoming", [f"By {one.date}: {note(one)}" for one in analysis.upcoming]),
        listed("Actions", map(note, analysis.actions)),
    )
    page = agents.do(
        "write",
        answers.WrittenPage,
        check=check,
        reports=prompt_data.reports(material),
        data=data,
        alone=alone,
        told=any(story.continues for story in material.stories),
        watched=watched,
        projects=repos,
        **style,
    )
    lines = [
        *_stories(page.stories, full, {impact.story for impact in analysis.impacts}),
        *_one_each("brief", page.briefs, briefs),
    ]
    if alone:
        return lines
    return [
        *_lines("subject", [page.subject]),
        *_lines("preheader", [page.preheader]),
        *_lines("summary", page.summary[:3]),
        *lines,
        *_one_each("watched", page.watchlist, watched),
        *_one_each("project", page.projects, repos),
        # A writer words the analyst's points and adds none, so every language has the same.
        *_lines("trend", page.trends[: len(analysis.trends)]),
        *_lines("upcoming", page.upcoming[: len(analysis.upcoming)]),
        *_lines("action", page.actions[: len(analysis.actions)]),
    ]


def _stories(
    written: Sequence[answers.WrittenStory], full: Collection[str], noted: Collection[str]
) -> Iterator[Line]:
    for id, story in {story.id: story for story in written if story.id in full}.items():
        yield from story.headline.lines("headline", id)
        yield from _lines("body", story.body[:_MOST_SENTENCES], id)
        yield from _lines("why", [story.why] if id in noted else [], id)


def _one_each(role: Role, written: Sequence[OneLiner], ids: Collection[str]) -> list[Line]:
    own = {one.id: one for one in written if one.id in ids}
    return [line for id, one in own.items() for line in one.lines(role, id)]


def _lines(role: Role, written: Sequence[Cited | None], about: str = "") -> list[Line]:
    return [line for one in written if one for line in one.lines(role, about)]


def revise(
    agents: Agents,
    slots: Sequence[Slot],
    page: Sequence[Line],
    material: Material,
    style: dict[str, Any],
) -> list[Line | None]:
    """Each line mended, or None where the writer withdrew it."""
    reports = prompt_data.reports(concerned(slots, material))
    data = numbered(slots, page)
    answer = agents.do("revise", answers.Revision, reports=reports, data=data, **style)
    mended = {sentence.sentence: sentence for sentence in answer.sentences}
    return [
        next(iter(_lines(slot.line.role, [mended.get(number)], slot.line.about)), None)
        for number, slot in enumerate(slots, 1)
    ]


def house_style(
    agents: Agents, material: Material, language: str, glossary: Glossary, editors_note: str
) -> dict[str, Any]:
    """What the `style` part of a prompt needs, with the glossary's names that the reports have."""
    withheld = agents.gateway.screen.withheld  # Such a story's names may offend the filter too.
    shown = [sentence for sentence in material.evidence if sentence.about not in withheld]
    seen = "\n".join(sentence.text for sentence in shown)
    names = [
        f"{other} = {own}"
        for spelling in map(glossary.spellings, sorted(glossary.known(seen)))
        if (own := spelling.get(language))
        for other in spelling.values()
        if other != own and other in seen
    ]
    own_rules, local = rules(language), locale(language)
    names += (f"{a} = {b}" for a, b in own_rules.get("terms", {}).items() if a in seen)
    others = sorted({sentence.link.language for sentence in shown} - {language})
    return {
        "style_notes": own_rules.get("style_notes", ""),
        "source_notes": [*filter(None, (rules(code).get("source_notes") for code in others))],
        "lengths": rules("en").get("lengths") | own_rules.get("lengths", {}),
        "language": language,
        "language_name": local.english_name if local else language,
        "names": "; ".join(names),
        "note": editors_note,
    }
