"""The sources that a briefing can name. `reporter.sources.news` says how each is read."""

import re
import shlex
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, Literal, Self
from urllib.parse import urlsplit
from zlib import crc32

from cssselect import HTMLTranslator, SelectorError
from pydantic import AfterValidator, BeforeValidator, Field, FilePath, SecretStr, model_validator

from reporter.settings.fields import Many, Section, Url, Words

_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_PARAMETER = re.compile(r"(?<=[?&])([^?&=#]*)=[^&#]*")
_SECRET = re.compile(r"key(?!word)|token|secret|pass|pwd|auth(?!or)|sig|code|credential", re.I)
# A paid feed's address is often its own login.
_PERSONAL = re.compile(r"/(?:private|secret|token)/|(?=[a-z]*\d)[a-z\d]{20}|[a-f\d-]{36}", re.I)
_ADDRESS = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?(\[.*?]|[^/?#:]*).*", re.I | re.S)
_ORIGIN = re.compile(r"(https?://[^/?#]*)(.*)", re.I | re.S)
_PLAIN = re.compile(
    r"(?:[/.?=&]|(?:feeds?|rss2?|atom|index|news|blog|xml|json|html|php)\b|(?:\w+=)?\*{3}\d*)*+"
)


class SourceSetting(Section):
    name: str | None = None
    """Replaces the source's own title."""
    weight: float = Field(1.0, gt=0)
    """Above 1 favours this source's stories; below 1 lowers them."""
    private: bool | None = None
    """Public pages do not quote it. By default, true of newsletters and what needs a login."""

    turns_over: ClassVar[bool] = True
    """Its list holds only the latest entries, so it is polled between editions too."""

    @property
    def is_private(self) -> bool:
        return self.needs_login if self.private is None else self.private

    @property
    def needs_login(self) -> bool:
        return False

    def known_as(self, title: str) -> str:
        """For readers, given the title that the source last gave itself. Never an address."""
        return self.name or title or _ADDRESS.sub(r"\1", printable(self.key))

    @property
    @abstractmethod
    def key(self) -> str:
        """Briefings that name the same key share its stored state. Show it by `printable`."""


class Feed(SourceSetting):
    url: Url

    @model_validator(mode="before")
    @classmethod
    def _from_address(cls, given: Any) -> Any:
        if isinstance(given, str) and re.search(r"[\s，]https?://", given.strip()):
            raise ValueError("write each address on a line of its own, after `- `")
        return {"url": given} if isinstance(given, str) else given

    @property
    def needs_login(self) -> bool:
        return without_login(self.url) != self.url or bool(
            _PERSONAL.search(urlsplit(self.url).path)
        )

    @property
    def key(self) -> str:
        return self.url


def _selector(css: str) -> str:
    try:
        HTMLTranslator().css_to_xpath(css)
    except SelectorError:
        raise ValueError('write a CSS selector in quotes, such as "#news li"') from None
    return css


Selector = Annotated[str, AfterValidator(_selector)]


class WebPage(Feed):
    select: Selector | None = None
    """A CSS selector that matches each entry. Without it, the list is found by itself."""

    @property
    def key(self) -> str:
        # Another selector reads another list, whose old entries are not news.
        return f"{self.url}\n{self.select}" if self.select else self.url


def _arguments(given: Any) -> Any:
    words = shlex.split(given) if isinstance(given, str) else given
    if isinstance(given, str) and {"|", ">", "<", "&&", ";"} & set(words):
        raise ValueError("there is no shell to read this; put it in a script, and run that")
    if isinstance(words, list) and any("\0" in str(word) for word in words):
        raise ValueError("an argument cannot hold a null character")
    return words


def _not_ours(variable: str) -> str:
    if not re.fullmatch(r"(?!REPORTER_)\w+", variable, re.I):
        raise ValueError("write only a variable's name, and not one that starts with REPORTER_")
    return variable


class Command(SourceSetting):
    run: Annotated[tuple[str, ...], BeforeValidator(_arguments)] = Field(min_length=1)
    """The program, and then its arguments."""
    env: Words[Annotated[str, AfterValidator(_not_ours)]] = ()
    """Names of environment variables that it needs."""

    @property
    def needs_login(self) -> bool:
        return bool(self.env)

    @property
    def key(self) -> str:
        """Of the arguments, which may hold a key, only a script's name is shown."""
        scripts = [word for word in self.run[1:2] if re.fullmatch(r"[\w./-]+\.[a-z]{1,3}", word)]
        shown = " ".join(PurePath(word).name for word in (self.run[0], *scripts))
        return f"command {shown} ({crc32(repr(self.run).encode()):08x})"


def _sender(text: str) -> str:
    if not (found := re.fullmatch(r"(?:.*<|\*?@)?((?:[^\s<@]+@)?[\w-]+\.[\w.-]+)>?", text)):
        raise ValueError("write an address or a domain, such as news@example.com or example.com")
    return found[1].lower()


class Mailbox(SourceSetting):
    host: str
    port: int | None = Field(None, gt=0, lt=2**16)
    """993, or 143 with starttls."""
    security: Literal["tls", "starttls"] = "tls"
    ca_file: FilePath | None = None
    """Certificates to trust instead of the system's."""
    username: str
    password: SecretStr | None = None
    """Set it as REPORTER_BRIEFINGS__<BRIEFING>__MAILBOX__PASSWORD."""
    folder: str = "INBOX"
    senders: Words[Annotated[str, AfterValidator(_sender)]] = ()
    """Addresses or domains. Without any, all the folder's mail is read."""

    @model_validator(mode="after")
    def _is_chosen_mail(self) -> Self:
        if not self.senders and "folder" not in self.model_fields_set:
            raise ValueError("name `senders` or a `folder`, so that private mail is not published")
        return self

    @property
    def needs_login(self) -> bool:
        return True

    def takes(self, sender: str) -> bool:
        sender = sender.lower()
        return not self.senders or any(
            sender == one or sender.endswith((f"@{one}", f".{one}") if "@" not in one else ())
            for one in self.senders
        )

    def known_as(self, title: str) -> str:
        return self.name or "Newsletters"

    @property
    def key(self) -> str:
        chosen = repr((self.port, self.username, sorted(self.senders)))
        return f"mailbox {self.host}/{self.folder} ({crc32(chosen.encode()):08x})"


class HackerNews(SourceSetting):
    turns_over = False

    @property
    def key(self) -> str:
        return "Hacker News"


class Arxiv(SourceSetting):
    turns_over = False
    categories: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"arXiv {', '.join(sorted(self.categories))}"


class Trending(SourceSetting):
    turns_over = False

    @property
    def key(self) -> str:
        return "GitHub trending"


class RepoSearch(SourceSetting):
    turns_over = False
    query: str

    @property
    def key(self) -> str:
        return f"GitHub search {self.query}"


class Releases(SourceSetting):
    turns_over = False
    repo: str

    @property
    def key(self) -> str:
        return f"GitHub releases of {self.repo}"


def _repository(name: str) -> str:
    name = name.removeprefix("https://github.com/").strip("/")
    if not re.fullmatch(r"[\w-]+/[\w.-]*\w[\w.-]*", name):
        raise ValueError("write a repository as owner/name")
    return name


class GitHub(Section):
    queries: Many[str] = ()
    """Repository searches, in GitHub's own syntax."""
    trending: bool = False
    releases: Words[Annotated[str, AfterValidator(_repository)]] = ()
    """Repositories whose releases are news."""

    @model_validator(mode="before")
    @classmethod
    def _from_switch(cls, given: Any) -> Any:
        is_switch = str(given).lower() in ("true", "false", "yes", "no", "on", "off")
        return {"trending": given} if is_switch else given

    @property
    def sources(self) -> list[SourceSetting]:
        return [
            *([Trending()] if self.trending else []),
            *(RepoSearch(query=query) for query in self.queries),
            *(Releases(repo=repo) for repo in self.releases),
        ]

    @property
    def wanted(self) -> bool:
        return bool(self.sources)


class Sources(Section):
    """A field that holds a `SourceSetting`, or a list of them, is a source of news."""

    feeds: Many[Feed] = ()
    pages: Many[WebPage] = ()
    """Web pages that list entries and have no feed."""
    mailbox: Mailbox | None = None
    """Newsletters, read over IMAP."""
    commands: Many[Command] = ()
    """Programs that print entries as lines of JSON."""
    hacker_news: bool = False
    arxiv: Words[str] = ()
    """Categories, such as cs.AI."""
    github: GitHub = Field(default_factory=GitHub)
    """`true` stands for the trending page alone."""

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not self.sources:
            *others, last = Sources.model_fields
            raise ValueError(f"name at least one source: {', '.join(others)} or {last}")
        return self

    @property
    def news_sources(self) -> list[SourceSetting]:
        return _distinct(self._news())

    @property
    def sources(self) -> list[SourceSetting]:
        return _distinct([*self._news(), *self.github.sources])

    @property
    def has_news(self) -> bool:
        return any(self._news())

    def located(self, shown: str, name: str = "") -> str:
        """A `printable` address says little, so its place in the settings tells which it is."""
        for field, listed in (("feeds", self.feeds), ("pages", self.pages)):
            numbers = [str(n) for n, one in enumerate(listed, 1) if printable(one.key) == shown]
            if numbers:
                return f"{name or shown} (number {' or '.join(numbers)} in `{field}`)"
        return shown

    def _news(self) -> Iterator[SourceSetting]:
        for value in (getattr(self, field) for field in Sources.model_fields):
            entries = value if isinstance(value, tuple) else [value]
            yield from (entry for entry in entries if isinstance(entry, SourceSetting))
        if self.hacker_news:
            yield HackerNews()
        if self.arxiv:
            yield Arxiv(categories=self.arxiv)


def _distinct(sources: Iterable[SourceSetting]) -> list[SourceSetting]:
    return list({source.key: source for source in sources}.values())


def without_login(address: str) -> str:
    """Nor the values of parameters that are named like one."""
    return _PARAMETER.sub(
        lambda found: f"{found[1]}=***" if _SECRET.search(found[1]) else found[0],
        _LOGIN.sub("", address),
    )


def printable(address: str) -> str:
    """Any part after the host may be a key, words too, so only what all feeds have is shown."""
    address = without_login(address.partition("\n")[0])  # A page's key goes on with its selector.
    if not (url := _ORIGIN.fullmatch(address)) or _PLAIN.fullmatch(url[2]):
        return address
    # The digits tell two such addresses apart, and are too few to give a key away.
    return f"{url[1]}/***{crc32(url[2].encode()) % 10_000:04}"
