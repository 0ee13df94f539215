"""Each editorial step as a crew's task, and its answer as records. All raise ModelError."""

import logging
import math
import time
from collections.abc import Collection, Sequence
from typing import Any

from babel import Locale, UnknownLocaleError

from reporter.checks.controls import GullibleReviewerError, controls, mixed
from reporter.checks.gate import Slot
from reporter.errors import ModelError
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.llm.gateway import Gateway, Ledger
from reporter.llm.limits import Budget
from reporter.records import Finding, Line, Mark, Material, Project, Story, veto
from reporter.settings import Briefing, Settings
from reporter.stories.projects import PICKED_PROJECTS
from reporter.stories.ranking import in_page_order, merged
from reporter.writing import answers, padding, prompt_data
from reporter.writing.answers import Analysis
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.prompts import Prompts
from reporter.writing.rulings import standing

log = logging.getLogger(__name__)

_PROJECTS_SHOWN = 25


class ModelTasks:
    def __init__(
        self, agents: Agents, briefing: Briefing, glossary: Glossary, note: str = ""
    ) -> None:
        """`note` is the editor's, on a draft that was sent back."""
        self.agents, self._briefing, self._glossary, self._note = agents, briefing, glossary, note

    @property
    def withheld(self) -> Collection[str]:
        """The ids and lines that the provider's content filter will not let the model see."""
        return self.agents.gateway.screen.withheld

    def pick_news(
        self, candidates: Sequence[Story], told: Sequence[str], marks: Sequence[Mark]
    ) -> list[Story]:
        left = {story.id: story for story in candidates}

        def check(picks: answers.NewsPicks) -> None:
            if picks.stories or any(story.on_topic for story in candidates):
                require_known([id for pick in picks.stories for id in pick.ids], left)

        data = prompt_data.shortlist(candidates, told, marks)
        chosen = []
        for pick in self.agents.do("pick_news", answers.NewsPicks, check=check, data=data).stories:
            if same := [left[id] for id in dict.fromkeys(pick.ids) if id in left]:
                story = merged([left.pop(story.id) for story in self._related(same)])
                why = f"{story.why} The news researcher: {prompt_data.inert(pick.why, 120)}"
                chosen.append(story.but(why=why) if pick.why else story)
        return in_page_order(chosen[: self._briefing.stories])

    def _related(self, group: Sequence[Story]) -> list[Story]:
        """A merge puts links under the first's headline, so it takes a name that leads there."""
        kept: list[Story] = []
        named: set[str] = set()
        for story in group:
            texts = (f"{item.title}. {item.summary[:400]}" for item in story.items)
            names = {name.casefold() for text in texts for name in self._glossary.names(text)}
            if not kept or names & named:
                kept.append(story)
                named |= names
        return kept

    def pick_projects(self, projects: Sequence[Project]) -> list[Project]:
        shown = {project.repo: project for project in projects[:_PROJECTS_SHOWN]}
        picks = self.agents.do(
            "pick_projects",
            answers.ProjectPicks,
            check=lambda picks: require_known(picks.repos, shown) if picks.repos else None,
            data=prompt_data.repositories(list(shown.values())),
        )
        return [shown[r] for r in dict.fromkeys(picks.repos) if r in shown][:PICKED_PROJECTS]

    def analyse(self, material: Material, full: Sequence[str]) -> Analysis:
        analysis = padding.trimmed(self._analyse(material, full), material, full)
        own = self.agents.prompts.is_overridden
        if not (self._briefing.readers or own("parts", "actions") or own("analyse")):
            analysis.actions = []
        return analysis

    def _analyse(self, material: Material, full: Collection[str]) -> Analysis:
        if self.agents.gateway.llm.process == "hierarchical":
            try:
                return self._manage_analysis(material, full)
            except ModelError as error:
                log.warning("The plain analysis stands in for the manager's: %s", error)
        data = f"{prompt_data.front_page(material, material.stories, full)}\n\n"
        return self.agents.do("analyse", Analysis, data=data + prompt_data.background(material))

    def _manage_analysis(self, material: Material, full: Collection[str]) -> Analysis:
        agents, limits = self.agents, self.agents.gateway.llm.manager
        seconds = limits.seconds or agents.gateway.budget.seconds_left / 3
        within = Budget(limits.tokens, time.monotonic() + seconds, limits.steps, "the manager's")
        headlines = prompt_data.front_page(material, material.stories, full, in_outline=True)
        stories = prompt_data.front_page(material, material.stories, full)
        seen = {
            "impact": f"{stories}\n\n{prompt_data.now(material)}",
            "trend": f"{headlines}\n\n{prompt_data.background(material)}",
        }
        specialists = [
            agents.create(
                "specialist",
                within=within,
                specialty=specialty,
                instructions=agents.prompts.fill(text, data=seen.get(specialty, seen["impact"])),
            )
            for specialty, text in agents.prompts.tasks["specialties"].items()
        ]
        return agents.do(
            "manage_analysis", Analysis, specialists=specialists, within=within, data=headlines
        )

    def write_stories(
        self, stories: Sequence[Story], material: Material, analysis: Analysis, language: str
    ) -> list[Line]:
        ids = [story.id for story in stories]
        data = prompt_data.front_page(material, stories, ids, analysis=analysis, language=language)
        answer = self.agents.do(
            "write_stories",
            answers.WrittenStories,
            check=lambda answer: require_known([story.id for story in answer.stories], ids),
            **self.style(language, data),
        )
        noted = [impact.story for impact in analysis.impacts]
        if self.agents.prompts.is_overridden("write_stories"):
            noted = ids
        lines: list[Line] = []
        for id, story in {story.id: story for story in answer.stories if story.id in ids}.items():
            told = story.headline.lines("headline", id)
            told += (line for sentence in story.body[:2] for line in sentence.lines("body", id))
            why = story.why.lines("why", id) if story.why and id in noted else ()
            lines += [*told, *(line for line in why if not padding.restates(line, told))]
        return lines

    def write_frame(
        self, material: Material, full: Collection[str], analysis: Analysis, language: str
    ) -> list[Line]:
        data = prompt_data.frame(material, full, analysis, language)
        frame = self.agents.do("write_frame", answers.Frame, **self.style(language, data))
        briefs = {story.id for story in material.stories} - set(full)
        repos = {project.repo for project in material.every_project}
        trends = [trend for trend in frame.trends if padding.is_trend(trend.cites, material, full)]
        written = [
            frame.subject.lines("subject"),
            frame.preheader.lines("preheader"),
            *(sentence.lines("summary") for sentence in frame.summary[:2]),
            *{b.id: b.lines("brief", b.id) for b in frame.briefs if b.id in briefs}.values(),
            *{p.id: p.lines("project", p.id) for p in frame.projects if p.id in repos}.values(),
            # A writer words the analyst's points and adds none.
            *(trend.lines("trend") for trend in trends[: len(analysis.trends)]),
            *(event.lines("upcoming") for event in frame.upcoming[: len(analysis.upcoming)]),
            *(action.lines("action") for action in frame.actions[: len(analysis.actions)]),
        ]
        return [line for lines in written for line in lines]

    def review(
        self, slots: Sequence[Slot], material: Material, language: str
    ) -> list[list[Finding]]:
        """What stands against each line: objections, and the doubts that were not cleared."""
        false, material = controls(slots, material, language)
        asked = mixed(slots, false)

        def shown() -> set[int]:
            rows = {n: prompt_data.sentence(n, slot.line) for n, slot in enumerate(asked, 1)}
            return {number for number, row in rows.items() if row.strip() not in self.withheld}

        def check(answer: answers.Rulings) -> None:
            ruled = {ruling.sentence for ruling in answer.rulings}
            if missing := sorted(shown() - ruled):
                raise ValueError(f"sentences {missing} have no ruling")

        data = prompt_data.sentences(asked, material)
        rulings = self.agents.do("review", answers.Rulings, check=check, data=data).rulings
        found: dict[Slot, list[Finding]] = {}
        for number in sorted(shown()):
            slot, on_it = asked[number - 1], [r for r in rulings if r.sentence == number]
            found[slot] = found.get(slot, []) + standing(slot, on_it, material)
        if any(found.get(control) == [] for control in false):
            raise GullibleReviewerError
        unseen = [veto("unreviewed", "the provider's content filter kept it from the reviewer")]
        return [found.get(slot, unseen) for slot in slots]

    def revise(self, slots: Sequence[Slot], material: Material, language: str) -> list[Line | None]:
        """Each line mended, or None where the writer withdrew it."""
        data = prompt_data.sentences(slots, material)
        answer = self.agents.do("revise", answers.Revision, **self.style(language, data))
        mended = {sentence.sentence: sentence for sentence in answer.sentences if sentence.text}
        return [
            next(iter(mended[n].lines(line.role, line.about)), None) if n in mended else None
            for n, line in enumerate((slot.line for slot in slots), 1)
        ]

    def style(self, language: str, data: str) -> dict[str, Any]:
        """What the house style's template needs, with the glossary's names that the data has."""
        seen = self.agents.gateway.screen.shown(data)  # A withheld story's names may offend too.
        spellings = [self._glossary.spellings(name) for name in sorted(self._glossary.known(seen))]
        names = [
            f"{other} = {own}"
            for spelling in spellings
            if (own := spelling.get(language))
            for other in spelling.values()
            if other != own and other in seen
        ]
        own_rules, sources = rules(language), {language_of(row) for row in seen.splitlines()}
        names += (f"{a} = {b}" for a, b in own_rules.get("terms", {}).items() if a in seen)
        source_notes = (rules(code).get("source_notes") for code in sorted(sources - {language}))
        return {
            "data": data,
            "style_notes": own_rules.get("style_notes", ""),
            "source_notes": [*filter(None, source_notes)],
            "lengths": rules("en").get("lengths") | own_rules.get("lengths", {}),
            "language": language,
            "language_name": _language_name(language),
            "names": "; ".join(names),
            "note": self._note,
        }


def model_tasks(
    settings: Settings, name: str, ledger: Ledger, seconds: float = math.inf, note: str = ""
) -> ModelTasks:
    assert settings.llm
    briefing, gateway = settings.briefings[name], Gateway(settings.llm, ledger, seconds)
    agents = Agents(gateway, Prompts(briefing, settings.overrides))
    return ModelTasks(agents, briefing, Glossary.load(settings.overrides), note)


def require_known(given: Sequence[str], known: Collection[str]) -> None:
    if not given or sum(id in known for id in given) * 2 <= len(given):
        raise ValueError(f"use the ids in the data, such as {next(iter(known))}")


def _language_name(code: str) -> str:
    try:
        return Locale.parse(code).english_name or code
    except UnknownLocaleError:
        return code
