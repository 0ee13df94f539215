"""What an edition is written from."""

import datetime as dt
from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import Literal, Self

from reporter.records.base import Names, Record
from reporter.records.news import Project, Story


class Link(Record):
    url: str
    title: str
    language: str
    outlet: Names
    origin: Names | None = None
    """The original reporter, where the outlet only carries the text."""
    private: bool | None = None
    """As its item. None where that was not recorded."""


class Telling(Record):
    """A story as one daily edition told it."""

    date: date
    story: str
    """Its id in that edition."""
    url: str = ""
    """Its first source, to link where that edition has no address."""

    @classmethod
    def of(cls, day: dt.date, story: str, links: Sequence[Link]) -> Self:
        return cls(date=day, story=story, url=links[0].url if links else "")


class Evidence(Record):
    """One numbered source sentence."""

    id: int
    about: str
    """A story's id, or a project's `owner/name`."""
    text: str
    link: Link
    kind: Literal["headline", "text", "social"] = "text"
    published: datetime | None = None
    primary: bool = False
    """From a party to the event, or an authority, rather than from a reporter."""
    core: bool = False
    """The one sentence that best states its story's news."""
    told: Telling | None = None
    """In a weekly review, the story that it was first evidence for."""


class Printed(Record):
    """What an earlier edition said on the same affair as one of today's stories."""

    about: str
    date: date
    texts: dict[str, str]
    """By language, the default first."""
    telling: Telling | None = None
    """Set where it is surely the same affair, so that readers may be sent there."""


class Theme(Record):
    """A name or subject that is in more stories than it usually is."""

    name: Names
    count: int
    usual: float
    """Stories an edition, over the stored previous weeks."""
    stories: tuple[str, ...]
    links: tuple[Link, ...]


class Material(Record):
    stories: tuple[Story, ...] = ()
    """The front page, in order."""
    background: tuple[Story, ...] = ()
    """Runners-up, which only trends and upcoming events may cite."""
    projects: tuple[Project, ...] = ()
    themes: tuple[Theme, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    earlier: tuple[Printed, ...] = ()
    cutoff: datetime | None = None
    """In the briefing's zone."""

    @property
    def every_project(self) -> tuple[Project, ...]:
        """Those shown with a story too."""
        return (*(story.project for story in self.stories if story.project), *self.projects)

    def evidence_on(self, about: str) -> list[Evidence]:
        return [sentence for sentence in self.evidence if sentence.about == about]

    def told_before(self, about: str) -> tuple[Telling, ...]:
        return tuple(one.telling for one in self.earlier if one.about == about and one.telling)

    def items_cited(self, cites: Collection[int]) -> list[Evidence]:
        """Every sentence of the items that these sentences come from."""
        items = {(each.about, each.link.url) for each in self.evidence if each.id in cites}
        return [each for each in self.evidence if (each.about, each.link.url) in items]
