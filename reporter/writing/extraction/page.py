"""A page that needs no model: every line is a source's own headline or sentence."""

from collections.abc import Sequence

from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.records import Evidence, Line, Material, Project, Role, Story
from reporter.settings.briefing import Briefing
from reporter.stories.projects import PICKED_PROJECTS
from reporter.stories.ranking import front_page
from reporter.writing.extraction.projects import best_description
from reporter.writing.extraction.sentences import Quoting
from reporter.writing.extraction.subject import subject_lines


class Extraction:
    def __init__(self, briefing: Briefing, glossary: Glossary) -> None:
        self._briefing = briefing
        self._glossary = glossary

    def pick_news(self, candidates: Sequence[Story]) -> list[Story]:
        return front_page(candidates, self._briefing, self._glossary)

    def pick_projects(self, projects: Sequence[Project]) -> list[Project]:
        """The first of the ranked projects, passing over those that say nothing of themselves."""
        ranked = sorted(projects, key=lambda one: not (one.description or one.release))
        return ranked[:PICKED_PROJECTS]

    def write(self, material: Material, language: str) -> list[Line]:
        """A whole page. It has no summary, why or actions: no source wrote those."""
        full, briefs = self._sections(material, language)
        lines = [
            line for story in full for line in self.tell(story, material, language, brief=False)
        ]
        for story in briefs:
            lines += self.tell(story, material, language, brief=True)
        for project in material.every_project:
            lines += self.describe(project, material, language)
        return [*self.subject(lines, language), *lines]

    def tell(self, story: Story, material: Material, language: str, *, brief: bool) -> list[Line]:
        """A story with nothing to add to its headline is a brief, whatever was asked."""
        quoting = Quoting(story, material, language)
        if not brief and (told := quoting.full()):
            return [_line("headline", told[0]), *(_line("body", one) for one in told[1:])]
        return [_line("brief", quoting.brief())] if quoting.headlines else []

    def describe(self, project: Project, material: Material, language: str) -> list[Line]:
        description = best_description(project, material, language)
        return [_line("project", description)] if description else []

    def subject(self, lines: Sequence[Line], language: str) -> list[Line]:
        """From the page's headlines, those in its own language first."""
        headlines = [line for line in lines if line.role in ("headline", "brief")]
        headlines.sort(key=lambda line: language_of(line.text, language) != language)
        return subject_lines(
            headlines or [_named(line) for line in lines if line.role == "project"]
        )

    def _sections(self, material: Material, language: str) -> tuple[list[Story], list[Story]]:
        """The full stories and the briefs, each with those in another language last."""
        told = {
            story.id: self.tell(story, material, language, brief=story.brief_only)
            for story in material.stories
        }

        def foreign(story: Story, lines: int = 2) -> int:
            """How many of its first lines are in another language. A pinned one never yields."""
            if story.pinned:
                return 0
            return sum(
                language_of(line.text, language) != language for line in told[story.id][:lines]
            )

        # A story in another language gives way to those below it, unless it is a leading one.
        room = self._briefing.full_stories
        able = [story for story in material.stories if len(told[story.id]) > 1]
        ranked = sorted(enumerate(able), key=lambda one: one[0] + foreign(one[1]) * room * 0.4)
        full = {story.id for _, story in ranked[:room]}
        briefs = (story for story in material.stories if story.id not in full)
        return (
            sorted((story for story in able if story.id in full), key=foreign),
            sorted(briefs, key=lambda story: (story.older, foreign(story, lines=1))),
        )


def _line(role: Role, source: Evidence) -> Line:
    return Line(role=role, text=source.text, about=source.about, cites=(source.id,), by="source")


def _named(description: Line) -> Line:
    """On a day of projects alone, their names are the news."""
    return description.but(text=description.about)
