"""The pages of `reporter serve`."""

from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, HttpUrl, IPvAnyNetwork, model_validator

from reporter.settings.fields import BaseUrl, Section, Words


def _plain(url: str) -> str:
    """In ASCII, since it goes into mail headers."""
    if "?" in url or "#" in url or "@" in urlsplit(url).netloc:
        raise ValueError("write only a host and a path, such as https://example.com/daily")
    return str(HttpUrl(url)).rstrip("/")


def _domain(text: str) -> str:
    from email_validator import validate_email

    address = f"anyone@{text.removeprefix('@')}"
    return validate_email(address, check_deliverability=False, test_environment=True).domain


Briefings = Annotated[bool | Words[str], Field(union_mode="left_to_right")]
"""All, none, or those with these keys."""


class Web(Section):
    host: str = "127.0.0.1"
    port: int = Field(8080, ge=0, le=65535)
    public_url: Annotated[BaseUrl, AfterValidator(_plain)] | None = None
    """Where readers reach these pages. Without it, mail carries no links to them."""
    signup: Briefings = False
    """Lets people sign up: true, or the keys of the briefings that they may join."""
    signup_domains: Words[Annotated[str, AfterValidator(_domain)]] = ()
    """If given, only addresses at these domains may sign up."""
    public_archive: Briefings = False
    """Lets anyone read past editions: true, or the keys of the briefings to show."""
    quote_sources: bool | None = None
    """Shows the source sentences behind each story on the web. Unless true, no private source's."""
    export_url: Annotated[BaseUrl, AfterValidator(_plain)] | None = None
    """Where the files of `reporter export` are hosted."""
    trusted_proxies: Words[IPvAnyNetwork] = ()
    """Addresses or networks of reverse proxies whose X-Forwarded-For is believed."""

    @model_validator(mode="after")
    def _signup_can_be_confirmed(self) -> Self:
        if self.signup and not self.public_url:
            raise ValueError("signup needs public_url, for the link in the confirmation mail")
        return self

    @property
    def prefix(self) -> str:
        """The path under which readers see the pages."""
        return urlsplit(self.public_url or "").path

    def opens(self, briefing: str) -> bool:
        return _includes(self.signup, briefing)

    def shows(self, briefing: str) -> bool:
        return _includes(self.public_archive, briefing)


def _includes(chosen: bool | tuple[str, ...], briefing: str) -> bool:
    return chosen if isinstance(chosen, bool) else briefing in chosen
