"""What is collected, and the stories made of it."""

from datetime import date, datetime, timedelta
from typing import Literal

from reporter.records.base import Record

_IN_FULL, _FADED = timedelta(days=60), timedelta(days=180)


class Item(Record):
    """One entry of a source. Its text is plain, and its link is tidied and http(s)."""

    source: str
    """The feed's own name, which is not always the publisher's."""
    title: str
    url: str
    published: datetime | None = None
    summary: str = ""
    kind: Literal["article", "listing", "paper"] = "article"
    """A listing is an aggregator's pointer to someone else's page."""
    points: int | None = None
    weight: float = 1.0
    guid: str = ""
    """The source's own id for the entry, where that says more than the link."""
    shares_link: bool = False
    """Other entries of its source have the same link, so that page is not about this one alone."""
    outlet: str = ""
    """The publisher, where the link is an aggregator's and does not tell."""
    cluster: str = ""
    """An aggregator listed this as coverage of the story at that link, which may be its own."""
    private: bool = False
    """From a newsletter, or a source that needs a login."""

    @property
    def identity(self) -> str:
        """Equal for two listings of one report, and different for entries that share a link."""
        return f"{self.url} {self.guid or self.title}" if self.shares_link else self.url


class Release(Record):
    tag: str
    url: str
    published: datetime
    notes: str = ""


class Project(Record):
    repo: str
    url: str
    description: str = ""
    topics: tuple[str, ...] = ()
    stars: int | None = None
    stars_gained: int | None = None
    gain_days: int | None = None
    """The period over which `stars_gained` was counted."""
    release: Release | None = None
    searched: bool = False
    """Found by one of the briefing's own queries, rather than on the general trending page."""


class SourceFailure(Record):
    source: str
    reason: str
    name: str = ""
    """What readers know it as; `source` may be an address."""


class Story(Record):
    """One event, and every item that tells it, the best account first."""

    id: str
    """Short, and unique within a run: `s1` is the best candidate."""
    items: tuple[Item, ...]
    score: float = 0.0
    on_topic: bool = True
    outlets: int = 1
    """Independent publishers."""
    update: bool = False
    """Already told, and back with new facts."""
    told_as: str = ""
    """For an update, the headline under which it was told."""
    brief_only: bool = False
    """Rests on a bare headline or a social post, or is `older`."""
    filler: bool = False
    """A review, a deal or the like, with which code does not fill a page."""
    older: bool = False
    """From before the edition's own window, so it follows the day's news."""
    feedback: float = 0.0
    """The marks of "more" that bear on it, less those of "less"."""
    added: bool = False
    """By `reporter add`."""
    pinned: bool = False
    """Added to lead the page."""
    why: str = ""
    """Why it ranks where it does, or was left out, in plain words."""
    project: Project | None = None
    watched: str = ""
    """For an event of the watchlist, the name that it concerns."""


class Mark(Record):
    """An editor's wish for more or less of a story's kind."""

    items: tuple[Item, ...]
    """The story's reports, the marked one first."""
    more: bool
    at: datetime
    by: str = ""

    @property
    def title(self) -> str:
        return self.items[0].title

    @property
    def word(self) -> str:
        return "more" if self.more else "less"

    def weight(self, now: datetime) -> float:
        """From 1, while it is recent, to 0."""
        return max(0, min((_FADED - (now - self.at)) / (_FADED - _IN_FULL), 1))


class Addition(Record):
    """A page that a person found, waiting for the next edition."""

    item: Item
    pinned: bool = False


class Told(Record):
    """What an earlier edition said, so that a later one does not say it again."""

    date: date
    items: tuple[Item, ...] = ()
    repo: str | None = None
    release: str | None = None
    watched: bool = False
    """Only listed on the watchlist, so it may still run as a story."""
