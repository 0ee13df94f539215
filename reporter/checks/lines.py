"""The checks on one line of a page: what it cites, how it is written, and what it says."""

from collections.abc import Iterator
from itertools import groupby
from urllib.parse import urlsplit

from reporter.checks.claims import check_claim
from reporter.checks.implied_dates import implied_dates
from reporter.checks.style import wrong_form, wrong_language, wrong_style
from reporter.checks.urls import split_links
from reporter.language.calendar import is_dated
from reporter.language.names import Glossary
from reporter.records import Evidence, Finding, Line, Material, Project, veto

_ABOUT_ONE_THING = ("headline", "step", "body", "why", "brief", "project")


def check_line(line: Line, language: str, material: Material, glossary: Glossary) -> list[Finding]:
    """The vetoes and doubts. None means that the line may run."""
    if line.by == "source":
        return []
    cited = [sentence for sentence in material.evidence if sentence.id in line.cites]
    if line.by == "editor" and not line.cites:
        allowed = _citable(line, material)
        cited = [sentence for sentence in material.evidence if sentence.about in allowed]
    elif problems := list(_wrong_citations(line, cited, material)):
        return [veto("citation", problem) for problem in problems]

    language = language.partition("-")[0]
    if malformed := list(wrong_form(line, language)):
        return malformed
    links, text = split_links(line.text, glossary)
    evidence = material.items_cited({sentence.id for sentence in cited})
    items = groupby(evidence, key=lambda sentence: sentence.link.url)
    source = "\n\n".join(_text_of(list(item)) for _, item in items)
    advice = "it would become a link. Name a site without its ending."
    found = [
        *(veto("link", f"Leave out {link}: {advice}") for link in links),
        *wrong_language(text, language, glossary),
        *wrong_style(text, language, source, glossary),
        *check_claim(
            text,
            source,
            glossary,
            context="\n".join(dict.fromkeys(_context(line, evidence, material))),
            language=language,
        ),
    ]
    return list(dict.fromkeys(found))


def _text_of(item: list[Evidence]) -> str:
    return "\n".join(filter(None, dict.fromkeys([item[0].link.title, *(s.text for s in item)])))


def _citable(line: Line, material: Material) -> set[str]:
    """The stories and projects whose evidence the line may cite."""
    stories = material.stories + (material.background if line.role in ("trend", "upcoming") else ())
    projects = material.every_project
    if line.role in _ABOUT_ONE_THING:
        stories = tuple(story for story in stories if story.id == line.about)
        projects = tuple(project for project in projects if project.repo == line.about)
    projects += tuple(story.project for story in stories if story.project)
    return {story.id for story in stories} | {project.repo for project in projects}


def _wrong_citations(line: Line, cited: list[Evidence], material: Material) -> Iterator[str]:
    if not line.cites:
        yield "It cites nothing. Cite the numbered source sentences that it rests on."
        return
    for number in sorted(set(line.cites) - {sentence.id for sentence in cited}):
        yield f"There is no source sentence {number}."
    allowed = _citable(line, material)
    place = "this story" if line.role in _ABOUT_ONE_THING else "a story on the page"
    for sentence in cited:
        if sentence.about not in allowed:
            yield f"Source sentence {sentence.id} is not about {place}."
    # A story and the project that it is about are one event.
    events = {story.project.repo: story.id for story in material.stories if story.project}
    if line.role == "trend" and len({events.get(each.about, each.about) for each in cited}) < 2:
        yield "A trend must cite at least two different stories."
    if line.role == "upcoming" and not any(is_dated(s.text, s.link.language) for s in cited):
        yield "Cite the source sentence that says when it will happen, or withdraw the line."


def _context(line: Line, evidence: list[Evidence], material: Material) -> Iterator[str]:
    """What the records say beside the cited items' own sentences."""
    for sentence in evidence:
        yield urlsplit(sentence.link.url).netloc
        yield from sentence.link.outlet.values()
        yield from (sentence.link.origin or {}).values()
        yield from implied_dates(sentence)
    subjects = {sentence.about for sentence in evidence}
    for project in material.every_project:
        if project.repo in subjects:
            yield from _project_facts(project)
    if line.role == "trend":
        yield str(len(subjects))
        for theme in material.themes:
            if subjects & set(theme.stories):
                yield from theme.name.values()
                yield f"{theme.count}; {theme.usual:g}; {theme.usual:.1f}; {theme.usual:.0f}"


def _project_facts(project: Project) -> Iterator[str]:
    yield f"GitHub {project.repo}"
    yield from (str(count) for count in (project.stars, project.stars_gained) if count)
    if project.gain_days:
        yield f"{project.gain_days} days"
    if project.release:
        yield project.release.tag
