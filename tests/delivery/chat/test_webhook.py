import base64
import hashlib
import hmac
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import pytest

from reporter.delivery.enqueue import owe_correction
from reporter.delivery.probe import check_chat
from reporter.errors import DeliveryError
from reporter.records import Line
from reporter.settings import Chat
from tests.support.chat import SUCCESS, TOKEN, Webhook
from tests.support.delivery import Newsroom
from tests.support.editions import corrected
from tests.support.smtp import STALL

SHORT = {"pages": {"en": (Line(role="headline", about="s1", text="Quillon sues"),)}}


@pytest.fixture
def room(db):
    return Newsroom(db)


@pytest.fixture
def hook(room):
    with ExitStack() as stack:

        def join(service, **changes):
            webhook = stack.enter_context(Webhook(service))
            room.configure(chat={"team": webhook.settings(**changes)}, briefing={"chat": "team"})
            return webhook

        yield join


@pytest.mark.parametrize("service", SUCCESS)
def test_a_room_gets_an_edition_once_and_its_address_is_kept_nowhere(
    room, hook, service, caplog, monkeypatch
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("no_proxy", "localhost,fd07:b51a:cc66::/64")
    webhook = hook(service)
    for _ in range(2):
        room.publish(**SHORT)
        assert room.send() is None
    assert ["Quillon sues" in asked.text for asked in webhook.asked] == [True]
    assert (room.tally(), room.tally(chat=True)) == ({}, {"sent": 1})
    assert TOKEN not in caplog.text
    assert not any(TOKEN.encode() in file.read_bytes() for file in room.db.folder.glob("*.db*"))


@pytest.mark.parametrize(
    ("service", "status", "body", "shown"),
    [
        ("dingtalk", 200, {"errcode": 310000, "errmsg": "sign not match"}, "sign not match"),
        ("wecom", 200, {"errcode": 93000, "errmsg": f"invalid url /{TOKEN}"}, "93000 invalid url"),
        ("feishu", 200, {"code": 19021, "msg": "sign match fail"}, "19021"),
        ("wecom", 200, "<html>A login page</html>", "HTTP 200"),
        ("telegram", 400, {"ok": False, "description": "chat not found"}, "chat not found"),
        ("telegram", 400, {"ok": False, "parameters": {"migrate_to_chat_id": -7}}, "chat_id to -7"),
        ("feishu", 400, {"code": 9499, "msg": "Bad Request"}, "Check the webhook"),
        ("slack", 404, "no_service", "no_service"),
    ],
)
def test_a_refusal_is_reported_and_the_post_stays_owed(room, hook, service, status, body, shown):
    hook(service).replies.append((status, body))
    room.publish(**SHORT)
    reason = room.send(60)
    assert "chat.team" in reason and shown in reason and TOKEN not in reason
    assert room.tally(chat=True) == {"pending": 1}


@pytest.mark.database
def test_no_part_overtakes_one_that_must_wait(room, hook):
    webhook = hook("discord")
    webhook.replies.append((429, {"message": "Slow down", "retry_after": 0.1}))
    room.publish()
    assert room.send(60) is None
    counts = [asked.text.partition("\n")[0][-5:] for asked in webhook.asked]
    assert counts == ["(1/2)", "(1/2)", "(2/2)"]


def test_feishu_s_throttling_is_retried_in_the_same_run(room, hook):
    hook("feishu").replies.append((200, {"code": 9499, "msg": "too many request"}))
    room.publish(**SHORT)
    assert room.send(60) is None
    assert room.tally(chat=True) == {"sent": 1}


def test_a_long_retry_after_is_obeyed_by_the_next_run_too(room, hook):
    webhook = hook("telegram")
    webhook.replies.append((429, {"ok": False, "parameters": {"retry_after": 300}}))
    room.publish(**SHORT)
    assert ["429" in room.send(60) for _ in range(2)] == [True, True]
    assert len(webhook.asked) == 1


def test_a_post_whose_reply_is_lost_twice_is_not_posted_again(room, hook):
    hook("discord").replies += [None, None]
    room.publish(**SHORT)
    room.send(60)
    assert room.tally(chat=True) == {"unknown": 1}


def test_a_room_that_had_the_edition_gets_the_correction(room, hook):
    webhook = hook("discord")
    room.publish(**SHORT)
    room.send()
    room.publish(owe=owe_correction, corrections=corrected("The sum was wrong."), **SHORT)
    room.send()
    assert ["The sum was wrong." in asked.text for asked in webhook.asked] == [False, True]


def test_a_room_does_not_wait_for_a_long_list(db, server):
    room = Newsroom(db, server)
    server.fail("DATA", STALL)
    room.subscribe("reader@example.com")
    with Webhook("slack") as webhook, ThreadPoolExecutor() as pool:
        room.configure(chat={"team": webhook.settings()})
        room.publish(**SHORT)
        sending = pool.submit(room.send)
        assert server.stalled.wait(30)
        room.configure(chat={"team": webhook.settings()}, briefing={"chat": "team"})
        room.owe_again()
        while not webhook.asked and not sending.done():
            time.sleep(0.05)
        server.proceed.set()
    assert (room.tally(), room.tally(chat=True)) == ({"sent": 1}, {"sent": 1})


def signature(key, text):
    return base64.b64encode(hmac.new(key.encode(), text.encode(), hashlib.sha256).digest()).decode()


def test_dingtalk_is_signed_in_the_query(room, hook):
    webhook = hook("dingtalk", secret="SECkey")
    room.publish(**SHORT)
    room.send()
    query = parse_qs(urlsplit(webhook.asked[0].path).query)
    assert query["sign"] == [signature("SECkey", f"{query['timestamp'][0]}\nSECkey")]
    assert len(query["timestamp"][0]) == 13


def test_feishu_is_signed_in_the_body(room, hook):
    webhook = hook("feishu", secret="key")
    room.publish(**SHORT)
    room.send()
    body = webhook.asked[0].body
    assert body["sign"] == signature(f"{body['timestamp']}\nkey", "")
    assert len(body["timestamp"]) == 10


@pytest.mark.parametrize(
    ("service", "known", "unknown"),
    [
        ("slack", (400, "invalid_payload"), (404, "no_service")),
        ("telegram", (200, {"ok": True}), (401, {"ok": False})),
        ("wecom", (200, {"errcode": 40008}), (200, {"errcode": 93000})),
    ],
)
def test_a_check_finds_an_unknown_webhook_and_posts_nothing(service, known, unknown):
    with Webhook(service) as webhook:
        webhook.replies += [known, unknown]
        check_chat(Chat(**webhook.settings()))
        with pytest.raises(DeliveryError, match="Check the webhook"):
            check_chat(Chat(**webhook.settings()))
    assert [asked.method for asked in webhook.asked] == ["GET", "GET"]


def test_a_check_finds_a_slack_address_that_only_redirects():
    with Webhook("slack") as webhook, pytest.raises(DeliveryError, match="302"):
        webhook.replies.append((302, ""))
        check_chat(Chat(**webhook.settings()))


def test_a_discord_forum_gets_one_thread_for_all_parts(room, hook):
    webhook = hook("discord")
    webhook.replies += [(400, {"code": 220001}), (200, {"id": "7", "channel_id": "42"})]
    room.publish()
    assert room.send(60) is None
    _, first, second = webhook.asked
    assert first.text.startswith(f"**{first.body['thread_name']}** (1/2)")
    assert "thread_id=42" in second.path and "thread_name" not in second.body
