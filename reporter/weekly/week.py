"""What a week's editions printed, as corrected."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, count
from typing import NamedTuple

from sqlalchemy import Connection

from reporter.records import (
    LEADS,
    Edition,
    Entry,
    Evidence,
    Item,
    Line,
    Link,
    Story,
    Telling,
    Watched,
)
from reporter.store import editions, memory, receipts
from reporter.store.editions import EditionRow
from reporter.stories.outlets import link
from reporter.stories.watchlist import Watchlist

_WEEK, _FORTNIGHT = timedelta(days=7), timedelta(days=14)


class Chapter(NamedTuple):
    """One story of one edition."""

    telling: Telling
    entry: Entry
    story: Story
    """With its remembered items. One that an editor typed in has none."""
    lines: dict[str, list[Line]]
    """By language, the headline first. Each cites its own piece of `evidence`."""
    evidence: list[Evidence]
    corrected: bool

    def lines_in(self, language: str) -> list[Line]:
        return self.lines.get(language) or next(iter(self.lines.values()))


def published_in_week(
    connection: Connection, review: EditionRow, until: datetime
) -> tuple[list[Edition], list[Chapter]]:
    """Oldest first: those that no review has had, or with no recent review the last seven days'."""
    earlier = editions.released(connection, review.briefing, review.date, _WEEK.days, "weekly")
    told = (edition for one in earlier for edition in receipts.told(connection, one).values())
    had = {day for edition in told for day in edition.reviewed}
    recent = earlier and review.date - earlier[0].date <= _FORTNIGHT
    # From within the last review's week, since a daily may have been approved after it.
    first = earlier[0].date - _WEEK + timedelta(1) if recent else review.date - _WEEK
    rows = [
        row
        for row in editions.released_since(connection, review.briefing, first, 2 * _FORTNIGHT.days)
        if row.date <= review.date and row.date not in had and (row.cutoff or until) <= until
        if recent or (row.cutoff or until) > until - _WEEK
        if receipts.reached_anyone(connection, row)
    ]
    told_in = memory.recall(connection, review.briefing, first, review.date + timedelta(1)).told
    week, chapters, numbers = [], list[Chapter](), count(1)
    for row in rows:
        week.append(edition := receipts.as_told(connection, row))
        written = editions.unedited(connection, row.as_published) if edition.edited else edition
        items = [item for one in told_in if one.date == row.date for item in one.items]
        chapters += _chapters(edition, written, items, numbers)
    return week, chapters


def _chapters(
    edition: Edition, written: Edition, items: Sequence[Item], numbers: Iterator[int]
) -> Iterator[Chapter]:
    remembered = {link(item).report: item for item in items}
    for place, entry in enumerate(edition.stories):
        lines, before, links = _lines(edition, entry), _lines(written, entry), entry.links
        changed = {
            code: own
            for code, own in lines.items()
            if own != before.get(code, own) or any(line.by == "editor" for line in own)
        }
        if changed and edition.corrections:
            lines = changed  # The other languages may still have the fault.
        telling = Telling(date=edition.date, story=entry.id, url=links[0].url if links else "")
        evidence = {
            line: _as_evidence(line, edition, entry, bool(changed)).but(id=number, told=telling)
            for line, number in zip(chain(*lines.values()), numbers, strict=False)
        }
        outlets = len({(one.origin or one.outlet)["en"] for one in links})
        story = Story(
            id=entry.id,
            items=tuple(remembered[one.report] for one in links if one.report in remembered),
            outlets=outlets,
            # An outlet's second report counts half.
            score=max(outlets + len(links), 2) / 2 * (1 + 2 / (2 + place)),
        )
        cited = {k: [x.but(cites=(evidence[x].id,)) for x in own] for k, own in lines.items()}
        if cited:
            yield Chapter(telling, entry, story, cited, [*evidence.values()], bool(changed))


def _lines(edition: Edition, entry: Entry) -> dict[str, list[Line]]:
    """Its facts and the editor's note, in each language that tells it."""
    roles = (*LEADS, "body", "note")
    pages = {
        code: [x for role in roles for x in page if (x.role, x.about) == (role, entry.id)]
        for code, page in edition.pages.items()
    }
    return {code: own for code, own in pages.items() if own and own[0].role in LEADS}


def _as_evidence(line: Line, edition: Edition, entry: Entry, corrected: bool) -> Evidence:
    """An outlet's words stay its own. Ours are `printed`, under the report that they rest on."""
    cited = [one for one in edition.evidence if one.id in line.cites and entry.links]
    ours = Link(url="", title="", language="und", outlet={"en": edition.briefing} | edition.titles)
    source = [*(one.link for one in cited), *entry.links, ours][0]
    # The gate reads a link's title too, and the fault may have been the outlet's.
    said = {"text": line.text, "link": source.but(title="") if corrected else source}
    if cited and line.by == "source":
        return cited[0].but(**said)
    return Evidence(id=0, about=entry.id, kind="printed", published=edition.cutoff, **said)


def watched_in(
    week: Sequence[Edition], chapters: Sequence[Chapter], names: Sequence[str], watchlist: Watchlist
) -> list[Watched]:
    """The stories about those names, and what the watchlists had. The most reported come first."""
    events = []
    # A watchlist prints the outlet's headline, which may have the fault that was corrected.
    for one in (one for one in chapters if not one.corrected and one.story.feedback > -1):
        items, links, day = one.story.items, one.entry.links, one.telling.date
        for name in [*chain(*map(watchlist.in_headline, items), *map(watchlist.in_text, items))][
            :1
        ]:
            spellings = watchlist.spellings(name)
            events.append(Watched(id="", name=name, spellings=spellings, links=links, told=day))
    events += (e.but(told=one.date) for one in week for e in one.watched if e.name in names)
    distinct, seen = list[Watched](), set[tuple[str, str]]()
    for event in events:
        reports = [one.report for one in event.links]
        if seen.isdisjoint(reports):
            distinct.append(event.but(id=f"w{len(distinct) + 1}"))
        seen.update(reports)
    return sorted(distinct, key=lambda event: -len(event.links))
