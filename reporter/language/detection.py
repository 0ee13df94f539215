"""Which of the two languages a text is in, going by its script."""

import re

HAN = "\u3400-\u4dbf\u4e00-\u9fff"
"""The Chinese characters, for use inside a regular expression's brackets."""

_HAN = re.compile(f"[{HAN}]")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa]")
_LATIN_WORD = re.compile("[A-Za-z\u00c0-\u024f]+")
_OTHER_WORD = re.compile(f"[^\\W\\d_A-Za-z\u00c0-\u024f{HAN}]+")


def language_of(text: str) -> str:
    """`zh`, `en` for the Latin script, or `und` for any other script or no letters at all."""
    han, latin = len(_HAN.findall(text)), _LATIN_WORD.findall(text)
    japanese = len(_KANA.findall(text)) * 5 > han > 0
    if japanese or len(_OTHER_WORD.findall(text)) >= han + len(latin):
        return "und"
    # Chinese is full of Latin names, and English now and then quotes a Chinese one.
    english = sum(1 if word.islower() else 0.3 for word in latin)
    return "zh" if han >= max(2, english) else "en"
