"""The mailbox, against a real Dovecot."""

import re
import socket
import uuid
from datetime import UTC, datetime, timedelta

import pytest

from reporter.errors import UsageError
from reporter.settings.loading import validated
from reporter.sources.news import collect, each_stored, refresh_news
from reporter.sources.probe import probe_sources
from reporter.store import checkpoints, editions
from tests.sources.layouts import NEWS
from tests.sources.letters import ESSAY, READER, TARGETS, digest, essay, letter
from tests.support.dovecot import PASSWORD, dovecot  # noqa: F401
from tests.support.model import completion
from tests.support.web import Page

VARIABLE = "REPORTER_BRIEFINGS__AI__MAILBOX__PASSWORD"


def settings_for(mailbox, **fetch):
    return validated(
        {"briefings": {"ai": {"topic": "Chips", "mailbox": mailbox}}, "fetch": fetch}, ""
    )


def probe(mailbox, **fetch):
    settings = settings_for(mailbox, **fetch)
    return probe_sources(settings, settings.briefings["ai"])[0]


@pytest.fixture
def box(dovecot, monkeypatch):  # noqa: F811
    monkeypatch.setenv(VARIABLE, PASSWORD)
    where = {"host": "127.0.0.1", "port": dovecot.tls, "ca_file": dovecot.ca_file}
    return where | {"username": uuid.uuid4().hex, "senders": "chips.example"}


@pytest.fixture
def account(dovecot, box):  # noqa: F811
    with dovecot.client(box["username"]) as client:
        yield client


def test_the_chosen_senders_are_told_once_and_nothing_is_marked(db, box, account):
    for sender in ("mum@home.example", '"hi@chips.example" <a@notchips.example>'):
        account.append("INBOX", essay(sender=sender))
    account.append("INBOX", digest())
    account.append("INBOX", essay(), msg_time=datetime.now(UTC) - timedelta(days=30))
    settings, since = settings_for(box), datetime.now(UTC) - timedelta(days=1)

    def edition(since, first=False):
        window = {"since": since, "until": datetime.now(UTC)}
        assert not refresh_news(db, settings, settings.briefings["ai"], **window).failures
        items = list(each_stored(db, settings.briefings["ai"], **window, first=first))
        return sorted(item.url for item in items), window["until"]

    urls, since = edition(since, first=True)
    assert urls == TARGETS
    urls, since = edition(since)
    assert urls == []
    account.append("INBOX", essay())
    [url] = edition(since)[0]
    assert url.endswith("why-packaging-is-the-bottleneck")
    # Even opening the folder for writing would have taken \Recent away.
    account.select_folder("INBOX", readonly=True)
    assert list(account.get_flags(account.search()).values()) == [(b"\\Recent",)] * 5


def test_a_folder_with_a_chinese_name_over_starttls(dovecot, box, account):  # noqa: F811
    account.create_folder("订阅 邮件")
    account.append("订阅 邮件", digest(sender="a@other.example"))
    account.append("订阅 邮件", b"Content-Type: multipart/mixed\r\nFrom: <@\r\n\r\n\xff")
    other = {"folder": "订阅 邮件", "senders": [], "security": "starttls", "port": dovecot.plain}
    assert probe(box | other).entries == 4
    assert "订阅 邮件" in probe(box | {"folder": "Letters"}).fix


def test_a_message_too_large_costs_no_other(box, account, caplog):
    account.append("INBOX", digest())
    account.append("INBOX", essay(plain="word " * 10_000))
    assert probe(box, max_bytes=20_000).entries == 4
    assert "left out: 1" in caplog.text
    assert "fetch.max_bytes" in probe(box, max_bytes=100).error


def test_failures_name_their_cause(box, monkeypatch):
    assert "certificate is not trusted" in probe(box | {"ca_file": None}).error
    monkeypatch.setenv(VARIABLE, "wrong-s3cret")
    refused = probe(box)
    assert refused.error == "the server refused the login" and "s3cret" not in repr(refused)
    monkeypatch.delenv(VARIABLE)
    assert "MAILBOX__PASSWORD" in probe(box).fix


def test_a_silent_server_is_given_up():
    with socket.create_server(("127.0.0.1", 0)) as server:
        box = {"host": "127.0.0.1", "port": server.getsockname()[1], "folder": "News"}
        box |= {"username": "ann", "password": "x"}
        assert probe(box, timeout=0.2).error == "timed out after 0.2 s"
    assert probe(box).error == "could not connect"


def test_a_whole_inbox_is_not_read_by_default():
    with pytest.raises(UsageError, match="`senders` or a `folder`"):
        settings_for({"host": "127.0.0.1", "username": "ann"})


def split(db, box, web, answer):
    """The items, once an edition and then a poll have read the mailbox with a model."""

    def reply(request):
        return Page(completion(answer(request.body.decode())))

    llm = {"base_url": web.url, "api_key": "key"}
    settings = validated({"briefings": {"ai": {"topic": "Chips", "mailbox": box}}, "llm": llm}, "")
    web.serve("/chat/completions", reply)
    collect(db, settings, ["ai"], due=False)
    assert not web.requests  # There is no edition yet to count the cost.
    now = datetime.now(UTC)
    with db.write() as connection:
        row = editions.begin(connection, "ai", now.date())
    window = {"since": now - timedelta(days=1), "until": now}
    refresh_news(db, settings, settings.briefings["ai"], **window)
    collect(db, settings, ["ai"], due=False)
    with db.read() as connection:
        assert checkpoints.usage(connection, row.id).requests == len(web.requests)
    return list(each_stored(db, settings.briefings["ai"], **window, first=True))


def test_a_model_splits_each_issue_once_and_can_only_point(db, box, account, web):
    def answer(asked):
        assert READER not in asked and "731904" not in asked
        number, link = map(int, re.search(rf"(\d+) \| {NEWS[1][0]}.*?{{(\d+):", asked).groups())
        chosen = {"headline": NEWS[1][0], "paragraphs": [number + 1], "link": link}
        invented = {"headline": "Acme is bankrupt", "paragraphs": [number + 3], "link": 0}
        return {"stories": [chosen, invented]}

    account.append("INBOX", digest())
    account.append("INBOX", letter("<p>Enter this within ten minutes.</p><p>731904</p>"))
    items = {item.title: item for item in split(db, box, web, answer)}
    assert set(items) == {NEWS[1][0], NEWS[2][1].rstrip(".")}
    assert (items[NEWS[1][0]].url, items[NEWS[1][0]].summary) == (TARGETS[1], NEWS[1][1])
    assert len(web.requests) == 1


def test_the_layout_stands_in_for_a_model_that_fails(db, box, account, web):
    account.append("INBOX", digest())
    wrong = {"stories": [{"headline": "", "paragraphs": [1], "link": 99}]}
    assert sorted(item.url for item in split(db, box, web, lambda _: wrong)) == TARGETS


def test_a_subject_that_comes_back_gives_way_to_the_text(db, box, account):
    settings, since = settings_for(box), datetime.now(UTC) - timedelta(days=1)
    texts = ["The port shuts its north quay", "The port sells its last ferry"]
    for text in texts:
        account.append("INBOX", letter(f"<p>{text}.</p><p>{ESSAY * 4}", Subject="Port news"))
        window = {"since": since, "until": datetime.now(UTC)}
        refresh_news(db, settings, settings.briefings["ai"], **window)
    items = list(each_stored(db, settings.briefings["ai"], **window, first=True))
    assert {item.title for item in items} == {"Port news", texts[1]}
