"""The times that sources give, in UTC."""

import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

from reporter.language.detection import locale

IN_FIGURES = re.compile(r"(?<![\d./-])(\d\d?)([-/.])(\d\d?)[-/.](\d{4})")
_AS_IN_MAIL = re.compile(
    r"(?:\w{3}, )?\d\d? [A-Z][a-z]{2} (?:19|20)\d\d [\d:]{5,8} "
    r"(?:[ECMP][SD]T|GMT|UTC?|Z|[+-]\d{4})",
    re.A,
)
# Tried after the feed's own language, which is often missing or left at the software's default.
_LANGUAGES = (
    "en de fr es pt it nl pl ru uk tr sv da nb fi cs sk hu ro el bg hr sl sr lt lv et ca id vi "
    "zh ko ja ar he hi"
)
_STRICT = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True}
# dateparser keeps the date in hand on objects that all its callers share.
_reading = threading.Lock()


def is_day_first(dates: Iterable[str], language: str = "") -> bool | None:
    """Whether 03/04 is in April, by the other dates of its list or else by their language."""
    for found in filter(None, map(IN_FIGURES.search, dates)):
        if found[2] == "." or max(int(found[1]), int(found[3])) > 12:
            return int(found[3]) <= 12
    if language.lower() != "en" and (local := locale(language)):  # English is written both ways.
        return str(local.date_formats["short"]).startswith("d")
    return None


@lru_cache(maxsize=2000)
def moment(written: str, language: str = "", day_first: bool | None = None) -> datetime | None:
    """A time without a zone counts as UTC. A date that could be two days is not guessed."""
    written = written.strip()[:100]
    if found := IN_FIGURES.search(written):
        if day_first is None and (day_first := is_day_first([written])) is None:
            return None
        day, month = found.group(1, 3) if day_first else found.group(3, 1)
        written = f"{found[4]}-{month}-{day}{written[found.end() :]}"
    with suppress(ValueError, OverflowError):
        # dateparser would try every language on a date that has no year.
        has_year = re.search(r"\d{4}|\d \w{3} \d\d ", written)
        when = _read(written, language[:2].lower()) if has_year else None
        # Publishing systems write the year 1 or 1970 where they have no date.
        if when and when.year > 1970:
            return when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC)
    return None


def _read(written: str, language: str) -> datetime | None:
    # Nearly every date is in one of two standard forms, which dateparser reads far more slowly.
    with suppress(ValueError):
        if _AS_IN_MAIL.fullmatch(written):
            return parsedate_to_datetime(written)
        return datetime.fromisoformat(written)
    from dateparser.data import language_order
    from dateparser.date import DateDataParser

    known = [code for code in (language, *_LANGUAGES.split()) if code in language_order]
    with _reading:
        parser = DateDataParser(known, use_given_order=True, settings=_STRICT)
        when: datetime | None = parser.get_date_data(written).date_obj
    return when
