import base64
import email
import email.policy
from datetime import UTC, datetime

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from hypothesis import given
from hypothesis import strategies as st

from reporter.delivery.enqueue import owe_letter
from reporter.delivery.mail import Letter, placeholder
from reporter.editions.report_files import ReportFiles
from reporter.settings import Smtp
from reporter.subscribers.signed_links import Links
from tests.support.delivery import Newsroom
from tests.support.editions import edition
from tests.support.smtp import MailServer, Received

SMTP = Smtp(host="localhost", sender="AI 日报, Inc. <daily@example.com>")
WEB = {"public_url": "https://daily.example.com/" + "a-long-path/" * 8}
SLOT = placeholder()
TEXT = st.lists(st.sampled_from(["a" * 37, " ", "\t", "\n", ".", "=", "界", "-", "a"])).map("".join)


def written(subject="Hello", text="Hi", html=None, links={}):  # noqa: B006
    letter = Letter(SMTP, subject, text, html, slots=[SLOT])
    data = letter.to("r@example.com", message_id="1", date=datetime.now(UTC), links=links)
    return Received("", "", data)


@given(TEXT, TEXT, st.booleans())
def test_a_spliced_body_decodes_to_what_was_meant(before, after, with_html):
    link, body = "https://example.com/?a=1&b=" + "x" * 90, before + SLOT + after
    mail = written(text=body, html=body if with_html else None, links={SLOT: link})
    assert mail.text == before + link + after
    assert not with_html or mail.html == before + link.replace("&", "&amp;") + after
    assert all(len(line) <= 76 and b"\n" not in line for line in mail.raw.split(b"\r\n"))
    assert mail.raw.isascii() and mail.raw.endswith(b"\r\n")


@pytest.mark.parametrize(
    "subject",
    ["News\r\nBcc: x@example.com", "=?utf-8?q?a=0D=0ABcc:_x?=", "融资 12 亿美元 " * 20, "x" * 2000],
    ids=["line break", "encoded word", "long Chinese", "long word"],
)
def test_a_subject_stays_text(subject):
    mail = written(subject)
    assert mail.subject == " ".join(subject.split())
    assert "Bcc" not in mail.message
    assert max(map(len, mail.raw.splitlines())) < 998
    assert mail.message["From"].addresses[0].display_name == "AI 日报, Inc."


def test_a_subject_keeps_the_joiners_that_spell_its_words():
    persian = "\u0645\u06cc\u200c\u0631\u0648\u062f"
    assert written(persian).subject == persian


def test_lines_that_begin_with_a_dot_arrive_whole(room, server):
    text = ".\n..two\nend\n.\n"
    with room.db.write() as connection:
        to = ["r@example.com"]
        owe_letter(connection, room.settings, kind="note", key="1", to=to, subject="s", text=text)
    room.send()
    assert server.received[0].text == text


def test_each_reader_gets_their_own_intact_unsubscribe_link(room, server):
    room.configure(web=WEB, smtp={"connections": 1})
    room.subscribe("a@example.com", "b@example.com")
    room.publish()
    room.send()
    links = Links(room.db, room.settings)
    assert len(server.received) == 2
    for reader, mail in enumerate(server.received, 1):
        leave = links.personal("unsubscribe", reader, str(mail.message["To"]))
        preferences = links.personal("preferences", reader, str(mail.message["To"]))
        assert f"\r\nList-Unsubscribe: <{leave}>\r\n".encode() in mail.raw
        assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
        assert mail.message["List-Id"] == '"AI Daily" <ai.example.com>'
        assert mail.message["Date"].datetime.tzinfo
        for body in (mail.text, mail.html):
            assert leave in body and preferences in body
            assert "link.invalid" not in body


def test_one_click_is_not_offered_without_https(room, server):
    room.configure(web={"public_url": "http://intranet.example"})
    room.subscribe("a@example.com")
    room.publish()
    room.send()
    message = server.received[0].message
    assert "http://intranet.example/" in message["List-Unsubscribe"]
    assert "List-Unsubscribe-Post" not in message


def test_without_pages_the_way_to_leave_is_by_mail(room, server):
    room.configure(smtp={"reply_to": "desk@example.com"})
    room.subscribe("a@example.com")
    room.publish()
    room.send()
    (mail,) = server.received
    assert mail.message["List-Unsubscribe"] == "<mailto:desk@example.com?subject=unsubscribe%20ai>"
    assert "List-Unsubscribe-Post" not in mail.message
    assert "mailto:desk@example.com" in mail.html


@pytest.mark.parametrize("smtputf8", [True, False])
def test_international_addresses_go_wherever_the_server_can_take_them(db, smtputf8):
    with MailServer(smtputf8=smtputf8) as server:
        room = Newsroom(db, server)
        room.subscribe("a@straße.example.com", "读者@example.com")
        room.publish()
        assert room.send() is None
    expected = ["a@xn--strae-oqa.example.com", "读者@example.com"]
    assert sorted(server.recipients) == expected[: 1 + smtputf8]
    assert set(room.states().values()) == {"active"}


def test_dkim_covers_both_unsubscribe_headers(room, server, tmp_path):
    key, encoding = rsa.generate_private_key(65537, 2048), serialization.Encoding
    private = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    saved_on_windows = key.private_bytes(encoding.PEM, *private).replace(b"\n", b"\r\n")
    (tmp_path / "key.pem").write_bytes(saved_on_windows)
    public = key.public_key().public_bytes(encoding.DER, serialization.PublicFormat.PKCS1)
    zone = {b"daily._domainkey.example.com.": b"v=DKIM1; p=" + base64.b64encode(public)}
    room.configure(web=WEB, smtp={"dkim": {"selector": "daily", "key_file": "key.pem"}})
    room.subscribe("a@example.com", language="zh")
    room.publish()
    room.send()
    raw = server.received[0].raw
    copies = [raw, raw.replace(b"One-Click", b"Two-Click"), raw.replace(b"<https:", b"<http:")]
    verified = [dkim.verify(copy, dnsfunc=lambda name, timeout: zone[name]) for copy in copies]
    assert verified == [True, False, False]


def test_an_unusable_dkim_key_sends_nothing_and_says_why(room, tmp_path):
    (tmp_path / "key.pem").write_text("not a key")
    room.configure(smtp={"dkim": {"selector": "daily", "key_file": "key.pem"}})
    room.subscribe("a@example.com")
    room.publish()
    assert "openssl genrsa" in room.send()
    assert room.tally() == {"pending": 1}


def test_a_preview_is_a_mail_for_each_language(db, tmp_path):
    settings = Newsroom(db).settings.model_copy(update={"smtp": None})
    files = ReportFiles(edition(), settings, tmp_path / "out")
    files.write()
    paths = [formats["mail"] for formats in files.paths.values()]
    assert [path.name for path in paths] == ["2026-03-10.en.eml", "2026-03-10.zh.eml"]
    chinese = email.message_from_bytes(paths[1].read_bytes(), policy=email.policy.default)
    assert "起诉" in chinese["Subject"] and "起诉" in chinese.get_body(["html"]).get_content()
