"""From a row of the outbox to the message that it stands for."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from urllib.parse import quote

from reporter.delivery.mail.message import Letter, named, placeholder, wire_address
from reporter.delivery.mail.signing import signer
from reporter.records import Edition
from reporter.render.addresses import Addresses
from reporter.render.report import how_to_approve, render_mail
from reporter.render.templates import Templates
from reporter.settings import Settings, Smtp
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.leases import Message
from reporter.subscribers.signed_links import Links

# Keeps out-of-office replies away.
AUTOMATIC = {"Auto-Submitted": "auto-generated"}
_UNSUBSCRIBE, _PREFERENCES, _EDIT = placeholder(), placeholder(), placeholder()


class Composer:
    def __init__(self, db: Database, settings: Settings, smtp: Smtp) -> None:
        self._db, self._smtp = db, smtp
        self._links = Links(db, settings)
        self._has_pages = bool(settings.web.public_url)
        self._templates = Templates(settings.overrides)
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
        data = letter.to(
            message.target,
            message_id=message_id(
                message.first_tried, message.id, message.target, message.revision
            ),
            date=message.first_tried,
            headers=headers,
            links=links,
        )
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
        language = language if language in edition.pages else next(iter(edition.pages))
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
        "List-Id": named(edition.titles[language], f"{edition.briefing}.{domain}"),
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
