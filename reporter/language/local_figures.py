"""A text's figures and dates put into English, so that one reader serves every language.

"1,2 mld zł" becomes "1.2 billion PLN¤", and "5. Januar" becomes "5 January". Other words stay.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import regex
from babel import Locale

from reporter.language import cldr
from reporter.language.dates import MONTHS
from reporter.language.numerals import SCALES, normalised, starts_with_a_number
from reporter.language.rules import Rules, rules
from reporter.language.units import CURRENCY_SIGNS, UNITS
from reporter.language.vocabulary import Found, Vocabulary, word_starts
from reporter.language.words import simplified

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
    local = cldr.locale(language)
    return bool(local and cldr.scale_words(local, long=True))


@lru_cache(maxsize=2000)
def _in_english(text: str, language: str, own: Rules) -> str:
    """Every line of a page asks about the same few sentences."""
    if not (local := cldr.locale(language)):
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

    codes = {code: code for code in cldr.currencies() if code not in _NOT_CODES}
    signs = {sign: code for sign, code in cldr.currency_signs(local).items() if sign != code}
    signs = unknown(codes | signs, "{}¤")
    money = cldr.currency_words(local)
    if local.language in _READ_DIRECTLY:
        rarer = unknown(money, "{}¤") | signs | own.meanings("after_a_number")
        return _Words(Vocabulary({}, {}), Vocabulary(rarer, {}), Vocabulary(signs, {}))

    long, short = cldr.scale_words(local, long=True), cldr.scale_words(local, long=False)
    short |= {word.removesuffix("."): scale for word, scale in short.items()}
    units = unknown(cldr.unit_words(local)) | {name: f"{code}¤" for name, code in money.items()}
    units = {
        word: one for word, one in units.items() if word.lower() not in own.words("not_figures")
    }
    exact = signs | {"€": "EUR¤", "$": "USD¤", "£": "GBP¤"} | short | cldr.short_months(local)
    after = Vocabulary(exact | own.meanings("after_a_number"), units | long)

    # A scale on its own is one of it in the singular, and an order of magnitude in the plural.
    alone: dict[str, str] = {}
    for word, scale in long.items():
        alone[word] = f"{scale}s" if f"a {scale}" in alone.values() else f"a {scale}"
    numbers = alone | cldr.number_words(local.language)
    numbers = {word: one for word, one in numbers.items() if len(word) > 2 and one.isascii()}
    calendar = cldr.calendar_words(local)
    calendar = {word: f"in {one}" if one in MONTHS else one for word, one in calendar.items()}
    # Many languages have a word "ten", which would be read as English.
    hidden = dict.fromkeys(own.words("not_figures") | {"ten"}, "_")
    anywhere = Vocabulary(numbers | hidden | own.meanings("figure_words"), calendar)
    return _Words(anywhere, after, Vocabulary(signs, {}), not next(iter(calendar)).islower())
