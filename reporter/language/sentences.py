"""Splitting English and Chinese text into sentences."""

import re

from sentencex import segment

# A line break ends a sentence, unless the next line plainly carries it on.
_BREAK = re.compile(r"\n(?![ \t]*[a-z]+\b)")
# The splitter is quadratic in unclosed quotation marks, so it gets a bounded piece at a time.
_PIECE = re.compile(r".{1,3000}(?:$|[。！？]|[.!?] )|.{1,3000}")
# The splitter takes a Chinese full stop before a digit or a small letter for an abbreviation's.
_MISSED_STOP = re.compile(r"(?<=[。！？])(?= ?[0-9a-z])(?![^“（]{0,200}[”）])")


def sentences(text: str) -> list[str]:
    """The sentences in order, with white space collapsed. A quotation stays in one piece."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in _BREAK.split(text))
    pieces = (piece for paragraph in paragraphs for piece in _PIECE.findall(paragraph))
    found = (sentence.strip() for piece in pieces for sentence in _split(piece))
    return [sentence for sentence in found if sentence]


def _split(piece: str) -> list[str]:
    found: list[str] = []
    # The English rules know Chinese punctuation too, and Chinese text has English abbreviations.
    for part in segment("en", piece):
        if found and found[-1].endswith(".") and part[:1].isascii():
            found[-1] += part  # A dot with no space after it is part of a name, such as .NET.
        else:
            found += _MISSED_STOP.split(part)
    return found
