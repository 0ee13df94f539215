"""What the gate's checks make of an editor's changes. They warn, and the editor decides."""

from collections.abc import Iterator

from reporter.editing.changes import pieces
from reporter.gate.lines import check_line
from reporter.language.names import Glossary
from reporter.records import Edition, Finding, Line, Material, Story, Verdict, doubt


def warnings(before: Edition, after: Edition, glossary: Glossary) -> Iterator[Verdict]:
    stories = tuple(Story(id=e.id, items=(), project=e.project) for e in after.stories)
    watched = tuple(Story(id=event.id, items=()) for event in after.watched)
    material = Material(
        stories=stories, watched=watched, projects=after.projects, evidence=after.evidence
    )
    unlinked = {entry.id for entry in after.stories if not entry.links}
    for language, page in after.pages.items():
        old = before.pages[language]
        for line in page:
            problems: list[Finding] = []
            if line in old:
                problems += _old_figures(line, old, page)
            elif line.about in unlinked:
                advice = "To give it some, swap it for its link."
                problems.append(doubt("citation", f"It has no sources. {advice}"))
            elif line.by == "editor" and line.role != "note":
                # With no citation, a line is held to all the evidence that it could cite.
                checked = line if line.role in ("trend", "upcoming") else line.but(cites=())
                problems += check_line(checked, language, material, glossary)
            if problems:
                found = tuple(problems)
                yield Verdict(
                    language=language, round=0, line=line, problems=found, outcome="passed"
                )


def _old_figures(line: Line, old: tuple[Line, ...], new: tuple[Line, ...]) -> Iterator[Finding]:
    def said(page: tuple[Line, ...], other: tuple[Line, ...]) -> set[str]:
        return pieces(" ".join(x.text for x in page if x.about == line.about and x not in other))

    # A sentence that was only deleted corrects nothing.
    if line.about and (added := said(new, old)):
        for piece in sorted((said(old, new) - added) & pieces(line.text)):
            if piece[0].isdigit():
                yield doubt("figure", f"It still has {piece}, which you changed in this story.")
