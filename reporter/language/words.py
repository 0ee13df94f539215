"""A text's words, sentences and length, whatever its script."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex
import Stemmer
from sentencex import segment

from reporter.language.characters import HAN, KANA, THAI_AND_KIN
from reporter.language.detection import language_of
from reporter.language.rules import rules

# The words of a text that carry its meaning, in a form that compares equal across inflections.

_KATAKANA = "\u30a1-\u30fa\u30fc"
# Hiragana spells endings and particles, so it only separates words.
# A dot or comma between digits stays, so that version 5.1 is not version 5.2.
_RUN = regex.compile(
    rf"([{HAN}々]+)|([{THAI_AND_KIN}]+)|([{_KATAKANA}]+"
    rf"|(?:[^\W_{HAN}{THAI_AND_KIN}\u3041-\u30ff]|(?<=\d)[.,](?=\d))+)"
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


# Splitting text into sentences.

# A line break ends a sentence, unless the next line plainly carries it on.
_BREAK = re.compile(r"\n(?![ \t]*[a-z]+\b)")
# The splitter is quadratic in unclosed quotation marks, so it gets a bounded piece at a time.
_PIECE = re.compile(r".{1,3000}(?:$|[。！？]|[.!?] )|.{1,3000}")
# The splitter takes a Chinese full stop before a digit or a small letter for an abbreviation's.
_MISSED_STOP = re.compile(r"(?<=[。！？])(?= ?[0-9a-z])(?![^“（「]{0,200}[”）」])")
_LAST_WORD = re.compile(r"([\w.]+)\. $")
_FIRST_WORD = re.compile(r"\w*")


def sentences(text: str, language: str = "") -> list[str]:
    """The sentences in order, with white space collapsed. A quotation stays in one piece.

    With no `language`, that of each paragraph is detected.
    """
    paragraphs = (" ".join(paragraph.split()) for paragraph in _BREAK.split(text))
    pieces = (piece for paragraph in paragraphs for piece in _PIECE.findall(paragraph))
    found = (one.strip() for piece in pieces for one in _split(piece, language))
    return [sentence for sentence in found if sentence]


def _split(piece: str, language: str) -> list[str]:
    language = language or language_of(piece)
    found: list[str] = []
    for part in segment(rules(language).get("borrows_from", language), piece):
        first, *rest = _MISSED_STOP.split(part)
        if found and found[-1].endswith((' "', " “")):
            # The splitter leaves behind a mark that opens a quotation of several paragraphs.
            found[-1], first = found[-1][:-1], found[-1][-1] + first
        elif found and _carries_on(found[-1], part, language):
            first = found.pop() + first
        found += [first, *rest]
    return found


def _carries_on(before: str, after: str, language: str) -> bool:
    own = rules(language)
    if before.endswith(".") and after[:1].isascii():
        return True  # A dot with no space after it is part of a name, such as .NET.
    if own.pattern("carries_on").match(before[-1:] + after[:20]):
        return True
    if not (last := _LAST_WORD.search(before[-30:])):
        return False
    word, following = last[1].lower(), _FIRST_WORD.findall(after[:30])[0]
    if word in own.words("abbreviations") or following.islower():
        return True
    ordinal = own.get("ordinal_dots") and word.isdigit() and len(word) < 4
    initial = len(word) == 1 and last[1].isupper()
    # English ones come into every language with names, as in Warner Bros.
    closing = any(word in each.words("closing_abbreviations") for each in (own, rules("en")))
    if ordinal or initial or closing:
        # A word such as "the" has a capital only at the start of a sentence.
        return following.lower() not in stop_words(language)
    return False


# How long a text is to read, whatever its script.

PAGE_WORDS = 650
PAGE_CHARACTERS = 1100

_READ_BY_SIGN = HAN + KANA + THAI_AND_KIN
_WORD = re.compile(f"[^\\W{_READ_BY_SIGN}][^\\s{_READ_BY_SIGN}，。；：、！？（）“”「」]*")
# In scripts without spaces, how much of a Chinese character's time each sign takes to read.
_SIGNS = {
    re.compile(f"[{signs}]"): share
    for signs, share in ((HAN, 1), (KANA, 0.4), (THAI_AND_KIN, 0.25))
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


def _characters(text: str) -> float:
    if text.isascii():
        return 0
    return sum(len(signs.findall(text)) * share for signs, share in _SIGNS.items())
