"""Numbers as English and Chinese write them: in digits, in words, or in both."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_ONES.split())}
_SMALL |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {
    "两": 2,
    "〇": 0,
}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6}
SCALES |= {"crore": 10**7, "billion": 10**9, "trillion": 10**12}
SCALES |= {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8, "萬": 10**4, "億": 10**8}
HAN_NUMERALS = "".join(sign for sign in [*_HAN_DIGITS, *SCALES] if not sign.isascii())
_PART = re.compile(r"\d[\d,]*(?:\.\d+)?|[a-z]+|\S")


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest of these that is there, and is not the start of an English word."""
    ordered = sorted(spellings, key=len, reverse=True)
    words = "|".join(re.escape(word) for word in ordered if re.search("[A-Za-z]$", word))
    signs = "|".join(re.escape(sign) for sign in ordered if not re.search("[A-Za-z]$", sign))
    return "(?:" + "|".join(filter(None, [signs, words and f"(?:{words})(?![A-Za-z])"])) + ")"


DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,24})(?:\.\d{1,12})?"
SCALE = any_of(word for word in SCALES if word.isascii())
_BELOW_100 = (
    rf"(?:{any_of(_TENS.split())}(?:[ -]{any_of(_ONES.split()[1:10])})?|{any_of(_ONES.split())})"
)
# 千 opens units (千瓦, 千米) and a name (千问) as well as being a number.
_HAN_SCALE = "(?:[十百万亿萬億]|千(?![瓦米克卡问]))"
IN_DIGITS = (
    rf"{DIGITS}(?:(?:[ -]?{SCALE}){{1,2}}|\s?[多余]?{_HAN_SCALE}{{1,3}}"
    rf"(?:\d{{1,4}}[千万亿億]{{1,2}}){{0,2}}(?:(?<=万)\d{{3,4}}(?![\d年]))?(?!分))?"
)
IN_ENGLISH = (
    rf"(?<![A-Za-z])(?:half[ -]an?(?=[ -]{SCALE})|an?(?= {SCALE})|{_BELOW_100})"
    rf"(?:[ -]{SCALE}(?:(?: and)? {_BELOW_100})?){{0,4}}"
)
_HAN_DIGIT = f"[{''.join(_HAN_DIGITS)}]"
IN_CHINESE = (
    rf"(?:{_HAN_DIGIT}|{_HAN_SCALE}){{1,28}}(?:点{_HAN_DIGIT}{{1,4}}(?![一二三四五六七八九十分刻]))?"
    r"(?:[多余]?[万亿]{1,2})?"
)


def normalised(text: str) -> str:
    """With full-width and other variant characters as plain ones. 10²⁶ is 10^26, and not 1026."""
    return unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])", "^", text))


def starts_with_a_number(english: str) -> bool:
    return bool(re.match(rf"\d|{IN_ENGLISH}|≈|{SCALE}|[a-z]+illions|thousands", english))


def value_of(numeral: str) -> Decimal:
    """What a match of IN_DIGITS, IN_ENGLISH or IN_CHINESE is worth."""
    if numeral[0] in _HAN_DIGITS or numeral[0] in SCALES:
        numeral = _han_in_digits(numeral)
    # Terms from the largest down: a scale multiplies all those before it that are smaller.
    terms: list[Decimal] = []
    for part in _PART.findall(numeral.lower()):
        if part in SCALES:
            smaller = [terms.pop()] if terms else []
            while terms and terms[-1] < SCALES[part]:
                smaller.append(terms.pop())
            terms.append((sum(smaller) if smaller else Decimal(1)) * Decimal(SCALES[part]))
        elif part == "half":
            terms.append(Decimal("0.5"))
        elif part in _SMALL:
            terms.append(Decimal(_SMALL[part]))
        elif part[0].isdecimal():
            terms.append(Decimal(part.replace(",", "")))
    return sum(terms, Decimal(0))


def _han_in_digits(numeral: str) -> str:
    # In speech the last scale goes unsaid: 两万五 is 25,000.
    if clipped := re.search(rf"([百千万]){_HAN_DIGIT}$", numeral):
        numeral += {"百": "十", "千": "百", "万": "千"}[clipped[1]]
    numeral = re.sub("(?<![一二两三四五六七八九])十", "一十", numeral)
    return "".join(str(_HAN_DIGITS.get(sign, sign)) for sign in numeral).replace("点", ".")
