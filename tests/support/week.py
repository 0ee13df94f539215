"""A week of published editions about invented companies."""

from contextlib import closing
from datetime import UTC, date, datetime

from reporter.records import Edition, Entry, Evidence, Item, Line, Link, Telling, Told
from reporter.store import editions, memory
from reporter.store.database import Database

FRIDAY = datetime(2026, 3, 13, 16, tzinfo=UTC)
# By day of March: each story's outlets, headline and text.
WEEK = {
    6: [(5, "Ostrava Mills closes its last loom", "The looms of Ostrava Mills fell silent.")],
    9: [
        (3, "Quillon sues Hallowmere over cloud contract", "Quillon seeks $400 million in costs."),
        (2, "Vantorra cuts speech model prices", "Vantorra lowered its hourly rate by 40%."),
        (1, "Pellucin hires a finance chief", "She joins Pellucin from a shipping bank."),
    ],
    11: [
        (4, "Tessarine raises $12 billion for robots", "Tessarine is now valued at $90 billion."),
        (2, "Hallowmere countersues Quillon over cloud contract", "It calls the bills unpaid."),
        (2, "Brindlewick recalls warehouse trolleys", "Brindlewick says the brakes can fail."),
    ],
    13: [
        (
            2,
            "Judge sends Quillon and Hallowmere cloud contract suit to trial",
            "A jury will hear both claims in June.",
        ),
        (2, "Lumenfold opens a laboratory in Oslo", "Lumenfold will employ 300 chemists there."),
    ],
}
_CONTINUES = {
    WEEK[11][1]: Telling(date=date(2026, 3, 9), story="s1"),
    WEEK[13][0]: Telling(date=date(2026, 3, 11), story="s2"),
}


def daily(day, stories):
    entries, evidence, lines = [], [], []
    for place, (outlets, headline, text) in enumerate(stories, 1):
        id = f"s{place}"
        links = tuple(
            Link(
                url=f"https://paper{n}.example/{day}/{id}",
                title=headline,
                language="en",
                outlet={"en": f"Paper {n}"},
            )
            for n in range(outlets)
        )
        told = _CONTINUES.get((outlets, headline, text))
        entries.append(Entry(id=id, links=links, earlier=(told,) if told else ()))
        for role, kind, words in (("headline", "headline", headline), ("body", "text", text)):
            number = len(evidence) + 1
            evidence.append(Evidence(id=number, about=id, text=words, link=links[0], kind=kind))
            lines.append(Line(role=role, about=id, text=words, cites=(number,), by="source"))
    return Edition(
        briefing="ai",
        titles={"en": "AI Daily", "zh": "AI 日报"},
        date=date(2026, 3, day),
        cutoff=datetime(2026, 3, day, 8, tzinfo=UTC),
        timezone="UTC",
        pages={"en": tuple(lines), "zh": tuple(lines)},
        stories=tuple(entries),
        evidence=tuple(evidence),
    )


def publish(settings, *published):
    """A second edition of one date is its correction."""
    with closing(Database.open(settings)) as db, db.write() as connection:
        for edition in published:
            row = editions.begin(connection, edition.briefing, edition.date)
            number = editions.add_revision(connection, row, edition)
            state = {"state": "published", "revision": number, "published": number}
            editions.update(connection, row.id, cutoff=edition.cutoff, **state)
            stories = (
                [Item(source="", title=link.title, url=link.url) for link in entry.links]
                for entry in edition.stories
            )
            memory.keep(connection, row, [Told(date=row.date, items=own) for own in stories])


def publish_week(settings):
    publish(settings, *(daily(day, stories) for day, stories in WEEK.items()))
