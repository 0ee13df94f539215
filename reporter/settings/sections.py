"""The sections that all briefings share: the model, mail, chat, the pages and fetching."""

import os
import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    model_validator,
)

from reporter.settings.fields import (
    Address,
    BaseUrl,
    FullPath,
    Language,
    Section,
    Token,
    Url,
    Words,
    normalised,
    web_address,
    without_blanks,
)

AgentName = Literal[
    "news_researcher",
    "github_researcher",
    "analyst",
    "writer",
    "reviewer",
    "manager",
    "specialist",
    "planner",
    "investigator",
    "synthesiser",
]


# QQ and NetEase publish no figures, so these are cautious guesses.
_CAUTIOUS = {"port": 465, "security": "tls", "per_second": 0.2, "per_day": 100, "connections": 1}

PRESETS: dict[str, dict[str, object]] = {
    "gmail": {"host": "smtp.gmail.com", "per_second": 1, "per_day": 500, "connections": 1},
    "microsoft365": {
        "host": "smtp.office365.com",
        "per_second": 0.5,
        "per_day": 10_000,
        "connections": 1,
    },
    # The sandbox's limits. The host depends on the region.
    "ses": {"per_second": 1, "per_day": 200},
    "resend": {"host": "smtp.resend.com", "username": "resend", "per_second": 2, "connections": 1},
    # Postmark keeps newsletters off its transactional host.
    "postmark": {"host": "smtp-broadcasts.postmarkapp.com"},
    "qq": {"host": "smtp.qq.com", **_CAUTIOUS},
    "163": {"host": "smtp.163.com", **_CAUTIOUS},
}
PATIENCE = 60


class AgentTuning(Section):
    """What is left out comes from `config/agents.yaml`, then from the `llm` section."""

    model: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int | None = Field(None, gt=0)
    timeout: float | None = Field(None, gt=0)


class Prices(Section):
    """For a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    currency: str = "USD"

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class ManagerLimits(Section):
    """Past any of these, the hierarchical process gives way to the plain analysis."""

    steps: int = Field(8, gt=0)
    """Model calls, the specialists' included."""
    tokens: int = Field(120_000, gt=0)
    seconds: float | None = Field(None, gt=0)
    """By default, a third of the time that is left."""


def _headers(given: dict[str, SecretStr]) -> dict[str, SecretStr]:
    for name, value in given.items():
        if not re.fullmatch(r"[\w-]+:[ -~]+", f"{name}:{value.get_secret_value()}", re.ASCII):
            raise ValueError("write each as name: value, on one line and in ASCII")
    # The name of a variable cannot hold a hyphen.
    return {name.replace("_", "-"): value for name, value in given.items()}


class Llm(Section):
    model: str = "gpt-6-luna"
    base_url: BaseUrl = Field(
        default_factory=lambda: os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1",
        validate_default=True,
    )
    """Any OpenAI-compatible endpoint; OPENAI_BASE_URL by default."""
    api_key: Token = Field(
        default_factory=lambda: SecretStr(os.environ.get("OPENAI_API_KEY", "")),
        validate_default=True,
    )
    """OPENAI_API_KEY by default."""
    headers: Annotated[dict[str, SecretStr], AfterValidator(_headers)] = Field(default_factory=dict)
    """Added to every request. Their values are secrets."""
    context: int = Field(128_000, ge=2000)
    """The model's window in tokens, for a prompt and its reply together."""
    timeout: float = Field(180, gt=0)
    """Seconds for one request."""
    extra_body: dict[str, Any] = Field(default_factory=dict)
    """A provider's own parameters, added to every request, such as reasoning_effort."""
    per_second: float = Field(2, gt=0)
    burst: int = Field(6, ge=1)
    token_budget: int = Field(500_000, gt=0)
    """Tokens in and out for one run."""
    time_budget: float | None = Field(None, gt=0)
    """Seconds for one run; it always ends early enough for extraction to finish."""
    process: Literal["parallel", "sequential", "hierarchical"] = "parallel"
    manager: ManagerLimits = Field(default_factory=ManagerLimits)
    agents: dict[AgentName, AgentTuning] = Field(default_factory=dict)
    prices: Prices | None = None

    def model_of(self, agent: AgentName) -> str:
        return self.agents.get(agent, AgentTuning()).model or self.model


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
    key_file: FullPath
    """An RSA private key in PEM form. Mail is signed for the sender's domain."""


class Smtp(Section):
    preset: Literal["gmail", "microsoft365", "ses", "resend", "postmark", "qq", "163"] | None = None
    """A provider's host, port and limits. Anything set here overrides them."""
    host: Annotated[str, AfterValidator(_host)]
    port: int = Field(587, ge=1, le=65535)
    """465 by default with `security: tls`."""
    security: Annotated[Literal["starttls", "tls", "none"], BeforeValidator(_security)] = "starttls"
    """`tls` by default on port 465."""
    ca_file: FullPath | None = None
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


def _webhook(url: SecretStr) -> SecretStr:
    text = web_address(url.get_secret_value().strip())
    if not text.isprintable():
        raise ValueError("write the webhook's full address on one line")
    return SecretStr(text)


class Chat(Section):
    service: Literal["slack", "discord", "telegram", "feishu", "dingtalk", "wecom"]
    url: Annotated[SecretStr, AfterValidator(_webhook)]
    """The webhook. For Telegram, https://api.telegram.org/bot<TOKEN>."""
    chat_id: str | None = None
    """Telegram only: the chat's number, or @name of a channel."""
    secret: SecretStr | None = None
    """DingTalk and Feishu only: the key that signs each request."""
    language: Language | None = None
    """The briefing's first by default."""

    @model_validator(mode="after")
    def _fits_the_service(self) -> Self:
        if (self.service == "telegram") != bool(self.chat_id):
            raise ValueError("telegram needs a chat_id, and no other service takes one")
        if self.secret and self.service not in ("dingtalk", "feishu"):
            raise ValueError("only dingtalk and feishu take a secret; remove it")
        return self


def _plain(url: str) -> str:
    """In ASCII, since it goes into mail headers."""
    if "?" in url or "#" in url or "@" in urlsplit(url).netloc:
        raise ValueError("write only a host and a path, such as https://example.com/daily")
    return str(HttpUrl(url)).rstrip("/")


def _domain(text: str) -> str:
    return normalised(f"anyone@{text.removeprefix('@')}").rpartition("@")[2]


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


class Endpoints(Section):
    github_api: BaseUrl = "https://api.github.com"
    github_web: BaseUrl = "https://github.com"
    hacker_news: BaseUrl = "https://hn.algolia.com/api/v1"
    arxiv: BaseUrl = "https://export.arxiv.org/api"


class Fetch(Section):
    timeout: float = Field(20, gt=0)
    """Seconds for one source, retries included; also for all the articles of an edition."""
    max_bytes: int = Field(10_000_000, gt=0)
    """For one reply, after decompression."""
    per_host: int = Field(6, ge=1)
    """Requests at once to one host and port."""
    poll_minutes: float = Field(15, ge=0, le=720)
    """Between editions, the least time between two polls of one source. 0 turns them off."""
    allow_private: bool = False
    """Let links from feeds lead to private and local addresses."""
