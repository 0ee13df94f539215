"""A week's published editions, as corrected."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection

from reporter.language.names import Glossary
from reporter.records import Edition, Entry, Evidence, Line, Link, Story, Telling, Watched
from reporter.store import editions, receipts
from reporter.store.editions import EditionRow
from reporter.stories.storylines import reports
from reporter.stories.watchlist import Watchlist
from reporter.writing.weekly import Chapter

_WEEK, _FORTNIGHT = timedelta(days=7), timedelta(days=14)


class Published(NamedTuple):
    edition: Edition
    """As readers have it now."""
    written: Edition
    """As it was before any editor changed it."""


def published_in_week(
    connection: Connection, review: EditionRow, until: datetime
) -> list[Published]:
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
    ]
    week = []
    for row in rows:
        edition = receipts.as_told(connection, row)
        written = editions.unedited(connection, row.as_published) if edition.edited else edition
        week.append(Published(edition, written))
    return week


def watched_in(
    week: Sequence[Published], names: Sequence[str], glossary: Glossary
) -> list[Watched]:
    """What the watchlists had, and the stories about those names. The most reported come first."""
    if not names:
        return []
    watchlist = Watchlist(names, glossary)
    events = []
    for chapter in (chapter for one in week for chapter in chapters_of(one)):
        items, links = chapter.story.items, chapter.entry.links
        named = [*chain(*map(watchlist.in_headline, items), *map(watchlist.in_text, items))]
        if named and links:
            spellings, day = watchlist.spellings(named[0]), chapter.telling.date
            events.append(Watched(id="", name=named[0], spellings=spellings, links=links, told=day))
    for edition, _ in week:
        events += (one.but(told=edition.date) for one in edition.watched if one.name in names)
    distinct: list[Watched] = []
    seen: set[tuple[str, str]] = set()
    for event in events:
        if seen.isdisjoint(own := {(link.url, link.title) for link in event.links}):
            distinct.append(event.but(id=f"w{len(distinct) + 1}"))
        seen |= own
    return sorted(distinct, key=lambda event: -len(event.links))


def chapters_of(published: Published) -> Iterator[Chapter]:
    edition = published.edition
    for place, entry in enumerate(edition.stories):
        if not (lines := _lines(edition, entry)):
            continue
        evidence = [one for one in edition.evidence if one.about == entry.id]
        before = _lines(published.written, entry)
        changed = {code: own for code, own in lines.items() if _is_changed(own, before.get(code))}
        if changed and edition.corrections:
            lines = changed  # The other languages may still have the fault.
        if changed:
            lines, evidence = _as_corrected(edition, lines)
        # What an editor typed in may have no links.
        items = reports(
            entry.but(links=entry.links or tuple(s.link for s in evidence[:1])), evidence
        )
        outlets = {(link.origin or link.outlet)["en"] for link in entry.links}
        yield Chapter(
            telling=Telling(
                date=edition.date, story=entry.id, url=entry.links[0].url if entry.links else ""
            ),
            entry=_under_our_headlines(entry, lines) if changed else entry,
            story=Story(id=entry.id, items=tuple(items), outlets=len(outlets)),
            # An outlet's second report counts half.
            weight=max(len(outlets) + len(entry.links), 2) / 2 * (1 + 2 / (2 + place)),
            lines=lines,
            evidence=tuple(evidence),
            corrected=bool(changed),
        )


def _lines(edition: Edition, entry: Entry) -> dict[str, tuple[Line, ...]]:
    """Its facts and the editor's note, in each language that tells it."""
    pages = {
        code: tuple(line for line in page if line.about == entry.id and line.role != "why")
        for code, page in edition.pages.items()
    }
    return {k: own for k, own in pages.items() if any(x.role in ("headline", "brief") for x in own)}


def _is_changed(now: Sequence[Line], before: Sequence[Line] | None) -> bool:
    """A story that an editor brought in has no earlier text, and may be as it was written."""
    return any(line.by == "editor" for line in now) or before not in (None, now)


def _as_corrected(
    edition: Edition, lines: dict[str, tuple[Line, ...]]
) -> tuple[dict[str, tuple[Line, ...]], list[Evidence]]:
    """The fault may be a source's own, so the only evidence is what the editor left standing."""
    sources = {one.id: one for one in edition.evidence}
    evidence: list[Evidence] = []
    cites = {}
    for language, own in lines.items():
        headline = _headline(own)
        ours = Link(
            url=f"edition:{edition.date}#{headline.about}",
            title=headline.text,
            language=language,
            outlet={"en": edition.titles[language]} | edition.titles,
        )
        for line in own:
            quoted = [sources[n] for n in line.cites if n in sources and line.by == "source"]
            link = quoted[0].link.but(title="") if quoted else ours
            said = {"about": line.about, "text": line.text, "link": link}
            evidence.append(Evidence(id=len(evidence), published=edition.cutoff, **said))
            cites[line] = (evidence[-1].id,)
    return {
        language: tuple(line.but(cites=cites[line]) for line in own)
        for language, own in lines.items()
    }, evidence


def _under_our_headlines(entry: Entry, lines: dict[str, tuple[Line, ...]]) -> Entry:
    """The watchlist prints a link's title, and the outlet's own may have the fault."""
    ours = {code: _headline(own).text for code, own in lines.items()}
    titles = (ours.get(link.language) or next(iter(ours.values())) for link in entry.links)
    links = (link.but(title=title) for link, title in zip(entry.links, titles, strict=True))
    return entry.but(links=tuple(links))


def _headline(lines: Sequence[Line]) -> Line:
    return next(line for line in lines if line.role in ("headline", "brief"))
