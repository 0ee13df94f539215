"""Whether a year of editions slows a run: `python -m benchmarks.history [FOLDER]`.

Every day stores 500 items, an edition and its memory, and prunes as a run does. On a few days it
also times the work that history could slow: recalling, reading the window, ranking and pruning.
"""

import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from benchmarks.stories import RECORDED, read_items
from reporter.language.names import Glossary
from reporter.making.gathering import Gathering
from reporter.records import Entry, Story, remember
from reporter.running.runner import prune
from reporter.settings import Settings
from reporter.store import editions, items, memory, sources
from reporter.store.database import FILE_NAME, Database
from reporter.stories.outlets import link
from tests.support.editions import edition as sample_edition
from tests.support.web import Page, WebServer, rss

A_DAY = 500
TIMED_DAYS = (40, 180, 365)


def main():
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else RECORDED
    if not any(folder.glob("*.jsonl")):
        sys.exit(f"Skipped: {folder} has no .jsonl files. Name a folder that does.")
    pool, edition = read_items(folder, 5 * A_DAY), sample_edition()
    start = datetime.now(UTC) - timedelta(days=max(TIMED_DAYS))
    with tempfile.TemporaryDirectory() as data, WebServer() as web:
        feed = web.serve("/feed", Page(rss()))
        briefing = {"topic": "The AI industry", "keywords": "AI", "feeds": feed}
        settings = Settings(data_dir=data, briefings={"ai": briefing})
        db = Database.open(settings)
        for day in range(1, max(TIMED_DAYS) + 1):
            now = start + timedelta(days=day)
            # The timed days fall on the same part of the pool, so they rank the same headlines.
            todays = pool[day % 5 * A_DAY :][:A_DAY]
            todays = [item.but(url=f"{item.url}.{day}", published=now) for item in todays]
            with db.write() as connection:
                sources.want(connection, feed, now)
                items.save(connection, feed, todays, now)
                row = editions.begin(connection, "ai", now.date())
            began = time.process_time()
            if day in TIMED_DAYS or day == 5:  # The first loads the dictionaries.
                Gathering(db, settings, row, now, Glossary.load()).news()
            with db.write() as connection:
                prune(connection, now)
                seconds = time.process_time() - began
                told = [remember(Story(id="", items=(item,)), row.date) for item in todays[:10]]
                memory.keep(connection, row, told)
                entries = tuple(Entry(id="", links=(link(item),)) for item in todays[:10])
                revision = editions.add_revision(connection, row, edition.but(stories=entries))
                editions.update(
                    connection,
                    row.id,
                    state="published",
                    revision=revision,
                    published=revision,
                    cutoff=now,
                )
                stored = connection.scalar(select(func.count()).select_from(items.items))
            if day in TIMED_DAYS:
                size = Path(data, FILE_NAME).stat().st_size / 2**20
                print(f"day {day}: {seconds:.2f} s, {stored:,} items stored, {size:.0f} MB")


if __name__ == "__main__":
    main()
