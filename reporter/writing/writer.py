"""Each editorial step, done by the model or, where there is none or it fails, by extraction."""

import logging
from collections.abc import Callable, Sequence
from itertools import chain, groupby
from typing import TypeVar

from reporter.checks import gate
from reporter.checks.controls import GullibleReviewerError
from reporter.checks.gate import Draft, Slot
from reporter.checks.lines import check_line
from reporter.errors import ModelError
from reporter.language.injection import is_injection
from reporter.language.names import Glossary
from reporter.llm.refusals import FilteredError
from reporter.parallel import batches, each
from reporter.records import Finding, Line, Mark, Material, Project, Story
from reporter.settings import Briefing
from reporter.stories.evidence import can_run_in_full
from reporter.writing.answers import NO_ANALYSIS, Analysis
from reporter.writing.extraction.page import Extraction
from reporter.writing.extraction.subject import LIMITS
from reporter.writing.fitting import fit
from reporter.writing.layout import lay_out
from reporter.writing.tasks import ModelTasks

log = logging.getLogger(__name__)
T = TypeVar("T")

# A model's time grows with what it writes, so long answers are asked for in parallel parts.
_STORIES_A_CALL = 3
# An ordinary page is one review, since each part would need most of the evidence again.
_RULINGS_A_CALL = 56


class Writer:
    def __init__(self, briefing: Briefing, glossary: Glossary, tasks: ModelTasks | None) -> None:
        self._briefing, self._glossary, self._tasks = briefing, glossary, tasks
        self._extraction = Extraction(briefing, glossary)
        self.stand_ins: dict[str, str] = {}
        self.failed_steps: set[str] = set()
        """Those of `stand_ins` at which the model failed, as against the gate cutting its work."""
        self._reviewer_is_gullible = False

    def pick_news(
        self, candidates: Sequence[Story], told: Sequence[str], marks: Sequence[Mark]
    ) -> list[Story]:
        if not candidates:
            return []
        picked = self._by_model("pick_news", lambda tasks: tasks.pick_news(candidates, told, marks))
        withheld = self._tasks.withheld if self._tasks else ()
        if picked and not withheld and len(picked) * 2 >= self._briefing.stories:
            return picked
        by_code = self._extraction.pick_news(candidates)
        if not picked:
            return by_code
        page = [*picked]
        told_already = {item.url for story in picked for item in story.items}
        for place, story in enumerate(by_code):
            if story.items[0].url in told_already:
                continue
            if story.id in withheld:
                page.insert(place, story)  # A provider's filter does not decide what is news.
            elif story.outlets > 1 and len(picked) * 2 < self._briefing.stories:
                # A weak model stops after a story or two, though several outlets agree on more.
                page.append(story)
        return sorted(page[: self._briefing.stories], key=lambda story: story.brief_only)

    def pick_projects(self, projects: Sequence[Project]) -> list[Project]:
        projects = [one for one in projects if not is_injection(one.description)]
        if not projects:
            return []
        picked = self._by_model("pick_projects", lambda tasks: tasks.pick_projects(projects))
        return self._extraction.pick_projects(projects) if picked is None else picked

    def analyse(self, material: Material) -> Analysis:
        if not material.stories:
            return NO_ANALYSIS
        full = self._full(material)
        return self._by_model("analyse", lambda tasks: tasks.analyse(material, full)) or NO_ANALYSIS

    def write(
        self, material: Material, analysis: Analysis, language: str, *, stories_only: bool = False
    ) -> Draft:
        """With `stories_only`, the rest of the page is asked for only if it holds a brief."""
        if not (material.stories or material.projects):
            return gate.draft_of([], language)  # The watchlist needs no writer.
        thin = set(analysis.thin) - {story.id for story in material.stories if story.pinned}
        full = [id for id in self._full(material) if id not in thin]

        def part(stories: Sequence[Story] | None) -> list[Line]:
            def work(tasks: ModelTasks) -> list[Line]:
                if stories is None:
                    return tasks.write_frame(material, full, analysis, language)
                try:
                    return tasks.write_stories(stories, material, analysis, language)
                except FilteredError:
                    # One at a time, so that only the story it objects to is left to extraction.
                    return [*chain(*(part([story]) for story in stories))] if stories[1:] else []

            return self._by_model("write", work) or []

        in_full = [story for story in material.stories if story.id in full]
        frame = [] if stories_only and len(in_full) == len(material.stories) else [None]
        written = each(part, [*batches(in_full, _STORIES_A_CALL), *frame])
        return gate.draft_of([self._sized(line, language) for line in chain(*written)], language)

    def review(self, draft: Draft, material: Material, check: gate.Check | None = None) -> Draft:
        def ruled(slots: Sequence[Slot]) -> Sequence[list[Finding] | None]:
            rulings = self._by_model(
                "review", lambda tasks: tasks.review(slots, material, draft.language)
            )
            return rulings or [None] * len(slots)

        def reviewer(slots: Sequence[Slot]) -> list[list[Finding] | None]:
            # A story's lines stay together, so that its evidence is shown once.
            groups = [list(group) for _, group in groupby(slots, key=lambda slot: slot.line.about)]
            calls = -(-len(slots) // _RULINGS_A_CALL)
            parts = [[*chain(*some)] for some in batches(groups, -(-len(groups) // calls))]
            return [*chain(*each(ruled, parts))]

        def checked(line: Line) -> list[Finding]:
            return check_line(line, draft.language, material, self._glossary)

        return self._as_trusted(gate.reviewed(draft, check or checked, reviewer))

    def _as_trusted(self, draft: Draft) -> Draft:
        """What a gullible reviewer passed in its other calls, it passed by luck."""
        if self._reviewer_is_gullible:
            return gate.voided(draft, self.stand_ins["review"])
        return draft

    def revise(self, draft: Draft, material: Material) -> Draft:
        def writer(slots: Sequence[Slot]) -> Sequence[Line | None]:
            mended = self._by_model(
                "write", lambda tasks: tasks.revise(slots, material, draft.language)
            )
            sized = [line and self._sized(line, draft.language) for line in mended or ()]
            return sized or [None] * len(slots)

        return gate.revised(draft, writer)

    def page(self, draft: Draft, material: Material) -> tuple[Line, ...]:
        if not (material.stories or material.projects):
            return ()
        draft = self._concluded(draft)
        if draft.slots:
            lines = lay_out(draft, material, self._full(material), self._extraction)
        else:
            lines = self._extraction.write(material, draft.language)
        return tuple(fit(lines, draft.language, self._briefing.stories))

    def _concluded(self, draft: Draft) -> Draft:
        """As far as it is trusted. Notes where extraction must stand in for most of it."""
        draft = self._as_trusted(draft)
        passed = len(draft.lines("passed"))
        if passed * 2 < len(draft.slots) and "review" not in self.stand_ins:
            cut = f"the gate cut {len(draft.slots) - passed} of {len(draft.slots)} sentences"
            self.stand_ins.setdefault("write", cut)
        if self._tasks and not draft.slots:
            self._failed("write", "the writer wrote nothing")
        return draft

    def _sized(self, line: Line, language: str) -> Line:
        """Cut before the review, since the clause that goes may hold a hedge or a denial."""
        if line.role not in LIMITS:
            return line
        return fit([line], language, self._briefing.stories)[0]

    def _full(self, material: Material) -> list[str]:
        ids = [s.id for s in material.stories if can_run_in_full(s, material.evidence_on(s.id))]
        return ids[: self._briefing.full_stories]

    def _failed(self, step: str, why: str) -> None:
        if step not in self.stand_ins:
            self.stand_ins[step] = why
            self.failed_steps.add(step)

    def _by_model(self, step: str, work: Callable[[ModelTasks], T]) -> T | None:
        if self._tasks is None:
            return None
        try:
            return work(self._tasks)
        except ModelError as error:
            if step not in self.stand_ins:
                log.warning("The model failed at %s: %s", step, error)
            self._failed(step, str(error))
            self._reviewer_is_gullible |= isinstance(error, GullibleReviewerError)
            return None
