"""Proper names: those of the glossary, and those that only a capital marks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from reporter.errors import UsageError
from reporter.records import Names
from reporter.resources import CONFIG, customisable, overlaid, read_yaml

# Proper names that no glossary lists, told by their capital letters.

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


# The glossary: one name for the many spellings of a company, person, product or place.

_KINDS = ("companies", "products", "people", "institutions", "places", "outlets", "not_names")
_OPENING = re.compile(r"[A-Za-z]+|[0-9]+|.")
_WORD_END = re.compile(r"s?(?![A-Za-z])")


class Mention(NamedTuple):
    name: str
    start: int
    end: int


class _Alias(NamedTuple):
    name: str
    spelling: str
    ordinary: bool
    """Also an everyday word."""


class Glossary:
    def __init__(self, sections: Mapping[str, Any]) -> None:
        self._kinds: dict[str, str] = {}
        self._aliases: dict[str, list[str]] = {}
        self._by_spelling: dict[str, _Alias] = {}
        for kind, written in _entries(sections):
            name = written[0].removesuffix("?")
            self._kinds[name] = kind
            self._aliases[name] = [alias.removesuffix("?") for alias in written]
            for alias, spelling in zip(written, self._aliases[name], strict=True):
                if alias == spelling or not HAN.search(spelling):
                    self._by_spelling[_folded(spelling)] = _Alias(name, spelling, alias != spelling)

        lengths = defaultdict(set)
        for spelling in self._by_spelling:
            opening = _OPENING.findall(spelling)[0]
            for form in (opening, opening + "s") if opening.isascii() else (opening,):
                lengths[form].add(len(spelling))
        self._lengths = {opening: sorted(sizes, reverse=True) for opening, sizes in lengths.items()}
        others = "".join(re.escape(opening) for opening in lengths if not opening.isascii())
        self._openings = re.compile("[A-Za-z]+|[0-9]+" + (f"|(?i:[{others}])" if others else ""))

    @staticmethod
    @customisable
    def load() -> "Glossary":
        """The packaged glossary and the user's."""
        return Glossary(overlaid(CONFIG / "glossary.yaml"))

    def mentions(self, text: str) -> Iterator[Mention]:
        """Where the text names an entry. Of two spellings that overlap, the longer counts."""
        end = 0
        for opening in self._openings.finditer(text):
            start = opening.start()
            for length in self._lengths.get(opening[0].lower(), ()):
                alias = self._by_spelling.get(_folded(text[start : start + length]))
                if alias and start >= end and _is_meant(alias, text, start):
                    end = start + length
                    if self._kinds[alias.name] != "not_names":
                        yield Mention(alias.name, start, end)

    def known(self, text: str) -> set[str]:
        return {mention.name for mention in self.mentions(text)}

    def without_known(self, text: str) -> str:
        """The text with each entry's name overwritten by underscores."""
        letters = list(text)
        for _, start, end in self.mentions(text):
            letters[start:end] = "_" * (end - start)
        return "".join(letters)

    def aliases(self, name: str) -> list[str]:
        """Every spelling, the name itself first."""
        return self._aliases.get(name, [name])

    def entries(self) -> Iterable[list[str]]:
        """Every entry's spellings, its name first."""
        return (row for name, row in self._aliases.items() if self._kinds[name] != "not_names")

    def kind(self, name: str) -> str | None:
        """The heading that the name stands under, such as `companies` or `places`."""
        return self._kinds.get(name)

    def spellings(self, name: str) -> Names:
        if name not in self._aliases:
            return {"en": name}
        first = self._aliases[name][:2][-1]
        return {"en": name, "zh": first if HAN.search(first) else name}


def _entries(sections: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for kind, entries in sections.items():
        if kind not in _KINDS or not isinstance(entries, dict):
            raise UsageError(
                f"glossary.yaml: `{kind}` must be one of the headings {', '.join(_KINDS)}, "
                "with `Name: [alias, alias]` lines under it."
            )
        for name, aliases in entries.items():
            written = [name, *(aliases if isinstance(aliases, list) else filter(None, [aliases]))]
            if not all(isinstance(alias, str) and alias.strip("? ") for alias in written):
                raise UsageError(
                    f"glossary.yaml: the spellings of `{name}` must be text. Put them in quotes."
                )
            yield kind, [alias.strip() for alias in written]


def _folded(spelling: str) -> str:
    return spelling.lower().replace("’", "'")


def _is_meant(alias: _Alias, text: str, start: int) -> bool:
    end = start + len(alias.spelling)
    found = text[start:end]
    if len(found) < len(alias.spelling):
        return False
    if HAN.match(found[-1]):
        return _stands_alone(text, start, end)
    if not _WORD_END.match(text, end):
        return False
    if alias.ordinary:
        return found == alias.spelling and capital_is_telling(text, start)
    if alias.spelling.isupper() and len(found) <= 4:
        return found == alias.spelling
    # "openai" can only be OpenAI, but "apple" is a fruit.
    return not (found.islower() and alias.spelling.istitle())


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether these Chinese characters are a word there."""
    around = text[max(start - 3, 0) : start], text[start:end], text[end : end + 3]
    return end - start > 2 or _is_a_word(*around)


@lru_cache(maxsize=4096)
def _is_a_word(before: str, pair: str, after: str) -> bool:
    """Two characters often meet by chance: 提高通信 does not name 高通."""
    import rjieba

    start = len(before)
    spans = [(begin, end) for _, begin, end in rjieba.tokenize(before + pair + after)]
    return not any(
        begin < start < end < start + 2 or (begin == start + 1 and end > start + 2)
        for begin, end in spans
    ) and not any(begin < start and end > start + 2 for begin, end in spans)
