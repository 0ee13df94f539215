"""The newsletters in a folder of an IMAP account, which is only ever read."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from email import message_from_bytes
from email.utils import parseaddr
from itertools import chain
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from reporter import __version__
from reporter.errors import SourceError
from reporter.llm.gateway import Gateway
from reporter.records import Call, Item
from reporter.settings.sources import Mailbox
from reporter.sources.fetcher import AGENT, Fetcher, explain
from reporter.sources.newsletters import Newsletter
from reporter.sources.plain_text import with_headline
from reporter.sources.polling import AdvisedError, Fetched, Round, Source
from reporter.store import checkpoints, editions, items
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.sources import Validators

log = logging.getLogger(__name__)
# At the debug level the library logs whole messages.
logging.getLogger("imapclient").setLevel(logging.WARNING)

_AT_ONCE = 200
_REMEMBERED = 2000
_PASSWORD = "REPORTER_BRIEFINGS__<BRIEFING>__MAILBOX__PASSWORD"
_Unread = tuple[list[bytes], Validators]


@dataclass
class _Bill:
    """A ledger that adds each call to the cost of an edition."""

    db: Database
    row: EditionRow

    def find(self, key: str) -> None:
        return None

    def add(self, call: Call) -> None:
        with self.db.write() as connection:
            checkpoints.add_call(connection, self.row, call)


@dataclass
class Folder(Source[Item]):
    mailbox: Mailbox
    round_: Round
    _client: Any = None

    async def ask(self, fetcher: Fetcher, known: Validators) -> Fetched[Item]:
        """Each message is read once: the `etag` lists those that have been."""
        messages, state = await self._messages(fetcher, known)
        if not messages:
            return Fetched(None, state)
        llm, db, gateway = self.round_.settings.llm, self.round_.db, None
        if llm and db:
            if not (row := self._latest_edition(db)):
                return Fetched(None)  # The first edition reads them, and counts the cost.
            gateway = Gateway(llm, _Bill(db, row), fetcher.ends - asyncio.get_running_loop().time())
        issues = await fetcher.parsed(lambda: [*filter(None, map(self._issue, messages))])
        split = await asyncio.gather(*(asyncio.to_thread(one.items, gateway) for one in issues))
        return Fetched(lambda: list(self._headlined(chain(*reversed(split)))), state)

    def _headlined(self, oldest_first: Iterable[Item]) -> Iterator[Item]:
        """A subject that comes back over another text is the series' name, and no headline."""
        known = {}
        if db := self.round_.db:
            with db.read() as connection:
                known = items.openings(connection, self.mailbox.key)
        for item in oldest_first:
            is_reused = not item.summary.startswith(known.setdefault(item.title, item.summary))
            yield with_headline(item.but(title="")) if is_reused and item.summary else item

    def _latest_edition(self, db: Database) -> EditionRow | None:
        """The one being made, or between editions the last."""
        briefings = self.round_.settings.briefings.items()
        names = [
            name for name, one in briefings if one.mailbox and one.mailbox.key == self.mailbox.key
        ]
        with db.read() as connection:
            rows = [row for name in names for row in editions.recent(connection, name)]
        return max(rows, key=lambda row: row.id, default=None)

    async def _messages(self, fetcher: Fetcher, known: Validators) -> _Unread:
        try:
            async with fetcher.deadline():
                return await asyncio.to_thread(self._session, fetcher, known)
        finally:
            # This also ends a thread that a slow server still holds.
            with suppress(OSError, AttributeError):
                self._client.socket().shutdown(socket.SHUT_RDWR)

    def _session(self, fetcher: Fetcher, known: Validators) -> _Unread:
        box = self.mailbox
        if box.password is None:
            raise AdvisedError("the password is not set", f"Put it in {_PASSWORD}.")
        try:
            tls, direct = ssl.create_default_context(cafile=box.ca_file), box.security == "tls"
            self._client = IMAPClient(
                box.host, box.port, ssl=direct, ssl_context=tls, timeout=fetcher.timeout + 1
            )
            with self._client as client:
                if not direct:
                    client.starttls(tls)
                client.login(box.username, box.password.get_secret_value())
                return self._read(client, known)
        except SourceError:
            raise
        except LoginError:
            fix = f"Check the username and {_PASSWORD}. Most providers need an app password."
            raise AdvisedError("the server refused the login", fix) from None
        except UnicodeError:
            raise SourceError("the host or the login has characters that IMAP refuses") from None
        except ConnectionRefusedError:
            raise SourceError("could not connect") from None
        except (OSError, IMAPClientAbortError) as error:
            fix = "Check the host, port and security. `ca_file` names a private certificate."
            raise AdvisedError(explain(error), fix) from None
        except Exception as error:  # The library meets a garbled answer with errors of all kinds.
            raise SourceError("the server does not answer as IMAP with TLS should") from error

    def _read(self, client: Any, known: Validators) -> _Unread:
        if client.has_capability("ID"):  # NetEase opens no folder for a client without a name.
            client.id_({"name": AGENT, "version": __version__})
        try:
            opened = client.select_folder(self.mailbox.folder, readonly=True)
        except IMAPClientError:
            names = ", ".join(sorted(name for _, _, name in client.list_folders())[:30])
            reason = f"the folder {self.mailbox.folder} cannot be opened"
            raise AdvisedError(reason, f"The account's folders are {names}.") from None
        # The server compares days, in a zone of its own.
        recent = client.search(["SINCE", (self.round_.since - timedelta(days=1)).date()])
        validity, *listed = known.etag.split() or [""]
        read = set(map(int, listed)) if validity == str(opened.get(b"UIDVALIDITY")) else set()
        chosen = self._chosen(client, sorted(set(recent) - read, reverse=True), works=bool(read))
        fetched = client.fetch(chosen, ["BODY.PEEK[]"]) if chosen else {}
        uids = sorted(read.union(chosen))[-_REMEMBERED:]
        state = Validators(etag=" ".join(map(str, [opened.get(b"UIDVALIDITY"), *uids])))
        return [fetched[uid][b"BODY[]"] for uid in chosen if uid in fetched], state

    def _chosen(self, client: Any, uids: list[int], *, works: bool) -> list[int]:
        """The senders' newest messages, as far as the limit of size allows."""
        chosen, room, left_out = [], self.round_.settings.fetch.max_bytes, 0
        for start in range(0, len(uids), _AT_ONCE):
            wanted = ["RFC822.SIZE", "BODY.PEEK[HEADER.FIELDS (FROM)]"]
            heads = client.fetch(uids[start : start + _AT_ONCE], wanted)
            for uid, head in sorted(heads.items(), reverse=True):
                header = next((v for k, v in head.items() if k.startswith(b"BODY")), b"")
                sender = parseaddr(str(message_from_bytes(header or b"").get("From", "")))[1]
                if not self.mailbox.takes(sender):
                    continue
                if head[b"RFC822.SIZE"] > room:
                    left_out += 1
                else:
                    room -= head[b"RFC822.SIZE"]
                    chosen.append(uid)
        if left_out:
            problem = f"messages that do not fit in fetch.max_bytes were left out: {left_out}"
            if not (chosen or works):
                raise AdvisedError(problem, "Raise fetch.max_bytes.")
            log.warning("%s: %s", self.mailbox.key, problem)
        return chosen

    def _issue(self, raw: bytes) -> Newsletter | None:
        try:
            return Newsletter(raw)
        except Exception as error:  # One broken message must not cost the others.
            why = error if isinstance(error, SourceError) else type(error).__name__
            log.warning("%s: a message is left out: %s", self.mailbox.key, why)
            return None
