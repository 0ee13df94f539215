"""What a change after publication leaves on an edition and those that draw on it. No I/O."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from reporter.errors import EditError
from reporter.language.characters import one_line
from reporter.records import LEADS, Correction, Edition, Entry, Evidence, Line, Telling
from reporter.store.editions import EditionRow

LONGEST_NOTE = 1000


class Notice(NamedTuple):
    notes: Mapping[str, str]
    """What was wrong, by language. The note under "" is for every page that changed."""
    mail: bool = False
    unchanged_too: bool = False
    """The editor has confirmed that it goes to readers whose page did not change."""
    languages: Collection[str] | None = None
    """Only these pages carry it, and only their readers are told. By default, all that changed."""


def marked(public: Edition, new: Edition, row: EditionRow, now: datetime) -> Edition:
    """`new` as it replaces the row's published revision: with its notices, and a mark."""
    changed = [code for code in new.pages if _text(public, code) != _text(new, code)]
    earlier, zone = list(public.corrections), ZoneInfo(new.timezone)
    # An edition that was made early is not out yet.
    if not changed or not row.is_out(now):
        return new.but(corrections=tuple(earlier))
    last = earlier[-1] if earlier and not earlier[-1].notes else None
    if last and last.at and last.at.astimezone(zone).date() == now.astimezone(zone).date():
        changed = list(dict.fromkeys((*earlier.pop().changed, *changed)))
    mark = Correction(at=now, changed=tuple(changed), replaces=row.published)
    return new.but(corrections=(*earlier, mark))


def unexplained(edition: Edition) -> list[str]:
    """The languages whose page has changed since the last notice."""
    marks = list(takewhile(lambda one: not one.notes, reversed(edition.corrections)))
    return [code for code in edition.pages if any(code in mark.changed for mark in marks)]


def noticed(edition: Edition, notice: Notice, row: EditionRow, now: datetime) -> Edition:
    """With the notice as its last correction, in the place of the mark that it explains."""
    given = {code: text for code, note in notice.notes.items() if (text := one_line(note))}
    if not given:
        raise EditError("empty_note", "The correction is empty. Say what was wrong.")
    if unknown := {*given, *(notice.languages or ())} - {"", *edition.pages}:
        raise EditError("no_language", f"This edition has no {min(unknown)} page.")
    if max(map(len, given.values())) > LONGEST_NOTE:
        raise EditError("too_long", f"A correction may have at most {LONGEST_NOTE} characters.")
    changed = unexplained(edition)
    # A note in another language tells its reader more than none.
    general = given.get("") or next(iter(given.values()))
    concerned = notice.languages
    if concerned is None:
        concerned = [*given, *(changed or (edition.pages if "" in given else ()))]
    if not (notes := {c: given.get(c, general) for c in edition.pages if c in concerned}):
        raise EditError("no_language", "Choose the languages whose readers are to be told.")
    earlier = list(edition.corrections)
    mark = earlier.pop() if changed else Correction(replaces=row.published)
    return edition.but(corrections=(*earlier, mark.but(at=now, notes=notes, changed=(*changed,))))


def withdrawn(edition: Edition, number: int) -> tuple[Edition, Correction]:
    """Without its notice of that number, from 1. A change that it explained stays marked."""
    places = [place for place, one in enumerate(edition.corrections) if one.notes]
    if not 0 < number <= len(places):
        raise EditError("no_notice", f"There is no notice {number}; it has {len(places)}.")
    left = list(edition.corrections)
    notice = left[places[number - 1]]
    left[places[number - 1]] = notice.but(notes={})
    return edition.but(corrections=tuple(one for one in left if one.notes or one.changed)), notice


def mended(later: Edition, before: Edition, after: Edition) -> Edition:
    """`later`, now that the daily `before` has become `after`.

    Nothing links to a story that has gone. A review loses that story, and tells one that changed
    in the daily's own lines, which an editor has read and no model could improve on safely.
    """
    change = _Change(before, after)
    stories = tuple(
        entry.but(earlier=tuple(filter(None, map(change.telling, entry.earlier))))
        for entry in later.stories
    )
    later = later.but(stories=stories)
    return _Review(later, change).mended() if before.date in later.reviewed else later


def misled(revisions: Sequence[Edition], daily: Edition) -> set[str]:
    """The languages in which a review has taken back something that it had from that daily."""
    return {
        language
        for old in revisions
        for cited in [{one.id for one in old.evidence if one.told and one.told.date == daily.date}]
        for language, page in old.pages.items()
        for line in page
        if cited.intersection(line.cites) and line not in revisions[-1].pages.get(language, page)
    }


def _text(edition: Edition, language: str) -> list[object]:
    lines = [(line.role, line.text) for line in edition.pages.get(language, ())]
    watched = (event.link_for(language).title for event in edition.watched)
    return [*lines, *watched, *(project.repo for project in edition.projects)]


class _Change:
    def __init__(self, before: Edition, after: Edition) -> None:
        self.before, self.after = before, after

    def old(self, telling: Telling | None) -> Entry | None:
        if not (telling and telling.date == self.before.date):
            return None
        return next((entry for entry in self.before.stories if entry.id == telling.story), None)

    def new(self, old: Entry) -> Entry | None:
        """By its links, since an editor may have written another story under its id."""
        urls = {link.url for link in old.links}
        others = (entry for entry in self.after.stories if entry not in self.before.stories)
        same = (entry for entry in others if any(link.url in urls for link in entry.links))
        return old if old in self.after.stories else next(same, None)

    def telling(self, telling: Telling) -> Telling | None:
        if not (old := self.old(telling)):
            return telling
        new = self.new(old)
        return telling.but(story=new.id) if new else None

    def lines(self, old: Entry, language: str) -> tuple[list[Line], list[Line]]:
        """What the story said, and what it says."""
        return _lines(self.before, old, language), _lines(self.after, self.new(old), language)

    def takes_back(self, old: Entry, language: str) -> bool:
        said, says = self.lines(old, language)
        return not {line.text for line in said} <= {line.text for line in says}


def _lines(edition: Edition, entry: Entry | None, language: str) -> list[Line]:
    page = edition.page(language)
    return [line for line in page if entry and line.about == entry.id and line.role != "why"]


class _Review:
    def __init__(self, review: Edition, change: _Change) -> None:
        self._review, self._change = review, change
        self._added: list[Evidence] = []

    def mended(self) -> Edition:
        review, change = self._review, self._change
        pages = {language: self._page(language) for language in review.pages}
        on_page = {line.about for page in pages.values() for line in page}
        altered = [e for e in change.before.stories if any(change.takes_back(e, c) for c in pages)]
        gone = {link.url for entry in altered if not change.new(entry) for link in entry.links}
        unlisted = [event for event in change.before.watched if event not in change.after.watched]
        listed = {x.url for event in unlisted for x in event.links}
        # The watchlist prints an outlet's own headline, which may have the fault.
        listed |= {x.url for entry in altered for x in entry.links}
        cited = {number for page in pages.values() for line in page for number in line.cites}
        evidence = (*review.evidence, *(one for one in self._added if one.id in cited))
        return review.but(
            pages=pages,
            stories=tuple(
                entry.but(links=tuple(x for x in entry.links if x.url not in gone) or entry.links)
                for entry in review.stories
                if entry.id in on_page
            ),
            watched=tuple(
                event
                for event in review.watched
                if event.told != change.before.date or event.links[0].url not in listed
            ),
            evidence=tuple(
                one.but(told=told) if one.told else one
                for one in evidence
                if (told := one.told and change.telling(one.told)) or not one.told
            ),
        )

    def _page(self, language: str) -> tuple[Line, ...]:
        old = self._review.pages[language]
        lines: dict[tuple[str, str], Line] = {}
        for line in chain.from_iterable(self._instead(one, language) for one in old):
            lines.setdefault((line.about or line.role, line.text), line)
        page = list(lines.values())
        if len(page) == len(old) and all(x.text == y.text for x, y in zip(page, old, strict=True)):
            return old
        led = (line.about for line in page if line.role in LEADS)
        for about in {x.about for x in page if x.role in ("step", "body", "note")} - {"", *led}:
            # It has lost the story that gave it its headline.
            first, *rest = (line for line in page if line.about == about)
            lead = [] if first.role == "note" else [first.but(role="headline" if rest else "brief")]
            page = [new for x in page for new in (lead if x is first else [x])]
        if any(line.role == "summary" and line not in page for line in old):
            page = [line for line in page if line.role != "summary"]  # One may lean on another.
        if not any(line.role == "subject" for line in page):
            page[:0] = [x.but(role="subject", about="") for x in page if x.role in LEADS][:1]
        return tuple(page)

    def _instead(self, line: Line, language: str) -> Iterator[Line]:
        change = self._change
        # A note was copied with its story, and cites nothing.
        noted = (one for one in self._review.evidence if one.about == line.about)
        cited = (one for one in self._review.evidence if one.id in line.cites)
        for sentence in noted if line.role == "note" else cited:
            if not ((old := change.old(sentence.told)) and change.takes_back(old, language)):
                continue
            said, says = change.lines(old, language)
            was = next((x.role for x in said if x.text == line.text), None)
            if any(x.text == line.text for x in says) or (line.role == "note" and not was):
                continue
            headline = [x for x in says if x.role in LEADS]
            body = [x for x in says if x.role == "body"]
            if line.about and line.role != "note":
                fitting = headline if line.role in LEADS or was in LEADS else body or headline
                for new in fitting if line.role == "body" else fitting[:1]:
                    cites = self._cites(new, sentence)
                    yield new.but(role=line.role, about=line.about, cites=cites)
            return
        yield line

    def _cites(self, line: Line, like: Evidence) -> tuple[int, ...]:
        """Numbers the daily line's evidence into the review, where it also dates the line."""
        cited = [one for one in self._change.after.evidence if one.id in line.cites]
        first = max(one.id for one in self._added or self._review.evidence) + 1
        for number, one in enumerate(cited or [like], first):
            self._added.append(one.but(id=number, about=like.about, told=like.told))
        return tuple(range(first, self._added[-1].id + 1))
