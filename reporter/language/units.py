"""The words around a number, in English and Chinese: currencies, units and hedges."""

from decimal import Decimal
from typing import Literal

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
