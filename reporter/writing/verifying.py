"""The reviewer agent's rulings on claims that come with their own source text."""

from collections.abc import Sequence

from reporter.checks.closest import closest_sentences
from reporter.errors import ModelError
from reporter.language.names import Glossary
from reporter.parallel import batches, each
from reporter.records import Evidence, Line, Link, Material
from reporter.writing.tasks import ModelTasks

_CLAIMS_A_CALL = 10
_EVIDENCE_A_CLAIM = 12


def objections(
    cases: Sequence[tuple[str, str]], tasks: ModelTasks, glossary: Glossary
) -> list[list[str]]:
    """For each pair of a claim and its source. A claim that gets no verdict is not approved."""

    def ruled(batch: Sequence[tuple[str, str]]) -> list[list[str]]:
        lines: list[Line] = []
        evidence: list[Evidence] = []
        for about, (claim, source) in enumerate(batch):
            link = Link(url=str(about), title="", language="und", outlet={"en": "Source"})
            shown = closest_sentences(claim, source, glossary, _EVIDENCE_A_CLAIM)
            own = [
                Evidence(id=number, about=str(about), text=text, link=link)
                for number, text in enumerate(shown, len(evidence) + 1)
            ]
            evidence += own
            cites = tuple(sentence.id for sentence in own)
            lines.append(Line(role="body", text=claim, about=str(about), cites=cites))
        try:
            return tasks.review(lines, Material(evidence=tuple(evidence)))
        except ModelError as error:
            return [[f"not reviewed: {error}"] for _ in batch]

    return [found for batch in each(ruled, batches(cases, _CLAIMS_A_CALL)) for found in batch]
