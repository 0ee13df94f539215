"""A week's published editions, as corrected, sorted into affairs."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import chain, count
from typing import NamedTuple

from sqlalchemy import Connection

from reporter.language.names import Glossary
from reporter.records import Edition, Entry, Evidence, Line, Link, Story, Telling, Watched
from reporter.store import editions
from reporter.store.editions import EditionRow
from reporter.stories.storylines import affairs, reports
from reporter.stories.watchlist import Watchlist
from reporter.writing.weekly import Affair, Chapter

_WEEK = timedelta(days=7)
_FEWEST, _MOST = 5, 8
# An affair after the fifth runs if it has this share of the fifth's weight.
_NEARLY = 0.6
# Each further story of an affair adds less, or many small ones would outweigh a great one.
_FADING = 0.85
_MOST_CHAPTERS = 5


class Published(NamedTuple):
    edition: Edition
    """As readers have it now."""
    written: Edition
    """As it was before any editor changed it."""


def published_in_week(
    connection: Connection, review: EditionRow, until: datetime
) -> list[Published]:
    """Oldest first. The daily of a week ago counts if the review of that day came before it."""
    first = review.date - _WEEK
    rows = editions.released_since(connection, review.briefing, first, _WEEK.days + 1)
    rows = [row for row in rows if row.date <= review.date and (row.cutoff or until) <= until]
    if rows and rows[0].date == first:
        last = editions.find(connection, review.briefing, first, "weekly")
        if last and last.published:
            too_old = first in editions.read(connection, last.id, last.published).reviewed
        else:
            too_old = (rows[0].cutoff or until) <= until - _WEEK
        rows = rows[too_old:]
    week = []
    for row in rows:
        revisions = [edition for _, edition in editions.history(connection, row.id, row.published)]
        unedited = (one for one in reversed(revisions) if not one.edited)
        week.append(Published(revisions[-1], next(unedited, revisions[0])))
    return week


def affairs_of(week: Sequence[Published], glossary: Glossary) -> list[Affair]:
    """The weightiest first, with ids and evidence numbers of their own."""
    chapters = [chapter for one in week for chapter in _chapters(one)]
    updates = (number for number, chapter in enumerate(chapters) if chapter.entry.update)
    groups = affairs([chapter.story.items for chapter in chapters], updates, glossary)
    ranked = sorted(([chapters[n] for n in group] for group in groups), key=_weight, reverse=True)
    numbers = count(1)
    return [_affair(f"s{place}", own, numbers) for place, own in enumerate(ranked, 1)]


def that_mattered(ranked: Sequence[Affair]) -> list[Affair]:
    least = _NEARLY * min((affair.story.score for affair in ranked[:_FEWEST]), default=0)
    return [affair for affair in ranked[:_MOST] if affair.story.score >= least]


def watched_in(
    week: Sequence[Published], names: Sequence[str], glossary: Glossary
) -> list[Watched]:
    """What the watchlists had, and the stories about those names. The most reported come first."""
    if not names:
        return []
    watchlist = Watchlist(names, glossary)
    events = []
    for chapter in (chapter for one in week for chapter in _chapters(one)):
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


def _chapters(published: Published) -> Iterator[Chapter]:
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
            telling=Telling.of(edition.date, entry.id, entry.links),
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


def _weight(chapters: Sequence[Chapter]) -> float:
    weights = sorted((chapter.weight for chapter in chapters), reverse=True)
    return sum(weight * _FADING**place for place, weight in enumerate(weights))


def _affair(id: str, chapters: Sequence[Chapter], numbers: Iterator[int]) -> Affair:
    weightiest = sorted(chapters, key=lambda chapter: -chapter.weight)
    days = sorted({chapter.telling.date for chapter in chapters})
    links = {link.url: link for chapter in weightiest for link in chapter.entry.links}
    outlets = len({(link.origin or link.outlet)["en"] for link in links.values()})
    story = Story(
        id=id,
        items=tuple(item for chapter in weightiest for item in chapter.story.items),
        score=_weight(chapters),
        outlets=outlets,
        why=f"Stories: {len(chapters)}. Outlets: {outlets}. Told on {', '.join(map(str, days))}.",
    )
    told = _turning_points(weightiest, days)
    # The sort is stable, so each day's link is to the story that the review takes from it.
    tellings = sorted((chapter.telling for chapter in weightiest), key=lambda one: one.date)
    return Affair(
        story=story,
        entry=Entry(id=id, links=tuple(links.values()), earlier=tuple(tellings)),
        chapters=tuple(_renumbered(chapter, id, numbers) for chapter in told),
    )


def _turning_points(weightiest: Sequence[Chapter], days: Sequence[date]) -> list[Chapter]:
    """The best story of the first day and of the last, then of other days, then any others."""
    best = {chapter.telling.date: chapter for chapter in reversed(weightiest)}

    def need(chapter: Chapter) -> tuple[bool, bool]:
        leads = chapter is best[chapter.telling.date]
        return not leads, chapter.telling.date not in (days[0], days[-1])

    chosen = sorted(weightiest, key=need)[:_MOST_CHAPTERS]
    return sorted(chosen, key=lambda chapter: (chapter.telling.date, chapter.weight))


def _renumbered(chapter: Chapter, id: str, numbers: Iterator[int]) -> Chapter:
    new = {one.id: next(numbers) for one in chapter.evidence}

    def moved(line: Line) -> Line:
        return line.but(about=id, cites=tuple(new[n] for n in line.cites if n in new))

    return chapter._replace(
        story=chapter.story.but(id=id),
        lines={language: tuple(map(moved, own)) for language, own in chapter.lines.items()},
        evidence=tuple(
            one.but(id=new[one.id], about=id, told=chapter.telling) for one in chapter.evidence
        ),
    )
