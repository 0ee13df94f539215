"""The gate's verdicts on claims that come with their own source text."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator

from reporter.errors import ModelError
from reporter.gate.claims import check_claim
from reporter.gate.loop import Slot
from reporter.gate.texts import closest_sentences
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.parallel import batches, each
from reporter.records import Evidence, Finding, Line, Link, Material, Record, doubt
from reporter.settings.fields import Language

if TYPE_CHECKING:  # It loads CrewAI, which the checks in code do without.
    from reporter.writing.crewai_adapter.agents import Agents

_CLAIMS_A_CALL = 10
_EVIDENCE_A_CLAIM = 12


class Claim(Record):
    claim: str
    source: str
    language: Annotated[Language | None, BeforeValidator(lambda code: code or None)] = None
    """The claim's. It is detected if it is not given."""


def verified(
    claims: Sequence[Claim], glossary: Glossary, agents: "Agents | None" = None
) -> list[list[Finding]]:
    """What stands against each claim after the checks in code and, given a model, the reviewer."""
    found = [check_claim(c.claim, c.source, glossary, language=c.language) for c in claims]
    if agents is None:
        return found
    from reporter.writing.reviewing import review

    def ruled(places: Sequence[int]) -> list[list[Finding]]:
        slots, material = _as_page([(claims[n], found[n]) for n in places], glossary)
        first = claims[places[0]]
        try:
            return review(agents, slots, (), material, first.language or language_of(first.claim))
        except ModelError as error:
            return [[*found[n], doubt("unreviewed", f"not reviewed: {error}")] for n in places]

    asked = [n for n, problems in enumerate(found) if not any(p.certain for p in problems)]
    rulings = dict(zip(asked, chain(*each(ruled, batches(asked, _CLAIMS_A_CALL))), strict=True))
    return [rulings.get(n, problems) for n, problems in enumerate(found)]


def _as_page(
    cases: Sequence[tuple[Claim, list[Finding]]], glossary: Glossary
) -> tuple[list[Slot], Material]:
    """Each source as a story, and each claim as a line that cites the sentences closest to it."""
    evidence: dict[tuple[str, str], Evidence] = {}
    sources = list(dict.fromkeys(case.source for case, _ in cases))
    slots = []
    for case, doubts in cases:
        about = str(sources.index(case.source))
        link = Link(url=about, title="", language=language_of(case.source), outlet={"en": "Source"})
        cites = []
        for text in closest_sentences(case.claim, case.source, glossary, _EVIDENCE_A_CLAIM):
            new = Evidence(id=len(evidence) + 1, about=about, text=text, link=link)
            cites.append(evidence.setdefault((about, text), new).id)
        line = Line(role="body", text=case.claim, about=about, cites=tuple(cites))
        slots.append(Slot(line=line, problems=tuple(doubts)))
    return slots, Material(evidence=tuple(sorted(evidence.values(), key=lambda one: one.about)))
