"""A real SMTP server on loopback, with faults to order.

with MailServer() as server:
    settings = Settings(smtp=server.settings(), ...)
    server.fail("RCPT", "550 5.1.1 No such user", to="gone@example.com")
    server.fail("DATA", LOSE_REPLY, times=1)
    ...
    assert server.recipients == ["reader@example.com"]
    assert "Hello" in server.received[0].text
"""

import asyncio
import base64
import email
import email.policy
import ssl
import threading
from dataclasses import dataclass
from functools import cached_property

import trustme
from aiosmtpd.smtp import SMTP, AuthResult

DROP = "drop"
"""Close the connection without a reply."""
LOSE_REPLY = "lose reply"
"""At DATA: keep the message, then close the connection without a reply."""
STALL = "stall"
"""Set `stalled` and wait for `proceed`. At DATA the message is kept first."""


@dataclass
class Received:
    sender: str
    to: str
    raw: bytes

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content().replace("\r\n", "\n")


@dataclass
class _Fault:
    stage: str
    reply: str
    to: str
    after: int
    times: float


class MailServer:
    """`security` other than "none" needs a `folder` for its certificate."""

    def __init__(self, *, security="none", folder=None, password=None, smtputf8=True, port=0):
        self.security, self.password, self.port = security, password, port
        self.received: list[Received] = []
        self.tried: list[str] = []
        """Every address given to RCPT."""
        self.logins: list[str] = []
        """Every password or token offered."""
        self.greetings: list[str] = []
        """The client's name for itself, at each RCPT."""
        self.connections = 0
        self.per_connection = None
        """Answer 421 after this many messages on one connection."""
        self.stalled, self.proceed = threading.Event(), threading.Event()
        self._faults: list[_Fault] = []
        self._smtputf8, self._tls, self._ca_file = smtputf8, None, None
        self._sessions = []
        if security != "none":
            authority, self._ca_file = trustme.CA(), folder / "mail-ca.pem"
            authority.cert_pem.write_to_path(self._ca_file)
            self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            authority.issue_cert("127.0.0.1").configure_cert(self._tls)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        tls = self._tls if self.security == "tls" else None
        listening = self._loop.create_server(self._session, "127.0.0.1", self.port, ssl=tls)
        self._server = self._loop.run_until_complete(listening)
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._shut(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def settings(self, **changes):
        """The `smtp` section for this server, with the rate limit lifted."""
        section = {
            "host": "127.0.0.1",
            "port": self.port,
            "security": self.security,
            "sender": "Daily <daily@example.com>",
            "per_second": 10_000,
            "password": self.password,
            "ca_file": self._ca_file and str(self._ca_file),
        }
        return {key: value for key, value in (section | changes).items() if value is not None}

    @property
    def recipients(self):
        return [mail.to for mail in self.received]

    def fail(self, stage, reply, *, to="", after=0, times=float("inf")):
        """Answer MAIL, RCPT or DATA so, for addresses that contain `to`, once `after` are kept."""
        self._faults.append(_Fault(stage, reply, to, after, times))

    def mend(self):
        self._faults.clear()

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self.per_connection and getattr(session, "taken", 0) >= self.per_connection:
            return "421 4.7.0 Too many messages on this connection"
        if refusal := await self._act(server, self._fault("MAIL", "")):
            return refusal
        envelope.mail_from = address
        return "250 2.1.0 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.tried.append(address)
        self.greetings.append(session.host_name)
        if refusal := await self._act(server, self._fault("RCPT", address)):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        (to,) = envelope.rcpt_tos
        fault = self._fault("DATA", to)
        if fault in (None, LOSE_REPLY, STALL):
            self.received.append(Received(envelope.mail_from, to, envelope.original_content))
            session.taken = getattr(session, "taken", 0) + 1
        return await self._act(server, fault) or "250 2.0.0 Queued"

    async def auth_XOAUTH2(self, server, args):  # noqa: N802
        token = base64.b64decode(args[1]).decode().partition("auth=Bearer ")[2].strip("\x01")
        return self._log_in(token)

    def _log_in(self, secret):
        self.logins.append(secret)
        return AuthResult(success=secret == self.password, handled=False)

    def _fault(self, stage, address):
        for fault in self._faults:
            due = fault.times > 0 and len(self.received) >= fault.after
            if due and fault.stage == stage and fault.to in address:
                fault.times -= 1
                return fault.reply
        return None

    async def _act(self, server, fault):
        if fault == STALL:
            self.stalled.set()
            while not self.proceed.is_set():
                await asyncio.sleep(0.01)
            return None
        if fault in (DROP, LOSE_REPLY):
            server.transport.abort()
            await asyncio.Future()  # The lost connection cancels this.
        return fault

    def _session(self):
        self.connections += 1
        session = SMTP(
            self,
            hostname="mail.test",
            loop=self._loop,
            enable_SMTPUTF8=self._smtputf8,
            tls_context=self._tls if self.security == "starttls" else None,
            require_starttls=self.security == "starttls",
            authenticator=lambda *given: self._log_in(given[-1].password.decode()),
            auth_require_tls=self.security == "starttls",
        )
        self._sessions.append(session)
        return session

    async def _shut(self):
        self._server.close()
        for session in self._sessions:
            if session.transport:
                session.transport.abort()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
