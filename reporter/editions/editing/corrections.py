"""The marks and notices of an edition that changed after publication. Nothing here does I/O."""

from collections.abc import Collection, Mapping
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from reporter.errors import EditError
from reporter.records import Correction, Edition
from reporter.render.plain import one_line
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


def _text(edition: Edition, language: str) -> list[object]:
    lines = [(line.role, line.text) for line in edition.pages.get(language, ())]
    watched = (event.link_for(language).title for event in edition.watched)
    return [*lines, *watched, *(project.repo for project in edition.projects)]
