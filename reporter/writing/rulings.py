"""What the reviewer's rulings leave standing against a line."""

from collections.abc import Sequence

from reporter.checks.gate import Slot
from reporter.checks.quotes import is_quoted_from
from reporter.language.words import words
from reporter.records import Finding, Material, veto
from reporter.writing import prompt_data
from reporter.writing.answers import Ruling


def standing(slot: Slot, rulings: Sequence[Ruling], material: Material) -> list[Finding]:
    """Its objections, and each doubt for which it quoted nothing from the items that are cited.

    Any item of a cited story may back a name, since each leaves unsaid what its readers know.
    """
    objections = [
        veto(ruling.verdict, _message(ruling))
        for ruling in rulings
        if ruling.verdict != "supported"
    ]
    cited = material.items_cited(slot.line.cites)
    stories = {sentence.about for sentence in cited}
    related = [sentence for sentence in material.evidence if sentence.about in stories]
    quotes = [one for ruling in rulings for one in ruling.backing or () if words(one.quote)]

    def is_cleared(number: int, doubt: Finding) -> bool:
        shown = prompt_data.evidence(related if doubt.kind == "name" else cited)
        return any(one.doubt == number and is_quoted_from(one.quote, shown) for one in quotes)

    return [*objections, *(one for n, one in enumerate(slot.problems, 1) if not is_cleared(n, one))]


def _message(ruling: Ruling) -> str:
    return f"reviewer, {ruling.verdict}: {prompt_data.inert(ruling.reason or '', 300)}".rstrip(": ")
