"""An edition's watchlist: the watched events that its stories do not tell."""

from collections import Counter
from collections.abc import Sequence

from reporter.language.names import Glossary
from reporter.records import Edition, Line, Story, Watched
from reporter.settings import Briefing
from reporter.stories.outlets import link
from reporter.stories.watchlist import Watchlist
from reporter.writing.extraction.subject import subject_lines
from reporter.writing.layout import UNFIT


def as_watched(events: Sequence[Story], briefing: Briefing, glossary: Glossary) -> list[Watched]:
    if not events:
        return []
    watchlist = Watchlist(briefing.watch, glossary)
    return [
        Watched(
            id=event.id,
            name=event.watched,
            spellings=watchlist.spellings(event.watched),
            links=tuple(map(link, event.items)),
        )
        for event in events
    ]


def with_watchlist(edition: Edition, events: Sequence[Watched], briefing: Briefing) -> Edition:
    """`events` are the best first. The names take turns, so a busy one crowds out no other."""
    if not events:
        return edition
    unfit = {v.line.about for v in edition.verdicts if any(p.kind in UNFIT for p in v.problems)}
    watched = [one for one in events if one.id not in unfit and not one.is_among(edition.stories)]
    seen: Counter[str] = Counter()

    def turn(event: Watched) -> int:
        seen[event.name] += 1
        return seen[event.name]

    in_turns = sorted(watched, key=turn)
    sized = [one.but(fits=place < briefing.watch_lines) for place, one in enumerate(in_turns)]
    pages = {
        language: page or tuple(subject_lines([_headline(one, language) for one in in_turns[:4]]))
        for language, page in edition.pages.items()
    }
    by_name = sorted(sized, key=lambda event: briefing.watch.index(event.name))
    return edition.but(watched=tuple(by_name), pages=pages)


def _headline(event: Watched, language: str) -> Line:
    return Line(role="brief", text=event.link_for(language).title, by="source")
