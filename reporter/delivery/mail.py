"""From a row of the outbox to the signed bytes of its message."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from email import quoprimime
from email.header import Header
from email.utils import format_datetime
from email.utils import quote as escape_quotes
from functools import lru_cache
from hashlib import sha256
from html import escape
from urllib.parse import quote

import idna

from reporter.errors import DeliveryError
from reporter.language.characters import one_line
from reporter.records import Edition
from reporter.render.plain import Addresses
from reporter.render.report import how_to_approve, render_mail
from reporter.render.templates import Templates
from reporter.settings import Settings, Smtp
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.outbox import Message
from reporter.subscribers.signed_links import Links

# Quoted-printable never holds "=_", so no text can be taken for this.
_BOUNDARY = "=_alternative"
# Decodes to nothing, so that pieces encoded apart can be joined.
_SOFT_BREAK = b"=\r\n"
# dkimpy's own list leaves out List-Unsubscribe-Post, without which one-click does not count.
_SIGNED = (
    b"from to reply-to subject date message-id mime-version content-type "
    b"list-id list-unsubscribe list-unsubscribe-post"
).split()
# Keeps out-of-office replies away.
AUTOMATIC = {"Auto-Submitted": "auto-generated"}


def placeholder() -> str:
    """Stands for a link that differs by reader. No feed can guess it."""
    return f"https://link.invalid/{secrets.token_hex(16)}"


_UNSUBSCRIBE, _PREFERENCES, _EDIT = placeholder(), placeholder(), placeholder()


class Letter:
    """What all readers share is encoded once. `slots` are the placeholders in it."""

    def __init__(
        self,
        smtp: Smtp,
        subject: str,
        text: str,
        html: str | None = None,
        *,
        headers: Mapping[str, str] = {},
        slots: Sequence[str] = (),
    ) -> None:
        self.domain = wire_address(smtp.sender_address).rpartition("@")[2]
        self._text = _Part("plain", text, slots)
        self._html = _Part("html", html, slots) if html else None
        self._headers = {
            "From": _named(smtp.sender_name, wire_address(smtp.sender_address)),
            **({"Reply-To": wire_address(smtp.reply_to)} if smtp.reply_to else {}),
            "Subject": _header_text(subject),
            **headers,
            "MIME-Version": "1.0",
        }

    def to(
        self,
        address: str,
        *,
        message_id: str,
        date: datetime,
        headers: Mapping[str, str] = {},
        links: Mapping[str, str] = {},
    ) -> bytes:
        """By hand, since `EmailMessage` turns a long List-Unsubscribe into encoded words."""
        own = {
            "Date": format_datetime(date),
            "Message-ID": f"<{message_id}@{self.domain}>",
            "To": wire_address(address),
        }
        lines = (
            f"{name}: {value}\r\n" for name, value in {**own, **headers, **self._headers}.items()
        )
        head = "".join(lines).encode()
        if not self._html:
            return head + self._text.filled(links) + _SOFT_BREAK
        pieces = [
            head + f'Content-Type: multipart/alternative; boundary="{_BOUNDARY}"\r\n'.encode(),
            self._text.filled(links),
            self._html.filled({slot: escape(link) for slot, link in links.items()}),
        ]
        divider = f"\r\n--{_BOUNDARY}".encode()
        return (divider + b"\r\n").join(pieces) + divider + b"--\r\n"


class _Part:
    def __init__(self, subtype: str, content: str, slots: Sequence[str]) -> None:
        self._head = (
            f'Content-Type: text/{subtype}; charset="utf-8"\r\n'
            "Content-Transfer-Encoding: quoted-printable\r\n\r\n"
        ).encode()
        pieces = re.split(f"({'|'.join(map(re.escape, slots))})", content) if slots else [content]
        self._pieces = [piece if piece in slots else _encoded(piece) for piece in pieces]

    def filled(self, links: Mapping[str, str]) -> bytes:
        pieces = (_encoded(links[p]) if isinstance(p, str) else p for p in self._pieces)
        return self._head + _SOFT_BREAK.join(pieces)


def wire_address(address: str) -> str:
    """With its domain in ASCII, so that only a local part beyond ASCII needs SMTPUTF8."""
    local, _, domain = address.rpartition("@")
    # The standard library's codec follows the older rules, which make ß into ss.
    return address if domain.isascii() else f"{local}@{idna.encode(domain, uts46=True).decode()}"


def signer(smtp: Smtp) -> Callable[[bytes], bytes]:
    """Puts a signature on a message, if `smtp.dkim` is set. The key is tried here and now."""
    if not smtp.dkim:
        return lambda message: message
    import dkim

    path, selector = smtp.dkim.key_file, smtp.dkim.selector.encode()
    domain = wire_address(smtp.sender_address).rpartition("@")[2].encode()
    try:
        key = path.read_bytes().replace(b"\r\n", b"\n")  # dkimpy finds no key in Windows lines.
    except OSError as error:
        raise DeliveryError(f"smtp.dkim.key_file: {path}: {error.strerror}.") from None

    def sign(message: bytes) -> bytes:
        relaxed = (b"relaxed", b"relaxed")
        signature: bytes = dkim.sign(
            message, selector, domain, key, canonicalize=relaxed, include_headers=_SIGNED
        )
        return signature + message

    try:
        sign(b"From: <key@check.invalid>\r\n\r\n")
    except (dkim.DKIMException, ValueError, IndexError):
        raise DeliveryError(
            f"smtp.dkim.key_file: {path} is not an RSA private key in PEM form without a "
            "passphrase. Make one with: openssl genrsa -out dkim.pem 2048"
        ) from None
    return sign


class Composer:
    def __init__(self, db: Database, settings: Settings, smtp: Smtp) -> None:
        self._db, self._smtp = db, smtp
        self._links = Links(db, settings)
        self._has_pages = bool(settings.web.public_url)
        self._templates = Templates()
        self._sign = signer(smtp)
        self._edition_letter: Callable[[str, int, int, str], Letter] = lru_cache(32)(self._write)

    def compose(self, message: Message) -> bytes:
        """The same row gives the same Message-ID, Date and body at every attempt."""
        if message.edition_id is None:
            content = (message.subject, message.text, message.html)
            letter = Letter(self._smtp, *content, headers=AUTOMATIC)
        else:
            letter = self._edition_letter(
                message.kind, message.edition_id, message.revision, message.language
            )
        headers, links = self._personal(message.subscriber_id, message.target)
        if message.kind == "preview":
            links = {_EDIT: self._edit_link(message)}
        date = message.first_tried
        name = message_id(date, message.id, message.target, message.revision)
        data = letter.to(message.target, message_id=name, date=date, headers=headers, links=links)
        return self._sign(data)

    def _personal(self, reader: int | None, email: str) -> tuple[dict[str, str], dict[str, str]]:
        if reader is None or not (leave := self._links.personal("unsubscribe", reader, email)):
            return {}, {}
        headers = {"List-Unsubscribe": f"<{quote(leave, safe='%:/?#[]@!$&()*+;=')}>"}
        if leave.startswith("https:"):  # RFC 8058 allows no other.
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        preferences = self._links.personal("preferences", reader, email) or ""
        return headers, {_UNSUBSCRIBE: leave, _PREFERENCES: preferences}

    def _edit_link(self, message: Message) -> str:
        assert message.edition_id
        with self._db.read() as connection:
            row = editions.get(connection, message.edition_id)
        return self._links.edit(row, message.target, message.language, message.first_tried) or ""

    def _write(self, kind: str, edition_id: int, revision: int, language: str) -> Letter:
        with self._db.read() as connection:
            edition = editions.read(connection, edition_id, revision)
        language = edition.language_for(language)
        address = self._links.editions(edition.briefing, language)
        if kind == "preview":
            return self._preview(edition, language, address)
        if kind != "correction":  # Whoever gets it first has nothing to correct.
            edition = edition.but(corrections=())
        web = self._links.edition(edition.briefing, edition.slug, language)
        return edition_letter(
            edition, language, self._smtp, self._templates, web, self._has_pages, address
        )

    def _preview(self, edition: Edition, language: str, address: Addresses) -> Letter:
        say = self._templates.say
        banner = how_to_approve(edition, language, self._templates)
        if self._has_pages:
            banner = "\n".join((say(language, "mail.preview_invitation"), _EDIT, banner))
        mail = render_mail(
            edition,
            language,
            self._templates,
            banner=banner,
            links={"edit": _EDIT},
            address=address,
        )
        subject = say(language, "mail.preview_subject", subject=mail.subject)
        return Letter(self._smtp, subject, mail.text, mail.html, headers=AUTOMATIC, slots=(_EDIT,))


def edition_letter(
    edition: Edition,
    language: str,
    smtp: Smtp,
    templates: Templates,
    web: str | None = None,
    has_pages: bool = False,
    address: Addresses | None = None,
) -> Letter:
    """With no pages served, the way to leave is to write to the operator."""
    domain = wire_address(smtp.sender_address).rpartition("@")[2]
    headers = {
        "List-Id": _named(edition.titles[language], f"{edition.briefing}.{domain}"),
        "Content-Language": language,
        **AUTOMATIC,
    }
    links = {"web": web} if web else {}
    if has_pages:
        links |= {"unsubscribe": _UNSUBSCRIBE, "preferences": _PREFERENCES}
    else:
        mailbox = quote(wire_address(smtp.reply_to or smtp.sender_address), safe="@")
        links["unsubscribe"] = f"mailto:{mailbox}?subject=unsubscribe%20{edition.briefing}"
        headers["List-Unsubscribe"] = f"<{links['unsubscribe']}>"
    mail = render_mail(edition, language, templates, links=links, address=address)
    slots = (_UNSUBSCRIBE, _PREFERENCES)
    return Letter(smtp, mail.subject, mail.text, mail.html, headers=headers, slots=slots)


def message_id(first_tried: datetime, *identity: object) -> str:
    """Mailboxes drop a second copy by this, so no other message or installation may share it."""
    digest = sha256(repr(identity).encode()).hexdigest()[:16]
    return f"{first_tried:%Y%m%d%H%M%S%f}.{digest}"


def _named(name: str, address: str) -> str:
    if _is_plain(name := one_line(name)):
        return f'"{escape_quotes(name)}" <{address}>' if name else f"<{address}>"
    return f"{_header_text(name)} <{address}>"


def _encoded(text: str) -> bytes:
    # One short of the limit, to leave room for a soft break after the last line.
    octets = text.encode(errors="replace").decode("latin-1")
    return quoprimime.body_encode(octets, maxlinelen=75, eol="\r\n").encode()


def _header_text(text: str) -> str:
    charset = "us-ascii" if _is_plain(text := one_line(text)) else "utf-8"
    return Header(text, charset, header_name="Subject").encode(linesep="\r\n")


def _is_plain(text: str) -> bool:
    """Text that looks like an encoded word is itself encoded, so that it stays text."""
    return text.isascii() and "=?" not in text and len(text) < 400
