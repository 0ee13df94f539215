"""A source is one request and a way to read its reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from reporter.errors import SourceError
from reporter.sources.fetcher import Fetcher
from reporter.sources.parsing import parsed
from reporter.sources.responses import RefusedError, Reply

T = TypeVar("T")


@dataclass(frozen=True)
class Source(Generic[T]):
    name: str = field(repr=False)
    url: str = field(repr=False)
    parse: Callable[[Reply], list[T]]
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    explain: Callable[[RefusedError], str] = str
    quota: str = ""
    """Sources that draw on one quota all stop when one of them is told to wait."""

    async def read(self, reply: Reply, seconds: float) -> list[T]:
        return await parsed(lambda: self.parse(reply), seconds)

    async def fetch(self, fetcher: Fetcher) -> list[T]:
        """Everything that it lists now, whatever an earlier run has seen."""
        reply = await fetcher.get(self.url, self.headers, home=self.url, quota=self.quota)
        return await self.read(reply, fetcher.timeout)

    def reason(self, error: SourceError) -> str:
        return self.explain(error) if isinstance(error, RefusedError) else str(error)
