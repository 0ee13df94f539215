"""Each editorial step, done by the model or, where there is none or it fails, by extraction."""

import logging
import math
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from reporter.errors import ModelError
from reporter.gate import loop
from reporter.gate.lines import check_line
from reporter.gate.loop import Draft, GullibleReviewerError, Slot
from reporter.language.injection import is_injection
from reporter.language.names import Glossary
from reporter.llm.gateway import Gateway, Ledger
from reporter.llm.transport import FilteredError
from reporter.parallel import each
from reporter.records import Finding, Line, Mark, Material, Picks, Project, Ranking, Story, Told
from reporter.settings import Settings
from reporter.stories.evidence import can_run_in_full, size, within
from reporter.stories.memory import continued
from reporter.stories.projects import PICKED_PROJECTS
from reporter.stories.ranking import front_page, pinned_first
from reporter.writing import drafting, picking, prompt_data, reviewing
from reporter.writing.answers import NO_ANALYSIS, Analysis
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.extraction import extracted
from reporter.writing.layout import fit, lay_out, unfit_subjects, within_limit
from reporter.writing.picking import Picker
from reporter.writing.prompts import Prompts

log = logging.getLogger(__name__)
T = TypeVar("T")

# In tokens: the reports that an analyst, a writer and a reviewer each read on average, and the most
# that the analyst does. What it reads beyond the average, the others go without.
_REPORTS, _ANALYSED = 20_500, 31_000


class Desk:
    def __init__(
        self,
        settings: Settings,
        name: str,
        ledger: Ledger,
        seconds: float = math.inf,
        note: str = "",
    ) -> None:
        """`note` is the editor's, on a draft that was sent back."""
        self.name, self.briefing, self._note = name, settings.briefings[name], note
        self.glossary = Glossary.load()
        self.agents, self.room, self.analysts_room = None, math.inf, math.inf
        if llm := settings.llm:
            prompts = Prompts(self.briefing)
            self.agents = Agents(Gateway(llm, ledger, seconds), prompts)
            self.room = prompt_data.room(llm, _REPORTS)
            self.analysts_room = prompt_data.room(llm, _ANALYSED)
        self.stand_ins: dict[str, str] = {}
        self.failed_steps: set[str] = set()
        """Those of `stand_ins` at which the model failed, as against the gate cutting its work."""
        self._reviewer_is_gullible = False

    def pick_news(
        self, ranking: Ranking, told: Sequence[Told], marks: Sequence[Mark], cutoff: datetime
    ) -> Picks:
        briefing = self.briefing
        groups = [story for story in (*ranking.candidates, *ranking.left_out) if not story.muted]

        def by_code() -> list[Story]:
            page = front_page(ranking.candidates, briefing, self.glossary)
            return continued(page, [one for one in told if one.tellings], self.glossary)

        def by_model(agents: Agents) -> Picks:
            picker = Picker(agents, briefing, groups, told, marks, cutoff)
            picks = picker.pick()
            page, withheld = list(picks.stories), picker.withheld()
            # A provider's filter does not decide what is news.
            for place, story in enumerate(by_code() if withheld else ()):
                on_page = {item for one in page for item in one.items}
                if withheld.intersection(story.items) and on_page.isdisjoint(story.items):
                    page.insert(place, story)
            unseen = (event for event in ranking.watched if withheld.issuperset(event.items))
            return picks.but(stories=tuple(page), watched=(*picks.watched, *unseen))

        picks = self.attempt("pick_news", by_model) if groups else None
        picks = picks or Picks(stories=tuple(by_code()), watched=ranking.watched)
        stories = pinned_first(picks.stories, ranking.candidates, briefing.stories)
        on_page = {item for story in stories for item in story.items}
        watched = (event for event in picks.watched if on_page.isdisjoint(event.items))
        return picks.but(stories=tuple(stories), watched=tuple(watched))

    def pick_projects(self, projects: Sequence[Project]) -> list[Project]:
        projects = [one for one in projects if not is_injection(one.description)]
        if not projects:
            return []
        picked = self.attempt("pick_projects", lambda a: picking.pick_projects(a, projects))
        described = sorted(projects, key=lambda one: not (one.description or one.release))
        return described[:PICKED_PROJECTS] if picked is None else picked

    def analyse(self, material: Material) -> Analysis:
        if not material.stories:
            return NO_ANALYSIS
        full, too_long = _full(material), size(material) > self.room
        analysis = self.attempt("analyse", lambda a: drafting.analyse(a, material, full, too_long))
        return analysis or NO_ANALYSIS

    def ordered(self, material: Material, analysis: Analysis) -> Material:
        """The analyst has read the reports, so its order stands, except against an editor's."""
        able = {story.id: story for story in material.stories if can_run_in_full(story, material)}
        chosen = [id for id in analysis.full if id in able]
        if self._note or not chosen:
            return material
        pinned = [story.id for story in material.stories if story.pinned]
        first = list(dict.fromkeys([*pinned, *chosen]))
        place = {id: number for number, id in enumerate(first)}
        stories = sorted(material.stories, key=lambda story: place.get(story.id, len(first)))
        places = min(material.places, len(able.keys() & first))
        return material.but(stories=tuple(stories), places=places)

    def abridged(self, material: Material, analysis: Analysis) -> Material:
        """For the writers and reviewers: the reports' openings, and what the analyst kept."""
        return within(material, (3 * self.room - size(material)) / 2, analysis.lines_wanted)

    def write(
        self, material: Material, analysis: Analysis, language: str, *, alone: bool = False
    ) -> Draft:
        """With `alone`, the stories and nothing else of a page."""
        full = _full(material)

        def by_model(agents: Agents) -> list[Line]:
            style = self.style(material, language)
            try:
                return drafting.write(agents, material, full, analysis, style, alone=alone)
            except FilteredError:
                if not material.stories[1:]:
                    return []
            # One at a time, so that only the story it objects to is left to extraction.
            drafts = (
                self.write(
                    _only(story, material, story.id in full), NO_ANALYSIS, language, alone=True
                )
                for story in material.stories
            )
            return [*chain(*(draft.page for draft in drafts))]

        # Fitted before the review, since what goes may hold a hedge or the other side.
        lines = fit(self.attempt("write", by_model) or (), self.briefing.stories)
        return loop.draft_of(lines, language)

    def checked(self, drafts: Sequence[Draft], material: Material) -> tuple[Draft, ...]:
        """Through the gate, side by side."""
        return tuple(map(self._concluded, each(lambda one: self._checked(one, material), drafts)))

    def _checked(self, draft: Draft, material: Material) -> Draft:
        language = draft.language

        def reviewer(slots: Sequence[Slot], page: Sequence[Line]) -> Sequence[list[Finding] | None]:
            rulings = self.attempt(
                "review", lambda agents: reviewing.review(agents, slots, page, material, language)
            )
            return rulings or [None] * len(slots)

        def writer(slots: Sequence[Slot], page: Sequence[Line]) -> Sequence[Line | None]:
            style = self.style(reviewing.concerned(slots, material), language)
            mended = self.attempt(
                "write", lambda agents: drafting.revise(agents, slots, page, material, style)
            )
            return [line and within_limit(line) for line in mended or [None] * len(slots)]

        return loop.through(
            draft,
            lambda line: check_line(line, language, material, self.glossary),
            reviewer,
            writer,
        )

    def _concluded(self, draft: Draft) -> Draft:
        """As far as it is trusted. Notes where extraction must stand in for most of it."""
        if self._reviewer_is_gullible:  # What it passed in its other calls, it passed by luck.
            draft = loop.voided(draft, self.stand_ins["review"])
        passed = len(draft.lines("passed"))
        if passed * 2 < len(draft.slots) and "review" not in self.stand_ins:
            cut = f"the gate cut {len(draft.slots) - passed} of {len(draft.slots)} sentences"
            self.stand_ins.setdefault("write", cut)
        if self.agents and not draft.slots:
            self._failed("write", "the writer wrote nothing")
        return draft

    def pages(self, drafts: Sequence[Draft], material: Material) -> dict[str, list[Line]]:
        """By language. A source that is ruled unfit in one is quoted in none."""
        unfit = unfit_subjects(drafts, material)

        def page(draft: Draft) -> list[Line]:
            if draft.slots:
                return lay_out(draft, material, _full(material), unfit)
            stories = tuple(story for story in material.stories if story.id not in unfit)
            lines = extracted(material.but(stories=stories), draft.language)
            return [line for line in lines if line.role != "project" or line.about not in unfit]

        return {draft.language: fit(page(draft), self.briefing.stories) for draft in drafts}

    def style(self, material: Material, language: str) -> dict[str, Any]:
        assert self.agents
        return drafting.house_style(self.agents, material, language, self.glossary, self._note)

    def attempt(self, step: str, work: Callable[[Agents], T]) -> T | None:
        """None if there is no model, or it fails."""
        if self.agents is None:
            return None
        try:
            return work(self.agents)
        except ModelError as error:
            if step not in self.stand_ins:
                log.warning("The model failed at %s: %s", step, error)
            self._failed(step, str(error))
            self._reviewer_is_gullible |= isinstance(error, GullibleReviewerError)
            return None

    def _failed(self, step: str, why: str) -> None:
        if step not in self.stand_ins:
            self.stand_ins[step] = why
            self.failed_steps.add(step)


def _full(material: Material) -> list[str]:
    return [one.id for one in material.stories if can_run_in_full(one, material)][: material.places]


def _only(story: Story, material: Material, in_full: bool) -> Material:
    evidence = tuple(material.evidence_on(story.id))
    return Material(stories=(story,), places=in_full, evidence=evidence, cutoff=material.cutoff)
