import threading
import time
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from reporter.delivery.sending import send_owed
from reporter.store import subscribers
from reporter.store.subscribers import Preferences, Subscriber
from reporter.subscribers.signed_links import Invitation
from reporter.web.subscribing import PER_ADDRESS_DAILY, PER_CLIENT_HOURLY
from tests.support.site import serving
from tests.support.smtp import MailServer

ANA = "ana@example.com"


@pytest.mark.parametrize("closed", [{"signup": False}, {"smtp": None}])
def test_sign_up_is_off_until_it_is_opened_and_can_be_confirmed(site, closed):
    site.configure(**closed)
    assert "<form" not in site.client.get("/").text
    assert site.sign_up(ANA).status_code == 403
    assert site.people() == site.letters() == []


@pytest.mark.database
def test_only_a_post_to_the_mailed_link_subscribes(site):
    site.sign_up("用户@例子.公司", language="zh")
    (letter,) = site.letters()
    assert (letter.target, letter.subject) == ("用户@例子.公司", "请确认订阅：AI 日报")
    assert "确认订阅" in site.client.get(site.mailed_link()).text
    assert site.states() == ["pending"]
    for _ in range(2):
        assert "订阅成功" in site.client.post(site.mailed_link()).text
    assert site.people() == [Subscriber("用户@例子.公司", "ai", "zh")]


def test_the_answer_is_the_same_whoever_is_subscribed(site):
    answers = [site.sign_up(ANA)]
    site.client.post(site.mailed_link())
    site.sign_up(ANA, language="zh")
    answers.append(site.sign_up(ANA))
    assert site.people() == [Subscriber(ANA, "ai", "en")]
    site.client.post(site.link("unsubscribe", 1))
    answers += [site.sign_up(ANA), site.sign_up(ANA)]
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert site.states() == ["unsubscribed"]


@pytest.mark.parametrize(
    ("typed", "said"), [(ANA, "Check your inbox"), ("ana@example", "does not look like")]
)
def test_the_page_after_a_sign_up_shows_the_address_once_and_its_url_never(site, typed, said):
    url = "/subscribe" + site.sign_up(typed, {"Accept": "text/html"}).headers["location"]
    assert "example" not in url
    page = site.client.get(url)
    assert said in page.text
    assert typed in page.text
    assert page.headers["cache-control"] == "no-store"
    assert said in site.client.get(url).text
    for same in (url, url + "&lang=zh", url + "%3D"):
        assert typed not in site.client.get(same).text
    for spoilt in (url[:-20], url + "&form=%E5%90%8D"):
        assert typed not in site.client.get(spoilt).raise_for_status().text
    with time_machine.travel(timedelta(minutes=16)):
        assert said not in site.client.get(url).raise_for_status().text


def test_someone_who_left_returns_by_a_new_link_and_not_an_old_one(site):
    site.sign_up(ANA)
    old = site.mailed_link()
    site.client.post(old)
    site.client.post(site.link("unsubscribe", 1))
    assert site.client.post(old).status_code == 410
    assert site.states() == ["unsubscribed"]
    site.sign_up(ANA)
    site.client.post(site.mailed_link())
    assert site.states() == ["active"]


def test_a_confirmation_link_expires(site):
    with site.db.write() as connection:
        ana = subscribers.invite(connection, ANA, "ai", Preferences())
    for hours, status, state in [(73, 410, "pending"), (71, 200, "active")]:
        asked = datetime.now(UTC) - timedelta(hours=hours)
        link = site.links.confirm(Invitation((ana,), site.links.mark(ANA), "en", asked))
        assert (site.client.post(link).status_code, site.states()) == (status, [state])


def test_a_briefing_that_is_not_open_is_neither_named_nor_joined(site):
    assert "Board" not in site.client.get("/").text
    assert site.sign_up(ANA, briefing="board").status_code == 400
    site.configure(signup=True)
    site.sign_up(ANA, briefing="board")
    site.configure(signup="ai")
    assert site.client.post(site.mailed_link()).status_code == 410
    assert site.states() == ["pending"]


def test_one_mail_confirms_several_briefings_each_in_a_language_that_it_has(site):
    site.configure(signup=True)
    assert "at least one" in site.sign_up(ANA).text
    site.sign_up(ANA, briefing=["ai", "board"], language="zh")
    site.client.post(site.mailed_link())
    assert len(site.letters()) == 1
    assert site.people() == [Subscriber(ANA, "ai", "zh"), Subscriber(ANA, "board", None)]


def test_sign_up_can_be_limited_to_domains(site):
    site.configure(signup_domains="@Example.com")
    for email in ("ana@notexample.com", "ana@example.com.example.org", "ana@mail.example.com"):
        assert "Only addresses at example.com" in site.sign_up(email).text
    site.sign_up("ana@EXAMPLE.com")
    assert [letter.target for letter in site.letters()] == [ANA]


def test_a_bad_address_comes_back_as_text(site):
    for typed in ("", '"><b>ana', f"{ANA}\r\nBcc: bo@example.com", "a\0@example.com", "a" * 5000):
        answer = site.sign_up(typed)
        assert answer.status_code == 400
        assert "does not look like" in answer.text
        assert "<b>" not in answer.text
    assert site.letters() == []


def test_a_mailbox_gets_few_letters_however_it_is_spelled(site):
    for email in (ANA, "Ana@example.com", "a.na@example.com", "ana+1@example.com", ANA):
        assert site.sign_up(email).status_code == 200
    assert len(site.letters()) == PER_ADDRESS_DAILY


def status_for(site, number, client):
    return site.sign_up(f"reader{number}@example.com", {"X-Forwarded-For": client}).status_code


def test_a_client_is_limited_whatever_address_it_claims(site):
    statuses = [status_for(site, n, f"192.0.2.{n}") for n in range(PER_CLIENT_HOURLY + 1)]
    assert statuses == [200] * PER_CLIENT_HOURLY + [429]
    assert len(site.letters()) == PER_CLIENT_HOURLY


def test_a_trusted_proxy_says_who_the_client_is(site):
    site.configure(trusted_proxies="127.0.0.0/8")
    for n in range(PER_CLIENT_HOURLY):
        assert status_for(site, n, f"192.0.2.{n}, 2001:db8::{n + 1}") == 200
    assert status_for(site, 98, "2001:db8::ffff") == 429
    assert status_for(site, 99, "2001:db8:0:1::1") == 200


@pytest.mark.database
def test_repeats_within_a_minute_send_one_mail_and_use_up_nothing(site):
    for _ in range(PER_ADDRESS_DAILY + 1):
        site.sign_up(ANA)
    assert len(site.letters()) == 1
    with time_machine.travel(timedelta(seconds=61)):
        site.sign_up(ANA)
    assert len(site.letters()) == 2


def test_the_first_sign_up_of_an_outage_is_told_of_it(db):
    def answer_to(email):
        def send():
            while len(site.letters()) == before:
                time.sleep(0.01)
            send_owed(db, site.settings, patience=0, resume=True)

        before, sender = len(site.letters()), threading.Thread(target=send)
        sender.start()
        page = site.sign_up(email).text
        sender.join()
        return page

    with MailServer() as server, serving(db, mail_patience=30, smtp=server.settings()) as site:
        assert "Check your inbox" in answer_to(ANA)
        server.fail("MAIL", "421 Closed for repairs")
        assert "Our mail is delayed" in answer_to("bo@example.com")


def test_mail_that_no_connection_takes_is_called_delayed(db):
    with serving(db, mail_patience=0.1) as site:
        assert "Our mail is delayed" in site.sign_up(ANA).text


def test_a_dead_confirmation_link_gives_its_true_reason(site):
    site.sign_up(ANA)
    link = site.mailed_link()
    assert "Yes, subscribe me" in site.client.get(link + "/").text
    assert "not complete" in site.client.get("/confirm/").text
    with time_machine.travel(timedelta(days=4)):
        assert "has expired" in site.client.get(link).text
    site.client.post(site.link("unsubscribe", 1) + "/")
    assert "ended after this link was sent" in site.client.post(link).text
    site.configure(signup=False)
    assert "Sign-up is closed" in site.client.get(link).text


@pytest.mark.parametrize(
    ("schedule", "rhythm", "coming"),
    [
        ("08:00", "every day at 08:00", "Wednesday 11"),
        ("0 23 * * 0-6", "every day at 23:00", "Tuesday 10"),
        ("5 6 * * MON-FRI", "Monday to Friday at 06:05", "Wednesday 11"),
        ("0 8 * * 7,3", "every Wednesday and Sunday at 08:00", "Wednesday 11"),
        ("0 8 15 * *", "on set days at 08:00", "Sunday 15"),
        ("0 8 * * 5L", "on set days at 08:00", "Friday 27"),
    ],
)
def test_a_schedule_is_told_in_words(site, schedule, rhythm, coming):
    site.configure(ai={"schedule": schedule, "timezone": "Asia/Shanghai"})
    with time_machine.travel(datetime(2026, 3, 10, 12, tzinfo=UTC)):
        assert (
            f"It comes {rhythm}, Beijing time. The next edition is due on {coming} March 2026."
        ) in site.client.get("/").text


def test_a_form_that_names_no_choice_leaves_a_reader_theirs(site):
    site.configure(ai={"weekly": "Fri 16:00"})
    for choices in ({"language": "zh", "receives": "weekly"}, {}):
        site.sign_up(ANA, **choices)
        site.client.post(site.mailed_link())
    assert len(site.letters()) == 2
    assert site.people() == [Subscriber(ANA, "ai", "zh", receives="weekly")]
