"""The times that feeds give, in UTC."""

import re
from collections import Counter
from datetime import UTC, datetime
from functools import lru_cache
from time import struct_time

from babel import Locale, UnknownLocaleError
from dateutil import parser

_YEAR = re.compile(r"(?<![\d+-])(?:19|20)\d\d(?!\d)")
# feedparser takes 2026/3/9 for a day in another month, and drops an offset after two spaces.
_YEAR_FIRST = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d")
_CHINESE = str.maketrans("年月日년월일", "-- -- ")
# dateutil would read GMT+8 the POSIX way, as eight hours behind.
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-])")
_DAY_FIRST = re.compile(
    r"(?<![\d:])(?P<day>\d\d?)(?:\.|er|º)? +(?:de )?(?P<month>\S*[^\d\s.,]|\S+ \d\d?)"
    r"[.,]* +(?:de )?(?P<year>\d{4})"
)
_MONTH_FIRST = re.compile(r"(?P<month>[^\d\s.,]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?(?: *[+-]\d\d?:?(?:\d\d)?)?")
# Tried after the feed's own language, which is often missing or left at the software's default.
_LANGUAGES = (
    "en de fr es pt it nl pl ru uk tr sv da nb fi cs sk hu ro el bg hr sl sr lt lv et ca id vi "
    "zh ko ar he hi"
)


def moment(written: str, parsed: struct_time | None = None, language: str = "") -> datetime | None:
    """`parsed` is feedparser's reading of `written`. A time without a zone counts as UTC."""
    written = _BEFORE_OFFSET.sub("", written.strip()[:100])
    if local := _in_figures(written, language, understood=bool(parsed)):
        written = local
    written = re.sub(r"(?<=\d)- (?=\d)", "-", written.translate(_CHINESE))
    try:
        if parsed and not _YEAR_FIRST.match(written):
            when = datetime(*parsed[:6], tzinfo=UTC)
        elif _YEAR.search(written):
            when = parser.parse(written, default=datetime(2000, 1, 1), tzinfos=_zone)  # noqa: DTZ001
        else:
            return None
        when = when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    # Publishing systems write the year 1 or 1970 where they have no date.
    return when if when.year > 1970 else None


def _in_figures(written: str, language: str, understood: bool) -> str:
    """A date whose month or weekday is not named in English, year first. Otherwise empty."""
    found = _DAY_FIRST.search(written) or _MONTH_FIRST.search(written)
    name = found["month"].casefold() if found else ""
    if not found or (understood and name in _months("en")):
        return ""
    codes = [language[:2].lower(), *_LANGUAGES.split()]
    month = next(filter(None, (_months(code).get(name) for code in codes)), None)
    time = _TIME.search(written, found.end())
    return f"{found['year']}-{month}-{found['day']} {time[0] if time else ''}" if month else ""


@lru_cache(maxsize=100)
def _months(language: str) -> dict[str, int]:
    """CLDR's names, and their first three or four letters where only one month has those."""
    try:
        forms = Locale(language).months
    except (UnknownLocaleError, ValueError):
        return {}
    names = {
        name.casefold().rstrip("."): month
        for form in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month, name in forms[form][width].items()
    }
    starts = {(name[:length], month) for name, month in names.items() for length in (3, 4)}
    uses = Counter(start for start, _ in starts)
    return {start: month for start, month in starts if uses[start] == 1} | names


def _zone(name: str | None, offset: int | None) -> int:
    """A bare name such as CST is ambiguous, and must not be read as this machine's zone."""
    return offset or 0
