"""Words, with those that mean the same in English or Chinese made one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from reporter.language.words import is_chinese, simplified, words
from reporter.resources import CONFIG, read_yaml

BRIDGED = ("en", "zh")
"""The languages that the lexicon makes comparable."""

_CHINESE = re.compile("[\u3400-\u9fff]{2,}")
_ROOT_LENGTH = 5
_ACCENT = re.compile("[\u0300-\u036f]")


def terms(text: str, language: str = "en") -> list[str]:
    """The text's words in order, each under its headword in `config/words/lexicon.yaml`."""
    return list(_terms(text)) if language in BRIDGED else words(text, language)


def roots(found: Iterable[str]) -> list[str]:
    """Terms cut to their first letters, which match where a stemmer fails or there is none.

    "Ukraine", "Ukrainian" and "Ukrainę" are one root.
    """
    return list(map(_root, found))


@lru_cache(maxsize=50_000)
def _root(term: str) -> str:
    if not term.isalpha():
        return term
    return _ACCENT.sub("", unicodedata.normalize("NFD", term[:_ROOT_LENGTH]))


@lru_cache(maxsize=1024)  # Choosing a quotation compares the same few sentences many times.
def _terms(text: str) -> tuple[str, ...]:
    found = words(_CHINESE.sub(lambda run: "".join(_translated(simplified(run[0]))), text))
    lexicon = _lexicon()
    result: list[str] = []
    previous = ""
    for word in found:
        if compound := lexicon.get(f"{previous} {word}"):
            result[-1], previous = compound, ""
        else:
            result.append(lexicon.get(word, word))
            previous = word
    return tuple(result)


def _translated(chinese: str) -> Iterator[str]:
    """Longest match first, before segmenting, which would cut new coinages apart."""
    by_opening, start = _chinese_forms(), 0
    while start < len(chinese):
        for form, headword in by_opening.get(chinese[start : start + 2], ()):
            if chinese.startswith(form, start):
                yield f" {headword} "
                start += len(form)
                break
        else:
            yield chinese[start]
            start += 1


@cache
def _chinese_forms() -> dict[str, list[tuple[str, str]]]:
    """Each with its headword, longest first, under their first two characters."""
    by_opening: dict[str, list[tuple[str, str]]] = {}
    for form in sorted(filter(is_chinese, _headwords()), key=len, reverse=True):
        by_opening.setdefault(form[:2], []).append((form, _headwords()[form]))
    return by_opening


@cache
def _headwords() -> dict[str, str]:
    entries = read_yaml(CONFIG / "words" / "lexicon.yaml")
    return {form: headword for headword, forms in entries.items() for form in forms.split()}


@cache
def _lexicon() -> dict[str, str]:
    return {
        " ".join(words(form)): words(headword)[0]
        for form, headword in _headwords().items()
        if not is_chinese(form)
    }
