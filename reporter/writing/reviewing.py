"""The reviewer's task, and what its rulings leave standing against each line."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from reporter.gate.claims import is_quoted_from
from reporter.gate.loop import GullibleReviewerError, Slot, controls, mixed
from reporter.language.words import words
from reporter.records import OPINION, Finding, Line, Material, veto
from reporter.writing import answers, prompt_data
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.prompt_data import inert


def review(
    agents: Agents, slots: Sequence[Slot], page: Sequence[Line], material: Material, language: str
) -> list[list[Finding]]:
    """Against each line, the objections and the doubts that were not cleared. Raises ModelError."""
    false, material = controls(slots, material, language)
    asked = mixed(slots, false)

    def shown() -> set[int]:
        withheld = agents.gateway.screen.withheld
        return {n for n, slot in enumerate(asked, 1) if _row(n, slot.line).strip() not in withheld}

    def check(answer: answers.Rulings) -> None:
        if missing := sorted(shown() - {ruling.sentence for ruling in answer.rulings}):
            raise ValueError(f"sentences {missing} have no ruling")

    reports, data = prompt_data.reports(concerned(asked, material)), numbered(asked, page)
    rulings = agents.do("review", answers.Rulings, check=check, reports=reports, data=data).rulings
    found: dict[Slot, list[Finding]] = {}
    for number in sorted(shown()):
        slot, on_it = asked[number - 1], [r for r in rulings if r.sentence == number]
        found[slot] = found.get(slot, []) + standing(slot, on_it, material)
    if any(found.get(control) == [] for control in false):
        raise GullibleReviewerError
    unseen = [veto("unreviewed", "the provider's content filter kept it from the reviewer")]
    return [found.get(slot, unseen) for slot in slots]


def standing(slot: Slot, rulings: Sequence[answers.Ruling], material: Material) -> list[Finding]:
    """Its objections, and each doubt for which it quoted nothing from the reports that are cited.

    Any report of a cited story may back a name, since each leaves unsaid what its readers know.
    """
    objections = [
        veto(one.verdict, f"reviewer, {one.verdict}: {inert(one.reason or '', 400)}".rstrip(": "))
        for one in rulings
        if one.verdict != "supported"
    ]
    cited, related = material.items_cited(slot.line.cites), concerned([slot], material).evidence
    quotes = [one for ruling in rulings for one in ruling.backing or () if words(one.quote)]

    def is_cleared(number: int, doubt: Finding) -> bool:
        shown = prompt_data.evidence(related if doubt.kind == "name" else cited, material.zone)
        return any(one.doubt == number and is_quoted_from(one.quote, shown) for one in quotes)

    return [*objections, *(one for n, one in enumerate(slot.problems, 1) if not is_cleared(n, one))]


def concerned(slots: Sequence[Slot], material: Material) -> Material:
    """With all the reports of the stories that these lines tell or cite, and no others."""
    cites = {number for slot in slots for number in slot.line.cites}
    about = {slot.line.about for slot in slots}
    about |= {sentence.about for sentence in material.evidence if sentence.id in cites}
    return material.but(evidence=tuple(one for one in material.evidence if one.about in about))


def numbered(slots: Sequence[Slot], page: Sequence[Line]) -> str:
    """The lines from 1, story by story. Where some are missing, the whole story comes first."""
    shown = []
    for about, group in groupby(enumerate(slots, 1), key=lambda pair: pair[1].line.about):
        asked = list(group)
        whole = [line.text for line in page if line.about == about]
        rows = [f"It reads: {inert(' / '.join(whole))}"] if len(whole) > len(asked) else []
        rows += (row for number, slot in asked for row in _rows(number, slot))
        shown.append(prompt_data.listed(f"On {about or 'the whole page'}", rows))
    return prompt_data.blocks(*shown)


def _row(number: int, line: Line) -> str:
    kind = f"{line.role}, opinion" if line.role in OPINION else line.role
    return f"Sentence {number} ({kind}; cites {list(line.cites)}): {inert(line.text)}"


def _rows(number: int, slot: Slot) -> Iterator[str]:
    yield _row(number, slot.line)
    for place, problem in enumerate(slot.problems, 1):
        label = "Stopped because" if slot.state == "sent_back" else f"Doubt {place}"
        yield f"  {label}: {inert(problem.message)}"
