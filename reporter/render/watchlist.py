"""The watchlist as a reader sees it: by name, an outlet's own headline for each event."""

from collections.abc import Iterator
from itertools import groupby

from reporter.records import Watched
from reporter.render.page import Passage, Point, Run, WatchedName
from reporter.render.page_top import written_date
from reporter.render.plain import clipped
from reporter.render.story_links import link_groups
from reporter.render.wording import Wording

_LONGEST_HEADLINE = 200


def watchlist(words: Wording, most_links: int) -> Iterator[WatchedName]:
    for _, group in groupby(words.edition.watched, lambda event: event.name):
        # The name's lines go first to what this page's readers can read.
        events = sorted(
            group, key=lambda one: one.link_for(words.language).language != words.language
        )
        room = sum(event.fits for event in events)
        events[:room] = sorted(events[:room], key=lambda one: one.told or words.edition.date)
        lines = [_line(words, event, most_links) for event in events]
        yield WatchedName(
            name=words.name(events[0].spellings),
            lines=tuple(lines[:room]),
            more=tuple(lines[room:]),
        )


def _line(words: Wording, event: Watched, most_links: int) -> Point:
    link = event.link_for(words.language)
    language = words.language_of_link(link)
    run = Run(text=clipped(words.tidy(link.title, language), _LONGEST_HEADLINE), language=language)
    if event.told:
        run = run.but(mark=words.say("mark", mark=written_date(words, event.told, "day_format")))
    sources = link_groups(words, [link], event.links, most_links, marked=language)
    return Point(text=Passage(runs=(run,)), sources=sources)
