"""The sources that a briefing can name. `reporter.sources.registry` says how each is read."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from reporter.settings.fields import Many, Section, Url, Words

_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_PARAMETER = re.compile(r"(?<=[?&])([^?&=#]*)=[^&#]*")
_SECRET = re.compile(r"key(?!word)|token|secret|pass|pwd|auth(?!or)|sig|code|credential", re.I)


class SourceSetting(Section):
    name: str | None = None
    """Replaces the source's own title."""
    weight: float = Field(1.0, gt=0)
    """Above 1 favours this source's stories; below 1 lowers them."""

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
    @property
    def key(self) -> str:
        return "Hacker News"


class Arxiv(SourceSetting):
    categories: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"arXiv {', '.join(sorted(self.categories))}"


class Trending(SourceSetting):
    @property
    def key(self) -> str:
        return "GitHub trending"


class Search(SourceSetting):
    query: str

    @property
    def key(self) -> str:
        return f"GitHub search {self.query}"


class Releases(SourceSetting):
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


def printable(address: str) -> str:
    """Without a login, or the values of parameters that look like one."""
    return _PARAMETER.sub(
        lambda found: f"{found[1]}=***" if _SECRET.search(found[1]) else found[0],
        _LOGIN.sub("", address),
    )
