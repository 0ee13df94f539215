"""Figures and dates in any language, put into English."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import regex
from babel import Locale
from babel.core import get_global
from babel.numbers import format_compact_decimal, get_currency_name
from babel.units import format_unit

from reporter.language.characters import UNSPACED
from reporter.language.dates import MONTHS, WEEKDAYS
from reporter.language.detection import locale
from reporter.language.numerals import SCALES, normalised, starts_with_a_number
from reporter.language.quantities import CURRENCY_SIGNS, UNITS
from reporter.language.rules import Rules, rules
from reporter.language.words import simplified

# A language's words for numbers, money, units, dates and places, from the Unicode CLDR.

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
    for name in dict.fromkeys(get_currency_name(code, n, local) for n in (None, *_COUNTS)):
        if name != code:
            parts = _parts(name)
            noun = parts.pop(0 if _noun_is_first(local) or parts[-1].isupper() else -1)
            yield name, noun, " ".join(parts)


@cache
def _noun_is_first(local: Locale) -> bool:
    canadian, australian = (_parts(get_currency_name(one, locale=local)) for one in ("CAD", "AUD"))
    return canadian[0] == australian[0]


def _parts(name: str) -> list[str]:
    return list(regex.split(r"[\s・-]+|(?<=\p{Han})(?=\p{Katakana})", _ASIDE.sub("", name)))


def _wordy(written: str) -> str:
    """What follows the number."""
    return (
        " ".join(regex.sub(r"^.*\d", "", written).split()) if regex.search(r"\d", written) else ""
    )


# Finding listed words and phrases in running text, whatever ending grammar has given them.

_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LETTER = rf"[^\W\d_{UNSPACED}]"
_START = regex.compile(rf"[{UNSPACED}]|(?<!{_LETTER})[^\s.,]")
_LAST_VOWEL = regex.compile("(?<=...)[aeiouyąęаеиоуыэюяьіαηο]$")
# Slavic endings add or drop a vowel before the last consonant: Niemcy, Niemiec; wtorek, wtorku.
_FLEETING = regex.compile("(?<=...)(?:i?[eе])?(?=[ckкц]$)")


class Found(NamedTuple):
    meaning: str
    start: int
    end: int


class Vocabulary:
    """Case is ignored. A form that is listed wins over the inflection of another."""

    def __init__(self, exact: Mapping[str, str], inflected: Mapping[str, str]) -> None:
        # By their opening, so that few are tried at any place and most are never compiled.
        self._entries: defaultdict[str, list[tuple[str, bool, str]]] = defaultdict(list)
        for table, inflects in (({**inflected, **exact}, False), (inflected, True)):
            for phrase in sorted(table, key=len, reverse=True):
                opening = regex.split(r"[\s-]", phrase.lower())[0][:3]
                self._entries[opening].append((phrase, inflects, table[phrase]))

    def at(self, text: str, start: int) -> Found | None:
        """The longest entry that starts here."""
        opening = text[start : start + 3].lower()[:3]
        found = (
            Found(meaning, start, match.end())
            for size in range(len(opening), 0, -1)
            for phrase, inflects, meaning in self._entries.get(opening[:size], ())
            if (match := _pattern(phrase, inflects).match(text, start))
        )
        return max(found, key=lambda each: each.end, default=None)


def word_starts(text: str) -> Iterator[int]:
    return (match.start() for match in _START.finditer(text))


@cache
def _pattern(phrase: str, inflects: bool) -> regex.Pattern[str]:
    words = regex.split(r"[\s-]+", phrase)
    if _UNSPACED.match(phrase[-1]):
        spelled = " ?".join(map(regex.escape, words))
        return regex.compile(rf"{spelled}(?!(?<=[ァ-ー])[ァ-ヺー])", regex.IGNORECASE)
    spelled = r"[\s-]".join(map(_inflected if inflects else regex.escape, words))
    return regex.compile(rf"{spelled}(?!(?<=\w){_LETTER})", regex.IGNORECASE)


def _inflected(word: str) -> str:
    """The shorter a word, the likelier that another ending makes it another word."""
    if len(word) < 4 or not word.isalpha():
        return str(regex.escape(word))
    stem = _LAST_VOWEL.sub("", word)
    spelled = _FLEETING.sub("(?:i?[eе])?", stem, count=1)
    return f"{spelled}{_LETTER}{{0,{1 if len(stem) < 5 else 3 if len(stem) < 6 else 5}}}"


# A text's figures and dates put into English, so that one reader serves every language.
#
# "1,2 mld zł" becomes "1.2 billion PLN¤", and "5. Januar" becomes "5 January". Other words stay.

# `quantities` and `dates` read these themselves, all but the rarer currencies.
_READ_DIRECTLY = ("en", "zh")
_NOT_CODES = ("ALL", "AMD", "BAM", "BOB", "COP", "CUP", "GEL", "MAD", "MOP", "PEN", "SOS", "TOP")
_MONTH = "|".join(MONTHS)
_GROUPED = regex.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:[ '’]\d{3})+(?!\d)")
_GROUPED_BY_DOTS = regex.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d|\.\d)")
_DECIMAL_COMMA = regex.compile(r"(?<!,\d{1,3})(?<=\d),(?=\d++(?!,\d))")
_DOTTED_DATE = regex.compile(r"\b([0-3]?\d)\.([01]?\d)\.(\d{4})\b")
# What may stand between a number and its unit: "5-procentowy", "5 millions d'euros".
_BEFORE_A_UNIT = regex.compile(r"[ -]?(?:(?<=\p{L} )(?:d[ei] |d['’]))?")
_IN_A_NAME = regex.compile(r"(?<=\p{L} )\p{Lu}|\p{Lu}\w+ \p{Lu}")
_TIDIED = [
    (regex.compile(pattern), english)
    for pattern, english in (
        (r"(?<=\d)\.? \p{Ll}{1,3} (?=\d)(?<!(?:day|ton) )", " to "),
        (rf"(?<=\b\d\d?)(?:\.|er|º|°)?(?: de| of)? +(?:in )?(?={_MONTH})", " "),
        (r"(?<![\d ] ?)%(\d[\d.]*)", r"\1%"),
    )
]


class _Words(NamedTuple):
    anywhere: Vocabulary
    after_a_number: Vocabulary
    before_a_number: Vocabulary
    take_capitals: bool = True


def in_english(text: str, language: str) -> str:
    return _in_english(text, language, rules(language))


@cache
def is_readable(language: str) -> bool:
    """Whether we know its scales. Where we do not, "25" may be 25 million."""
    local = locale(language)
    return bool(local and scale_words(local, long=True))


@lru_cache(maxsize=2000)
def _in_english(text: str, language: str, own: Rules) -> str:
    """Every line of a page asks about the same few sentences."""
    if not (local := locale(language)):
        return text
    text = normalised(simplified(text) if language == "zh" else text)
    words = _words(local, own)
    if language in _READ_DIRECTLY:
        return _translated(text, words)
    text = _translated(_plain_digits(text, local), words)
    for pattern, english in _TIDIED:
        text = pattern.sub(english, text)
    return text


def _plain_digits(text: str, local: Locale) -> str:
    text = regex.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text).replace("٫", ".")
    text = _DOTTED_DATE.sub(r"\3-\2-\1", text.replace("٬", ","))
    text = _GROUPED.sub(lambda number: regex.sub(r"\D", "", number[0]), text)
    if local.number_symbols["latn"]["decimal"] != ",":
        return text
    text = _GROUPED_BY_DOTS.sub(lambda number: number[0].replace(".", ""), text)
    return str(_DECIMAL_COMMA.sub(".", text))


def _translated(text: str, words: _Words) -> str:
    pieces, done = [], 0
    for start in word_starts(text):
        if start < done:
            continue
        found = words.anywhere.at(text, start)
        if found and _is_meant(found, text, words):
            pieces += [text[done:start], _spaced(found.meaning)]
            done = found.end
            if not starts_with_a_number(found.meaning):
                continue
        elif (sign := words.before_a_number.at(text, start)) and _is_a_sign(sign, text):
            pieces += [text[done:start], sign.meaning]
            done = sign.end
            continue
        elif not (text[start].isdecimal() or text[start] in SCALES):
            continue
        else:
            pieces.append(text[done : start + 1])
            done = start + 1
        while unit := words.after_a_number.at(text, _unit_start(text, done)):
            pieces.append(_spaced(unit.meaning))
            done = unit.end
            if unit.meaning not in (*SCALES, "万亿"):
                break
    return str(regex.sub(" {2,}", " ", "".join([*pieces, text[done:]])))


def _unit_start(text: str, end: int) -> int:
    gap = _BEFORE_A_UNIT.match(text, end)
    return gap.end() if gap else end


def _spaced(english: str) -> str:
    return f" {english} " if english[0].isascii() else english


def _is_meant(found: Found, text: str, words: _Words) -> bool:
    """The words "Marco Rubio" and "con Julio" name no month."""
    return words.take_capitals or not _IN_A_NAME.match(text, found.start)


def _is_a_sign(found: Found, text: str) -> bool:
    written = text[found.start : found.end]
    return not written.islower() and text[found.end : found.end + 2].strip()[:1].isdecimal()


@cache
def _words(local: Locale, own: Rules) -> _Words:
    def unknown(table: dict[str, str], form: str = "{}") -> dict[str, str]:
        """Leaves out what `quantities` reads anyway, and words that mostly mean something else."""
        known = UNITS.keys() | CURRENCY_SIGNS.keys() | own.words("not_figures")
        return {word: form.format(one) for word, one in table.items() if word.lower() not in known}

    codes = {code: code for code in currencies() if code not in _NOT_CODES}
    signs = {sign: code for sign, code in currency_signs(local).items() if sign != code}
    signs = unknown(codes | signs, "{}¤")
    money = currency_words(local)
    if local.language in _READ_DIRECTLY:
        rarer = unknown(money, "{}¤") | signs | own.meanings("after_a_number")
        return _Words(Vocabulary({}, {}), Vocabulary(rarer, {}), Vocabulary(signs, {}))

    long, short = scale_words(local, long=True), scale_words(local, long=False)
    short |= {word.removesuffix("."): scale for word, scale in short.items()}
    units = unknown(unit_words(local)) | {name: f"{code}¤" for name, code in money.items()}
    units = {
        word: one for word, one in units.items() if word.lower() not in own.words("not_figures")
    }
    exact = signs | {"€": "EUR¤", "$": "USD¤", "£": "GBP¤"} | short | short_months(local)
    after = Vocabulary(exact | own.meanings("after_a_number"), units | long)

    # A scale on its own is one of it in the singular, and an order of magnitude in the plural.
    alone: dict[str, str] = {}
    for word, scale in long.items():
        alone[word] = f"{scale}s" if f"a {scale}" in alone.values() else f"a {scale}"
    numbers = alone | number_words(local.language)
    numbers = {word: one for word, one in numbers.items() if len(word) > 2 and one.isascii()}
    calendar = calendar_words(local)
    calendar = {word: f"in {one}" if one in MONTHS else one for word, one in calendar.items()}
    # Many languages have a word "ten", which would be read as English.
    hidden = dict.fromkeys(own.words("not_figures") | {"ten"}, "_")
    anywhere = Vocabulary(numbers | hidden | own.meanings("figure_words"), calendar)
    return _Words(anywhere, after, Vocabulary(signs, {}), not next(iter(calendar)).islower())
