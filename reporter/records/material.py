"""What an edition is written from."""

from collections.abc import Collection
from datetime import datetime, tzinfo
from typing import Literal

from reporter.records.base import Names, Record
from reporter.records.news import Project, Story, Telling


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
