"""Whether one figure is a fair way to put another."""

from dataclasses import replace
from decimal import Decimal

from reporter.language.cldr import currencies
from reporter.language.quantities import Quantity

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
