from urllib.parse import parse_qs

import pytest

from reporter.delivery.probe import check_login, send_test
from reporter.errors import DeliveryError
from reporter.store.keys import keys
from tests.support.chat import Webhook
from tests.support.delivery import DAY, Newsroom, readers
from tests.support.smtp import MailServer


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_goes_over_tls_with_a_login(db, tmp_path, security):
    with MailServer(security=security, folder=tmp_path, password="sesame") as server:
        send_test(Newsroom(db, server).settings, "Me <me@example.com>")
    assert (server.logins, server.recipients) == (["sesame"], ["me@example.com"])


@pytest.mark.parametrize(
    ("offered", "changes", "advice"),
    [
        ("none", {"security": "starttls"}, "set smtp.security to none"),
        ("starttls", {"security": "tls"}, "set smtp.security to starttls"),
        ("tls", {"security": "starttls", "timeout": 0.3}, "smtp.security set to tls"),
        ("starttls", {"ca_file": None}, "smtp.ca_file"),
    ],
)
def test_no_password_leaves_without_sound_tls(db, tmp_path, offered, changes, advice):
    server = MailServer(security=offered, folder=tmp_path, password="sesame")
    with server, pytest.raises(DeliveryError, match=advice):
        room = Newsroom(db, server)
        room.configure(smtp=changes)
        check_login(room.settings)
    assert server.logins == []


@pytest.mark.parametrize(
    ("security", "machine", "helo", "greeting"),
    [
        ("none", "3f2a9c1b77de", None, "[127.0.0.1]"),
        ("starttls", "3f2a9c1b77de", None, "[127.0.0.1]"),
        ("none", "box.example.com", None, "box.example.com"),
        ("none", "box.example.com", "daily.example.com", "daily.example.com"),
    ],
)
def test_the_greeting_is_a_full_name_or_an_address(
    db, tmp_path, monkeypatch, security, machine, helo, greeting
):
    monkeypatch.setattr("socket.getfqdn", lambda: machine)
    with MailServer(security=security, folder=tmp_path) as server:
        room = Newsroom(db, server)
        room.configure(smtp={"helo": helo})
        send_test(room.settings, "me@example.com")
    assert server.greetings == [greeting]


def test_a_wrong_password_is_tried_once_and_the_next_run_starts_at_once(room, server):
    server.password = "sesame"
    room.configure(smtp={"password": "hunter2"})
    room.subscribe(*readers(4))
    room.publish()
    reason = room.send(60)
    assert "smtp.password" in reason and "hunter2" not in reason
    assert (server.logins, room.tally()) == (["hunter2"], {"pending": 4})
    room.configure()
    assert room.send(resume=True) is None
    assert room.tally() == {"sent": 4}


def test_an_access_token_is_renewed_when_it_runs_out_and_not_before(room, server):
    server.password, server.per_connection = "access", 1
    with Webhook("slack") as provider:
        provider.replies += [
            (200, {"access_token": "access", "expires_in": 1, "refresh_token": "second"}),
            (200, {"access_token": "access", "expires_in": 3600}),
        ]
        oauth = {
            "token_url": provider.settings()["url"],
            "client_id": "c",
            "refresh_token": "first",
        }
        room.configure(smtp={"password": None, "oauth": oauth, "connections": 1})
        room.subscribe(*readers(4))
        room.publish()
        assert room.send() is None
    assert server.logins == ["access"] * 4
    used = [parse_qs(asked.raw.decode())["refresh_token"] for asked in provider.asked]
    assert used == [["first"], ["second"]]


@pytest.mark.database
def test_a_replaced_refresh_token_serves_later_runs_until_the_operator_sets_another(room, server):
    server.password = "access"
    with Webhook("slack") as provider:
        oauth = {"token_url": provider.settings()["url"], "client_id": "c"}
        for day, configured in enumerate(["first", "first", "first", "fresh"], 1):
            grant = {"access_token": "access", "expires_in": 60, "refresh_token": f"given {day}"}
            provider.replies.append((200, grant))
            login = oauth | {"refresh_token": configured}
            room.configure(smtp={"password": None, "oauth": login, "connections": 1})
            room.subscribe("ana@example.com")
            room.publish(DAY.replace(day=day))
            assert room.send() is None
    used = [parse_qs(asked.raw.decode())["refresh_token"][0] for asked in provider.asked]
    assert used == ["first", "given 1", "given 2", "fresh"]
    with room.db.read() as connection:
        assert "given" not in str(connection.execute(keys.select()).all())


def test_a_password_login_is_checked_though_the_database_is_unusable(db, tmp_path):
    (in_the_way := tmp_path / "a file").touch()
    with MailServer(security="tls", folder=tmp_path, password="sesame") as server:
        settings = Newsroom(db, server).settings.model_copy(update={"data_dir": in_the_way})
        check_login(settings)
    assert len(server.logins) == 1


@pytest.mark.parametrize(("codes", "cause"), [([700082], "AADSTS700082"), ([], '.*"Testing"')])
def test_a_revoked_refresh_token_is_named_as_the_cause(room, codes, cause):
    with Webhook("slack") as provider:
        provider.replies.append((400, {"error": "invalid_grant", "error_codes": codes}))
        oauth = {"token_url": provider.settings()["url"], "client_id": "c", "refresh_token": "old"}
        room.configure(smtp={"oauth": oauth})
        with pytest.raises(DeliveryError, match=f"invalid_grant ?{cause}"):
            check_login(room.settings)
