"""What is collected, and the stories made of it."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from pydantic import Field

from reporter.records.base import Record

_IN_FULL, _FADED = timedelta(days=60), timedelta(days=180)
_NEVER = datetime.max.replace(tzinfo=UTC)


# Every link of a told story is remembered, but the text of only the best few accounts.
ACCOUNTS_KEPT, TEXT_KEPT = 4, 800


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
    source_id: str = ""
    """The digest of its source's key, by which a source that is made private later is known."""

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


class Telling(Record):
    """Where a story was printed."""

    date: date
    story: str
    """Its id."""
    url: str = ""
    """Its first source, to link where that edition has no address."""


class Told(Record):
    """What an earlier edition said, so that a later one does not say it again."""

    date: date
    items: tuple[Item, ...] = ()
    repo: str | None = None
    release: str | None = None
    watched: bool = False
    """Only listed on the watchlist, so it may still run as a story."""
    printed: dict[str, str] = Field(default_factory=dict, exclude_if=lambda texts: not texts)
    """By language, as readers got it. It comes from the edition, and so do the `tellings`."""
    tellings: tuple[Telling, ...] = Field((), exclude_if=lambda places: not places)
    """Its own, after that of the story which it continued."""

    def text_in(self, language: str) -> str:
        return self.printed.get(language) or next(iter(self.printed.values()), self.items[0].title)


class Story(Record):
    """One event, and every item that tells it, the best account first."""

    id: str
    """From `story_id`, so it names the event whatever its rank, run or revision."""
    items: tuple[Item, ...]
    event: str = ""
    """What the picking agent chose it for."""
    read: tuple[str, ...] = ()
    """The links of the reports that the picking agent wants read."""
    score: float = 0.0
    on_topic: bool = True
    outlets: int = 1
    """Independent publishers."""
    continues: Told | None = None
    """The last story that was told of its affair."""
    update: bool = False
    """It brings new facts on that very story."""
    brief_only: bool = False
    filler: bool = False
    """A review, a deal or the like, with which code does not fill a page."""
    older: bool = False
    """From before the edition's own window, so it follows the day's news."""
    muted: bool = False
    """By the settings, its told links or an order in its headline. No model sees it."""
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
    """The watched name that it concerns."""


def remember(story: Story, day: date) -> Told:
    items = (
        item.but(summary=item.summary[:TEXT_KEPT] if place < ACCOUNTS_KEPT else "")
        for place, item in enumerate(story.items)
    )
    return Told(date=day, items=tuple(items))


def story_id(items: Iterable[Item]) -> str:
    """From the first report of the event, which later coverage does not change."""
    first = min(items, key=lambda item: (item.published or _NEVER, item.identity, item.title))
    return "s" + hashlib.sha256(f"{first.identity} {first.title}".encode()).hexdigest()[:7]


class Ranking(Record):
    """Code's stories of a window."""

    candidates: tuple[Story, ...] = ()
    """Best first."""
    left_out: tuple[Story, ...] = ()
    """Below the line, muted or already told."""
    watched: tuple[Story, ...] = ()


class Picks(Record):
    stories: tuple[Story, ...] = ()
    watched: tuple[Story, ...] = ()
    repeats: tuple[Story, ...] = ()
    """Left out by the model as told already."""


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
