"""The dates that a source means without spelling them out, given when it was published."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from reporter.language.dates import MONTHS, WEEKDAYS, dates
from reporter.language.local_figures import in_english
from reporter.language.rules import rules
from reporter.records import Evidence

# Hours from UTC of the newsrooms that write in a language. Any other gets Europe's and America's.
_ZONES = {"zh": (8,), "ja": (9,), "ko": (9,), "en": (0, -8)}


def implied_dates(sentence: Evidence) -> tuple[str, ...]:
    """In English. A source's "today" is a weekday and a date, and its "Monday" is a date."""
    if not sentence.published:
        return ()
    return _remembered(sentence.text, sentence.published, sentence.link.language)


@lru_cache(maxsize=4096)
def _remembered(text: str, published: datetime, language: str) -> tuple[str, ...]:
    """Every line of every page asks about the same few sentences."""
    return tuple(_implied(text, published, language))


def _implied(text: str, published: datetime, language: str) -> Iterator[str]:
    def shifts(unit: str) -> list[int]:
        phrases = rules(language).get("relative_dates", {}).get(unit, {})
        return [
            shift for phrase, shift in phrases.items() if re.search(phrase, text, re.IGNORECASE)
        ]

    for hours in _ZONES.get(language, (1, -5)):
        today = (published.astimezone(UTC) + timedelta(hours=hours)).date()
        days = [today + timedelta(shift) for shift in (0, *shifts("day"))]
        for day in (*days, *_days_named(in_english(text, language), today)):
            yield f"{WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {day.day}, {day.year}"
        for shift in shifts("month"):
            yield f"in {MONTHS[(today.month - 1 + shift) % 12]}"
        yield from (str(today.year + shift) for shift in shifts("year"))


def _days_named(text: str, today: date) -> Iterator[date]:
    """The days within a week either side that the text gives by date or by weekday."""
    named = {found.key for found in dates(text)}
    for day in (today + timedelta(shift) for shift in range(-6, 7)):
        if named & {
            ("weekday", day.weekday(), 0),
            ("date", day.month, day.day),
            ("date", 0, day.day),
        }:
            yield day
