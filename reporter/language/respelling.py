"""Whether two spellings can be one name, across endings, alphabets and scripts."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile

from anyascii import anyascii

_PINYIN = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    r"(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|i?ao|u?ai|[eu]i|[io]u|[iu][ae]|uo|[aeiou])|an){1,3}"
)
_LETTERS = str.maketrans(dict(zip("cqwyjzx", [*"kkviis", "ks"], strict=True)))
# Sounds that a borrowing language may put for one another. The rest come and go.
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph", "f"),
        ("^[aeiouhvwy]", "A"),
        ("ng(?![aeiou])|(?<!^)m", "n"),
        ("[lr]+(?![aeiouylr])", ""),
        ("r", "l"),
        ("b", "p"),
        ("d", "t"),
        ("t?[cgjkqsxz]", "s"),
        ("[^Aflmnpst]", ""),
        (r"(.)\1+", r"\1"),
    )
]


def is_respelled(name: str, other: str) -> bool:
    """Both in alphabets: Zelensky, Zełenskiego and Зеленский."""
    one, two = _letters(name), _letters(other)
    shared = len(list(takewhile(bool, map(str.__eq__, one, two))))
    if shared >= max(4, min(len(one), len(two)) - 1) and abs(len(one) - len(two)) <= 4:
        return True
    return one[:1] == two[:1] and SequenceMatcher(None, one, two).ratio() >= 0.8


def sounds_alike(name: str, other: str, exactly: bool = False) -> bool:
    """One in a script of syllables or of consonants: Tennessee and 田纳西, Trump and トランプ."""
    if exactly:
        return any(len(one) > 2 for one in _consonants(name) & _consonants(other))
    return any(
        one == two
        or (len(one) > 1 and two.startswith(one))
        or (one[0] == two[0] and SequenceMatcher(None, one, two).ratio() >= 0.8)
        for one in _consonants(name)
        for two in _consonants(other)
        if one and two
    )


def looks_like_pinyin(word: str) -> bool:
    """Qingdao does. Sesame could be pinyin, but has nothing that is typical of it."""
    word = word.lower()
    return bool(
        _PINYIN.fullmatch(word) and re.search("zh|[xq]|ng|a[io]|u[aio]|ian|ei|^.{2,3}$", word)
    )


def pinyin(text: str) -> str:
    """With ZH as CH, since the 长 of many a name is read both ways."""
    return anyascii(text).lower().replace("zh", "ch")


@lru_cache(maxsize=20_000)
def _letters(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub("[^a-z]", "", anyascii(word).lower()).translate(_LETTERS))


@lru_cache(maxsize=20_000)
def _consonants(word: str) -> frozenset[str]:
    """尔 stands for an L or an R, sounded or not. A J may be a Y, and a TH an S."""
    found = set()
    for spelling in (
        word,
        word.replace("尔", "乐"),
        re.sub("^J", "Y", word),
        word.replace("th", "s"),
    ):
        sounds = re.sub("ng(?=[A-Z])", "n", anyascii(spelling)).lower()
        for letters, sound in _SOUNDS:
            sounds = letters.sub(sound, sounds)
        found.add(sounds)
    return frozenset(found)
