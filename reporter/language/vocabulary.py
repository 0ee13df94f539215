"""Finding listed words and phrases in running text, whatever ending grammar has given them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""The scripts in which no space shows where a word ends, for a regular expression's brackets."""

_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LETTER = rf"[^\W\d_{UNSPACED}]"
_START = regex.compile(rf"[{UNSPACED}]|(?<!{_LETTER})[^\s.,]")
_LAST_VOWEL = regex.compile("(?<=...)[aeiouyąęаеиоуыэюяьіαηο]$")
# Slavic endings add or drop a vowel before the last consonant: Niemcy, Niemiec; wtorek, wtorku.
_FLEETING = regex.compile("(?<=...)(?:i?[eе])?(?=[ckкц]$)")


class Found(NamedTuple):
    meaning: str
    start: int
    end: int


class Vocabulary:
    """Case is ignored. A form that is listed wins over the inflection of another."""

    def __init__(self, exact: Mapping[str, str], inflected: Mapping[str, str]) -> None:
        # By their opening, so that few are tried at any place and most are never compiled.
        self._entries: defaultdict[str, list[tuple[str, bool, str]]] = defaultdict(list)
        for table, inflects in (({**inflected, **exact}, False), (inflected, True)):
            for phrase in sorted(table, key=len, reverse=True):
                opening = regex.split(r"[\s-]", phrase.lower())[0][:3]
                self._entries[opening].append((phrase, inflects, table[phrase]))

    def at(self, text: str, start: int) -> Found | None:
        """The longest entry that starts here."""
        opening = text[start : start + 3].lower()[:3]
        found = (
            Found(meaning, start, match.end())
            for size in range(len(opening), 0, -1)
            for phrase, inflects, meaning in self._entries.get(opening[:size], ())
            if (match := _pattern(phrase, inflects).match(text, start))
        )
        return max(found, key=lambda each: each.end, default=None)

    def within(self, text: str) -> Iterator[Found]:
        end = 0
        for start in word_starts(text):
            if start >= end and (found := self.at(text, start)):
                end = found.end
                yield found


def word_starts(text: str) -> Iterator[int]:
    return (match.start() for match in _START.finditer(text))


@cache
def _pattern(phrase: str, inflects: bool) -> regex.Pattern[str]:
    words = regex.split(r"[\s-]+", phrase)
    if _UNSPACED.match(phrase[-1]):
        spelled = " ?".join(map(regex.escape, words))
        return regex.compile(rf"{spelled}(?!(?<=[ァ-ー])[ァ-ヺー])", regex.IGNORECASE)
    spelled = r"[\s-]".join(map(_inflected if inflects else regex.escape, words))
    return regex.compile(rf"{spelled}(?!(?<=\w){_LETTER})", regex.IGNORECASE)


def _inflected(word: str) -> str:
    """The shorter a word, the likelier that another ending makes it another word."""
    if len(word) < 4 or not word.isalpha():
        return str(regex.escape(word))
    stem = _LAST_VOWEL.sub("", word)
    spelled = _FLEETING.sub("(?:i?[eе])?", stem, count=1)
    return f"{spelled}{_LETTER}{{0,{1 if len(stem) < 5 else 3 if len(stem) < 6 else 5}}}"
