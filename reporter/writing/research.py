"""A deep dive: plan, investigate in parallel, synthesise, and pass the gate."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from threading import Lock
from typing import NamedTuple

from reporter.errors import ModelError
from reporter.gate import loop
from reporter.gate.claims import check_claim
from reporter.gate.lines import grounds
from reporter.language.names import Glossary
from reporter.parallel import each
from reporter.records import Evidence, Line, Material
from reporter.stories.evidence import within
from reporter.writing import answers, prompt_data
from reporter.writing.answers import Cited
from reporter.writing.crewai_adapter.agents import TURNS
from reporter.writing.desk import Desk
from reporter.writing.layout import standing
from reporter.writing.prompt_data import inert

log = logging.getLogger(__name__)

PARTS = 3
RETURNS = 2
"""How often a thin part goes back to its researcher."""
_ENOUGH, _MOST = 2, 6
_LONGEST_NAME = 40
_READING = 48_000
"""The most bytes that a researcher's tools return for one report."""
_LINES = 100
"""A text's lines are numbered from this many times its own number."""
_FULL = "You have read all that you have room for. Report your findings now."


class Lead(NamedTuple):
    """What a search found."""

    key: str
    label: str
    read: Callable[[int], tuple[str, Sequence[Evidence]]]
    """Given its room in bytes: what we printed, if it is a story, and the sources' sentences."""


Finder = Callable[[str], Sequence[Lead]]


@dataclass
class Part:
    name: str
    question: str
    findings: list[Cited] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    seen: dict[int, Evidence] = field(default_factory=dict)
    """All that its researcher has read, and so may cite."""
    failure: ModelError | None = None

    @property
    def is_known(self) -> bool:
        return len(self.findings) >= _ENOUGH


class Research:
    def __init__(self, desk: Desk, find: Finder, cutoff: datetime) -> None:
        assert desk.agents
        self._desk, self._agents, self._find, self._cutoff = desk, desk.agents, find, cutoff
        # Half of the tokens are kept for writing and review. Each turn resends all that was read.
        self._kept = self._agents.gateway.budget.tokens / 2
        self._room = int(min(_READING, desk.room, 4 * self._kept / PARTS / (TURNS + 1)))

    def answer(self, question: str, language: str) -> tuple[list[Line], loop.Draft, Material]:
        """On the page each part opens with its name, as a headline."""
        plan = self._agents.do(
            "plan_research",
            answers.Plan,
            check=partial(_require_parts, question=question, glossary=self._desk.glossary),
            data=inert(question),
            **self._desk.style(Material(), language),
        )
        parts = [Part(inert(one.name), inert(one.question, 600)) for one in plan.parts]
        each(self._investigate, parts)
        known = [part for part in parts if part.is_known]
        if not known and (failures := [part.failure for part in parts if part.failure]):
            raise failures[0]
        material = self._pooled(known)
        lines = self._synthesise(question, parts, material, language) if known else []
        [draft] = self._desk.checked([loop.draft_of(lines, language)], material)
        if lines and not draft.lines("passed"):
            raise ModelError(self._desk.stand_ins.get("review", "no sentence passed the gate"))
        names = (
            Line(role="headline", about=f"part{n}", text=p.name) for n, p in enumerate(parts, 1)
        )
        page = [Line(role="subject", text=question, by="source"), *names, *standing(draft)]
        return page, draft, material

    def _investigate(self, part: Part) -> None:
        advice = ""
        for report in range(1, RETURNS + 2):
            try:
                found = self._agents.do(
                    "investigate",
                    answers.Findings,
                    tools=self._tools(part),
                    part=part.name,
                    turns=TURNS,
                    advice=advice,
                    data=part.question,
                ).findings
            except ModelError as error:
                log.warning("The researcher of %s failed: %s", part.name, error)
                part.failure = error
                return
            for finding in found[:_MOST]:
                is_new = all(set(finding.cites) != set(old.cites) for old in part.findings)
                if is_new and self._holds(finding, part):
                    part.findings.append(finding)
            if part.is_known or self._agents.gateway.budget.tokens < self._kept:
                return
            read = sorted({number // _LINES for number in part.seen})
            advice = (
                f"After report {report}, {len(part.findings)} of the {_ENOUGH} findings needed "
                f"hold against the lines they cite. Items read so far: {read or 'none'}."
            )

    def _tools(self, part: Part) -> list[Callable[..., str]]:
        """What goes wrong comes back as advice. The calls of one turn may run side by side."""
        listed: dict[int, Lead] = {}
        left, lock = self._room, Lock()

        def fits(text: str) -> bool:
            nonlocal left
            with lock:
                size = len(text.encode())
                enough = size <= left
                left -= size * enough
            return enough

        def search_news(query: str) -> str:
            """Find our own stories and stored news items by a few keywords, the best first."""
            rows = []
            for one in self._find(query)[: max(4, self._room // 3000)]:
                with lock:
                    number = part.numbers.setdefault(one.key, len(part.numbers) + 1)
                # What an earlier search has listed takes no more room.
                label = "listed before" if number in listed else inert(one.label, 200)
                rows.append(f"item {number} | {label}")
                listed[number] = one
            text = "\n".join(rows) or "Nothing found. Try a name, or the other language."
            return text if fits(text) else _FULL

        def read_item(number: int) -> str:
            """Read one item that search_news listed. Returns its numbered lines, to cite."""
            if number not in listed:
                return f"There is no item {number}. Use a number that search_news listed."
            printed, sentences = listed[number].read(self._room // 6)
            lines = [s.but(id=number * _LINES + n) for n, s in enumerate(sentences[:_LINES])]
            text = prompt_data.blocks(
                printed and f"We printed, from the lines below: {inert(printed, 1200)}",
                prompt_data.evidence(lines, self._cutoff.tzinfo),
            )
            if not fits(text):
                return _FULL
            part.seen |= {line.id: line for line in lines}
            return text or "It has no text."

        return [search_news, read_item]

    def _holds(self, finding: Cited, part: Part) -> bool:
        """A doubt stops no finding, since the reviewer sees whatever is written from it."""
        if not finding.cites or not set(finding.cites) <= part.seen.keys():
            return False
        source, context = grounds(finding.cites, Material(evidence=tuple(part.seen.values())))
        found = check_claim(finding.text, source, self._desk.glossary, context=context)
        return not any(problem.certain for problem in found)

    def _pooled(self, parts: Sequence[Part]) -> Material:
        """The reports that the findings cite, each once, under numbers that all parts now share.

        Where they outgrow the model's window, what is not cited goes, from each report's end.
        """

        def key(line: Evidence) -> tuple[str, str]:
            return line.link.url, line.text

        cited = [key(p.seen[n]) for p in parts for finding in p.findings for n in finding.cites]
        reports = {url: f"r{n}" for n, url in enumerate(dict(cited), 1)}
        seen = (line for part in parts for _, line in sorted(part.seen.items()))
        lines = {key(line): line for line in seen if line.link.url in reports}
        ids = {one: n for n, one in enumerate(sorted(lines, key=lambda k: reports[k[0]]), 1)}
        for part in parts:
            part.findings = [
                Cited(text=one.text, cites=[ids[key(part.seen[n])] for n in one.cites])
                for one in part.findings
            ]
        evidence = (
            lines[one].but(id=n, about=reports[one[0]], told=None) for one, n in ids.items()
        )
        material = Material(evidence=tuple(evidence), cutoff=self._cutoff)
        return within(material, self._desk.room, {ids[one] for one in cited})

    def _synthesise(
        self, question: str, parts: Sequence[Part], material: Material, language: str
    ) -> list[Line]:
        blocks = [f"Question: {inert(question)}"]
        for number, part in enumerate(parts, 1):
            notes = map(prompt_data.note, part.findings) if part.is_known else ["unknown"]
            blocks.append(prompt_data.listed(f"Part {number}: {part.name}", notes))
        brief = self._agents.do(
            "synthesise",
            answers.Synthesis,
            check=lambda brief: _require_count(brief.parts),
            reports=prompt_data.reports(material),
            data=prompt_data.blocks(*blocks),
            **self._desk.style(material, language),
        )
        lines = [line for sentence in brief.answer[:3] for line in sentence.lines("summary")]
        for number, (part, written) in enumerate(zip(parts, brief.parts, strict=True), 1):
            for sentence in written.sentences[:_MOST] if part.is_known else ():
                lines += sentence.lines("body", f"part{number}")
        return lines


def _require_count(parts: Sequence[object]) -> None:
    if len(parts) != PARTS:
        raise ValueError(f"give exactly {PARTS} parts")


def _require_parts(plan: answers.Plan, question: str, glossary: Glossary) -> None:
    _require_count(plan.parts)
    names = {inert(part.name) for part in plan.parts}
    if len(names) < PARTS or not all(0 < len(name) <= _LONGEST_NAME for name in names):
        raise ValueError(f"give each part a name of its own, of at most {_LONGEST_NAME} characters")
    # The names are printed, and the question is all that they can rest on.
    found = (one for name in names for one in check_claim(name, question, glossary))
    if any(one.kind != "name" for one in found):
        raise ValueError("a name may have no figure, quotation or link that the question lacks")
