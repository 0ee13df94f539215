"""A deep dive: plan, investigate in parallel, synthesise, and pass the gate."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from reporter.checks import gate
from reporter.checks.claims import check_claim
from reporter.checks.lines import check_line
from reporter.errors import ModelError
from reporter.language.names import Glossary
from reporter.parallel import each
from reporter.records import Evidence, Finding, Line, Material, Story
from reporter.stories.sentence_merit import leans_back
from reporter.writing import answers, prompt_data
from reporter.writing.answers import Cited
from reporter.writing.crewai_adapter.agents import TURNS
from reporter.writing.research_tools import Archive
from reporter.writing.tasks import ModelTasks
from reporter.writing.writer import Writer

log = logging.getLogger(__name__)

PARTS = tuple(answers.Plan.model_fields)
RETURNS = 2
"""How often a thin part goes back to its worker."""
_ENOUGH, _MOST = 2, 5


@dataclass
class Part:
    name: str
    findings: list[Cited] = field(default_factory=list)
    seen: dict[int, Evidence] = field(default_factory=dict)
    failure: ModelError | None = None

    @property
    def is_known(self) -> bool:
        return len(self.findings) >= _ENOUGH


class Research:
    def __init__(
        self, tasks: ModelTasks, writer: Writer, archive: Archive, glossary: Glossary
    ) -> None:
        self._tasks, self._writer, self._archive, self._glossary = tasks, writer, archive, glossary

    def answer(self, question: str, language: str) -> tuple[gate.Draft, Material]:
        plan = self._tasks.agents.do(
            "plan_research", answers.Plan, data=prompt_data.inert(question)
        )
        parts = each(lambda name: self._investigate(name, getattr(plan, name)), PARTS)
        known = [part for part in parts if part.is_known]
        if not known and (failures := [part.failure for part in parts if part.failure]):
            raise failures[0]
        material = _material(known)
        lines = self._synthesise(question, parts, material, language) if known else []

        def check(line: Line) -> list[Finding]:
            # Any sentence may draw on any item, as a summary does.
            return check_line(
                line.but(role="summary", about=""), language, material, self._glossary
            )

        draft = self._writer.review(gate.draft_of(lines, language), material, check)
        while draft.needs_revision:
            draft = self._writer.review(self._writer.revise(draft, material), material, check)
        if lines and not draft.lines("passed"):
            raise ModelError(self._writer.stand_ins.get("review", "no sentence passed the gate"))
        return draft.but(slots=_without_orphans(draft.slots)), material

    def _investigate(self, name: str, question: str) -> Part:
        part, advice = Part(name), ""
        for report in range(1, RETURNS + 2):
            try:
                found = self._tasks.agents.do(
                    "investigate",
                    answers.Findings,
                    tools=self._archive.tools(part.seen),
                    part=name,
                    turns=TURNS,
                    advice=advice,
                    data=prompt_data.inert(question),
                ).findings
            except ModelError as error:
                log.warning("The %s researcher failed: %s", name, error)
                part.failure = error
                break
            for finding in found[:_MOST]:
                is_new = all(set(finding.cites) != set(old.cites) for old in part.findings)
                if is_new and self._holds(finding, part):
                    part.findings.append(finding)
            if part.is_known:
                break
            read = sorted({line.about.removeprefix("item") for line in part.seen.values()})
            advice = (
                f"After report {report}, {len(part.findings)} of the {_ENOUGH} findings needed "
                f"hold against the lines they cite. Items read so far: {', '.join(read) or 'none'}."
            )
        return part

    def _holds(self, finding: Cited, part: Part) -> bool:
        if not finding.cites or not set(finding.cites) <= part.seen.keys():
            return False
        items = {part.seen[number].about for number in finding.cites}
        lines = [line for _, line in sorted(part.seen.items()) if line.about in items]
        source = "\n".join(f"{line.link.outlet['en']}: {line.text}" for line in lines)
        dates = " ".join(f"{line.published:%A %d %B %Y}." for line in lines if line.published)
        return not check_claim(finding.text, f"{source}\n{dates}", self._glossary)

    def _synthesise(
        self, question: str, parts: Sequence[Part], material: Material, language: str
    ) -> list[Line]:
        cited = {n for part in parts for finding in part.findings for n in finding.cites}
        shown = [s for s in material.evidence if s.id in cited or s.kind == "headline"]
        blocks = [f"Question: {prompt_data.inert(question)}"]
        for part in parts:
            notes = "\n".join(map(prompt_data.note, part.findings)) if part.is_known else "unknown"
            blocks.append(f"## {part.name}\n{notes}")
        data = "\n\n".join([*blocks, f"## Evidence\n{prompt_data.evidence(shown)}"])
        brief = self._tasks.agents.do(
            "synthesise", answers.Synthesis, **self._tasks.style(language, data)
        )
        lines = [line for sentence in brief.answer[:3] for line in sentence.lines("summary")]
        for part in filter(lambda part: part.is_known, parts):
            written: list[Cited] = getattr(brief, part.name)[:_MOST]
            lines += [line for sentence in written for line in sentence.lines("body", part.name)]
        return lines


def _without_orphans(slots: Sequence[gate.Slot]) -> tuple[gate.Slot, ...]:
    """After a cut, "It also..." would be read as said of whoever stands before it."""
    kept: list[gate.Slot] = []
    for slot in slots:
        orphan = kept and kept[-1].state == "cut" and leans_back(slot.line.text)
        kept.append(slot.but(state="cut") if orphan else slot)
    return tuple(kept)


def _material(parts: Sequence[Part]) -> Material:
    """The items that the findings cite, each as a story of its own."""
    seen = {number: line for part in parts for number, line in part.seen.items()}
    cited = {seen[n].about for part in parts for finding in part.findings for n in finding.cites}
    return Material(
        stories=tuple(Story(id=about, items=()) for about in sorted(cited)),
        evidence=tuple(line for _, line in sorted(seen.items()) if line.about in cited),
    )
