"""Proper names that no glossary lists, told by their capital letters."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from reporter.resources import CONFIG, read_yaml

HAN = re.compile(r"[\u3400-\u9fff]")

_LETTER = "A-Za-zÀ-ÖØ-öø-ž"
WORD = re.compile(rf"[{_LETTER}][{_LETTER}0-9]*")
_CAPITALISED = re.compile(rf"(?<![{_LETTER}0-9])[a-z]?[A-ZÀ-ÖØ-Þ][{_LETTER}0-9]*")
_OPENS_SENTENCE = re.compile(r"(?:^|[\n.!?:;|•*—–\"“‘(\[]|\s['-]|^['-]|\d\))[\s\"”’')]*$")
_SENTENCE_END = re.compile(r"\n|[.!?] ")
_REACH = 100


@cache
def _common() -> frozenset[str]:
    return frozenset(read_yaml(CONFIG / "words" / "capitals.yaml")["common"].split())


def is_common(word: str) -> bool:
    lowered = word.lower()
    return not _common().isdisjoint([lowered, lowered.removesuffix("s")])


def capital_is_telling(text: str, start: int) -> bool:
    """Whether a capital here marks a name, rather than a sentence's start or Title Case."""
    before, after = text[max(start - _REACH, 0) : start], text[start : start + _REACH]
    sentence = _SENTENCE_END.split(before)[-1] + _SENTENCE_END.split(after)[0]
    if HAN.search(sentence):
        return True
    if _OPENS_SENTENCE.search(before[-8:]):
        return False
    long_words = [word for word in WORD.findall(sentence)[1:] if len(word) > 4]
    return len(long_words) < 2 or any(word.islower() for word in long_words)


def proper_names(text: str) -> Iterator[str]:
    """Runs of capitalised words, such as "Harbor Light Labs"."""
    run: list[str] = []
    end = 0
    for match in _CAPITALISED.finditer(text):
        word = match[0]
        if is_common(word) or len(word) == 1:
            continue
        if word[1:].islower() and word.isalpha() and not capital_is_telling(text, match.start()):
            continue
        if run and text[end : match.start()] != " ":
            yield " ".join(run)
            run = []
        run.append(word)
        end = match.end()
    if run:
        yield " ".join(run)


def plain(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
