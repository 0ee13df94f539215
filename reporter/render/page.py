"""One language of an edition, as plain data in the reader's words.

Every string is one line of plain text, which each format must escape in its own way. Every
address is http(s), and holds no space, quote, parenthesis or angle bracket.
"""

from reporter.records import Record
from reporter.render.plain import joined


class TextRun(Record):
    """Sentences in a row that have one author and one language."""

    text: str
    language: str = ""
    """Set where it is not the page's."""
    mark: str = ""
    """Whose words these are, or in what language, in brackets."""


class Passage(Record):
    runs: tuple[TextRun, ...] = ()

    @property
    def text(self) -> str:
        return joined(part for run in self.runs for part in (run.text, run.mark))

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __str__(self) -> str:
        return self.text


class Anchor(Record):
    name: str
    url: str


class LinkGroup(Record):
    """Links in one language."""

    label: str = ""
    """Such as "In Chinese:"."""
    links: tuple[Anchor, ...]


class ProjectView(Record):
    repo: str
    url: str | None
    figures: str = ""
    """Stars, and the gain with its period."""
    release: Anchor | None = None
    description: Passage = Passage()


class Point(Record):
    """A trend, an upcoming event, an action, or a step of an affair."""

    lead: str = ""
    text: Passage
    sources: tuple[LinkGroup, ...] = ()


class StoryView(Record):
    id: str
    headline: Passage
    """For a brief, its one line."""
    update: str = ""
    """The word for an update, if this is one."""
    steps: tuple[Point, ...] = ()
    """In a weekly review, each led by its date."""
    standing: str = ""
    """In a weekly review, the words that lead the body."""
    body: Passage = Passage()
    why: Passage = Passage()
    note: Passage = Passage()
    project: ProjectView | None = None
    sources: tuple[LinkGroup, ...] = ()


class WatchedName(Record):
    name: str
    lines: tuple[Point, ...]
    more: tuple[Point, ...] = ()
    """Those that do not fit, which only the web page lists."""

    def shorter(self) -> "WatchedName":
        kept = len(self.lines) * 2 // 3
        return self.but(lines=self.lines[:kept], more=self.lines[kept:] + self.more)


class NoticeView(Record):
    label: str
    text: Passage


class Quote(Record):
    """What a story cites from one report, in the report's own order and language."""

    outlet: str
    url: str | None
    language: str
    """Set where it is not the page's."""
    sentences: tuple[str, ...]


class PageFrame(Record):
    """What stands above and below the news."""

    language: str
    title: str
    subject: str
    preheader: str = ""
    dateline: tuple[str, ...]
    notices: tuple[NoticeView, ...] = ()
    """That this is a sample or a correction, and the editor's note."""
    summary: Passage = Passage()
    footer: str
    """How the page was made."""
    missing: tuple[str, ...] = ()
    """The sources that failed."""


class Page(PageFrame):
    heading: str = ""
    """Over the stories."""
    stories: tuple[StoryView, ...] = ()
    briefs: tuple[StoryView, ...] = ()
    watched: tuple[WatchedName, ...] = ()
    projects: tuple[ProjectView, ...] = ()
    trends: tuple[Point, ...] = ()
    upcoming: tuple[Point, ...] = ()
    actions: tuple[Point, ...] = ()

    @property
    def alone(self) -> bool:
        """One story is all of it, as in urgent news, and so needs no heading or number."""
        others = (self.watched, self.projects, self.trends, self.upcoming, self.actions)
        return len(self.stories + self.briefs) == 1 and not any(others)
