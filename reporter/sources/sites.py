"""Seeing through aggregators to the publishers, by the rows of `config/sites.yaml`."""

import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from reporter.errors import SourceError
from reporter.records import Item, Record
from reporter.resources import CONFIG, read_yaml
from reporter.sources.plain_text import NAME_LENGTH, one_line, tree_of
from reporter.sources.urls import site, tidy

_MOST_REPORTS = 10


class _Site(Record):
    links: re.Pattern[str]
    target: tuple[str, ...] = ()
    coverage: bool = False
    article: str = ""
    own: str = ""
    footer: str = ""
    failure: str = ""


def as_published(item: Item, markup: str, outlet: str) -> list[Item]:
    """The entry, then any other reports that it lists. `outlet` is the one that the feed names."""
    for row in _sites():
        if found := row.links.match(item.url.partition("://")[2]):
            break
    else:
        return [item]
    if row.failure and re.match(row.failure, item.title):
        raise SourceError(f"the feed reports an error: {item.title}")
    if row.coverage:
        return _coverage(item, markup, outlet)
    project = found.groupdict().get("project", "")
    if project.casefold() not in item.title.casefold():
        item = item.but(title=one_line(f"{project} {item.title}"))
    if row.footer:
        item = item.but(summary=re.sub(row.footer, "", item.summary))
    query = dict(parse_qsl(urlsplit(item.url).query))
    for target in filter(None, (tidy(query.get(name, "")) for name in row.target)):
        return [item.but(url=target, kind="listing")]
    for link, words, _ in _links(markup) if row.article else ():
        if words == row.article and not re.fullmatch(row.own, site(link)):
            # What the poster adds is not the publisher's text.
            return [item.but(url=link, kind="listing", summary="")]
    return [item]


def _coverage(item: Item, markup: str, outlet: str) -> list[Item]:
    reports = [report for report in _links(markup) if all(report)][:_MOST_REPORTS]
    named = (outlet, *(name for _, _, name in reports), item.title.rpartition(" - ")[2])
    suffix = next((name for name in named if name and item.title.endswith(f" - {name}")), "")
    title, outlet = item.title.removesuffix(f" - {suffix}"), outlet or suffix
    others = [
        report for report in reports if report[0] != item.url and report[1:] != (title, outlet)
    ]
    entry = item.but(summary="", cluster=item.url if others else "")
    return [
        entry.but(title=title, outlet=outlet, source=outlet or item.source),
        *(
            entry.but(url=link, title=words, outlet=name, source=name, guid="")
            for link, words, name in others
        ),
    ]


def _links(markup: str) -> Iterator[tuple[str, str, str]]:
    """Each web link's address, its words, and the name in small print after it."""
    for anchor in tree_of(markup).iter("a"):
        if link := tidy(anchor.get("href", "")):
            after = anchor.getnext()
            name = after.xpath("string()") if after is not None and after.tag == "font" else ""
            yield link, one_line(anchor.xpath("string()")), one_line(name, NAME_LENGTH)


@cache
def _sites() -> list[_Site]:
    return [_Site(**row) for row in read_yaml(CONFIG / "sites.yaml").values()]
