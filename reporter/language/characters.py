"""The scripts of the world, and text as one line of characters that can be seen."""

import re

# Each for use inside a regular expression's brackets.
HAN = "\u3400-\u4dbf\u4e00-\u9fff"
KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"
THAI_AND_KIN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""The scripts in which no space shows where a word ends. Only `regex` reads this one."""

# Controls, lone surrogates, and the marks that hide text or turn it round.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
_LAST_WORD = re.compile(f"[^\\s{THAI_AND_KIN}\u2e80-\uffff]{{1,40}}\\Z")


def visible(text: str) -> str:
    """A control that parts two words leaves a space."""
    return _INVISIBLE.sub(lambda found: " " * found[0].isspace(), text)


def one_line(text: str, limit: int | None = None) -> str:
    line = " ".join(visible(text).split())
    return clipped(line, limit) if limit else line


def clipped(text: str, limit: int) -> str:
    """Marked as cut. Half a word or figure would say something that the source did not."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 1]
    return (_LAST_WORD.sub("", kept).rstrip(" \n,;:") or kept) + "…"
