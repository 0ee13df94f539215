"""How each kind of source is read.

To add a kind, write its setting in `reporter.settings.sources`, a module that makes a `Source` of
that setting, and a line here. Polling, deadlines, health and `doctor` then take it in.
"""

from collections.abc import Callable, Iterable
from typing import Any

from reporter.settings import sources as kinds
from reporter.sources import arxiv, commands, feeds, github, hacker_news, mailbox, pages
from reporter.sources.source import Round, Source

KINDS: dict[type[kinds.SourceSetting], Callable[[Any, Round], Source[Any]]] = {
    kinds.Feed: lambda setting, _: feeds.feed(setting.url),
    kinds.Page: lambda setting, _: pages.page(setting),
    kinds.Mailbox: mailbox.Folder,
    kinds.Command: lambda setting, _: commands.Program(setting),
    kinds.HackerNews: hacker_news.best,
    kinds.Arxiv: arxiv.newest,
    kinds.Trending: github.trending,
    kinds.Search: github.search,
    kinds.Releases: github.releases,
}


def sources_for(
    named: Iterable[kinds.SourceSetting], round_: Round
) -> dict[kinds.SourceSetting, Source[Any]]:
    return {setting: KINDS[type(setting)](setting, round_) for setting in named}
