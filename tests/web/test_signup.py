from datetime import UTC, datetime, timedelta

import pytest

from reporter.store import subscribers
from reporter.store.subscribers import Subscriber
from reporter.subscribers.signed_links import Invitation
from reporter.web.invitations import PER_ADDRESS_DAILY, PER_CLIENT_HOURLY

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
    answers.append(site.sign_up(ANA, language="zh"))
    assert site.people() == [Subscriber(ANA, "ai", "en")]
    site.client.post(site.link("unsubscribe", 1))
    answers += [site.sign_up(ANA), site.sign_up(ANA)]
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert site.states() == ["unsubscribed"]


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
        ana = subscribers.invite(connection, ANA, "ai")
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
