"""Fetch, parse and store 25 loopback feeds of 40 items: `python -m benchmarks.feeds`."""

import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from reporter.settings import Settings
from reporter.sources.news import refresh_news, stored_news
from reporter.store.database import Database
from tests.support.web import Page, WebServer, entry, rss

NOW = datetime.now(UTC)
TEXT = "<p>Quillon opened a <a href='/plant'>plant</a> that makes cooling parts.</p>" * 8


def collect(db: Database, settings: Settings) -> float:
    """Processor seconds, the server's included, so that a busy machine gives the same figure."""
    window = {"since": NOW - timedelta(days=1), "until": NOW}
    start = time.process_time()
    refresh_news(db, settings, settings.briefings["ai"], **window)
    assert len(stored_news(db, settings.briefings["ai"], **window, first=True)) == 1000
    return time.process_time() - start


def main() -> None:
    body = rss(*(entry(f"Story {number}", NOW, text=TEXT) for number in range(40)))
    with WebServer() as web, tempfile.TemporaryDirectory() as folder:
        feeds = [web.serve(f"/{n}", Page(body, headers={"ETag": '"1"'})) for n in range(25)]
        settings = Settings(briefings={"ai": {"topic": "Chips", "feeds": feeds}})
        databases = [Database(Path(folder, str(run))) for run in range(5)]
        for case in ("new", "unchanged"):
            print(f"{case}: {median(collect(db, settings) for db in databases):.2f} s")


if __name__ == "__main__":
    main()
