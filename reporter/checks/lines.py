"""The checks on one line of a page: what it cites, how it is written, and what it says."""

from collections.abc import Iterator
from itertools import groupby

from reporter.checks.claims import check_claim
from reporter.checks.implied_dates import implied_dates
from reporter.checks.style import wrong_form, wrong_language, wrong_style
from reporter.checks.urls import split_links
from reporter.language.names import Glossary
from reporter.records import Evidence, Finding, Line, Material, Project, veto


def check_line(line: Line, language: str, material: Material, glossary: Glossary) -> list[Finding]:
    """The vetoes and doubts. None means that the line may run."""
    if line.by == "source":
        return []
    cited = [sentence for sentence in material.evidence if sentence.id in line.cites]
    citable = _citable(line, material)
    if line.by == "editor" and not line.cites:
        cited = [sentence for sentence in material.evidence if sentence.about in citable]
    elif problems := list(_wrong_citations(line, cited, citable)):
        return [veto("citation", problem) for problem in problems]

    language = language.partition("-")[0]
    if malformed := list(wrong_form(line, language)):
        return malformed
    evidence = material.items_cited({sentence.id for sentence in cited})
    items = groupby(evidence, key=lambda sentence: sentence.link.url)
    source = "\n\n".join(_text_of(list(item)) for _, item in items)
    context = "\n".join(dict.fromkeys(_context(evidence, material)))
    links, text = split_links(line.text, glossary, f"{source}\n{context}")
    found = [
        *(veto("link", f"Leave out {link}: it would become a link.") for link in links),
        *wrong_language(text, language, glossary),
        *wrong_style(text, language, source, glossary),
        *check_claim(text, source, glossary, context=context, language=language),
    ]
    return list(dict.fromkeys(found))


def _text_of(item: list[Evidence]) -> str:
    return "\n".join(filter(None, dict.fromkeys([item[0].link.title, *(s.text for s in item)])))


def _citable(line: Line, material: Material) -> set[str]:
    """What a line must rest on: its story or project, or else anything on the page."""
    subjects = {sentence.about for sentence in material.evidence}
    if not line.about or line.about not in subjects:
        return subjects
    projects = (story.project for story in material.stories if story.id == line.about)
    return {line.about, *(project.repo for project in projects if project)}


def _wrong_citations(line: Line, cited: list[Evidence], citable: set[str]) -> Iterator[str]:
    if not line.cites:
        yield "It cites nothing. Cite the numbered source sentences that it rests on."
        return
    for number in sorted(set(line.cites) - {sentence.id for sentence in cited}):
        yield f"There is no source sentence {number}."
    if cited and citable.isdisjoint(sentence.about for sentence in cited):
        yield "It cites no line of its own story."
    if line.role == "trend" and len({sentence.about for sentence in cited}) < 2:
        yield "A trend must cite at least two different stories."


def _context(evidence: list[Evidence], material: Material) -> Iterator[str]:
    """What the records say beside the cited items' own sentences."""
    for sentence in evidence:
        yield from sentence.link.outlet.values()
        yield from (sentence.link.origin or {}).values()
        yield from implied_dates(sentence)
    subjects = {sentence.about for sentence in evidence}
    for project in material.every_project:
        if project.repo in subjects:
            yield from _project_facts(project)


def _project_facts(project: Project) -> Iterator[str]:
    yield f"GitHub {project.repo}"
    yield from (str(count) for count in (project.stars, project.stars_gained) if count)
    if project.gain_days:
        yield f"{project.gain_days} days"
    if project.release:
        yield project.release.tag
