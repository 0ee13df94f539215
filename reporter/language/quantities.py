"""Figures with their scale, unit and currency."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from reporter.language.dates import split_dates
from reporter.language.numerals import (
    DIGITS,
    HAN_NUMERALS,
    IN_CHINESE,
    IN_DIGITS,
    IN_ENGLISH,
    SCALES,
    any_of,
    normalised,
    value_of,
)

# The words around a number, in English and Chinese: currencies, units and hedges.

Hedge = Literal["", "about", "over", "under", "nearly", "several"]


def _by_spelling(table: dict[str, str]) -> dict[str, str]:
    return {spelling: name for name, row in table.items() for spelling in row.split("|")}


CURRENCY_SIGNS = _by_spelling(
    {
        "USD": "$|us$|usd|u.s.$",
        "EUR": "€|eur",
        "GBP": "£|gbp",
        "CNY": "rmb|cny|cn¥|人民币",
        "JPY": "jpy|jp¥",
        "¥": "¥",
        "HKD": "hk$|hkd",
        "TWD": "nt$|新台币",
        "AUD": "a$|au$|aud",
        "CAD": "c$|ca$|cad",
        "SGD": "s$|sgd",
        "INR": "₹|rs|rs.|inr",
        "KRW": "₩|krw",
        "CHF": "chf",
    }
)
_CURRENCY_WORDS = _by_spelling(
    {
        "USD": "dollar|dollars|us dollars|u.s. dollars|usd|美元|美金|刀",
        "EUR": "euro|euros|eur|欧元",
        "GBP": "pound|pounds|gbp|英镑|磅",
        "CNY": "yuan|chinese yuan|renminbi|rmb|cny|元|块钱|人民币",
        "JPY": "yen|japanese yen|日元|日圆",
        "HKD": "hong kong dollars|hkd|港元|港币",
        "TWD": "taiwan dollars|new taiwan dollars|新台币|台币",
        "AUD": "australian dollars|澳元",
        "CAD": "canadian dollars|加元",
        "SGD": "singapore dollars|新加坡元|新元",
        "INR": "rupee|rupees|卢比|印度卢比",
        "KRW": "won|korean won|韩元",
        "CHF": "francs|swiss francs|瑞士法郎|瑞郎",
        "RUB": "rubles|roubles|卢布",
    }
)
# 元 is any currency's unit when that is named after it, as in 元台币.
_CURRENCY_WORDS |= {
    f"元{word}": code for word, code in _CURRENCY_WORDS.items() if not word.isascii()
}
CURRENCIES = frozenset([*CURRENCY_SIGNS.values(), *_CURRENCY_WORDS.values()])

# Spellings, by the unit that they are counted in and how many of it they are.
_MEASURES = {
    ("%", "1"): "%|percent|per cent|pct",
    ("%", "10"): "成",
    ("points", "1"): "percentage point|percentage points|个百分点",
    ("points", "0.01"): "basis point|basis points|个基点|基点",
    ("times", "1"): "x|×|times|fold|倍",
    ("seconds", "0.001"): "ms|millisecond|milliseconds|毫秒",
    ("seconds", "1"): "second|seconds|秒",
    ("seconds", "60"): "min|minute|minutes|分钟",
    ("seconds", "3600"): "hour|hours|小时|个小时",
    ("seconds", "86400"): "day|days|天|日|个交易日|个工作日",
    ("seconds", "604800"): "week|weeks|周|个星期",
    ("months", "1"): "month|months|个月",
    ("months", "12"): "year|years|anniversary|年|周年",
    ("months", "120"): "decade|decades",
    ("", "1"): "year-old|year-olds|years old|year old|岁|周岁",
    ("W", "1"): "watt|watts|瓦",
    ("W", "1e3"): "kw|kilowatt|kilowatts|千瓦",
    ("W", "1e6"): "mw|megawatt|megawatts|兆瓦",
    ("W", "1e9"): "gw|gigawatt|gigawatts|吉瓦",
    ("Wh", "1e3"): "kwh|kilowatt-hour|kilowatt-hours|千瓦时|度电",
    ("Wh", "1e6"): "mwh|megawatt-hour|megawatt-hours|兆瓦时",
    ("Wh", "1e9"): "gwh|gigawatt-hour|gigawatt-hours|吉瓦时",
    ("bytes", "1e3"): "kb|kilobytes",
    ("bytes", "1e6"): "mb|megabyte|megabytes",
    ("bytes", "1e9"): "gb|gigabyte|gigabytes",
    ("bytes", "1e12"): "tb|terabyte|terabytes",
    ("bytes", "1e15"): "pb|petabyte|petabytes",
    ("pixels", "1"): "pixel|pixels|像素",
    ("pixels", "1e6"): "mp|megapixel|megapixels",
    ("m", "1e-9"): "nm|nanometer|nanometers|nanometre|nanometres|纳米",
    ("m", "0.001"): "mm|millimeter|millimeters|millimetre|millimetres|毫米",
    ("m", "0.01"): "cm|centimeter|centimeters|centimetre|centimetres|厘米",
    ("m", "1"): "meter|meters|metre|metres|米",
    ("m", "1e3"): "km|kilometer|kilometers|kilometre|kilometres|公里|千米",
    ("miles", "1"): "mile|miles|mph|英里",
    ("inches", "1"): "inch|inches|英寸|寸",
    ("kg", "0.001"): "gram|grams|克",
    ("kg", "1"): "kg|kilogram|kilograms|公斤|千克",
    ("kg", "1e3"): "ton|tons|tonne|tonnes|metric tons|吨",
}
UNITS = {spelling: (name, Decimal(1)) for spelling, name in _CURRENCY_WORDS.items()} | {
    spelling: (name, Decimal(size))
    for (name, size), row in _MEASURES.items()
    for spelling in row.split("|")
}
SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9}
SHORT_SCALES |= {"bln": 10**9, "t": 10**12, "tn": 10**12, "trn": 10**12}

# After one of these, Chinese numerals are a count and not part of a word.
MEASURE_WORDS = (
    "个名位人家款项条次轮台辆颗枚部件种份座所起例笔只架艘套张场批层篇国州城户股集届步代号"
)

_HEDGES: dict[Hedge, str] = {
    "about": "about|around|roughly|approximately|some|an estimated|~|约|约为|约合|约有|约达",
    "over": "more than|over|above|at least|upwards of|exceed|exceeds|exceeded|exceeding|top|tops|"
    "topped|topping|surpass|surpassed|surpasses|passed|past|no less than|no fewer than|"
    "超|超过|超过了|逾|至少|突破|破|不低于|不少于|高于",
    "under": "less than|fewer than|under|below|up to|at most|no more than|not more than|within|"
    "不到|不足|不超过|不超|不高于|低于|少于|至多|最多|最高|未超过",
    "nearly": "nearly|almost|close to|just under|approaching|近|接近|将近",
}
HEDGES_BEFORE = {word: hedge for hedge, row in _HEDGES.items() for word in row.split("|")}
HEDGES_AFTER: dict[str, Hedge] = {
    **dict.fromkeys(["+", "-plus", " or more", "多", "余", "以上"], "over"),
    **dict.fromkeys([" or less", " or fewer", "以下", "以内"], "under"),
    **dict.fromkeys([" or so", "左右", "上下"], "about"),
}


# Turns of phrase that state a figure, rewritten so that one reader serves them all.

_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_ORDINALS = "third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_FEW = "one|two|three|four|five|six|seven|eight|nine"
_HAN_FEW = "[一二两三四五六七八九]"
_NUMBER = rf"(?:{DIGITS}|{IN_CHINESE})"
_LARGE = "thousand|million|billion|trillion"
_SEVERAL = {"": "≈1", "tens": "≈10", "dozens": "≈10", "hundreds": "≈100"}


def _share(part: str, whole: Decimal | int) -> str:
    percent = 100 * (value_of(part) or 1) / Decimal(whole or 1)
    return f"{percent:f}%" if percent == round(percent) else f"~{percent:.0f}%"


def _multiplied(stem: str) -> str:
    """The bare word is a figure only as a verb or a multiple, and not in "double digits"."""
    bare = rf"(?:(?<=to )|(?<=will )|(?<=could )){stem}e\b(?![- ](?:digit|check))"
    return rf"(?:{stem}(?:ed|es|ing)\b|{bare}|{stem}e(?= (?:the|its|their)\b))"


# Each row is the cues without which the phrase cannot be there (looking for those is many times
# faster), the phrase, and its figure. "≈" marks an order of magnitude: "≈1 billion" is "billions".
_REWRITES: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    ("≈", "≈", "~"),
    ("2d|3d", r"(?<![\w.])[23]D\b", "__"),
    ("百分之", rf"百分之({_NUMBER})", lambda m: f"{value_of(m[1]):f}%"),
    ("分之", rf"({IN_CHINESE})分之({_NUMBER})", lambda m: _share(m[2], value_of(m[1]))),
    ("成", rf"({_HAN_FEW})成({_HAN_FEW})", lambda m: f"{value_of(m[1] + '十' + m[2])}%"),
    (
        "/",
        r"(?<![\d/])(1(?=/[2-5])|2(?=/[35])|3(?=/[45]))/(\d)(?![\d/])",
        lambda m: _share(m[1], int(m[2])),
    ),
    ("quarter", r"\ba quarter(?: of a |[ -])(million|billion)", r"0.25 \1"),
    (
        "|".join(_PARTS),
        rf"\b(a(?= \w+ (?:of|or more|or less)\b)|(?<=by )a|{_FEW})[ -]({'|'.join(_PARTS)})"
        r"(?:s?(?= of\b)|(?<!quarter)s?\b(?![ -]part))",
        lambda m: _share(m[1], _PARTS[m[2].lower()]),
    ),
    (
        "in three|in four|in five|in ten|in every|out of",
        rf"\b({_FEW}) (?:in|out of)(?: every)? (three|four|five|ten)\b",
        lambda m: _share(m[1], value_of(m[2])),
    ),
    ("half", rf"\b({_FEW}|\d{{1,3}}) and a half\b", lambda m: f"{value_of(m[1])}.5"),
    ("half", r"\ba year and a half\b", "18 months"),
    ("half", r"\bhalf[ -]a[ -]year\b", "6 months"),
    ("half", r"\bhalf[ -]an[ -]hour\b", "30 minutes"),
    ("hal", r"(?<!first )(?<!second )\bhalf(?= of\b)|\bhalved\b", "50%"),
    ("half", r"\b(by|than|nearly|almost|about|over|in) half\b(?![ -]an?\b)", r"\1 50%"),
    ("年半", rf"({_HAN_FEW})年半", lambda m: f"{value_of(m[1])}.5年"),
    ("半年", "(?<![上下])半年(?![报度])", "6 months"),
    ("半", "半个?小时", "30 minutes"),
    ("半", "一半|半数|减半|(?<=[近过])半(?![导年个])", "50%"),
    ("doubl|twice|翻", rf"\b(?:{_multiplied('doubl')}|twice\b)(?! down)|翻了?一?[倍番]", "2x"),
    ("cent", r"\b(?:a century|centenary|centennial)\b", "one hundred years"),
    ("五", "十([三四五六])五", lambda m: f"{value_of('十' + m[1])}th; 5-year"),
    ("期|phase", r"\b(I{1,3}) ?期|(?<=phase )(I{1,3})\b", lambda m: f" {len(m[1] or m[2])} "),
    ("tripl", rf"\b{_multiplied('tripl')}", "3x"),
    ("quadrupl", rf"\b{_multiplied('quadrupl')}", "4x"),
    ("fold", rf"\b({_FEW}|ten)fold\b", r"\1 fold"),
    ("decade|watt|byte", r"\ban?[ -](?=(?:decade|gigawatt|megawatt|terabyte)\b)", "1 "),
    (
        "thousands|illions",
        rf"\b(?:(tens|dozens|hundreds) of )?({_LARGE})s\b(?: of(?= (?:dollars|euros|yuan)))?",
        lambda m: f"{_SEVERAL[(m[1] or '').lower()]} {m[2]}",
    ),
    ("dozens|hundreds", r"\b(dozens|hundreds)\b", lambda m: _SEVERAL[m[1].lower()]),
    ("several|few|multi", rf"\b(?:several |a few |multi-?)(hundred|{_LARGE})\b", r"≈1 \1"),
    ("数|几|上", r"[数几上]([十百千万亿]{1,3})(?![度问科])", lambda m: f"≈{value_of(m[1])}"),
    ("级", rf"(?<!\d|{_HAN_FEW})([十百千万亿]{{1,3}})级", lambda m: f"≈{value_of(m[1])}"),
    ("十几", rf"({_HAN_FEW}?十)几", r"\1多"),
    (
        _ORDINALS,
        rf"\b({_ORDINALS})\b(?![ -]part|[,.;])",
        lambda m: f"{_ORDINALS.split('|').index(m[1].lower()) + 3}th",
    ),
    ("第", rf"第(?![一二]|三方)({IN_CHINESE})", lambda m: f"第{value_of(m[1])}"),
    ("前", rf"前({IN_CHINESE})(?=[大强])", lambda m: f"前{value_of(m[1])}"),
    ("第二", "第二(?!十)", "第_"),
]
_COMPILED = [
    (cues.split("|"), re.compile(phrase, re.IGNORECASE | re.ASCII), figure)
    for cues, phrase, figure in _REWRITES
]


def in_figures(text: str) -> str:
    lowered = text.lower()
    for cues, phrase, figure in _COMPILED:
        if any(cue in lowered for cue in cues):
            text = phrase.sub(figure, text)
    return text


# Figures with their scale, unit and currency: "$1.03B" and "10.3亿美元" are one quantity.

_CODE = "[a-z]{3}¤"
"""Any currency, as `local_figures` marks it."""
_QUANTITY = re.compile(
    # Looking at one character first rules out most places cheaply.
    rf"(?=[\d$€£¥₹₩≈人新{HAN_NUMERALS}]|(?<![a-z])[a-z])"
    rf"(?:(?P<version>(?<![\d.])\d{{1,4}}(?:\.\d{{1,6}}){{2,4}}|\d{{1,4}}\^[-−]?\d{{1,4}})|"
    rf"(?:(?P<several>≈)|"
    rf"(?P<sign>(?<![A-Za-z])(?:{_CODE}|{any_of(CURRENCY_SIGNS)})) ?){{0,2}}"
    rf"(?P<numeral>{IN_DIGITS}|{IN_ENGLISH}|{IN_CHINESE})"
    rf"(?P<short>(?:(?<=\d)|(?(sign) |(?!))){any_of(SHORT_SCALES)}(?!\d))?"
    rf"(?P<more>[多余+]|-plus)?"
    r"(?:(?:st|nd|rd|th)?(?: (?:more|straight|full|long|business|[a-z]{3,12}(?:ing|ive|al)))?"
    rf"[ -]?(?P<unit>{_CODE}|{any_of(UNITS)}))?)",
    re.IGNORECASE | re.ASCII,
)
_HEDGE_BEFORE = re.compile(rf"(?<![a-z])({any_of(HEDGES_BEFORE)}) ?$")
_HEDGE_AFTER = re.compile(rf"[{MEASURE_WORDS}]?({any_of(HEDGES_AFTER)})")
_AFTER_A_NAME = re.compile(r"(?:[A-Za-z]|[A-Z][A-Za-z]*-)$")
_LAST_SCALES = re.compile(f"(?:{any_of(SCALES)} ?){{1,3}}$")
_RANGE = re.compile(r"个? ?(?:[-–—~至到]|to|and|or) ?")
_COUNTED = re.compile(rf" ?([{MEASURE_WORDS}])|[ -]([A-Za-z]+)")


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
    counts = match.string.startswith(tuple(MEASURE_WORDS), match.end())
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
    size *= SHORT_SCALES.get((match["short"] or "").strip().lower(), 1)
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
    unit, size = UNITS.get(after, (after[:3].upper(), Decimal(1)))
    if sign and unit not in CURRENCIES and not after.endswith("¤"):
        return CURRENCY_SIGNS.get(sign, sign[:3].upper()), Decimal(1)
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
        return HEDGES_BEFORE[word[1]]
    after = _HEDGE_AFTER.match(match.string, match.end())
    return HEDGES_AFTER[after[1]] if after else ""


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
