"""Whether a claim's figures and dates are its source's."""

import re
from collections.abc import Iterator
from decimal import Decimal

from reporter.language.dates import dates
from reporter.language.quantities import Quantity, quantities
from reporter.language.units import CURRENCIES

# The claim's hedge, and the source's.
_OPPOSED = {("over", "under"), ("under", "over"), ("over", "nearly"), ("nearly", "over")}
_OPPOSED |= {("under", "about")}
_FUNDING_ROUND = re.compile(r"Series ([A-H])\b|(?<![A-Za-z])([A-H])[+\d]{0,2} ?轮", re.ASCII)
_LIST = re.compile(r"(?:[^,.;:\n，。；：、]{1,40}[,、] ?){1,9}[^,.;:\n，。；：、]{1,40}")
_SEPARATOR = re.compile(r",? (?:and|or) |[,、]|[和及与](?![^、]*、)")
_PERIOD = re.compile(r"\b(?:an?|last|past|next|per) (?:hour|day|week|month|year)|同比|[去每]年")
_NUMERAL = re.compile(r"\d+(?:[.,\u00a0\u202f]\d+)*", re.ASCII)


def wrong_figures(claim: str, source: str) -> Iterator[str]:
    claimed = quantities(claim)
    given = quantities(source) if claimed else []
    for figure in claimed:
        if _is_a_period(figure, source) or _is_a_tally(figure, given, source):
            continue
        if not _is_backed(figure, given):
            yield f"The figure “{figure.text}” is not in the source.{_hint(figure, given)}"
    rounds = {"".join(letter) for letter in _FUNDING_ROUND.findall(source)}
    for stage in _FUNDING_ROUND.finditer(claim):
        if (stage[1] or stage[2]) not in rounds:
            yield f"The funding round “{stage[0]}” is not in the source."


def wrong_dates(claim: str, source: str) -> Iterator[str]:
    claimed = dates(claim)
    given = {date.key for date in dates(source)} if claimed else set()
    days = [(month, day) for kind, month, day in given if kind == "date"]
    given |= {("date", month, 0) for month, _ in days} | {("date", 0, day) for _, day in days}
    for date in claimed:
        kind, _, day = date.key
        # Chinese reports often give the day alone.
        if date.key not in given and not (kind == "date" and (0, day) in days):
            yield f"The {kind} “{date.text.strip()}” is not in the source."


def wrong_digits(claim: str, source: str) -> Iterator[str]:
    """For a language whose scales and separators we cannot read: the digits alone."""
    given = [*_NUMERAL.findall(source), *(f"{figure.value:f}" for figure in quantities(source))]
    given += [str(number) for date in dates(source) for number in date.key[1:]]
    known = {_significant(numeral) for numeral in given}
    for numeral in _NUMERAL.findall(claim):
        if not any(digits.startswith(_significant(numeral)) for digits in known):
            yield f"The figure “{numeral}” is not in the source."


def _significant(numeral: str) -> str:
    return re.sub(r"\D", "", numeral).strip("0")


def _is_backed(figure: Quantity, given: list[Quantity]) -> bool:
    same_size = [other for other in given if _agrees(figure, other)]
    if any(_same_unit(figure, other) for other in same_size):
        return not _counts_something_else(figure, same_size, given)
    # Large sums often go without their currency, which is safe unless another is named.
    units = {other.unit for other in same_size}
    if figure.unit in CURRENCIES:
        return figure.value >= 10_000 and units == {""}
    if not figure.unit:
        return figure.value >= 10_000 and bool(units & CURRENCIES)
    return any(_same_growth(figure, other) for other in given)


def _counts_something_else(
    figure: Quantity, same_size: list[Quantity], given: list[Quantity]
) -> bool:
    """As in "12 plants", where the source has 12 countries and 9 plants."""
    return (
        not figure.unit
        and figure.value <= 20  # Only small numbers turn up twice by chance.
        and _is_plural(figure.counted)
        and all(_is_plural(one.counted) and one.counted != figure.counted for one in same_size)
        and any(other.counted == figure.counted for other in given)
    )


def _is_plural(word: str) -> bool:
    return word in ("people", "children", "men", "women") or (len(word) > 4 and word.endswith("s"))


def _same_unit(figure: Quantity, other: Quantity) -> bool:
    return figure.unit == other.unit or {figure.unit, other.unit} in ({"¥", "CNY"}, {"¥", "JPY"})


def _same_growth(figure: Quantity, other: Quantity) -> bool:
    """A thing that doubled is twice what it was, up 100%, and in Chinese up one time."""
    if (figure.unit, other.unit) == ("times", "%"):
        ratios = [other.value / 100, other.value / 100 + 1]
    elif (figure.unit, other.unit) == ("%", "times"):
        ratios = [other.value * 100, other.value * 100 - 100]
    elif figure.unit == other.unit == "times" and ("倍" in figure.text) != ("倍" in other.text):
        ratios = [other.value + (1 if "倍" in other.text else -1)]
    else:
        return False
    return any(_agrees(figure, Quantity(ratio, step=Decimal(1))) for ratio in ratios)


def _agrees(figure: Quantity, other: Quantity) -> bool:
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
    return _is_rounded(figure, other.value)


def _is_rounded(figure: Quantity, exact: Decimal) -> bool:
    gap = abs(figure.value - exact)
    error = gap / exact
    # 300 may be given to the nearest hundred, and 25 to the nearest five.
    _, digits, exponent = figure.value.normalize().as_tuple()
    grain = Decimal(10) ** int(exponent) * (5 if digits[-1] == 5 and len(digits) > 1 else 1)
    if figure.hedge == "over":
        return figure.value < exact and gap < grain and error <= 0.25
    if figure.hedge in ("under", "nearly"):
        return exact < figure.value and gap <= grain / 2 and error <= 0.15
    if figure.hedge == "about":
        return gap <= grain / 2 and error <= 0.12
    if not figure.unit and figure.value < 1000:
        return False
    return (gap <= figure.step / 2 and error <= 0.05) or (gap < grain and error <= 0.01)


def _is_a_period(figure: Quantity, source: str) -> bool:
    """Chinese must say 一年 where English says "a year" or "last year"."""
    one = re.match("(?i)one |一(?![十百])", figure.text) and figure.unit in ("months", "seconds")
    return bool(one and _PERIOD.search(source))


def _is_a_tally(figure: Quantity, given: list[Quantity], source: str) -> bool:
    """A writer may count what the source lists: "two founders", "three investors"."""
    if figure.unit or figure.hedge or not 2 <= figure.value <= 10 or not figure.text.isalpha():
        return False
    if _is_plural(figure.counted) and any(other.counted == figure.counted for other in given):
        return False
    lists = (items for items in _LIST.findall(source) if "、" in items or " and " in items)
    return figure.value == 2 or any(len(_SEPARATOR.split(each)) == figure.value for each in lists)


def _hint(figure: Quantity, given: list[Quantity]) -> str:
    """The source's figures that the writer may have meant."""
    money = figure.unit in CURRENCIES
    alike = [
        other
        for other in given
        if other.unit and (other.unit == figure.unit or (money and other.unit in CURRENCIES))
    ]
    alike.sort(key=lambda other: abs(other.value - figure.value))
    texts = dict.fromkeys(f"“{other.hedge} {other.text}”".replace("“ ", "“") for other in alike)
    return f" It has {', '.join(list(texts)[:3])}." if texts else ""
