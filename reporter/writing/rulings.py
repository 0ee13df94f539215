"""What the reviewer's rulings leave standing against a line."""

from collections.abc import Sequence

from reporter.checks.gate import Slot
from reporter.checks.quotes import is_quoted_from
from reporter.language.words import words
from reporter.records import Finding, Material, veto
from reporter.writing import prompt_data
from reporter.writing.answers import Ruling


def standing(slot: Slot, rulings: Sequence[Ruling], material: Material) -> list[Finding]:
    """Its objections, and each doubt for which it quoted nothing from the items that are cited."""
    objections = [
        veto(ruling.verdict, _message(ruling))
        for ruling in rulings
        if ruling.verdict != "supported"
    ]
    shown = prompt_data.evidence(material.items_cited(slot.line.cites))
    cleared = {
        backing.doubt
        for ruling in rulings
        for backing in ruling.backing or ()
        if words(backing.quote) and is_quoted_from(backing.quote, shown)
    }
    return [*objections, *(doubt for n, doubt in enumerate(slot.problems, 1) if n not in cleared)]


def _message(ruling: Ruling) -> str:
    return f"reviewer, {ruling.verdict}: {prompt_data.inert(ruling.reason or '', 300)}".rstrip(": ")
