"""A source as pieces that are each in one language."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reporter.language.detection import language_of
from reporter.language.words import simplified

_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|h\d)\b[^<>]{0,2000}>")
_TAG = re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>]{0,2000})?/?>")


class Text(NamedTuple):
    text: str
    language: str


def text_in(language: str, text: str) -> Text:
    return Text(simplified(text) if language == "zh" else text, language)


@lru_cache(maxsize=64)
def texts(source: str) -> tuple[Text, ...]:
    """An empty line parts one item from the next. Markup is left out."""
    prose = html.unescape(_TAG.sub("", _BLOCK_TAG.sub("\n", source)))
    return tuple(
        text_in(language, "\n".join(line.text for line in lines))
        for language, lines in groupby(_lines(prose), key=lambda line: line.language)
    )


def joined(source: tuple[Text, ...]) -> str:
    return "\n".join(piece.text for piece in source)


def _lines(source: str) -> Iterator[Text]:
    for item in source.split("\n\n"):
        usual = language_of(item)
        for line in filter(str.strip, item.split("\n")):
            language = language_of(line, usual)
            yield Text(line, "en" if language == "und" else language)
