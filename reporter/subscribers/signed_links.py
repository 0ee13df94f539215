"""The signed links that mail carries, and what they mean when they come back."""

from contextlib import nullcontext
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from typing import Literal, NamedTuple, cast

from itsdangerous import BadSignature, Signer
from sqlalchemy import Connection

from reporter.render.plain import Addresses, edition_path
from reporter.settings import Settings
from reporter.store import keys
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.subscribers import Receives

Personal = Literal["unsubscribe", "preferences"]
Purpose = Personal | Literal["confirm", "edition", "edit"]
CONFIRM_WITHIN = timedelta(days=3)
EDIT_WITHIN = timedelta(days=7)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Invitation(NamedTuple):
    subscriber_ids: tuple[int, ...]
    mark: str
    language: str
    asked: datetime
    receives: Receives | None = None


class EditorsPass(NamedTuple):
    edition_id: int
    mark: str
    language: str
    """Of the page that it opens on."""


class Links:
    """A link is None without `web.public_url`."""

    def __init__(self, db: Database | Connection, settings: Settings) -> None:
        self._web = settings.web
        with nullcontext(db) if isinstance(db, Connection) else db.read() as connection:
            self._key = keys.signing_key(connection)

    def personal(self, purpose: Personal, subscriber_id: int, email: str) -> str | None:
        return self._url(f"/{purpose}/{self.token(purpose, subscriber_id, email)}")

    def token(self, purpose: Personal, subscriber_id: int, email: str) -> str:
        return self.sign(purpose, f"{subscriber_id}.{self.mark(email)}")

    def mark(self, email: str) -> str:
        """Ties a link to an address, since a restored backup gives the later ids out again."""
        return keys.digest(self._key, email)[:10]

    def edition(self, briefing: str, slug: date | str, language: str) -> str | None:
        """Its key opens this one edition in any language, should the archive ever be private."""
        path, web = edition_path(briefing, slug, language), self._web
        if not web.public_url and web.export_url and web.shows(briefing):
            return web.export_url + path
        return self._url(f"{path}?key={self.sign('edition', f'{briefing}.{slug}')}")

    def editions(self, briefing: str, language: str) -> Addresses:
        return lambda day: self.edition(briefing, day, language)

    def confirm(self, invitation: Invitation) -> str | None:
        ids = "-".join(map(str, invitation.subscriber_ids))
        ticks = (invitation.asked - _EPOCH) // _TICK
        value = f"{ids}.{invitation.mark}.{invitation.language}.{ticks}"
        value += f".{invitation.receives}" if invitation.receives else ""
        return self._url(f"/confirm/{self.sign('confirm', value)}")

    def invitation(self, token: str, now: datetime) -> Invitation | None:
        """None if the token is not ours, or too old."""
        if not (value := self.read("confirm", token)):
            return None
        ids, mark, language, ticks, *chosen = value.split(".")
        asked = _EPOCH + int(ticks) * _TICK
        receives = cast(Receives, chosen[0]) if chosen else None
        invitation = Invitation(tuple(map(int, ids.split("-"))), mark, language, asked, receives)
        return invitation if now - asked <= CONFIRM_WITHIN else None

    def edit(self, row: EditionRow, editor: str, language: str, now: datetime) -> str | None:
        expires = int((now + EDIT_WITHIN).timestamp())
        value = f"{row.id}.{self.editor_marks(row, editor)[0]}.{language}.{expires}"
        return self._url(f"/edit/{self.sign('edit', value)}")

    def editor_marks(self, row: EditionRow, editor: str) -> list[str]:
        return [self.mark(f"{key} {row.kind} {row.date} {editor}") for key in row.known_keys]

    def editor_of(self, token: str, now: datetime) -> EditorsPass | None:
        """None if the token is not ours, or has expired."""
        if not (value := self.read("edit", token)):
            return None
        edition_id, mark, language, expires = value.split(".")
        in_time = now.timestamp() <= int(expires)
        return EditorsPass(int(edition_id), mark, language) if in_time else None

    def sign(self, purpose: Purpose, value: str) -> str:
        return self._signer(purpose).sign(value).decode()

    def read(self, purpose: Purpose, token: str) -> str | None:
        """What was signed, if it was signed for this purpose."""
        try:
            return self._signer(purpose).unsign(token).decode()
        except BadSignature:
            return None

    def _signer(self, purpose: Purpose) -> Signer:
        return Signer(self._key, salt=purpose, key_derivation="hmac", digest_method=sha256)

    def _url(self, path: str) -> str | None:
        return self._web.public_url and self._web.public_url + path
