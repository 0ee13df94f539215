"""Days, months, weekdays, quarters and times of day, in English and Chinese.

Not dateparser: in running text it takes "$15" for a day and "may" for a month, and misses 3月9日.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reporter.language.numerals import value_of

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_QUARTERS = ("first", "second", "third", "fourth")

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|Sept|{'|'.join(m[:3] for m in MONTHS)})(?![A-Za-z])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_NTH = r"(?:st|nd|rd|th)?(?![\dA-Za-z%]|[.,:]\d| (?:[mb]illion|percent))"
_MORE_DAYS = rf"(?P<last>(?:(?: ?[-–] ?| to | and ){_DAY}{_NTH}(?! [a-z]+s\b)){{0,3}})"
_HAN_MONTH = r"(?<![\d.])(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月"
_HAN_DAY = rf"(?:{_DAY}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?<=\d{{4}}[-/])(?P<month>1[0-2]|0?[1-9])[-/](?P<day>{_DAY})(?!\d)",
        rf"(?<!\b\d )(?<!\b\d\d ){_MONTH}\.? (?P<day>{_DAY}){_NTH}{_MORE_DAYS}",
        rf"(?<![\w.,$-])(?P<day>{_DAY}){_NTH}{_MORE_DAYS} "
        rf"(?:of )?{_MONTH}",
        rf"{_HAN_MONTH} ?(?P<day>{_HAN_DAY}) ?(?:[日号]?[-–至到] ?(?P<last>{_HAN_DAY}) ?)?[日号]",
        rf"(?<![\d.])(?P<first>1[01]|[1-9]) ?[-–~至到] ?{_HAN_MONTH}",
        r"前 ?(?P<months>1[01]|[2-9两三四五六七八九十]) ?个?月",
        r"first (?P<months>two|three|four|five|six|seven|eight|nine|ten|eleven) months"
        r"(?= of (?:20|th(?:e|is) year))",
        _HAN_MONTH,
        rf"(?<![\d.A-Za-z])(?<![A-Za-z]-)(?P<day>{_DAY}) ?日(?![元圆内均])",
        # "May" and "March" are verbs too, and "Jan" is a person.
        rf"(?<![A-Za-z])(?P<month>{'|'.join(m for m in MONTHS if m != 'May')})(?![A-Za-z])",
        r"(?:(?<=[a-z][ -])(?=May(?! [A-Z]))|(?=\w{3,4}\.? \d{4}))" + _MONTH,
        rf"(?P<weekday>{'|'.join(WEEKDAYS)})",
        r"(?:(?<![一两\d])周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![次度个款])",
        r"(?<![A-Za-z])Q(?P<quarter>[1-4])(?!\d)",
        rf"(?i)(?P<quarter>{'|'.join(_QUARTERS)})[ -](?:fiscal )?quarter",
        r"第?(?P<quarter>[一二三四1-4])(?:季度|财季|季报)",
        r"(?i)(?<![\d.:])(?P<hour>[01]?\d|2[0-3])"
        r"(?:[:.](?P<minute>[0-5]\d)(?= ?[ap]\.?m\b)|:(?P<minutes>[0-5]\d)(?!\d)|(?= ?[ap]\.?m\b))",
        # The 时 of 训练GPT-4时 is "when".
        r"(?<![\d.A-Za-z])(?<![A-Za-z][ -])(?P<hour>[01]?\d|2[0-3]) ?[点时]"
        r"(?:(?P<minute>[0-5]?\d)分?)?",
    )
]


class Date(NamedTuple):
    key: tuple[str, int, int]
    """("date", month or 0, day or 0), ("weekday", 0 for Monday, 0), ("quarter", n, 0) or
    ("time", hour on a twelve-hour clock, minute)."""
    text: str


def dates(text: str) -> list[Date]:
    """Years are left to `quantities`."""
    return split_dates(text)[0]


def split_dates(text: str) -> tuple[list[Date], str]:
    """The dates, and the text with each overwritten by underscores."""
    found: list[Date] = []

    def take(match: re.Match[str]) -> str:
        found.extend(Date(key, match[0]) for key in _keys(match.groupdict()))
        return "_" * len(match[0])

    for form in _FORMS:
        text = form.sub(take, text)
    return found, text


def _keys(parts: dict[str, str]) -> Iterator[tuple[str, int, int]]:
    if first := parts.get("first"):
        yield "date", int(first), 0
    if months := parts.get("months"):
        yield from (("date", 1, 0), ("date", int(value_of(months)), 0))
    elif month := parts.get("month"):
        written = f"{parts.get('day') or ''} {parts.get('last') or ''}"
        days = [int(value_of(day)) for day in re.findall(r"[\d一二三四五六七八九十]+", written)]
        yield from (("date", _number(month, MONTHS), day) for day in days or [0])
    elif day := parts.get("day"):
        yield "date", 0, int(day)
    elif weekday := parts.get("weekday"):
        yield "weekday", 6 if weekday in "日天" else _number(weekday, WEEKDAYS) - 1, 0
    elif quarter := parts.get("quarter"):
        yield "quarter", _number(quarter.lower(), _QUARTERS), 0
    else:
        yield "time", int(parts["hour"]) % 12, int(parts["minute"] or parts.get("minutes") or 0)


def _number(written: str, names: tuple[str, ...]) -> int:
    places = (place for place, name in enumerate(names, 1) if name.startswith(written))
    return next(places, 0) or int(value_of(written))
