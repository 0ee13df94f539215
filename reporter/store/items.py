"""Storing what a news source lists, and finding what is new in a window."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, Connection, Select, case, func, literal, select

from reporter.records import Item
from reporter.settings.sources import SourceSetting
from reporter.store.schema import upsert
from reporter.store.sources import WEEK, digest, items, note, sources

_HANDFUL = 5
_OPENING = 200
# Where a link can carry a session's id.
_SESSION = re.compile(r"[?;#].*|[A-Za-z0-9]{20,}")
_TICK = timedelta(microseconds=1)
# A date further ahead than any time zone can explain is a mistake, and tells nothing.
_AHEAD = timedelta(days=1)
_STATED = {"source", "title", "url", "summary", "kind", "points", "guid", "outlet", "cluster"}


class Sighting(NamedTuple):
    guid: str
    url: str
    title: str
    published: datetime | None
    opening: str

    @classmethod
    def of(cls, item: Item) -> Self:
        return cls(item.guid, item.url, item.title, item.published, item.summary[:_OPENING])


def save(
    connection: Connection,
    name: str,
    listed: Sequence[Item] | None,
    now: datetime,
    named: Collection[str] = (),
) -> None:
    """`now` is the edition's clock, and `named` the digest of every source in the settings.

    None means that the source's list still stands.
    """
    if listed is None:
        return
    source_key = digest(name)
    last_listed = connection.scalar(select(sources.c.listed).filter_by(key=source_key))
    # A briefing that shares the source may have closed its window on the last list already.
    if last_listed and now <= last_listed < now + _AHEAD:
        now = last_listed + _TICK
    if not last_listed and listed and named:
        _inherit(connection, source_key, listed, named)
    latest = max(now, datetime.now(UTC)) + _AHEAD
    listed = distinct(i.but(published=None) if (i.published or now) > latest else i for i in listed)
    entries = [Sighting.of(item) for item in listed]
    known = recognise(entries, _stored(connection, source_key))
    newest_undated = [n for n, item in enumerate(listed) if item.published is None][:_HANDFUL]
    if not last_listed:  # Of a feed that has moved, all above the first old entry is new.
        newest_undated = list(range(min(known))) if known else newest_undated
    # One more report on an aggregator's old entry does not make that entry new.
    old = {listed[n].url for n in known}
    rows = [
        item.model_dump(include={*_STATED, "published"})
        | {
            "source_key": source_key,
            "key": known.get(n) or digest(" ".join(map(str, entries[n]))),
            "first_seen": now,
            "last_seen": now,
            "backlog": (last_listed is None and n not in newest_undated) or item.cluster in old,
        }
        for n, item in enumerate(listed)
    ]
    insert = upsert(connection, items)
    changes: dict[str, Any] = {name: insert.excluded[name] for name in (*_STATED, "last_seen")}
    # A new date alone is a touch-up, but with a new headline it is news at an old address.
    retitled = (items.c.title != insert.excluded.title) & (
        insert.excluded.published > items.c.published
    )
    changes["published"] = case((retitled, insert.excluded.published), else_=items.c.published)
    changes["article"] = case((retitled, ""), else_=items.c.article)
    same = (items.c.title == insert.excluded.title) & (items.c.summary == insert.excluded.summary)
    changes["indexed"] = case((same, items.c.indexed))
    if rows:
        merge = insert.on_conflict_do_update(index_elements=items.primary_key, set_=changes)
        connection.execute(merge, rows)
    noted: dict[str, Any] = {} if last_listed else {"first_listed": now}
    if len(titles := {item.source for item in listed}) == 1 and not listed[0].outlet:
        noted["title"] = titles.pop()
    if last_listed and not known and _may_have_gap(connection, source_key, listed, last_listed):
        noted["overflowed"] = now
    note(connection, name, listed=now, **noted)


def _inherit(
    connection: Connection, source_key: str, listed: Sequence[Item], named: Collection[str]
) -> None:
    """A new source takes over the items of one that has left the settings, if it is that feed."""
    fetched = select(sources.c.key).where(sources.c.listed.is_not(None))
    others = set(connection.scalars(fetched)).difference(named)
    titles, first = {item.title for item in listed}, listed[0]
    # It has the same name and site, or most of the same headlines.
    site = "/".join(first.url.split("/")[:3])
    is_same = (items.c.source == first.source) & items.c.url.startswith(f"{site}/", autoescape=True)
    shared = func.count(case((items.c.title.in_(titles), 1)))
    alike = select(items.c.source_key).where(items.c.source_key.in_(others)).group_by("source_key")
    alike = alike.having((func.count(case((is_same, 1))) > 0) | (2 * shared > len(titles)))
    if others and (old := connection.scalar(alike.order_by(shared.desc()))):
        copied = select(literal(source_key), *list(items.c)[1:]).where(items.c.source_key == old)
        connection.execute(items.insert().from_select(list(items.c), copied))


def openings(connection: Connection, name: str) -> dict[str, str]:
    """How the text under each of a source's headlines starts."""
    return {entry.title: entry.opening for entry in _stored(connection, digest(name)).values()}


def _stored(connection: Connection, source_key: str) -> dict[str, Sighting]:
    opening = func.substr(items.c.summary, 1, _OPENING)
    query = select(items.c.key, *items.c["guid", "url", "title", "published"], opening)
    rows = connection.execute(query.filter_by(source_key=source_key).order_by(items.c.last_seen))
    return {key: Sighting(*entry) for key, *entry in rows}


def _may_have_gap(
    connection: Connection, source_key: str, listed: Sequence[Item], last_listed: datetime
) -> bool:
    """An all-new list has lost nothing if the last was empty, or if it reaches back to that."""
    before = (
        select(func.count())
        .select_from(items)
        .filter_by(source_key=source_key, last_seen=last_listed)
    )
    reaches_back = any(item.published and item.published <= last_listed for item in listed)
    return bool(listed and connection.scalar(before) and not reaches_back)


def in_window(
    connection: Connection, name: str, *, since: datetime, until: datetime, first: bool
) -> list[Item]:
    """Newest first, and the undated last."""
    published, first_seen = items.c.published, items.c.first_seen
    # With room for the ticks by which `save` puts one briefing's list after another's.
    newly_seen = (first_seen > since) & (first_seen <= until + 1000 * _TICK) & ~items.c.backlog
    counts = (published > since) & (published <= until) | newly_seen & published.is_(None)
    if not first:
        counts |= newly_seen & (published > since - WEEK) & (published <= since)
    query = with_links_counted(items.c.source_key == digest(name)).where(counts)
    ordered = query.order_by(published.desc().nulls_last(), items.c.key)
    return [Item(**row) for row in connection.execute(ordered).mappings()]


def with_links_counted(among: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """Those items, each with whether its source gives its link to another of them."""
    link = items.c.source_key.concat(items.c.url)
    shared = select(link).where(among).group_by(link).having(func.count() > 1)
    # Two listings with one link are two pointers to one report.
    shares_link = link.in_(shared.correlate(None)) & (items.c.kind == "article")
    return select(items, shares_link.label("shares_link")).where(among)


def credited(item: Item, source: SourceSetting) -> Item:
    """With what the settings now say of its source."""
    own = {"private": source.is_private, "source_id": digest(source.key)}
    return item.but(weight=source.weight, source=source.name or item.source, **own)


def keep_articles(connection: Connection, texts: Mapping[str, str]) -> None:
    """By link. An article is searched, and pruned, with its items."""
    if texts:
        read = items.update().where(items.c.url.in_(texts))
        connection.execute(read.values(article=case(dict(texts), value=items.c.url), indexed=None))


def at_link(
    connection: Connection, url: str, source_keys: Collection[str]
) -> list[tuple[str, Item, str]]:
    """Each item with its source's key and its article, the fullest first."""
    query = with_links_counted((items.c.url == url) & items.c.source_key.in_(source_keys))
    rows = connection.execute(query.order_by(func.length(items.c.summary).desc()))
    return [(row.source_key, Item(**row._asdict()), row.article) for row in rows]


def distinct(listed: Iterable[Item]) -> list[Item]:
    """Each entry once, and without a guid that the feed gives to several."""
    firsts: dict[Sighting, Item] = {}
    for item in listed:
        firsts.setdefault(Sighting.of(item)._replace(guid=""), item)
    uses = Counter(item.guid for item in firsts.values())
    return [i.but(guid="") if i.guid and uses[i.guid] > 1 else i for i in firsts.values()]


def recognise(entries: Sequence[Sighting], stored: Mapping[str, Sighting]) -> dict[int, str]:
    """The stored key of each entry that has one, by the entry's place. No two get the same."""
    links, titles = Counter(e.url for e in entries), Counter(e.title for e in entries)

    def marks(entry: Sighting) -> list[object]:
        """What may tell that two entries are one, the surest first. A false one tells nothing."""
        guid, url, title, published, opening = entry
        return [
            # A guid with all else changed is one that the feed has used again.
            guid and (guid, url),
            guid and (guid, title),
            guid and published and (guid, published),
            (url, title, published),
            (url, title),
            links[url] == 1 and url,
            published and titles[title] == 1 and (title, published),
            not published and titles[title] == 1 and (_SESSION.sub("", url), title, opening),
            # The site has moved.
            not published
            and titles[title] == 1
            and (title, opening or url.rstrip("/").split("/")[-1]),
        ]

    if not (entries and stored):
        return {}
    found: dict[int, str] = {}
    free = dict(stored)
    passes = zip(
        zip(*map(marks, entries), strict=True),
        zip(*map(marks, stored.values()), strict=True),
        strict=True,
    )
    for new_marks, old_marks in passes:
        keys = {
            mark: key for key, mark in zip(stored, old_marks, strict=True) if mark and key in free
        }
        for place, mark in enumerate(new_marks):
            key = keys.get(mark, "")
            if place not in found and key in free and not _is_another(entries[place], free[key]):
                found[place] = key
                del free[key]
    return found


def _is_another(new: Sighting, old: Sighting) -> bool:
    """A new guid alone proves nothing, since some feeds make theirs anew for each request."""
    pairs = (new.published, old.published), (new.opening, old.opening)
    changes = [now != before for now, before in pairs if now or before]
    if new.guid and old.guid:
        return new.guid != old.guid and (new.title != old.title or changes == [True, True])
    return new.title != old.title and bool(changes) and all(changes)
