"""Who published an item, and what to call them."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from reporter.errors import UsageError
from reporter.language.cleaning import clean_headline
from reporter.language.detection import report_language
from reporter.language.rules import domains
from reporter.records import Item, Link, Names
from reporter.resources import CONFIG, customisable, overlaid

_KINDS = ("outlets", "aggregators", "social")
_LONGEST_NAME = 40
_SECTION = re.compile(r"^(?:(?:www\d?|m|amp|blogs?|news|en|cn|feeds?|rss)\.)+(?=.+\.)")
_CLOSING_CREDIT = re.compile(r"[。！？”]\s?[（(](?:来源[：:])?([^（()）]{2,20})[）)]$")
_OPENING_CREDIT = re.compile(
    r"\(([A-Za-z ]{2,20})\) ?[-–—]|(?:shares|quotes) (?:an?|this) \w{1,12} from ([^:]{2,40}):"
)
_PRESS = re.compile(r"\w{1,9}(?:[报网社刊]|新闻|财经)")
_FEED_TITLE_PARTS = re.compile(r" [-–—|·»:] |: |[|｜]")
_FEED_WORDS = re.compile(r"(?:^| )(?:rss|atom|feed|all posts|latest news)\b", re.IGNORECASE)


class _Site(NamedTuple):
    names: Names
    kind: str
    spellings: tuple[str, ...] = ()


def publisher(item: Item) -> str:
    """A key that is equal for items that are not independent of each other."""
    if known := _origin(item) or _outlet(item):
        return known["en"].casefold()
    host = _host(item.url)
    return host if _is_domain(host) else f"{host} {item.source}"


def is_social(url: str) -> bool:
    return _kind(url) == "social"


def is_aggregator(url: str) -> bool:
    return _kind(url) == "aggregators"


def link(item: Item) -> Link:
    outlet = _outlet(item) or {"en": _unknown_name(item)}
    origin = _origin(item)
    return Link(
        url=item.url,
        title=clean_headline(item.title, item.url, [*outlet.values(), _host(item.url)]),
        language=report_language(item.title, item.summary),
        outlet=outlet,
        origin=origin if origin != outlet else None,
        private=item.private,
        source_id=item.source_id,
    )


def _origin(item: Item) -> Names | None:
    """The reporter credited at either end of a reprint."""
    if closing := _CLOSING_CREDIT.search(item.summary.rstrip()[-40:]):
        credit = closing[1]
        return _named(credit) or ({"en": credit} if _PRESS.fullmatch(credit) else None)
    opening = _OPENING_CREDIT.search(item.summary[:120])
    return _named(opening[1] or opening[2]) if opening else None


def _unknown_name(item: Item) -> str:
    """The feed's title without its slogan, unless the feed only points to this site."""
    host = _host(item.url)
    parts = [_FEED_WORDS.sub("", part).strip() for part in _FEED_TITLE_PARTS.split(item.source)]
    parts = [part for part in parts if part]
    name = next(
        (part for part in parts if _key(part) in host.split(".")), parts[0] if parts else ""
    )
    elsewhere = item.kind == "listing" or _named(name) or _is_domain(name.split("/")[0].rstrip(":"))
    usable = 0 < len(name) <= _LONGEST_NAME and "://" not in name and not elsewhere
    return name if usable else host


def _host(url: str) -> str:
    return _SECTION.sub("", urlsplit(url).hostname or "")


def _is_domain(text: str) -> bool:
    return re.fullmatch(r"[\w.-]{1,250}\.[^\W\d][\w-]{1,30}", text) is not None


def _site(url: str) -> _Site | None:
    return next(filter(None, map(known_sites().get, domains(url))), None)


def _outlet(item: Item) -> Names | None:
    if item.outlet:
        return _named(item.outlet) or {"en": item.outlet[:_LONGEST_NAME]}
    return site.names if (site := _site(item.url)) else None


def _kind(url: str) -> str | None:
    return site.kind if (site := _site(url)) else None


def _named(name: str) -> Names | None:
    return _by_spelling().get(_key(name))


def _key(name: str) -> str:
    return name.casefold().removeprefix("the ").replace(" ", "")


@customisable
def _by_spelling() -> dict[str, Names]:
    return {
        _key(spelling): site.names
        for site in known_sites().values()
        for spelling in (*site.names.values(), *site.spellings)
    }


@customisable
def known_sites() -> dict[str, _Site]:
    sites = {}
    for kind, entries in overlaid(CONFIG / "outlets.yaml").items():
        if kind not in _KINDS or not isinstance(entries, dict):
            raise UsageError(
                f"config/outlets.yaml: `{kind}` must be one of the headings {', '.join(_KINDS)}, "
                "with `domain: Name` lines under it."
            )
        for domain, entry in entries.items():
            given = entry if isinstance(entry, dict) else {"en": entry or domain}
            names = {"en": str(domain)} | {c: str(name) for c, name in given.items() if c != "also"}
            sites[domain] = _Site(names, kind, tuple(map(str, given.get("also", ()))))
    return sites
