"""Whether what a claim puts in quotation marks is in its source, word for word."""

import re
from collections.abc import Iterator

from reporter.language.capitals import HAN, plain
from reporter.language.detection import language_of
from reporter.language.names import Glossary

QUOTATION = re.compile(
    r'“[^“”]{1,1000}”|(?<![0-9])"[^"]{1,1000}"|「[^「」]{1,1000}」|『[^『』]{1,1000}』|《[^《》]{1,200}》'
    r"|«[^«»]{1,1000}»|(?<![A-Za-z0-9.,])['‘](?=\w)(?:[^'‘’\n]|['’](?=[a-z])){1,300}['’](?![A-Za-z])"
)
_OMISSION = re.compile(r"\.{3}|…+|\[[^\[\]]{0,40}\]")
_SPEECH = re.compile(
    r"(?:\b(?:said|says|saying|wrote|told \w+)|(?<![俗简名])称|说|表示|直言)[,:，： ]*$"
)


def wrong_quotes(claim: str, source: str, glossary: Glossary) -> Iterator[str]:
    said = plain(source)
    languages = set(map(language_of, source.splitlines()))
    for quotation in QUOTATION.finditer(claim):
        quoted = quotation[0][1:-1]
        pieces = _OMISSION.split(glossary.without_known(quoted) if _is_short(quoted) else quoted)
        if all(plain(piece) in said for piece in pieces) or plain(quoted) in said:
            continue
        translated = ("en" if HAN.search(quoted) else "zh") in languages
        spoken = _SPEECH.search(claim[max(quotation.start() - 30, 0) : quotation.start()])
        is_a_term = quotation[0].startswith("《") or (_is_short(quoted) and not spoken)
        if not (translated and is_a_term):
            yield (
                f"The quotation {quotation[0]} is not in the source word for word. "
                "Quote exactly, or drop the quotation marks; a translation takes none."
            )


def is_quoted_from(quoted: str, source: str) -> bool:
    """Word for word, apart from punctuation, case and marked omissions."""
    said = plain(source)
    return plain(quoted) in said or all(plain(piece) in said for piece in _OMISSION.split(quoted))


def _is_short(quoted: str) -> bool:
    return len(HAN.findall(quoted)) + 2 * len(re.findall("[A-Za-z]+", quoted)) <= 6
