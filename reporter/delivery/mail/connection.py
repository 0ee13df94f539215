"""One connection to the mail server, used for message after message."""

import re
import ssl
from collections.abc import Callable
from contextlib import suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPResponseException,
    SMTPServerDisconnected,
)

from reporter.delivery.mail.message import wire_address
from reporter.delivery.mail.refusals import OAUTH_ADVICE, Stage, judge
from reporter.delivery.transport import Attempt, Result
from reporter.errors import DeliveryError, UsageError
from reporter.settings import Smtp
from reporter.store.database import Database
from reporter.store.leases import Message

_LOGIN_METHODS = ("plain", "login", "cram-md5")
_QUALIFIED = re.compile(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")


class MailServer:
    """What the connections share."""

    def __init__(self, db: Database | None, smtp: Smtp) -> None:
        self.smtp = smtp
        self.sender = wire_address(smtp.sender_address)
        self.tls = None if smtp.security == "none" else _tls_context(smtp)
        self.tokens = None
        if smtp.oauth:
            from reporter.delivery.mail.oauth import Tokens  # Its cipher takes 6 MB.

            assert db, "OAuth keeps its refresh token there"
            self.tokens = Tokens(db, smtp.oauth, smtp.timeout)


class MailConnection:
    def __init__(self, server: MailServer) -> None:
        self._server, self._smtp = server, server.smtp
        self._client = SMTP(
            hostname=self._smtp.host,
            port=self._smtp.port,
            timeout=self._smtp.timeout,
            local_hostname=self._smtp.helo,
            tls_context=server.tls,
            use_tls=self._smtp.security == "tls",
            start_tls=False,  # It comes after our own greeting.
        )
        self._used = self._in_flight = False
        self._stage: Stage = "greeting"

    @property
    def is_open(self) -> bool:
        return self._client.is_connected

    async def open(self) -> Attempt | None:
        self._client.close()
        self._used = False
        try:
            await self._client.connect()
            await self._greet()
            failure = await self._log_in()
        except SMTPResponseException as error:
            stage: Stage = "login" if isinstance(error, SMTPAuthenticationError) else "greeting"
            failure = judge(stage, error.code, error.message)
        except (SMTPException, OSError, UnicodeError) as error:
            failure = _cannot_connect(self._smtp, error)
        if failure:
            self._client.close()
        return failure

    async def deliver(self, address: str, data: bytes) -> Attempt:
        was_used = self._used
        attempt = await self._attempt(wire_address(address), data)
        if was_used and attempt.result is Result.BROKEN and self._stage == "MAIL":
            # Servers end a connection after so many messages, or so long idle. That is no failure.
            return await self.open() or await self._attempt(wire_address(address), data)
        return attempt

    async def close(self) -> None:
        try:
            if self.is_open and not self._in_flight:
                with suppress(SMTPException, OSError):
                    await self._client.quit(timeout=1)
        finally:
            self._client.close()

    async def _greet(self) -> None:
        client = self._client
        if not (self._smtp.helo or _QUALIFIED.fullmatch(client.local_hostname or "")):
            # A container's name has no domain. RFC 5321 then asks for the address, in brackets.
            address = client.get_transport_info("sockname")[0].partition("%")[0]
            client.local_hostname = f"[IPv6:{address}]" if ":" in address else f"[{address}]"
        if self._smtp.security == "starttls":
            await client.starttls()  # Raises if it is not offered, so no password leaves in clear.
        try:
            await client.ehlo()
        except SMTPResponseException as error:
            if error.code < 500:
                raise
            await client.helo()

    async def _log_in(self) -> Attempt | None:
        username = self._smtp.username or self._server.sender
        if self._server.tokens:
            token = await self._server.tokens.current()
            if isinstance(token, Attempt):
                return token
            try:
                await self._client.auth_xoauth2(username, token)
            except SMTPAuthenticationError:
                self._server.tokens.forget()
                raise
        elif self._smtp.password:
            # One method only: trying each would count one wrong password as three bad logins.
            offered = [m for m in _LOGIN_METHODS if m in self._client.server_auth_methods]
            if not offered and "xoauth2" in self._client.server_auth_methods:
                return Attempt(Result.BLOCKED, OAUTH_ADVICE)
            self._client.AUTH_METHODS = tuple(offered[:1])
            await self._client.login(username, self._smtp.password.get_secret_value())
        return None

    async def _attempt(self, address: str, data: bytes) -> Attempt:
        international = not (address + self._server.sender).isascii()
        if international and not self._client.supports_extension("smtputf8"):
            why = "The mail server takes no address with letters beyond ASCII before the @."
            return Attempt(
                Result.UNDELIVERABLE if self._server.sender.isascii() else Result.BLOCKED, why
            )
        try:
            await self._transact(address, data, ["SMTPUTF8"] if international else [])
            attempt = Attempt(Result.SENT)
        except SMTPResponseException as error:
            attempt = judge(self._stage, error.code, error.message)
        except (SMTPException, OSError) as error:
            result = Result.LOST if self._in_flight else Result.BROKEN
            attempt = Attempt(result, f"The mail server broke off at {self._stage}: {error}.")
        self._used, self._in_flight = True, False
        if attempt.result is not Result.SENT:
            await self._recover(attempt)
        return attempt

    async def _transact(self, address: str, data: bytes, options: list[str]) -> None:
        """Step by step, since only the stage tells a message that may have arrived."""
        client = self._client
        self._stage = "MAIL"
        await client.mail(self._server.sender, options=options, encoding="utf-8")
        self._stage = "RCPT"
        await client.rcpt(address, encoding="utf-8")
        self._stage = "DATA"
        reply = await client.execute_command(b"DATA")
        if reply.code != 354:
            raise SMTPDataError(reply.code, reply.message)
        if not (protocol := client.protocol):
            raise SMTPServerDisconnected("Connection lost")
        protocol.write(data.replace(b"\n.", b"\n..") + b".\r\n")
        self._in_flight = True
        reply = await protocol.read_response(timeout=4 * self._smtp.timeout)
        if reply.code // 100 != 2:
            raise SMTPDataError(reply.code, reply.message)

    async def _recover(self, attempt: Attempt) -> None:
        if attempt.result not in (Result.BROKEN, Result.LOST):
            with suppress(SMTPException, OSError):
                await self._client.rset()
                return
        self._client.close()


class MailTransport(MailConnection):
    """A connection that sends rows of the outbox."""

    def __init__(self, server: MailServer, compose: Callable[[Message], bytes]) -> None:
        super().__init__(server)
        self._compose = compose

    async def send(self, message: Message) -> Attempt:
        try:
            data = self._compose(message)
        except UsageError as error:  # A broken template must not hold up the alert about it.
            return Attempt(Result.REFUSED, str(error))
        return await self.deliver(message.target, data)


def _tls_context(smtp: Smtp) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=smtp.ca_file)
    except OSError:
        raise DeliveryError(f"smtp.ca_file: {smtp.ca_file} is not a PEM certificate.") from None


def _cannot_connect(smtp: Smtp, error: Exception) -> Attempt:
    cause = error.__cause__ or error
    result, advice = Result.BLOCKED, "Check smtp.port and smtp.security."
    if isinstance(cause, ssl.SSLCertVerificationError):
        advice = "Check smtp.host, or name your own authority's certificate in smtp.ca_file."
    elif isinstance(cause, ssl.SSLError) and cause.reason == "WRONG_VERSION_NUMBER":
        advice = "This port does not begin with TLS: set smtp.security to starttls."
    elif "STARTTLS" in str(error):
        advice = "To send without encryption, set smtp.security to none."
    elif isinstance(error, OSError):
        result, advice = Result.BROKEN, "Check smtp.host and smtp.port."
        if smtp.security != "tls" and (smtp.port == 465 or "ready message" in str(error)):
            advice = "A port that begins with TLS, as 465 does, needs smtp.security set to tls."
    what = str(cause).rstrip(".") or str(error)
    return Attempt(result, f"The mail server {smtp.host}:{smtp.port} failed: {what}. {advice}")
