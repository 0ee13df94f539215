"""Searching all that is stored: `python benchmarks/search.py [POSTGRESQL_URL]`.

Ten years of editions have ten stories each in English and Chinese, and 35 days have 500 items each,
30 of them with an article. Words are drawn by Zipf's law. The PostgreSQL database must be empty.
"""

import random
import sys
import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from itertools import accumulate
from pathlib import Path

from reporter.app import App
from reporter.records import Edition, Entry, Item, Line, Link
from reporter.settings import Settings
from reporter.store import editions, items, sources

DAYS, ITEM_DAYS, ITEMS, READ = 3653, 35, 500, 30
FEED = "http://127.0.0.1/feed"
QUERIES = ("the", "Nvidia", "英伟达芯片", "word40 word700", "the word1 word2 word3", "nowhere")
RARE = [f"word{n}" for n in range(20_000)]
WORDS = {
    "en": ["the", "Nvidia", "chips", *RARE],
    "zh": [
        "的",
        "英伟达",
        "芯片",
        *(chr(0x4E00 + n % 3000) + chr(0x4E00 + n // 7) for n in range(20_000)),
    ],
}
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(RARE) + 4)))


def text(language: str, words: int) -> str:
    gap = " " if language == "en" else ""
    return gap.join(random.choices(WORDS[language], cum_weights=WEIGHTS, k=words))


def edition(day: date) -> Edition:
    ids = [f"s{n}" for n in range(1, 11)]
    return Edition(
        briefing="ai",
        titles=dict.fromkeys(WORDS, "Daily"),
        date=day,
        cutoff=datetime.now(UTC),
        timezone="UTC",
        pages={
            language: tuple(
                Line(role=role, about=story, text=text(language, words))
                for story in ids
                for role, words in (("headline", 9), ("body", 40), ("why", 18))
            )
            for language in WORDS
        },
        stories=tuple(Entry(id=story, links=(link(day, story),) * 3) for story in ids),
    )


def link(day: date, story: str) -> Link:
    url = f"https://news.example/{day}/{story}"
    return Link(url=url, title=text("en", 12), language="en", outlet={"en": "News"})


def collect(app: App, day: date) -> None:
    now = datetime(day.year, day.month, day.day, tzinfo=UTC)
    listed = [
        Item(
            source="News",
            title=text(language, 12),
            url=f"https://news.example/{day}/{n}",
            published=now,
            summary=text(language, 100),
        )
        for n, language in enumerate(random.choices(list(WORDS), k=ITEMS))
    ]
    with app.db.write() as connection:
        sources.want(connection, FEED, now)
        items.save(connection, FEED, listed, now)
        items.keep_articles(connection, {item.url: text("en", 1000) for item in listed[:READ]})


def timed(app: App, query: str, *, items: bool) -> tuple[float, float]:
    """Seconds by the clock, and of this process's CPU, which a busy machine changes less."""
    began, used = time.perf_counter(), time.process_time()
    app.search(query, items=items)
    return time.perf_counter() - began, time.process_time() - used


def main() -> None:
    random.seed(1)
    briefing = {"topic": "AI", "languages": list(WORDS), "feeds": FEED}
    with tempfile.TemporaryDirectory() as folder:
        store = {"data_dir": Path(folder), "database_url": next(iter(sys.argv[1:]), None)}
        with App(Settings(briefings={"ai": briefing}, **store)) as app:
            with app.db.write() as connection:
                for day in (date(2016, 1, 1) + timedelta(n) for n in range(DAYS)):
                    row = editions.begin(connection, "ai", day)
                    editions.add_revision(connection, row, edition(day))
                    editions.update(connection, row.id, state="published", revision=1, published=1)
            for back in range(ITEM_DAYS, 0, -1):
                collect(app, day - timedelta(back))
            for wide, name in ((False, "editions"), (True, "editions and items")):
                clock, cpu = timed(app, "the", items=wide)
                print(f"The first search of {name}, which indexes: {clock:.0f} s, {cpu:.0f} of CPU")
                for query in QUERIES:
                    clock, cpu = max(timed(app, query, items=wide) for _ in range(5))
                    print(f"{clock * 1000:5.0f} ms at worst, {cpu * 1000:3.0f} of CPU: {query}")


if __name__ == "__main__":
    main()
