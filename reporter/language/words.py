"""The words of a text that carry its meaning, in a form that compares equal across inflections."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex
import Stemmer

from reporter.language.detection import HAN, language_of
from reporter.language.rules import rules

_UNSPACED = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_KATAKANA = "\u30a1-\u30fa\u30fc"
# Hiragana spells endings and particles, so it only separates words.
# A dot or comma between digits stays, so that version 5.1 is not version 5.2.
_RUN = regex.compile(
    rf"([{HAN}々]+)|([{_UNSPACED}]+)|([{_KATAKANA}]+"
    rf"|(?:[^\W_{HAN}{_UNSPACED}\u3041-\u30ff]|(?<=\d)[.,](?=\d))+)"
)
_INITIALS = regex.compile(r"\b(?:[A-Z]\.){2,4}", regex.ASCII)
# The stemmer leaves the plural on "LLMs".
_PLURAL = regex.compile(r"s(?<=[A-Z]{2}s)(?![A-Za-z])")
_CLITIC = regex.compile(r"['’](?:s|t|d|m)\b")


def words(text: str, language: str = "en") -> list[str]:
    """In order: lower-cased, stemmed and without stop words.

    Only words of one `language` compare well. Scripts without spaces are cut up whatever it is,
    and Traditional Chinese comes out as Simplified.
    """
    plain = _INITIALS.sub(lambda found: found[0].replace(".", "") + " ", _PLURAL.sub("", text))
    plain = _CLITIC.sub("", unicodedata.normalize("NFKC", plain).lower())
    spaced = rules(language).get("borrows_from", language)
    stop = stop_words(spaced)
    found: list[str] = []
    for han, unspaced, other in _RUN.findall(plain):
        if han:
            found += _han_words(han, language_of(text, language) == "ja")
        elif unspaced:
            found += _pieces(unspaced, 4)
        elif other not in stop:
            found.append(stem(other, spaced))
    return found


@lru_cache(maxsize=100_000)
def stem(word: str, language: str = "en") -> str:
    """Of a word in lower case. Where Snowball lacks the language, only listed `endings` go."""
    word = word.replace(",", "")
    try:
        # A stemmer has state, so threads cannot share one; making one is cheap.
        return str(Stemmer.Stemmer(language, 0).stemWord(word))
    except KeyError:
        return rules(language).pattern("endings").sub("", word) or word


def stop_words(language: str) -> frozenset[str]:
    """The language file's, or else those of the Stopwords ISO collection."""
    return rules(language).words("stop_words") or _collected_stop_words(language)


def simplified(text: str) -> str:
    """With Traditional Chinese characters as Simplified ones."""
    return text if text.isascii() else _simplifier()(text)


def is_chinese(word: str) -> bool:
    return "\u3400" <= word[:1] <= "\u9fff"


def _han_words(run: str, japanese: bool) -> list[str]:
    if japanese:
        return [word for word in _pieces(run, 2) if word not in stop_words("ja")]
    import rjieba  # Its dictionary is large, and only Chinese needs it.

    stop = stop_words("zh")
    # Guessing at unknown words splits them unevenly.
    return [word for word in rjieba.cut(simplified(run), False) if word not in stop]


def _pieces(run: str, length: int) -> list[str]:
    """Overlapping pieces stand in for words where there is no dictionary to find them."""
    return [run[start : start + length] for start in range(max(1, len(run) - length + 1))]


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@cache
def _collected_stop_words(language: str) -> frozenset[str]:
    from stopwordsiso import stopwords

    return frozenset(stopwords(language))
