"""Secrets and counts of attempts, in the database so that replicas and restarts share them."""

import hmac
from base64 import urlsafe_b64encode
from datetime import datetime, timedelta
from hashlib import sha256

from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import Column, Connection, Integer, Table, Text, select

from reporter.store.schema import Instant, metadata, put, upsert

_REFRESH = "refresh token"

keys = Table(
    "keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)


throttles = Table(
    "throttles",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Column("until", Instant, nullable=False, index=True),
)


def stored(connection: Connection, name: str) -> str:
    return connection.scalar(select(keys.c.secret).filter_by(name=name)) or ""


def signing_key(connection: Connection) -> str:
    """For links. A migration made it."""
    key: str = connection.execute(select(keys.c.secret).filter_by(name="signing")).scalar_one()
    return key


def digest(key: str, text: str) -> str:
    """Recognises an address, whatever its case, without keeping it."""
    return hmac.digest(key.encode(), f"digest {text.lower()}".encode(), "sha256").hex()


def newest(connection: Connection, configured: str) -> str:
    """The refresh token that an OAuth provider gave in place of the one in the settings."""
    try:
        return _cipher(configured).decrypt(stored(connection, _REFRESH)).decode()
    except InvalidToken:
        return configured


def keep(connection: Connection, configured: str, replacement: str) -> None:
    sealed = _cipher(configured).encrypt(replacement.encode()).decode()
    put(connection, keys, {"name": _REFRESH}, secret=sealed)


def allows(connection: Connection, who: str, *, times: int, per: timedelta, now: datetime) -> bool:
    """Counts one attempt. The period starts with the first, and `who` is kept only as a digest."""
    connection.execute(throttles.delete().where(throttles.c.until <= now))
    first = upsert(connection, throttles).values(
        digest=digest(signing_key(connection), who), attempts=1, until=now + per
    )
    counted = first.on_conflict_do_update(
        index_elements=[throttles.c.digest], set_={"attempts": throttles.c.attempts + 1}
    )
    return bool(connection.execute(counted.returning(throttles.c.attempts)).scalar_one() <= times)


def forget(connection: Connection, who: str) -> None:
    connection.execute(throttles.delete().filter_by(digest=digest(signing_key(connection), who)))


def _cipher(configured: str) -> Fernet:
    """So a backup alone cannot send mail, and a new token in the settings takes over."""
    return Fernet(urlsafe_b64encode(sha256(configured.encode()).digest()))
