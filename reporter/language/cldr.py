"""A language's words for numbers, money, units, dates and places, from the Unicode CLDR."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

import regex
from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import format_compact_decimal, get_currency_name
from babel.units import format_unit

from reporter.language.dates import MONTHS, WEEKDAYS

_SCALES = {3: "thousand", 4: "万", 5: "lakh", 6: "million", 7: "crore", 8: "亿", 9: "billion"}
_SCALES |= {12: "trillion"}
_UNITS = {
    "concentr": "percent",
    "duration": "second minute hour day week month year",
    "length": "millimeter centimeter meter kilometer mile inch",
    "mass": "gram kilogram tonne ton",
    "power": "watt kilowatt megawatt gigawatt",
    "energy": "kilowatt-hour",
    "digital": "megabyte gigabyte terabyte",
}
# One of each plural form that a language may have.
_COUNTS = (1, 2, 3, 5, 11, 1.5)
# Whose dollars, pounds or pesos are meant where a text does not say.
_USUAL = ("USD", "EUR", "GBP", "JPY", "CNY", "CHF", "INR", "KRW", "RUB", "MXN", "TRY", "SEK")
_ASIDE = regex.compile(" ?[(（].*")


@cache
def locale(language: str) -> Locale | None:
    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return None


def scale_words(local: Locale, long: bool) -> dict[str, str]:
    """Each spelling, and the scale as `quantities` reads it. Singular forms come first."""
    words: dict[str, str] = {}
    for power, english in _SCALES.items():
        for count in _COUNTS[:-1]:
            written = format_compact_decimal(
                count * 10**power, format_type="long" if long else "short", locale=local
            )
            if regex.findall(r"\d+", written) == [str(count)] and (word := _wordy(written)):
                words.setdefault(word, english)
    return words


def unit_words(local: Locale) -> dict[str, str]:
    return {
        word: unit
        for kind, units in _UNITS.items()
        for unit in units.split()
        for count in _COUNTS
        if (word := _wordy(format_unit(count, f"{kind}-{unit}", locale=local)))
    }


def number_words(language: str) -> dict[str, str]:
    """From two up: the word for one is an article too."""
    from unicode_rbnf import FormatPurpose, RbnfEngine
    from unicode_rbnf.engine import RbnfError

    if language not in RbnfEngine.get_supported_languages():
        return {}
    own, english = RbnfEngine.for_language(language), RbnfEngine.for_language("en")
    wanted = [(FormatPurpose.ORDINAL, n) for n in range(1, 11)]
    wanted += [(FormatPurpose.CARDINAL, n) for n in (*range(2, 100), *range(100, 1000, 100))]
    words = {}
    for purpose, number in wanted:
        with suppress(ValueError, RbnfError):  # Many languages have no rules for ordinals.
            for word in own.format_number(number, purpose).text_by_ruleset.values():
                words[word.replace("\xad", "")] = english.format_number(number, purpose).text
    return words


def calendar_words(local: Locale) -> dict[str, str]:
    words: dict[str, str] = {}
    for context in ("format", "stand-alone"):
        words |= {name: MONTHS[n - 1] for n, name in local.months[context]["wide"].items()}
        words |= {name: WEEKDAYS[n] for n, name in local.days[context]["wide"].items()}
    quarters = local.quarters["format"]["wide"]
    words = {name: english for name, english in words.items() if not name[0].isdecimal()}
    words |= {name: f"Q{number}" for number, name in quarters.items()}
    return words | {max(quarters[1].split(), key=len): "quarter"} if " " in quarters[1] else words


def short_months(local: Locale) -> dict[str, str]:
    names = local.months["format"]["abbreviated"]
    return {name: MONTHS[number - 1] for number, name in names.items() if name.endswith(".")}


@cache
def currency_words(local: Locale) -> dict[str, str]:
    """Each currency's names, and the noun alone: "dollars" as well as "Canadian dollars"."""
    home = [code for code in currencies() if code[:2] == home_country(local.language)]
    codes = dict.fromkeys([_USUAL[0], *home, *_USUAL, *currencies()])
    names = [(code, *name) for code in codes for name in _currency_names(code, local)]
    nouns = {noun for _, _, noun, _ in names}
    words: dict[str, str] = {}
    for code, name, _, _ in names:
        for word in (name, *nouns.intersection(_parts(name))):
            words.setdefault(word, code)
    return words


def currency_signs(local: Locale) -> dict[str, str]:
    return {sign: code for code, sign in local.currency_symbols.items() if code in currencies()}


@cache
def currencies() -> tuple[str, ...]:
    """The codes of those in use."""
    uses = (use for place in get_global("territory_currencies").values() for use in place)
    return tuple(sorted({code for code, _, ended, tender in uses if tender and not ended}))


def home_country(language: str) -> str:
    """Where most of its speakers are."""
    return str(get_global("likely_subtags").get(language, "")).rpartition("_")[2]


def _currency_names(code: str, local: Locale) -> Iterator[tuple[str, str, str]]:
    """Each form of the name, its noun, and the rest of it."""
    canadian, australian = (_parts(get_currency_name(one, locale=local)) for one in ("CAD", "AUD"))
    noun_is_first = canadian[0] == australian[0]
    for name in dict.fromkeys(get_currency_name(code, n, local) for n in (None, *_COUNTS)):
        if name != code:
            parts = _parts(name)
            noun = parts.pop(0 if noun_is_first or parts[-1].isupper() else -1)
            yield name, noun, " ".join(parts)


def _parts(name: str) -> list[str]:
    return list(regex.split(r"[\s・-]+|(?<=\p{Han})(?=\p{Katakana})", _ASIDE.sub("", name)))


def _wordy(written: str) -> str:
    """What follows the number."""
    return (
        " ".join(regex.sub(r"^.*\d", "", written).split()) if regex.search(r"\d", written) else ""
    )
