"""A deep dive: plan, investigate in parallel, synthesise, and pass the gate."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from reporter.checks import gate
from reporter.checks.claims import check_claim
from reporter.errors import ModelError
from reporter.parallel import each
from reporter.records import Evidence, Line, Material
from reporter.writing import answers, prompt_data
from reporter.writing.answers import Cited
from reporter.writing.crewai_adapter.agents import TURNS
from reporter.writing.desk import Desk
from reporter.writing.research_tools import Archive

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
    def __init__(self, desk: Desk, archive: Archive) -> None:
        assert desk.agents
        self._desk, self._agents, self._archive = desk, desk.agents, archive

    def answer(self, question: str, language: str) -> tuple[gate.Draft, Material]:
        plan = self._agents.do("plan_research", answers.Plan, data=prompt_data.inert(question))
        parts = each(lambda name: self._investigate(name, getattr(plan, name)), PARTS)
        known = [part for part in parts if part.is_known]
        if not known and (failures := [part.failure for part in parts if part.failure]):
            raise failures[0]
        material = _material(known)
        lines = self._synthesise(question, parts, material, language) if known else []
        [draft] = self._desk.checked([gate.draft_of(lines, language)], material)
        if lines and not draft.lines("passed"):
            raise ModelError(self._desk.stand_ins.get("review", "no sentence passed the gate"))
        return draft, material

    def _investigate(self, name: str, question: str) -> Part:
        part, advice = Part(name), ""
        for report in range(1, RETURNS + 2):
            try:
                found = self._agents.do(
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
        return not check_claim(finding.text, f"{source}\n{dates}", self._desk.glossary)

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
        brief = self._agents.do(
            "synthesise", answers.Synthesis, data=data, **self._desk.style(material, language)
        )
        lines = [line for sentence in brief.answer[:3] for line in sentence.lines("summary")]
        for part in filter(lambda part: part.is_known, parts):
            written: list[Cited] = getattr(brief, part.name)[:_MOST]
            lines += [line for sentence in written for line in sentence.lines("body", part.name)]
        return lines


def _material(parts: Sequence[Part]) -> Material:
    """The items that the findings cite."""
    seen = {number: line for part in parts for number, line in part.seen.items()}
    cited = {seen[n].about for part in parts for finding in part.findings for n in finding.cites}
    return Material(evidence=tuple(one for _, one in sorted(seen.items()) if one.about in cited))
