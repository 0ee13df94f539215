import sqlite3
from contextlib import closing

import pytest
import time_machine

from reporter.delivery.enqueue import owe_edition
from reporter.delivery.sending import send_owed
from reporter.store import erasure
from reporter.store.subscribers import Subscriber
from tests.support.editions import edition
from tests.support.smtp import MailServer

ANA = "ana@example.com"
ONE_CLICK = {"List-Unsubscribe": "One-Click"}


def test_it_does_not_unsubscribe_on_get(site):
    link = site.link("unsubscribe", site.add(ANA))
    assert site.client.head(link).status_code == 200
    page = site.client.get(link).text
    assert "<form" in page
    assert ANA not in page
    assert site.states() == ["active"]


@pytest.mark.parametrize(
    "body",
    [{"data": ONE_CLICK}, {"files": {"List-Unsubscribe": (None, "One-Click")}}, {}],
    ids=["urlencoded", "multipart", "empty"],
)
def test_one_click_ends_one_briefing_with_no_redirect(site, body):
    link = site.link("unsubscribe", site.add(ANA))
    site.add(ANA, "board")
    answers = [site.client.post(link, headers={"Accept": "text/html"}, **body) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]
    assert site.states() == ["unsubscribed", "active"]


def test_the_header_of_a_real_mail_stops_mail_that_is_already_queued(site):
    def owe(day):
        row = site.publish(edition().but(date=edition().date.replace(day=day)))
        with site.db.write() as connection:
            owe_edition(connection, site.settings, row)

    with MailServer() as server:
        site.configure(smtp=server.settings())
        site.add(ANA)
        owe(10)
        send_owed(site.db, site.settings, patience=0)
        site.add("bo@example.com")
        owe(11)
        link = server.received[0].message["List-Unsubscribe"].split(">")[0].lstrip("<")
        site.client.post(link, data=ONE_CLICK)
        send_owed(site.db, site.settings, patience=0)
    assert server.recipients == [ANA, "bo@example.com"]


def test_an_old_link_outlives_the_years_and_its_briefing(site):
    with time_machine.travel("2001-01-01"):
        link = site.link("unsubscribe", site.add(ANA, "discontinued"))
    assert site.client.post(link).status_code == 200
    assert site.states() == ["unsubscribed"]


def test_the_link_of_an_erased_person_touches_nobody(site):
    link = site.link("unsubscribe", site.add(ANA))
    erasure.erase(site.db, [ANA])
    site.add("bo@example.com")
    assert "not subscribed" in site.client.post(link).text
    assert site.states() == ["active"]


def test_after_a_restore_the_links_of_a_later_reader_touch_nobody_else(site):
    live, backup = sqlite3.connect(site.db.engine.url.database), sqlite3.connect(":memory:")
    with closing(live), closing(backup):
        live.backup(backup)
        site.sign_up(ANA)
        links = [site.mailed_link(), site.link("unsubscribe", 1), site.link("preferences", 1)]
        backup.backup(live)
    site.sign_up("bo@example.com")
    assert site.link("unsubscribe", 1) != links[1]
    answers = [site.client.post(link, data={"delivery.ai": "off"}) for link in links]
    assert [answer.status_code for answer in answers] == [410, 200, 200]
    assert not any("@example.com" in answer.text for answer in answers)
    assert site.states() == ["pending"]


def test_a_link_works_only_whole_and_for_its_own_purpose(site):
    ana, bo = site.add(ANA), site.add("bo@example.com")
    link = site.link("unsubscribe", ana)
    for broken in (
        link[:-5],
        link.replace(f"/{ana}.", "/é."),
        link.replace(f"/{ana}.", f"/{bo}."),
        site.link("preferences", ana).replace("/preferences/", "/unsubscribe/"),
    ):
        assert site.client.post(broken).status_code == 404
    assert site.states() == ["active", "active"]


@pytest.mark.database
def test_preferences_set_language_pause_and_briefings(site):
    link = site.link("preferences", site.add(ANA))
    site.add(ANA, "board")
    form = {"language.ai": "zh", "delivery.ai": "paused", "delivery.board": "off"}
    assert "设置已保存" in site.client.post(link, data=form).text
    left = Subscriber(ANA, "board", state="unsubscribed")
    assert site.people() == [Subscriber(ANA, "ai", "zh", paused=True), left]
    site.client.post(link, data={"language.ai": "fr", "delivery.ai": "on", "delivery.board": "on"})
    assert site.people() == [Subscriber(ANA, "ai", "zh"), left]
    assert site.letters() == []


def test_a_forwarded_preferences_link_cannot_bring_someone_back(site):
    ana = site.add(ANA)
    site.client.post(site.link("unsubscribe", ana))
    site.client.post(site.link("preferences", ana), data={"delivery.ai": "on"})
    assert site.states() == ["unsubscribed"]
    site.client.post(site.mailed_link())
    assert site.states() == ["active"]


def test_a_choice_that_is_changed_while_a_link_waits_gets_a_new_link(site):
    link = site.link("preferences", site.add(ANA, "board"))
    site.sign_up(ANA, language="en")
    site.client.post(link, data={"delivery.ai": "waiting", "language.ai": "zh"})
    site.client.post(site.mailed_link())
    assert site.people()[1] == Subscriber(ANA, "ai", "zh")
