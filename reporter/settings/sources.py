"""The sources that a briefing can name. `reporter.sources.registry` says how each is read."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import unquote
from zlib import crc32

from pydantic import AfterValidator, Field, model_validator

from reporter.settings.fields import Many, Section, Url, Words

_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_PARAMETER = re.compile(r"(?<=[?&])([^?&=#]*)=[^&#]*")
_SECRET = re.compile(r"key(?!word)|token|secret|pass|pwd|auth(?!or)|sig|code|credential", re.I)
_ADDRESS = re.compile(r"https?://(?:[^/?#]*@)?(?:www\.)?(\[.*?]|[^/?#:]*).*", re.I | re.S)
_ORIGIN = re.compile(r"(https?://[^/?#]*)(.*)", re.I | re.S)
_PART = re.compile(r"[^/?&=#;,]+")
_BEFORE_SECRET = re.compile(r"/(?:private|secret|token|key|auth)s?/$", re.I)
# Words, with a short number at one end at most: rss2, 36kr, TopStories, CNN, 20260310.
_WORDS = r"(?:[A-Z]{0,5}[a-z]{2,24}(?:[A-Z][a-z]{2,24})*|[A-Z]{1,7}|[a-z])"
_READABLE = re.compile(rf"\d{{0,8}}|{_WORDS}\d{{0,4}}|\d{{1,4}}{_WORDS}")
_UNSPEAKABLE = re.compile(r"(?=.{10}).*[^aeiouy\d]{6}|[a-f\d]{10}|secret|token", re.I)


class SourceSetting(Section):
    name: str | None = None
    """Replaces the source's own title."""
    weight: float = Field(1.0, gt=0)
    """Above 1 favours this source's stories; below 1 lowers them."""

    turns_over: ClassVar[bool] = True
    """Its list holds only the latest entries, so it is polled between editions too."""

    def known_as(self, title: str) -> str:
        """For readers, given the title that the source last gave itself. Never an address."""
        return self.name or title or _ADDRESS.sub(r"\1", self.key)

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
    def key(self) -> str:
        return self.url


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


class Search(SourceSetting):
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
            *(Search(query=query) for query in self.queries),
            *(Releases(repo=repo) for repo in self.releases),
        ]

    @property
    def wanted(self) -> bool:
        return bool(self.sources)


class Sources(Section):
    """A field that holds a `SourceSetting`, or a list of them, is a source of news."""

    feeds: Many[Feed] = ()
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
    """Without a login, or any part of the path and query that could be a key."""
    return _ORIGIN.sub(lambda url: url[1] + _PART.sub(_shown, url[2]), without_login(address))


def _shown(part: re.Match[str]) -> str:
    """A key can look like anything, so only what reads as words is shown."""
    is_name = part.string.startswith("=", part.end())
    pieces = re.split(r"[^A-Za-z0-9]", unquote(part[0]))
    plain = all(_READABLE.fullmatch(p) and (is_name or not _UNSPEAKABLE.match(p)) for p in pieces)
    announced = _BEFORE_SECRET.search(part.string, 0, part.start())
    # The digits tell two such addresses apart, and are too few to give a key away.
    return part[0] if plain and not announced else f"***{crc32(part[0].encode()) % 1000:03}"
