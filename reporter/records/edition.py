"""An edition, what it is written from, and what the gate found."""

import datetime as dt
from collections.abc import Collection, Iterable
from datetime import date, datetime, tzinfo
from typing import Any, Literal, get_args

from pydantic import Field, model_validator

from reporter.records.base import Names, Record
from reporter.records.news import Project, SourceFailure, Story, Telling

# What the gate has against a line.

Objection = Literal[
    "swapped",
    "negated",
    "overstated",
    "miscredited",
    "added",
    "accusation",
    "disputed",
    "outdated",
    "one_sided",
    "planted",
]
"""The reviewer's verdicts against a line."""

Fault = Literal[
    Objection,
    "figure",
    "date",
    "name",
    "quotation",
    "link",
    "wording",
    "citation",
    "language",
    "style",
    "form",
    "unreviewed",
    "other",
]


class Finding(Record):
    kind: Fault
    message: str
    """In words that a writer can act on."""
    certain: bool = True
    """A veto is final. A doubt is not: the reviewer may clear it by quoting the evidence."""

    def __str__(self) -> str:
        return self.message

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, stored: Any) -> Any:
        """A stored finding may be its message alone, with the reviewer's verdict at its start."""
        if not isinstance(stored, str):
            return stored
        verdict = stored.removeprefix("reviewer, ").partition(":")[0]
        return {"kind": verdict if verdict in get_args(Objection) else "other", "message": stored}


def veto(kind: Fault, message: str) -> Finding:
    return Finding(kind=kind, message=message)


def doubt(kind: Fault, message: str) -> Finding:
    return Finding(kind=kind, message=message, certain=False)


# What an edition is written from.


class Link(Record):
    url: str
    title: str
    language: str
    outlet: Names
    origin: Names | None = None
    """The original reporter, where the outlet only carries the text."""
    private: bool | None = None
    """As its item. None where that was not recorded."""
    source_id: str = ""

    @property
    def report(self) -> tuple[str, str]:
        """With its title, since the entries of a newsletter may share a link."""
        return self.url, self.title


class Evidence(Record):
    """One numbered source sentence."""

    id: int
    about: str
    """A story's id, or a project's `owner/name`."""
    text: str
    link: Link
    kind: Literal["headline", "text", "social", "printed"] = "text"
    """`printed` is no outlet's sentence, but our own in `told`, which rested on `link`."""
    published: datetime | None = None
    told: Telling | None = None
    """In a weekly review, the story that printed it."""


class Theme(Record):
    """A name or subject that was in more stories than usual. Only stored editions have any."""

    name: Names
    count: int
    usual: float
    """Stories an edition, over the stored previous weeks."""
    stories: tuple[str, ...]
    links: tuple[Link, ...]


class Material(Record):
    stories: tuple[Story, ...] = ()
    """The front page, in order."""
    places: int = 0
    """How many of them may run in full."""
    watched: tuple[Story, ...] = ()
    projects: tuple[Project, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    cutoff: datetime | None = None
    """In the briefing's zone."""

    @property
    def zone(self) -> tzinfo | None:
        return self.cutoff.tzinfo if self.cutoff else None

    @property
    def every_project(self) -> tuple[Project, ...]:
        """Those shown with a story too."""
        return (*(story.project for story in self.stories if story.project), *self.projects)

    def evidence_on(self, about: str) -> list[Evidence]:
        return [sentence for sentence in self.evidence if sentence.about == about]

    def items_cited(self, cites: Collection[int]) -> list[Evidence]:
        """Every sentence of the items that these sentences come from."""
        items = {(each.about, each.link.url) for each in self.evidence if each.id in cites}
        return [each for each in self.evidence if (each.about, each.link.url) in items]


# The edition. Markdown, HTML, mail, feed and chat are views of it.

State = Literal["making", "published", "awaiting_approval", "held", "empty", "failed", "expired"]
Cause = Literal["nothing_new", "outage", "run_failed", "model_failed", "gate_cut", "outdated"]
"""Why an edition is empty, failed or held, or why a redo came to nothing."""
Kind = Literal["daily", "weekly"]

Role = Literal[
    "subject",
    "preheader",
    "summary",
    "headline",
    "body",
    "step",
    "why",
    "brief",
    "project",
    "trend",
    "watched",
    "upcoming",
    "action",
    "note",
]
LEADS: tuple[Role, ...] = ("headline", "brief")
"""A story has one of these."""
OPINION: tuple[Role, ...] = ("why", "trend", "action")


def slug(day: date, kind: Kind) -> str:
    """What tells an edition from its briefing's others in file names, addresses and keys."""
    return str(day) if kind == "daily" else f"{day}-{kind}"


class Line(Record):
    """One sentence or headline of a page.

    A story runs in full if it has a `headline` line, and as one line if it has a `brief`.
    A trend, an upcoming event or an action may open with a lead-in that ends at its first colon.
    In a weekly review a story is an affair: its `step` lines are dated by the evidence that they
    cite, and its `body` says where it stands.
    """

    role: Role
    text: str
    about: str = ""
    """The story's id or the project's `owner/name`, for the roles that belong to one."""
    cites: tuple[int, ...] = ()
    by: Literal["model", "source", "editor"] = "model"

    @property
    def is_quoted(self) -> bool:
        """A source's own sentence, as against its headline."""
        naming = ("subject", "preheader", "headline", "brief", "project")
        return self.by == "source" and self.role not in naming


class Verdict(Record):
    """What the gate made of one line in one round."""

    language: str
    round: int
    line: Line
    problems: tuple[Finding, ...] = ()
    outcome: Literal["passed", "sent_back", "cut"]


class Entry(Record):
    id: str
    links: tuple[Link, ...]
    update: bool = False
    project: Project | None = None
    earlier: tuple[Telling, ...] = ()
    """Where its affair was told before, oldest first."""


class Watched(Record):
    """An event on the watchlist. A page with no `watched` line on it shows a link's headline."""

    id: str
    name: str
    """As the settings have it."""
    spellings: Names
    links: tuple[Link, ...]
    """Those whose headlines have the name come first."""
    fits: bool = True
    """Its name has a line for each that does. The rest are listed only on the web and in JSON."""
    told: date | None = None
    """In a weekly review, the date of the edition that had it."""

    def link_for(self, language: str) -> Link:
        return next((link for link in self.links if link.language == language), self.links[0])

    def is_among(self, stories: Iterable[Entry]) -> bool:
        own = {link.report for link in self.links}
        return any(link.report in own for story in stories for link in story.links)


class Correction(Record):
    """A change after publication, and the editor's notice of it, if there is one."""

    at: datetime | None = None
    changed: tuple[str, ...] = ()
    """The languages whose page changed."""
    notes: dict[str, str] = Field(default_factory=dict)
    """What was wrong, by language."""
    replaces: int = 0
    """The last revision that had the fault."""


class Edition(Record):
    briefing: str
    kind: Kind = "daily"
    titles: dict[str, str]
    """The briefing's title in each language of `pages`."""
    date: date
    cutoff: datetime
    timezone: str
    pages: dict[str, tuple[Line, ...]]
    """By language, the default first. The order of its lines is a page's order of stories."""
    stories: tuple[Entry, ...] = ()
    watched: tuple[Watched, ...] = ()
    """Name by name, and none that `stories` tell."""
    projects: tuple[Project, ...] = ()
    themes: tuple[Theme, ...] = ()
    """Shown with their counts on a page that has no written trend."""
    evidence: tuple[Evidence, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    written_by: Literal["model", "extraction"] = "extraction"
    stand_ins: dict[str, str] = Field(default_factory=dict)
    """Why extraction stood in, by step: pick_news, pick_projects, analyse, write or review."""
    articles_read: int = 0
    failed_sources: tuple[SourceFailure, ...] = ()
    sample: bool = False
    corrections: tuple[Correction, ...] = ()
    """Oldest first."""
    edited: bool = False
    warnings: tuple[Verdict, ...] = ()
    """What the checks have against lines that an editor chose to keep."""
    set_aside: dict[str, tuple[Line, ...]] = Field(default_factory=dict)
    """By language, lines taken off the page because an editor changed what they rested on."""
    reviewed: tuple[dt.date, ...] = ()
    """For a weekly review, the dates of the editions that it rests on."""

    @property
    def slug(self) -> str:
        return slug(self.date, self.kind)

    @property
    def every_project(self) -> tuple[Project, ...]:
        """Those shown with a story too."""
        return (*(story.project for story in self.stories if story.project), *self.projects)

    def language_for(self, wanted: str | None = None) -> str:
        """That one if there is a page in it, or else the default."""
        return wanted if wanted in self.pages else next(iter(self.pages))

    def page(self, language: str | None = None) -> tuple[Line, ...]:
        return self.pages[self.language_for(language)]

    def leads(self, language: str | None = None) -> list[Line]:
        """Each story's first line. Full stories come before briefs, as on the page."""
        return [line for role in LEADS for line in self.page(language) if line.role == role]

    def watched_line(self, event: Watched, language: str) -> str:
        page = self.pages[language]
        written = (one.text for one in page if (one.role, one.about) == ("watched", event.id))
        return next(written, event.link_for(language).title)

    @model_validator(mode="before")
    @classmethod
    def _with_corrections(cls, stored: Any) -> Any:
        """A stored revision may have one undated `correction` for all languages."""
        if isinstance(stored, dict) and (note := stored.get("correction")):
            notice = Correction(notes=dict.fromkeys(stored["pages"], note))
            return stored | {"corrections": (notice,), "edited": True}
        return stored
