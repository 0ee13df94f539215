"""Marking the story behind a link, and adding a page to the next edition."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection

from reporter.errors import UsageError
from reporter.records import Addition, Item, Link, Mark
from reporter.settings import Settings
from reporter.settings.sources import without_login
from reporter.sources.urls import as_typed, tidy
from reporter.store import editions, teaching
from reporter.store.database import Database

_EDITIONS_SEARCHED = 90
_REPORTS_KEPT = 20
_TEXT_KEPT = 500


class Teaching:
    def __init__(self, db: Database, settings: Settings, briefing: str) -> None:
        self._db, self._settings, self._briefing = db, settings, briefing

    def marks(self) -> list[Mark]:
        with self._db.read() as connection:
            return teaching.marks_of(connection, self._briefing)

    def mark(self, url: str, *, more: bool, by: str = "") -> Mark:
        with self._db.read() as connection:
            reports = self._reports(connection, _forms(url))
        if not reports:
            raise UsageError(
                f"No recent story or collected item has the link {without_login(url)[:200]}. "
                "If no source listed it, `reporter add` it first."
            )
        kept = tuple(i.but(summary=i.summary[:_TEXT_KEPT]) for i in reports[:_REPORTS_KEPT])
        mark = Mark(items=kept, more=more, at=datetime.now(UTC), by=by)
        with self._db.write() as connection:
            teaching.mark(connection, self._briefing, mark)
        return mark

    def unmark(self, url: str) -> list[Mark]:
        with self._db.write() as connection:
            if gone := teaching.unmark(connection, self._briefing, _forms(url)):
                return gone
        raise UsageError(f"No mark has the link {without_login(url)[:200]}.")

    def add(self, url: str, *, pinned: bool) -> Addition:
        from reporter.sources.articles import read_link  # The idle service loads no parser.

        addition = Addition(item=read_link(_forms(url)[0], self._settings.fetch), pinned=pinned)
        with self._db.write() as connection:
            teaching.add(connection, self._briefing, addition)
        return addition

    def withdraw(self, url: str) -> None:
        with self._db.write() as connection:
            if not teaching.withdraw(connection, self._briefing, _forms(url)):
                raise UsageError(f"{without_login(url)[:200]} was not added.")

    def _reports(self, connection: Connection, forms: Sequence[str]) -> list[Item]:
        """The item at the link, then the other reports of the story that an edition made of it."""
        stories = (
            links for links in self._printed(connection) if {x.url for x in links} & {*forms}
        )
        links = sorted(next(stories, ()), key=lambda link: link.url not in forms)
        stored = teaching.items_at(connection, [link.url for link in links] or forms)
        return [
            stored.get(link.url) or Item(source=link.outlet["en"], title=link.title, url=link.url)
            for link in links
        ] or [*stored.values()][:1]

    def _printed(self, connection: Connection) -> Iterator[Sequence[Link]]:
        for row in editions.recent(connection, self._briefing, limit=_EDITIONS_SEARCHED):
            if row.revision:
                edition = editions.read(connection, row.id, row.revision)
                yield from (story.links for story in edition.stories)
                yield from (event.links for event in edition.watched)


def _forms(typed: str) -> list[str]:
    """The link as it is stored, then as a browser or a report may have changed it."""
    if not (url := tidy(as_typed(typed.strip().strip("<>")))):
        raise UsageError(
            f"{without_login(typed)[:80]} is not a link such as https://example.com/news."
        )
    bare = url.partition("://")[2].removeprefix("www.")
    paths = {bare, bare.partition("#")[0], bare.replace("%28", "(").replace("%29", ")")}
    return [url] + [
        f"{scheme}://{www}{path.removesuffix('/')}{slash}"
        for scheme in ("https", "http")
        for www in ("", "www.")
        for path in paths
        for slash in ("", "/")
    ]
