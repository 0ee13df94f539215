"""How long a text is to read, whatever its script."""

import re

from reporter.language.detection import HAN, KANA, language_of
from reporter.language.rules import rules

PAGE_WORDS = 650
PAGE_CHARACTERS = 1100

_THAI_AND_KIN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED = HAN + KANA + _THAI_AND_KIN
_WORD = re.compile(f"[^\\W{_UNSPACED}][^\\s{_UNSPACED}，。；：、！？（）“”「」]*")
# In scripts without spaces, how much of a Chinese character's time each sign takes to read.
_SIGNS = {
    re.compile(f"[{signs}]"): share
    for signs, share in ((HAN, 1), (KANA, 0.4), (_THAI_AND_KIN, 0.25))
}


def reading_words(text: str) -> float:
    """Its words, with characters converted at the rate at which they are read."""
    return len(_WORD.findall(text)) + _characters(text) * PAGE_WORDS / PAGE_CHARACTERS


def overflow(text: str, limits: tuple[int, int]) -> float:
    """Above 1 if the text is over its limit: in letters, or else in full-width characters."""
    if not rules(language_of(text)).get("full_width"):
        return len(text) / limits[0]
    # Among full-width characters a Latin name or a number counts as two.
    return (_characters(text) + 2 * len(_WORD.findall(text))) / limits[1]


def clipped(text: str, characters: int) -> str:
    """The last resort for a text with no end in sight: cut between words, and marked as cut."""
    if len(text) <= characters:
        return text
    start = text[:characters]
    boundary = max(map(start.rfind, " ，、；"))
    return start[: boundary if boundary > 0 else -1].rstrip(" ,;:") + "…"


def _characters(text: str) -> float:
    if text.isascii():
        return 0
    return sum(len(signs.findall(text)) * share for signs, share in _SIGNS.items())
