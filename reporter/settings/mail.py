"""The mail server."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator

from reporter.settings.fields import Address, Section, Url, without_blanks
from reporter.settings.mail_presets import PRESETS

PATIENCE = 60
File = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


def _mailbox(text: str) -> tuple[str, str]:
    """People do not quote a name that has a comma in it, so the brackets decide."""
    name, _, address = text.rpartition("<")
    address = address.removesuffix(">").strip()
    if not re.fullmatch(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", address):
        raise ValueError("write one address, such as AI Daily <daily@example.com>")
    return " ".join(name.split()).strip('"'), address


def _sender(text: str) -> str:
    # No stricter than this: a relay on the same machine may well take reporter@localhost.
    _mailbox(text)
    return text


def _host(host: str) -> str:
    if not host or host.count(":") == 1 or any(mark in host for mark in "/@ \r\n"):
        raise ValueError("write only the server's name, such as smtp.example.com; set `port` apart")
    return host


def _security(given: Any) -> Any:
    word = given.lower() if isinstance(given, str) else given
    return "tls" if word == "ssl" else word


class OAuth(Section):
    token_url: Url
    client_id: str
    client_secret: SecretStr | None = None
    refresh_token: SecretStr | None = None
    """Absent: the application logs in as itself, with its client credentials."""
    scope: str | None = None


class Dkim(Section):
    selector: str = Field(pattern=r"^[A-Za-z0-9._-]+$")
    key_file: File
    """An RSA private key in PEM form. Mail is signed for the sender's domain."""


class Smtp(Section):
    preset: Literal["gmail", "microsoft365", "ses", "resend", "postmark", "qq", "163"] | None = None
    """A provider's host, port and limits. Anything set here overrides them."""
    host: Annotated[str, AfterValidator(_host)]
    port: int = Field(587, ge=1, le=65535)
    """465 by default with `security: tls`."""
    security: Annotated[Literal["starttls", "tls", "none"], BeforeValidator(_security)] = "starttls"
    """`tls` by default on port 465."""
    ca_file: File | None = None
    """The certificate of a private authority to trust."""
    helo: str | None = Field(None, pattern=r"^[A-Za-z0-9.:\[\]-]+$")
    """The name in our greeting. By default this machine's full name, or else its address."""
    sender: Annotated[str, AfterValidator(_sender)]
    reply_to: Address | None = None
    """Where replies and requests to unsubscribe go; the sender by default."""
    username: str | None = None
    """The sender's address by default."""
    password: SecretStr | None = None
    oauth: OAuth | None = None
    """Log in with XOAUTH2 in place of a password."""
    dkim: Dkim | None = None
    per_second: float = Field(5, gt=0)
    per_hour: int | None = Field(None, ge=1)
    per_day: int | None = Field(None, ge=1)
    connections: int = Field(3, ge=1)
    timeout: float = Field(30, gt=0, le=600)
    """Seconds to wait for a reply; four times this for the reply to a whole message."""
    patience: float = Field(PATIENCE, ge=0, le=86400)
    """Seconds for which `once` goes on retrying while nothing gets through."""

    @model_validator(mode="before")
    @classmethod
    def _with_what_follows(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        given = without_blanks(given)
        if str(given.get("port")) == "465" or _security(given.get("security")) == "tls":
            given = {"port": 465, "security": "tls"} | given
        elif given.keys() & {"port", "security"}:  # So that a preset supplies both or neither.
            given = {"port": 587, "security": "starttls"} | given
        if "preset" in given:
            given["preset"] = str(given["preset"]).lower()
        return PRESETS.get(given.get("preset", ""), {}) | given

    @model_validator(mode="after")
    def _has_one_login(self) -> Self:
        if self.password and self.oauth:
            raise ValueError("give a password or oauth, not both")
        return self

    @property
    def sender_name(self) -> str:
        return _mailbox(self.sender)[0]

    @property
    def sender_address(self) -> str:
        return _mailbox(self.sender)[1]
