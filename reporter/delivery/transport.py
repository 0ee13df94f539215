"""All that the dispatcher knows of a mail server or a chat service."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from reporter.store.outbox import Message


class Fate(Enum):
    SENT = auto()
    NO_MAILBOX = auto()
    """The one result that retires an address."""
    UNDELIVERABLE = auto()
    """This address cannot take this message; it may take the next."""
    DEFERRED = auto()
    """This message should be tried again soon."""
    REFUSED = auto()
    """By a policy that may be about this message, or about all of ours."""
    LOST = auto()
    """It went out, and no reply came."""
    CRASHED = auto()
    """The transport raised, which may have been before the message went out or after."""
    BROKEN = auto()
    """The server is away or busy for now."""
    BLOCKED = auto()
    """Our login, quota or settings: nothing will get through until something changes."""


class Attempt(NamedTuple):
    result: Fate
    reason: str = ""
    wait: float = 0
    """Seconds of silence that the service asked for."""


class Transport(Protocol):
    """One connection. Failures come back as attempts, not as exceptions."""

    @property
    def is_open(self) -> bool: ...

    async def open(self) -> Attempt | None:
        """None when it is ready."""

    async def send(self, message: Message) -> Attempt: ...

    async def close(self) -> None: ...
