"""Claims that use the source's words to say the opposite."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from reporter.language.capitals import WORD
from reporter.language.words import words
from reporter.resources import CONFIG, read_yaml

_NEGATION = re.compile(
    r"\b(?:(?<!may )(?<!might )(?<!or )not(?! only| just| necess)|never|cannot|\w{2,6}n['’]t|"
    r"no(?!\.| more| less| doubt| longer))\b|没有|未能|并非|不再|不会|无法|不是|未(?![来知])",
    re.IGNORECASE | re.ASCII,
)
# Other ways to say no, any of which a plain negation may be putting more simply.
_NEGATIVE_SENSE = re.compile(
    r"\b(?:without|fail|lack|refus|den[iy]|declin|reject|un(?!der|it|iv|ion|til)\w{3}|no[nrt]?\b|"
    r"non|neither|yet|hardly|rare|stop|prevent|avoid|instead|rather|nothing|nobody|impossible|"
    r"still|pending|off\b)|[不无未没非禁拒仅尚待否]",
    re.IGNORECASE | re.ASCII,
)
_CLAUSE_END = re.compile(r"[,;:.，；：。]| (?:but|and|because|while|if|that) ")


class Passage(NamedTuple):
    text: str
    words: list[str]


def reversals(sentence: str, passages: list[Passage]) -> Iterator[str]:
    """Compares the sentence with the source's sentences that share a phrase with it."""
    said = words(sentence)
    for negation, denied in _denials(sentence):
        about = [each for each in passages if denied[0] in each.words]
        affirmed = any(denied in pairwise(each.words) for each in about)
        if affirmed and not any(_is_negative(each.text) for each in about):
            yield f"The source has no “{negation}” here: it says the opposite."
    if _is_negative(sentence):
        return
    nearest = sorted(passages, key=lambda each: -len(set(each.words) & set(said)))[:2]
    phrases = Counter(phrase for each in passages for phrase in pairwise(each.words))
    statements = (each.text for each in nearest if not each.text.endswith(("?", "？")))
    for negation, denied in _denials(". ".join(statements)):
        if denied in pairwise(said) and phrases[denied] == 1:
            yield f"The source says “{negation}” of this: keep its negation."
    given = [word for each in nearest for word in each.words]
    anywhere = {word for each in passages for word in each.words}
    for one, other in _opposites():
        if one & set(given) or other & set(said) or one & set(said) & anywhere:
            continue
        if _neighbours(one, said) & _neighbours(other, given):
            yield f"The source says the opposite of “{as_written(min(one & set(said)), sentence)}”."


def _is_negative(text: str) -> bool:
    return bool(_NEGATION.search(text) or _NEGATIVE_SENSE.search(text))


def _denials(text: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each negation, and the first two words that it governs."""
    for negation in _NEGATION.finditer(text):
        clause = _CLAUSE_END.split(text[negation.end() : negation.end() + 80])[0]
        if denied := next(pairwise(words(clause)), None):
            yield negation[0], denied


def _neighbours(wanted: frozenset[str], text: list[str]) -> set[tuple[str, str]]:
    before = {(first, "") for first, second in pairwise(text) if second in wanted}
    return before | {("", second) for first, second in pairwise(text) if first in wanted}


def as_written(stem: str, sentence: str) -> str:
    """The word of the sentence that `words` made this stem of."""
    return next((word for word in WORD.findall(sentence) if words(word) == [stem]), stem)


@cache
def _opposites() -> list[tuple[frozenset[str], frozenset[str]]]:
    pairs = [
        [frozenset(word for entry in side.split() for word in words(entry)[-1:]) for side in sides]
        for sides in read_yaml(CONFIG / "words" / "opposites.yaml").values()
    ]
    return [pair for one, other in pairs for pair in ((one, other), (other, one))]
