"""Which stored item an entry is, when feeds change their guids, links, headlines and dates."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from reporter.records import Item

OPENING = 200
# Where a link can carry a session's id.
_SESSION = re.compile(r"[?;#].*|[A-Za-z0-9]{20,}")


class Entry(NamedTuple):
    guid: str
    url: str
    title: str
    published: datetime | None
    opening: str

    @classmethod
    def of(cls, item: Item) -> Self:
        return cls(item.guid, item.url, item.title, item.published, item.summary[:OPENING])


def distinct(listed: Iterable[Item]) -> list[Item]:
    """Each entry once, and without a guid that the feed gives to several."""
    firsts: dict[Entry, Item] = {}
    for item in listed:
        firsts.setdefault(Entry.of(item)._replace(guid=""), item)
    uses = Counter(item.guid for item in firsts.values())
    return [i.but(guid="") if i.guid and uses[i.guid] > 1 else i for i in firsts.values()]


def recognise(entries: Sequence[Entry], stored: Mapping[str, Entry]) -> dict[int, str]:
    """The stored key of each entry that has one, by the entry's place. No two get the same."""
    links, titles = Counter(e.url for e in entries), Counter(e.title for e in entries)

    def marks(entry: Entry) -> list[object]:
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


def _is_another(new: Entry, old: Entry) -> bool:
    """A new guid alone proves nothing, since some feeds make theirs anew for each request."""
    rewritten = new.published != old.published and new.opening != old.opening
    return bool(new.guid and old.guid and new.guid != old.guid) and (
        new.title != old.title or rewritten
    )
