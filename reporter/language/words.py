"""The words of a text that carry its meaning, in a form that compares equal across inflections."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from reporter.resources import CONFIG, read_yaml

_HAN = "\u3400-\u9fff"
# A dot or comma between digits stays, so that version 5.1 is not version 5.2.
_RUN = re.compile(rf"([{_HAN}]+)|((?:[^\W_{_HAN}]|(?<=\d)[.,](?=\d))+)")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,4}", re.ASCII)
# The stemmer leaves the plural on "LLMs".
_PLURAL = re.compile(r"s(?<=[A-Z]{2}s)(?![A-Za-z])")
_CLITIC = re.compile(r"['’](?:s|t|d|m)\b")


def words(text: str) -> list[str]:
    """In order: lower-cased, stemmed and without stop words. Chinese is segmented."""
    text = _INITIALS.sub(lambda found: found[0].replace(".", "") + " ", _PLURAL.sub("", text))
    text = _CLITIC.sub("", unicodedata.normalize("NFKC", text).lower())
    stop = _stop_words()
    found: list[str] = []
    for chinese, other in _RUN.findall(text):
        if chinese:
            found += (word for word in _segments(chinese) if word not in stop)
        elif other not in stop:
            found.append(_stem(other))
    return found


def is_chinese(word: str) -> bool:
    return "\u3400" <= word[:1] <= "\u9fff"


def _segments(chinese: str) -> list[str]:
    import rjieba  # Its dictionary is large, and an English briefing never needs it.

    return list(rjieba.cut(chinese, False))  # Guessing at unknown words splits them unevenly.


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # A stemmer has state, so threads cannot share one; making one is cheap.
    return str(Stemmer.Stemmer("english", 0).stemWord(word.replace(",", "")))


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(" ".join(read_yaml(CONFIG / "words" / "stop.yaml").values()).split())
