"""A connection to the mail server: logging in, handing over messages, and reading refusals."""

import re
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import httpx
from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPResponseException,
    SMTPServerDisconnected,
)
from pydantic import BaseModel, ValidationError

from reporter import http_client
from reporter.delivery.mail import wire_address
from reporter.delivery.transport import Attempt, Fate
from reporter.errors import DeliveryError, UsageError
from reporter.language.characters import one_line
from reporter.monitoring import inert
from reporter.settings import Smtp
from reporter.settings.sections import OAuth
from reporter.store import keys
from reporter.store.database import Database
from reporter.store.outbox import Message

Stage = Literal["greeting", "login", "MAIL", "RCPT", "DATA"]

_STATUS = re.compile(r"(?<![\d.])[245]\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
_ADDRESS = re.compile(r"\S*@\S*")
# Each provider words its own quota differently, and several report it as permanent.
_OUR_QUOTA = re.compile(
    r"submissionquota|frequency limited|rp:(qrc|drc|trc)|mi:(stc|spb)"
    r"|(daily|hourly|sending|relay) [\w ]{0,30}(quota|(?<!rate )limit)"
)
_TOO_FAST = re.compile(r"throttl|rate.?limit|sending rate|too many (messages|connections)|mi:sfq")
_TOO_MANY_REQUESTS = "too many requests"  # Resend says so with a permanent code.
_BAD_GREETING = re.compile(r"helo command rejected|(invalid|bad) (helo|ehlo)")
_NO_PASSWORDS = re.compile(r"basic auth|smtpclientauthentication")  # Microsoft 365.
_ABOUT_US = re.compile(r"sender|relay|authenticat|spam|block|blacklist|policy|denied|reputation")
_NO_MAILBOX = re.compile(
    r"no such (user|mailbox|recipient|address)|(user|recipient|mailbox) (unknown|not found)"
    r"|unknown (user|recipient|mailbox)|(user|mailbox|account) (does ?n[o']t|not) exist"
)
_MAILBOX_FULL = re.compile(r"mailbox (is )?full|over ?quota")

# Enhanced status codes (RFC 3463), without their class.
_GONE = {"1.1", "1.2", "1.3", "1.6", "1.10"}
_MAILBOX_SHUT = {"2.1", "2.2"}
_NOT_INTERNATIONAL = {"6.7", "6.9"}
_QUOTAS = {"4.5", "7.232", "7.233"}
_BAD_SENDER = {"1.7", "1.8"}

_LOGIN_ADVICE = (
    "Check smtp.username, and smtp.password or smtp.oauth. Gmail needs an app password, "
    "QQ and 163 an authorization code, and Microsoft 365 OAuth."
)
_OAUTH_ADVICE = (
    "This server takes no password: set smtp.oauth instead. With Microsoft 365, "
    "an administrator must also allow Authenticated SMTP for the mailbox."
)
_GREETING_ADVICE = "Set smtp.helo to a full host name that the server accepts."
_RENEW_EARLY = 60
_GOOGLE_TESTING = (
    ' Google ends a refresh token after seven days while your app is in "Testing": '
    "publish the app, then get a new token."
)
_LOGIN_METHODS = ("plain", "login", "cram-md5")
_QUALIFIED = re.compile(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")


def judge(stage: Stage, code: int, text: str) -> Attempt:
    """When in doubt, the subscriber is kept and the mail owed."""
    text = one_line(inert(text[:300]))
    found = _STATUS.search(text)
    # An address such as spam@example.com says nothing of why it was refused.
    status, words = found[1] if found else "", _ADDRESS.sub("", text.lower())
    reason = f"The mail server answered {stage} with: {code} {text}"
    if code >= 500 and (status == "7.139" or _NO_PASSWORDS.search(words)):
        return Attempt(Fate.BLOCKED, f"{reason}\n{_OAUTH_ADVICE}")
    # Postfix keeps its objection to the greeting until it has heard a recipient.
    if code >= 500 and _BAD_GREETING.search(words):
        return Attempt(Fate.BLOCKED, f"{reason}\n{_GREETING_ADVICE}")
    result = _result(stage, code, status, words)
    if result is Fate.BLOCKED and (stage == "login" or code in (530, 535)):
        reason += f"\n{_LOGIN_ADVICE}"
    return Attempt(result, reason)


class _Grant(BaseModel):
    access_token: str = ""
    expires_in: float = 0
    refresh_token: str | None = None
    error: str = ""
    error_codes: list[int] = []
    """Microsoft's, which tell an expired secret from a wrong tenant."""


class Tokens:
    """Shared by all connections, so that one token serves until it is nearly out."""

    def __init__(self, db: Database, oauth: OAuth, timeout: float) -> None:
        self._db, self._oauth, self._timeout = db, oauth, timeout
        self._configured = oauth.refresh_token and oauth.refresh_token.get_secret_value()
        self._token, self._expires = "", 0.0

    async def current(self) -> str | Attempt:
        if time.time() < self._expires:
            return self._token
        try:
            async with http_client.client(self._oauth.token_url, self._timeout) as client:
                response = await client.post(self._oauth.token_url, data=self._form())
        except httpx.HTTPError as error:
            why = f"smtp.oauth.token_url cannot be reached ({type(error).__name__})."
            return Attempt(Fate.BROKEN, why)
        try:
            grant = _Grant.model_validate_json(response.content)
        except ValidationError:
            grant = _Grant()
        if not (response.is_success and grant.access_token):
            busy = response.is_server_error or response.status_code == 429
            said = " ".join([grant.error[:40], *(f"AADSTS{n}" for n in grant.error_codes[:1])])
            lapsed = _GOOGLE_TESTING if said == "invalid_grant" else ""
            return Attempt(
                Fate.BROKEN if busy else Fate.BLOCKED,
                f"No access token was granted: HTTP {response.status_code} {said}. "
                f"Check smtp.oauth; a secret or a refresh token can expire or be revoked.{lapsed}",
            )
        self._token = grant.access_token
        self._expires = time.time() + grant.expires_in - _RENEW_EARLY
        if self._configured and grant.refresh_token:
            with self._db.write() as connection:
                keys.keep(connection, self._configured, grant.refresh_token)
        return self._token

    def forget(self) -> None:
        """For a token that was refused, perhaps because it was revoked."""
        self._expires = 0

    def _form(self) -> dict[str, str]:
        oauth = self._oauth
        with self._db.read() as connection:
            newest = self._configured and keys.newest(connection, self._configured)
        form = {
            "grant_type": "refresh_token" if newest else "client_credentials",
            "refresh_token": newest,
            "client_id": oauth.client_id,
            "client_secret": oauth.client_secret and oauth.client_secret.get_secret_value(),
            "scope": oauth.scope,
        }
        return {name: value for name, value in form.items() if value}


class MailServer:
    """What the connections share."""

    def __init__(self, db: Database | None, smtp: Smtp) -> None:
        self.smtp = smtp
        self.sender = wire_address(smtp.sender_address)
        self.tls = None if smtp.security == "none" else _tls_context(smtp)
        self.tokens = None
        if smtp.oauth:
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
        if was_used and attempt.result is Fate.BROKEN and self._stage == "MAIL":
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
                return Attempt(Fate.BLOCKED, _OAUTH_ADVICE)
            self._client.AUTH_METHODS = tuple(offered[:1])
            await self._client.login(username, self._smtp.password.get_secret_value())
        return None

    async def _attempt(self, address: str, data: bytes) -> Attempt:
        international = not (address + self._server.sender).isascii()
        if international and not self._client.supports_extension("smtputf8"):
            why = "The mail server takes no address with letters beyond ASCII before the @."
            return Attempt(
                Fate.UNDELIVERABLE if self._server.sender.isascii() else Fate.BLOCKED, why
            )
        try:
            await self._transact(address, data, ["SMTPUTF8"] if international else [])
            attempt = Attempt(Fate.SENT)
        except SMTPResponseException as error:
            attempt = judge(self._stage, error.code, error.message)
        except (SMTPException, OSError) as error:
            result = Fate.LOST if self._in_flight else Fate.BROKEN
            attempt = Attempt(result, f"The mail server broke off at {self._stage}: {error}.")
        self._used, self._in_flight = True, False
        if attempt.result is not Fate.SENT:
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
        if attempt.result not in (Fate.BROKEN, Fate.LOST):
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
            return Attempt(Fate.REFUSED, str(error))
        return await self.deliver(message.target, data)


def _result(stage: Stage, code: int, status: str, words: str) -> Fate:
    their_mailbox = stage == "RCPT" and status in _MAILBOX_SHUT
    if _OUR_QUOTA.search(words) and not their_mailbox:
        return Fate.BLOCKED
    if _TOO_MANY_REQUESTS in words:
        return Fate.BROKEN
    for_a_message = stage in ("RCPT", "DATA")
    if code < 500:
        busy = code == 421 or not for_a_message or _TOO_FAST.search(words)
        return Fate.BROKEN if busy else Fate.DEFERRED
    if not for_a_message or code in (530, 535) or status in _QUOTAS | _BAD_SENDER:
        return Fate.BLOCKED
    return _about_recipient(status, words) if stage == "RCPT" else Fate.REFUSED


def _about_recipient(status: str, words: str) -> Fate:
    # Postfix reports an unknown sender only once it has heard the recipient.
    if "sender" in words:
        return Fate.REFUSED
    vague = status in ("", "0.0", "1.0", "5.0") and not _ABOUT_US.search(words)
    if status in _GONE or (vague and _NO_MAILBOX.search(words)):
        return Fate.NO_MAILBOX
    if status in _MAILBOX_SHUT | _NOT_INTERNATIONAL or (vague and _MAILBOX_FULL.search(words)):
        return Fate.UNDELIVERABLE
    return Fate.REFUSED


def _tls_context(smtp: Smtp) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=smtp.ca_file)
    except OSError:
        raise DeliveryError(f"smtp.ca_file: {smtp.ca_file} is not a PEM certificate.") from None


def _cannot_connect(smtp: Smtp, error: Exception) -> Attempt:
    cause = error.__cause__ or error
    result, advice = Fate.BLOCKED, "Check smtp.port and smtp.security."
    if isinstance(cause, ssl.SSLCertVerificationError):
        advice = "Check smtp.host, or name your own authority's certificate in smtp.ca_file."
    elif isinstance(cause, ssl.SSLError) and cause.reason == "WRONG_VERSION_NUMBER":
        advice = "This port does not begin with TLS: set smtp.security to starttls."
    elif "STARTTLS" in str(error):
        advice = "To send without encryption, set smtp.security to none."
    elif isinstance(error, OSError):
        result, advice = Fate.BROKEN, "Check smtp.host and smtp.port."
        if smtp.security != "tls" and (smtp.port == 465 or "ready message" in str(error)):
            advice = "A port that begins with TLS, as 465 does, needs smtp.security set to tls."
    what = str(cause).rstrip(".") or str(error)
    return Attempt(result, f"The mail server {smtp.host}:{smtp.port} failed: {what}. {advice}")
