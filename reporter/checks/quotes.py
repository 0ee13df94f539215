"""Whether what a claim puts in quotation marks is in its source, word for word."""

import re
from collections.abc import Iterator

from reporter.checks.texts import Text, joined
from reporter.language.capitals import HAN, plain
from reporter.language.names import Glossary
from reporter.records import Finding, doubt, veto

QUOTATION = re.compile(
    r'„[^„“”"]{1,1000}[“”"]|»(?=\w)[^«»]{1,1000}«|'
    r'“[^“”]{1,1000}”|(?<![0-9])"[^"]{1,1000}"|「[^「」]{1,1000}」|『[^『』]{1,1000}』|《[^《》]{1,200}》'
    r"|«[^«»]{1,1000}»|(?<![A-Za-z0-9.,])['‘](?=\w)(?:[^'‘’\n]|['’](?=[a-z])){1,300}['’](?![A-Za-z])"
)
_OMISSION = re.compile(r"\.{3}|…+|\[[^\[\]]{0,40}\]")
_NOT = re.compile(r"n['’]t\b")
_SPEECH = re.compile(
    r"(?:\b(?:said|says|saying|wrote|told \w+)|(?<![俗简名])称|说|表示|直言)[,:，： ]*$"
)


def wrong_quotes(claim: Text, source: tuple[Text, ...], glossary: Glossary) -> Iterator[Finding]:
    """Changed speech is vetoed. A term or title in quotation marks is at most doubted."""
    said = joined(source)
    translated = any(piece.language != claim.language for piece in source)
    for quotation in QUOTATION.finditer(claim.text):
        quoted = quotation[0][1:-1]
        short = _is_short(quoted)
        if is_quoted_from(quoted, said) or (
            short and is_quoted_from(glossary.without_known(quoted), said)
        ):
            continue
        spoken = _SPEECH.search(claim.text[max(quotation.start() - 30, 0) : quotation.start()])
        is_a_term = quotation[0][0] in "《『" or (short and not spoken)
        if not (translated and is_a_term):
            is_speech = spoken or not (is_a_term or translated)
            yield (veto if is_speech else doubt)(
                "quotation",
                f"The quotation {quotation[0]} is not in the source word for word. "
                "Quote exactly, or drop the quotation marks; a translation takes none.",
            )


def is_quoted_from(quoted: str, source: str) -> bool:
    """Word for word, apart from punctuation, case, "n't" and marked omissions."""
    quoted, said = _NOT.sub("not", quoted), plain(_NOT.sub("not", source))
    return plain(quoted) in said or all(plain(piece) in said for piece in _OMISSION.split(quoted))


def _is_short(quoted: str) -> bool:
    return len(HAN.findall(quoted)) + 2 * len(re.findall(r"\w+", HAN.sub(" ", quoted))) <= 6
