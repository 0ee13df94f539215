"""Whether a claim's figures and dates are its source's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache

from reporter.gate.texts import Text, joined
from reporter.language.dates import MONTHS, WEEKDAYS, Date, dates
from reporter.language.detection import locale
from reporter.language.local_figures import currencies, in_english, is_readable
from reporter.language.names import Glossary
from reporter.language.quantities import Quantity, quantities
from reporter.language.rules import rules
from reporter.language.words import words
from reporter.records import Evidence, Finding, doubt, veto

# Whether one figure is a fair way to put another.

# The claim's hedge, and the source's.
_OPPOSED = {("over", "under"), ("under", "over"), ("over", "nearly"), ("nearly", "over")}
_OPPOSED |= {("under", "about")}


def is_backed(figure: Quantity, given: list[Quantity]) -> bool:
    same_size = [other for other in given if agrees(figure, other)]
    if any(same_unit(figure, other) for other in same_size):
        return not _counts_something_else(figure, same_size, given)
    # Large sums often go without their currency, which is safe unless another is named.
    units = {other.unit for other in same_size}
    if figure.unit in (*currencies(), "¥"):
        return figure.value >= 10_000 and units == {""}
    if any(_same_count(figure, other) or _same_count(other, figure) for other in given):
        return True
    if not figure.unit:
        return figure.value >= 10_000 and bool(units & {*currencies(), "¥"})
    return any(_same_growth(figure, other) for other in given) or (
        # "From 256GB to 512GB" is a doubling.
        figure.key == (Decimal(2), "times")
        and not figure.hedge
        and bool({(2 * one.value, one.unit) for one in given if one.unit} & {b.key for b in given})
    )


def is_near(figure: Quantity, other: Quantity) -> bool:
    """Whether it may be the same figure, loosely rounded or in another unit."""
    if figure.value == other.value:
        return True
    gap = abs(figure.value - other.value)
    coarser = _grain(figure) > _grain(other) or figure.hedge != other.hedge
    return coarser and gap < _grain(figure) and gap <= other.value / 5


def _same_count(bare: Quantity, time: Quantity) -> bool:
    """An age is 74 or 74 years, and "day four" is the fourth day."""
    size = {"months": 12, "seconds": 86_400}.get(time.unit)
    return bool(
        size and not (bare.unit or is_plural(bare.counted)) and bare.value * size == time.value
    )


def _counts_something_else(
    figure: Quantity, same_size: list[Quantity], given: list[Quantity]
) -> bool:
    """As in "12 plants", where the source has 12 countries and 9 plants."""
    return (
        not figure.unit
        and figure.value <= 20  # Only small numbers turn up twice by chance.
        and is_plural(figure.counted)
        and all(is_plural(one.counted) and one.counted != figure.counted for one in same_size)
        and any(other.counted == figure.counted for other in given)
    )


def is_plural(word: str) -> bool:
    return word in ("people", "children", "men", "women") or (len(word) > 4 and word.endswith("s"))


def same_unit(figure: Quantity, other: Quantity) -> bool:
    return figure.unit == other.unit or {figure.unit, other.unit} in ({"¥", "CNY"}, {"¥", "JPY"})


def _same_growth(figure: Quantity, other: Quantity) -> bool:
    """A thing that doubled is twice what it was, up 100%, and in Chinese up one time."""
    if (figure.unit, other.unit) == ("times", "%"):
        ratios = [other.value / 100, other.value / 100 + 1]
    elif (figure.unit, other.unit) == ("%", "times"):
        ratios = [other.value * 100, other.value * 100 - 100, 100 / (other.value or Decimal(1))]
    elif figure.unit == other.unit == "times" and ("倍" in figure.text) != ("倍" in other.text):
        ratios = [other.value + (1 if "倍" in other.text else -1)]
    else:
        return False
    return any(agrees(figure, Quantity(ratio, step=Decimal(1))) for ratio in ratios)


def agrees(figure: Quantity, other: Quantity) -> bool:
    """Whether `figure` is a fair way to put `other`, units aside."""
    if figure.version or other.version:
        return (figure.version or figure.text) == (other.version or other.text) or (
            figure.value == other.value and "." not in figure.version + other.version
        )
    if figure.hedge == "several":
        # "Millions" runs up to a billion, "tens of millions" to a hundred million.
        reach = 1000 if figure.value.adjusted() % 3 == 0 else 10
        return bool(other.step) and figure.value <= other.value < figure.value * reach
    # "Over three years" and 近三年 only give a period.
    if (figure.hedge, other.hedge) in _OPPOSED and figure.unit not in ("months", "seconds"):
        return False
    if figure.value == other.value:
        return other.hedge != "several" or figure.hedge == "over"
    if not (figure.step and other.step and other.value) or other.hedge == "several":
        return False
    # "Up to 3.56 million" only rounds "up to 3,562,200".
    rounds = figure.hedge == other.hedge and _is_rounded(replace(figure, hedge=""), other.value)
    return rounds or _is_rounded(figure, other.value)


def _is_rounded(figure: Quantity, exact: Decimal) -> bool:
    gap = abs(figure.value - exact)
    error = gap / exact
    grain = _grain(figure)
    if figure.hedge == "over":
        return figure.value < exact and gap < grain and error <= 0.25
    if figure.hedge in ("under", "nearly"):
        return exact < figure.value and gap <= grain / 2 and error <= 0.15
    if figure.hedge == "about":
        return gap <= grain / 2 and error <= 0.12
    if not figure.unit and figure.value < 1000:
        return False
    return (gap <= figure.step / 2 and error <= 0.05) or (gap < grain and error <= 0.01)


def _grain(figure: Quantity) -> Decimal:
    """300 may be given to the nearest hundred, and 25 to the nearest five."""
    _, digits, exponent = figure.value.normalize().as_tuple()
    return Decimal(10) ** int(exponent) * (5 if digits[-1] == 5 and len(digits) > 1 else 1)


# Whether a claim's figures are its source's, and whether one that is not is certainly wrong.

_MOST_COMPARISONS = 20_000
_FUNDING_ROUND = re.compile(r"S[eé]rie[s]? ([A-H])\b|(?<![A-Za-z])([A-H])[+\d]{0,2} ?轮", re.ASCII)
_HAN_OR_DIGIT = re.compile(r"[\d\u3400-\u9fff]")


def wrong_figures(
    claim: Text, source: tuple[Text, ...], context: tuple[Text, ...], glossary: Glossary
) -> Iterator[Finding]:
    """Vetoed if the source gives another figure in its place, and doubted if only absent."""
    claimed = _figures([claim], glossary)
    given = _figures(source, glossary) if claimed else []
    backing = [*given, *_figures(context, glossary)] if claimed else []
    if len(claimed) * len(backing) > _MOST_COMPARISONS:
        yield veto("form", "Too many figures to check. Give a shorter claim or source.")
        return
    # In "five rather than eight percent" one unit serves both.
    units = {figure.unit for figure in claimed}
    backing += [Quantity(other.value) for other in given if other.unit == "%" and "%" in units]
    missing = [one for one in claimed if not is_backed(one, backing)]
    used = {figure for figure in claimed if figure not in missing}
    unused = [other for other in given if not any(is_backed(one, [other]) for one in used)]
    readable = all(is_readable(piece.language) for piece in (claim, *source))
    for figure in missing:
        rivals = _rivals(figure, given, unused) if readable else []
        if rivals:
            listed = ", ".join(list(dict.fromkeys(map(_quoted, rivals)))[:3])
            yield veto(
                "figure", f"The figure “{figure.text}” is not in the source. It has {listed}."
            )
        else:
            yield doubt("figure", f"The figure {_quoted(figure)} was not found in the source.")
    rounds = {"".join(letter) for letter in _FUNDING_ROUND.findall(joined(source))}
    for stage in _FUNDING_ROUND.finditer(claim.text):
        if (stage[1] or stage[2]) not in rounds:
            found = veto if rounds else doubt
            yield found("figure", f"The funding round “{stage[0]}” is not in the source.")


def _figures(pieces: Sequence[Text], glossary: Glossary) -> list[Quantity]:
    lines = (Text(line, language) for text, language in pieces for line in text.split("\n"))
    found = (figure for line in lines for figure in _in_line(line, glossary))
    return list({(one, one.counted, one.before): one for one in found}.values())


@lru_cache(maxsize=4096)  # Every line of a story is checked against the same reports.
def _in_line(line: Text, glossary: Glossary) -> list[Quantity]:
    return list(quantities(in_english(_without_numbered_names(line.text, glossary), line.language)))


def _without_numbered_names(text: str, glossary: Glossary) -> str:
    """36Kr states no figure, and the 周 of a Chinese name is not a week."""
    letters = list(text)
    for _, start, end in glossary.mentions(text):
        if _HAN_OR_DIGIT.search(text, start, end):
            letters[start:end] = "_" * (end - start)
    return "".join(letters)


def _rivals(figure: Quantity, given: list[Quantity], unused: list[Quantity]) -> list[Quantity]:
    """The source's figures that this one contradicts, the nearest first."""
    if figure.version.count(".") > 1:
        return [other for other in unused if other.version.count(".") > 1]
    if not figure.step or figure.hedge == "several":
        return []
    exact = [other for other in unused if other.step and other.hedge != "several"]
    if slips := [other for other in exact if _is_a_slip(figure, other)]:
        return slips
    if any(is_near(figure, other) for other in given) or _is_worked_out(figure, given):
        return []
    # The source's "996g" has a unit that we cannot read.
    if figure.unit and any(
        not other.unit and re.match(rf"{re.escape(other.text)}(?![\d.,])", figure.text)
        for other in unused
    ):
        return []
    alike = (other for other in exact if _measures_the_same(figure, other))
    return sorted(alike, key=lambda other: abs(other.value - figure.value))


def _is_a_slip(figure: Quantity, other: Quantity) -> bool:
    """The source's digits, with another scale or currency."""
    digits, others = (one.value.normalize().as_tuple().digits for one in (figure, other))
    if digits != others:
        return False
    money = _is_money(figure) and _is_money(other)
    if figure.value == other.value:
        return money and _currency_noun(figure) != _currency_noun(other)
    # A bare number may be followed by a scale that we cannot read.
    comparable = bool(figure.unit) or min(figure.value, other.value) >= 1000
    return comparable and same_unit(figure, other)


def _is_money(figure: Quantity) -> bool:
    return figure.unit in currencies()


def _currency_noun(figure: Quantity) -> str:
    """A text seldom says whose dollars, pesos or crowns it means."""
    english = locale("en")
    noun = str(english.currencies[figure.unit]).split()[-1] if english else ""
    return re.sub("[aeiou]", "", noun)  # Krona, krone and koruna are one word.


def _measures_the_same(figure: Quantity, other: Quantity) -> bool:
    if not same_unit(figure, other):
        return False
    in_digits = any(map(str.isdecimal, figure.text))
    if figure.unit:
        # Writers count the days between two dates, and call a rise of 110% a doubling.
        return (in_digits or figure.unit not in ("seconds", "months")) and figure.unit != "times"
    same_words = any(
        one == two and one.isascii() and words(one)
        for one, two in ((figure.counted, other.counted), (figure.before, other.before))
    )
    in_reach = other.value / 10 < figure.value < other.value * 10
    return bool(same_words) or (in_reach and min(figure.value, other.value) > 10)


def _is_worked_out(figure: Quantity, given: list[Quantity]) -> bool:
    """Whether it may be the sum, difference or ratio of two figures that stand close together."""
    results = [Quantity(100 - one.value, "%") for one in given if one.unit == "%" and not one.hedge]
    for place, one in enumerate(given):
        for two in given[place + 1 : place + 3]:
            if one.unit == two.unit and one.value and two.value:
                low, high = sorted([one.value, two.value])
                unit = "points" if (one.unit, figure.unit) == ("%", "points") else one.unit
                results += [Quantity(high + low, unit), Quantity(high - low, unit)]
                shares = (low / high, 1 - low / high, high / low - 1) if one.unit != "%" else ()
                results += [Quantity(100 * share, "%", step=Decimal(1)) for share in shares]
    return any(same_unit(figure, result) and agrees(figure, result) for result in results)


def _quoted(figure: Quantity) -> str:
    hedge = "" if figure.hedge == "several" else figure.hedge
    return f"“{hedge} {figure.text}”".replace("“ ", "“")


# Whether a claim's dates are its source's.


def wrong_dates(
    claim: Text, source: tuple[Text, ...], context: tuple[Text, ...]
) -> Iterator[Finding]:
    """A date is vetoed if it is the source's day in another month, and otherwise doubted."""
    if not (claimed := _dates([claim])):
        return
    stated = _dates(source)
    given = {one.key for one in (*stated, *_dates(context))}
    days = [(month, day) for kind, month, day in given if kind == "date"]
    given |= {("date", month, 0) for month, _ in days} | {("date", 0, day) for _, day in days}
    used = {one.key for one in claimed}
    unused = {one.key[2]: one for one in stated if all(one.key) and one.key not in used}
    for one in claimed:
        kind, month, day = one.key
        # Chinese and Japanese reports often give the day alone.
        if one.key in given or (kind == "date" and (0, day) in days):
            continue
        message = f"The {kind} “{one.text.strip()}”"
        if month and (rival := unused.get(day)) and kind == rival.key[0] == "date":
            yield veto("date", f"{message} is not in the source. It has “{rival.text.strip()}”.")
        else:
            yield doubt("date", f"{message} was not found in the source.")


def _dates(pieces: Sequence[Text]) -> list[Date]:
    return [one for piece in pieces for one in dates(in_english(*piece))]


# The dates that a source means without spelling them out, given when it was published.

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
