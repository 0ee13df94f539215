"""How long a text is to read, in either language."""

import re

from reporter.language.detection import HAN, language_of

PAGE_WORDS = 650
PAGE_CHARACTERS = 800

_CHARACTER = re.compile(f"[{HAN}]")
_WORD = re.compile(f"[^\\W{HAN}][^\\s{HAN}，。；：、！？（）“”]*")


def reading_words(text: str) -> float:
    """Its words, with Chinese characters converted at the rate at which they are read."""
    return len(_WORD.findall(text)) + len(_CHARACTER.findall(text)) * PAGE_WORDS / PAGE_CHARACTERS


def overflow(text: str, limits: tuple[int, int]) -> float:
    """Above 1 if the text is over its language's limit in characters: English, then Chinese."""
    if language_of(text) != "zh":
        return len(text) / limits[0]
    # In Chinese a Latin name or a number counts as two characters.
    return (len(_CHARACTER.findall(text)) + 2 * len(_WORD.findall(text))) / limits[1]


def clipped(text: str, characters: int) -> str:
    """The last resort for a text with no end in sight: cut between words, and marked as cut."""
    if len(text) <= characters:
        return text
    start = text[:characters]
    boundary = max(map(start.rfind, " ，、；"))
    return start[: boundary if boundary > 0 else -1].rstrip(" ,;:") + "…"
