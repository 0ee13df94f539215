"""Splitting text into sentences."""

import re

from sentencex import segment

from reporter.language.detection import language_of
from reporter.language.rules import rules
from reporter.language.words import stop_words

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
        if found and _carries_on(found[-1], part, language):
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
