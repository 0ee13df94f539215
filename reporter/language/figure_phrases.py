"""Turns of phrase that state a figure, rewritten so that one reader serves them all."""

import re
from collections.abc import Callable
from decimal import Decimal

from reporter.language.numerals import DIGITS, IN_CHINESE, value_of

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
