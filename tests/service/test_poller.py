from threading import Event

import pytest

from reporter.app import App
from reporter.service import duties
from reporter.settings import Settings
from tests.support.web import Page, WebServer, entry, rss


@pytest.mark.parametrize(("minutes", "polls"), [(15, 1), (0, 0)])
def test_the_service_polls_what_is_due(monkeypatch, minutes, polls):
    monkeypatch.setattr(duties, "FIRST_REST", 0)
    with WebServer() as web:
        briefing = {"topic": "Chips", "feeds": web.serve("/feed", Page(rss(entry("news"))))}
        with App(Settings(briefings={"ai": briefing}, fetch={"poll_minutes": minutes})) as app:
            for _ in range(2):
                duties.Poller(app.db, Event()).poll_due(app.settings)
            assert len(web.requests) == app.status().briefings[0].sources[0].items == polls
