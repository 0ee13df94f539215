"""Figures with their scale, unit and currency: "$1.03B" and "10.3亿美元" are one quantity."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from reporter.language import units
from reporter.language.dates import split_dates
from reporter.language.figure_phrases import in_figures
from reporter.language.numerals import (
    HAN_NUMERALS,
    IN_CHINESE,
    IN_DIGITS,
    IN_ENGLISH,
    SCALES,
    any_of,
    normalised,
    value_of,
)
from reporter.language.units import Hedge

_CODE = "[a-z]{3}¤"
"""Any currency, as `local_figures` marks it."""
_QUANTITY = re.compile(
    # Looking at one character first rules out most places cheaply.
    rf"(?=[\d$€£¥₹₩≈人新{HAN_NUMERALS}]|(?<![a-z])[a-z])"
    rf"(?:(?P<version>(?<![\d.])\d{{1,4}}(?:\.\d{{1,6}}){{2,4}}|\d{{1,4}}\^[-−]?\d{{1,4}})|"
    rf"(?:(?P<several>≈)|"
    rf"(?P<sign>(?<![A-Za-z])(?:{_CODE}|{any_of(units.CURRENCY_SIGNS)})) ?){{0,2}}"
    rf"(?P<numeral>{IN_DIGITS}|{IN_ENGLISH}|{IN_CHINESE})"
    rf"(?P<short>(?:(?<=\d)|(?(sign) |(?!))){any_of(units.SHORT_SCALES)}(?!\d))?"
    rf"(?P<more>[多余+]|-plus)?"
    r"(?:(?:st|nd|rd|th)?(?: (?:more|straight|full|long|business|[a-z]{3,12}(?:ing|ive|al)))?"
    rf"[ -]?(?P<unit>{_CODE}|{any_of(units.UNITS)}))?)",
    re.IGNORECASE | re.ASCII,
)
_HEDGE_BEFORE = re.compile(rf"(?<![a-z])({any_of(units.HEDGES_BEFORE)}) ?$")
_HEDGE_AFTER = re.compile(rf"[{units.MEASURE_WORDS}]?({any_of(units.HEDGES_AFTER)})")
_AFTER_A_NAME = re.compile(r"(?:[A-Za-z]|[A-Z][A-Za-z]*-)$")
_LAST_SCALES = re.compile(f"(?:{any_of(SCALES)} ?){{1,3}}$")
_RANGE = re.compile(r"个? ?(?:[-–—~至到]|to|and|or) ?")
_COUNTED = re.compile(rf" ?([{units.MEASURE_WORDS}])|[ -]([A-Za-z]+)")


@dataclass(frozen=True)
class Quantity:
    value: Decimal
    unit: str = ""
    """A currency's code, "%", a base unit such as "W", or "" for a plain number."""
    hedge: Hedge = ""
    step: Decimal = Decimal(0)
    """What its last written digit is worth. 0 for a year or a version, which is never rounded."""
    version: str = ""
    """The digits as written, where they are part of a name: 3.10 is not 3.1."""
    text: str = field(default="", compare=False)
    counted: str = field(default="", compare=False)
    """The word that follows."""
    before: str = field(default="", compare=False)

    @property
    def key(self) -> tuple[Decimal, str]:
        return self.value, f"v{self.version}" if self.version else self.unit


def quantities(text: str) -> list[Quantity]:
    """In the order of the text. Days and months are left to `dates`.

    It reads English and Chinese. `local_figures` puts other languages' figures into English.
    """
    text = in_figures(split_dates(normalised(text))[1])
    matches = [match for match in _QUANTITY.finditer(text) if _is_a_number(match)]
    found = [_read(match) for match in matches]
    for index, (low, high) in enumerate(pairwise(matches)):
        if _RANGE.fullmatch(text, low.end(), high.start()):
            found[index : index + 2] = _as_range(found[index], found[index + 1], low, high)
    return found


def _is_a_number(match: re.Match[str]) -> bool:
    """Numerals also spell ordinary words: "no one", 一度, 十分, 三星, 百度."""
    numeral = match["numeral"]
    if not numeral or numeral[0].isdecimal() or match["sign"]:
        return True
    if numeral.isascii():
        return numeral.lower() not in ("one", "zero") or match["unit"] not in (None, "day")
    if re.search("[一二两三四五六七八九]{2}", numeral) or numeral in ("零", "〇", "万一", "千万"):
        return numeral == "千万" and bool(match["unit"])
    if len(numeral) > 1:
        return True
    counts = match.string.startswith(tuple(units.MEASURE_WORDS), match.end())
    return bool(match["unit"] or match["more"]) or (counts and numeral != "一")


def _read(match: re.Match[str]) -> Quantity:
    if match["version"]:
        return Quantity(Decimal(0), version=match[0], text=match[0])
    numeral, before = match["numeral"], match.string[max(match.start() - 20, 0) : match.start()]
    value = value_of(numeral)
    bare = match[0] == numeral and numeral.replace(".", "").isdecimal()
    if bare and _AFTER_A_NAME.search(before):
        return Quantity(value, version=numeral, text=numeral)
    if re.fullmatch(r"(?:19|20)\d\d(?: ?年|(?: \w+)? year|\+)?", match[0]):
        return Quantity(value, text=numeral)

    unit, size = _unit(match)
    size *= units.SHORT_SCALES.get((match["short"] or "").strip().lower(), 1)
    counted = _COUNTED.match(match.string, match.end())
    return Quantity(
        value * size,
        unit,
        _hedge(match, before),
        _scale(numeral) * size / 10 ** len("".join(re.findall(r"\.(\d+)", numeral))),
        text=match[0].replace("≈", "the order of ").replace("¤", ""),
        counted=(counted[1] or counted[2]).lower() if counted else "",
        before="".join(before.lower().split()[-1:]),
    )


def _unit(match: re.Match[str]) -> tuple[str, Decimal]:
    after, sign = (match["unit"] or "").lower(), (match["sign"] or "").lower()
    unit, size = units.UNITS.get(after, (after[:3].upper(), Decimal(1)))
    if sign and unit not in units.CURRENCIES and not after.endswith("¤"):
        return units.CURRENCY_SIGNS.get(sign, sign[:3].upper()), Decimal(1)
    return unit, size


def _scale(numeral: str) -> Decimal:
    """What the scale words at the end of a numeral multiply it by."""
    ending = _LAST_SCALES.search(numeral.lower())
    return value_of("1" + ending[0]) if ending else Decimal(1)


def _hedge(match: re.Match[str], before: str) -> Hedge:
    if match["several"]:
        return "several"
    if match["more"] or re.search("[多余]", match["numeral"]):
        return "over"
    if word := _HEDGE_BEFORE.search(before.lower()):
        return units.HEDGES_BEFORE[word[1]]
    after = _HEDGE_AFTER.match(match.string, match.end())
    return units.HEDGES_AFTER[after[1]] if after else ""


def _as_range(
    low: Quantity, high: Quantity, first: re.Match[str], second: re.Match[str]
) -> list[Quantity]:
    """In "$3-4 billion" and "30至40亿元" the two ends share a scale and a unit."""
    if not (low.step and high.step) or first["unit"]:
        return [low, high]
    written = value_of(second["numeral"]) / _scale(second["numeral"])
    if written and not first["short"] and _scale(first["numeral"]) == 1 and low.value < written:
        size = high.value / written
    elif low.value < max(high.value, Decimal(100)) or first["sign"]:
        size = _unit(second)[1]
    else:
        return [low, high]
    if second["sign"] and not first["sign"]:
        return [low, high]
    return [
        replace(low, value=low.value * size, step=low.step * size, unit=low.unit or high.unit),
        replace(high, unit=high.unit or low.unit),
    ]
