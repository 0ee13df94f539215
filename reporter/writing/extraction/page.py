"""A page that needs no model: every line is a source's own headline or sentence."""

from collections.abc import Sequence

from reporter.language.detection import language_of
from reporter.records import Evidence, Line, Material, Project, Role, Story
from reporter.writing.extraction.projects import best_description
from reporter.writing.extraction.sentences import quoted
from reporter.writing.extraction.subject import subject_lines


def extracted(material: Material, language: str) -> list[Line]:
    """A whole page. It has no summary, why or actions: no source wrote those."""
    told = {s.id: tell(s, material, language, brief=s.brief_only) for s in material.stories}

    def foreign(story: Story) -> int:
        """How many of its first lines are in another language. A pinned one never yields."""
        lines = () if story.pinned else told[story.id][:2]
        return sum(language_of(line.text, language) != language for line in lines)

    able = sorted((story for story in material.stories if told[story.id][1:]), key=foreign)
    full = able[: material.places]
    briefs = [story for story in material.stories if story not in full]
    lines = [line for story in full for line in told[story.id]]
    for story in sorted(briefs, key=lambda story: (story.older, foreign(story) > 0)):
        lines += tell(story, material, language, brief=True)
    for project in material.every_project:
        lines += describe(project, material, language)
    return [*subject(lines, language), *lines]


def tell(story: Story, material: Material, language: str, *, brief: bool) -> list[Line]:
    """A story with nothing to add to its headline is a brief, whatever was asked."""
    told = quoted(material.evidence_on(story.id), language, brief=brief)
    lead: Role = "headline" if told[1:] else "brief"
    return [_line("body" if place else lead, one) for place, one in enumerate(told)]


def describe(project: Project, material: Material, language: str) -> list[Line]:
    description = best_description(project, material, language)
    return [_line("project", description)] if description else []


def subject(lines: Sequence[Line], language: str) -> list[Line]:
    """From the page's headlines, those in its own language first."""
    headlines = [line for line in lines if line.role in ("headline", "brief", "watched")]
    headlines.sort(key=lambda line: language_of(line.text, language) != language)
    # On a day of projects alone, their names are the news.
    return subject_lines(headlines or [x.but(text=x.about) for x in lines if x.role == "project"])


def _line(role: Role, source: Evidence) -> Line:
    return Line(role=role, text=source.text, about=source.about, cites=(source.id,), by="source")
