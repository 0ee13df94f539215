"""A kind that is not HTTP gets the limits, health and checks of a feed."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from reporter.records import Item
from reporter.settings import Feed, Settings
from reporter.settings.sources import SourceSetting
from reporter.sources.news import KINDS, each_stored, refresh_news
from reporter.sources.polling import Fetched, Source
from reporter.sources.probe import probe_sources
from reporter.store.sources import health

NOW = datetime(2026, 3, 9, 8, tzinfo=UTC)


class Tips(Source):
    def __init__(self, setting, round_):
        self.text = setting.url.rpartition("/")[2]

    async def ask(self, fetcher, known):
        async with fetcher.deadline():
            await asyncio.sleep(60 * (self.text == "hangs"))
            fetcher.check_size(len(self.text))
        return Fetched(lambda: [Item(source="Tips", title=self.text, url="https://a.example/")])


def test_every_setting_has_a_reader():
    assert {
        kind for kind in SourceSetting.__subclasses__() if ".settings." in kind.__module__
    } <= set(KINDS)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("news", ""), ("hangs", "timed out after 0.2 s"), ("x" * 11, "larger than 10 bytes")],
)
def test_a_kind_needs_only_to_answer(db, monkeypatch, text, reason):
    monkeypatch.setitem(KINDS, Feed, Tips)
    briefings = {"ai": {"topic": "Chips", "feeds": f"http://127.0.0.1/{text}"}}
    settings = Settings(briefings=briefings, fetch={"timeout": 0.2, "max_bytes": 10})
    briefing, window = settings.briefings["ai"], {"since": NOW - timedelta(days=1), "until": NOW}
    refresh_news(db, settings, briefing, **window)
    titles = [item.title for item in each_stored(db, briefing, **window, first=True)]
    assert titles == ([] if reason else [text])
    with db.read() as connection:
        (state,), (probe,) = health(connection, briefing), probe_sources(settings, briefing)
    assert reason in state.error == probe.error
