"""From the sources, the window and the memory to the candidates for the page."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cached_property

from sqlalchemy import Connection

from reporter.language.names import Glossary
from reporter.making.checkpoints import Articles, News, Projects
from reporter.records import Item, Told
from reporter.settings import Settings
from reporter.settings.sections import Fetch
from reporter.sources.articles import read_articles
from reporter.sources.news import each_stored, refresh_news
from reporter.sources.projects import gather_projects
from reporter.store import editions, memory, receipts, teaching
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.items import keep_articles
from reporter.stories.memory import as_printed
from reporter.stories.projects import rank_projects
from reporter.stories.ranking import rank
from reporter.stories.topic import worth_reading
from reporter.stories.watchlist import watched_events

THIN_WINDOW = timedelta(days=3)
STORY_MEMORY = timedelta(days=14)
MEMORY = timedelta(days=35)


def already_told(connection: Connection, name: str, day: date) -> list[Told]:
    """The stories and watchlist lines that are not to be told again, oldest first."""
    past = memory.recall(connection, name, day - STORY_MEMORY, day)
    stories = [t for t in past.told if t.items]
    listed = [t for t in past.watched if day - t.date <= receipts.LONGEST_WINDOW]
    rows = editions.released(connection, name, day, STORY_MEMORY.days)
    printed = {row.date: receipts.as_given(connection, row) for row in rows}
    stories = [as_printed(told, printed.get(told.date)) for told in stories]
    return sorted([*stories, *listed], key=lambda told: told.date)


def read_and_keep(db: Database, wanted: Sequence[Item], fetch: Fetch) -> dict[str, str]:
    """Their articles by link, which are stored for search."""
    texts = read_articles(wanted, fetch)
    with db.write() as connection:
        keep_articles(connection, texts)
    return texts


class Gathering:
    def __init__(
        self, db: Database, settings: Settings, row: EditionRow, until: datetime, glossary: Glossary
    ) -> None:
        self._db, self._settings, self._glossary, self._name = db, settings, glossary, row.briefing
        self._briefing, self._day, self._until = settings.briefings[row.briefing], row.date, until
        with db.read() as connection:
            self._since, self._first = receipts.window(connection, row.briefing, row.date, until)
            self._marks = [
                m for m in teaching.marks_of(connection, row.briefing) if m.weight(until)
            ]
            self._added = teaching.waiting(connection, row)

    def news(self) -> News:
        if not self._briefing.has_news:
            return self._ranked([]) if self._added else News()
        polled = refresh_news(
            self._db, self._settings, self._briefing, since=self._since, until=self._until
        )
        items, count = self._items(self._since)
        news = self._ranked(items)
        fit = sum(story.on_topic and not story.filler for story in news.candidates)
        wider = self._until - THIN_WINDOW
        # Leftovers fill out a thin day, but make no edition of a day with nothing new.
        # A model has judged them already.
        thin = 0 < fit < self._briefing.full_stories and not self._settings.llm
        if thin and not self._first and wider < self._since:
            widened, count = self._items(wider)
            listed = {item.identity for told in self._memory.watched for item in told.items}
            current = set(items)
            leftovers = [i for i in widened if i not in current and i.identity not in listed]
            news = self._ranked(items, leftovers)
        return news.but(items=count, answered=polled.answered, failures=polled.failures)

    def _items(self, since: datetime) -> tuple[list[Item], int]:
        stored = each_stored(
            self._db, self._briefing, since=since, until=self._until, first=self._first
        )
        return worth_reading(stored, self._briefing, self._glossary)

    def _ranked(self, items: Sequence[Item], leftovers: Sequence[Item] = ()) -> News:
        told = self.told
        ranking = rank(
            items,
            self._briefing,
            [one for one in told if not one.watched],
            self._glossary,
            self._until,
            leftovers,
            self._marks,
            self._added,
        )
        stories = (*ranking.candidates, *ranking.left_out)
        watched = tuple(watched_events(stories, self._briefing, told, self._glossary))
        candidates, left_out = ranking.candidates, ranking.left_out
        if self._briefing.watch_only:
            added = (story for story in candidates if story.added)
            mine = {one.id: one.but(on_topic=True) for one in (*watched, *added)}
            others = (story for story in stories if story.id not in mine)
            candidates = tuple(mine.values())
            left_out = tuple(one.but(why=f"Not on a watched name. {one.why}") for one in others)
        if not self._settings.llm:  # Only the headlines and reasons are ever read again.
            left_out = tuple(
                story.but(items=tuple(item.but(summary="") for item in story.items))
                for story in left_out
            )
        return News(
            candidates=candidates,
            left_out=left_out,
            watched=watched,
            marks=tuple(self._marks),
            added=tuple(self._added),
        )

    @cached_property
    def told(self) -> list[Told]:
        with self._db.read() as connection:
            return already_told(connection, self._name, self._day)

    @cached_property
    def _memory(self) -> memory.Recalled:
        """Further back than `told`. Only projects and a thin day need it."""
        with self._db.read() as connection:
            return memory.recall(connection, self._name, self._day - MEMORY, self._day)

    def projects(self) -> Projects:
        if not self._briefing.github.wanted:
            return Projects()
        found, polled = gather_projects(
            self._db, self._settings, self._briefing, since=self._since, until=self._until
        )
        ranked = rank_projects(found, self._briefing, self._memory.told, self._day, self._glossary)
        return Projects(
            answered=polled.answered,
            failures=polled.failures,
            found=tuple(found),
            candidates=tuple(ranked),
        )

    def articles(self, wanted: Sequence[Item]) -> Articles:
        return Articles(texts=read_and_keep(self._db, wanted, self._settings.fetch))
