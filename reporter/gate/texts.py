"""A claim and its source as the checks read them."""

import html
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from linkify_it.tlds import TLDS

from reporter.language.dates import dates
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.language.quantities import quantities
from reporter.language.words import sentences, simplified, words
from reporter.records import Finding, veto

# A source as pieces that are each in one language.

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


# Anything in a sentence that a mail or chat client would turn into a link.

_REST = r"[!#-&(-;=?-Z_a-z~]"
_COMMON_ENDINGS = "(?i:com|net|org|io|ai|co|cn|dev|app|info|xyz|gov|edu|ru|uk|top)"
_ENDINGS = "|".join([*TLDS, "example", "invalid", "local", "onion", "test"]).lower()
_ALSO_FILES = (".cc", ".md", ".py", ".rs", ".sh", ".so")
_LINK = re.compile(
    rf"(?<![\w+.@-])(?:[A-Za-z][A-Za-z+]{{1,15}}://{_REST}*"
    rf"|(?i:mailto|javascript|tel):{_REST}+"
    rf"|[\w.+-]{{1,64}}@[\w-]{{1,63}}\.{_REST}+|(?:[A-Za-z0-9-]{{1,63}}\.){{1,8}}"
    # Short words with dots are abbreviations, as the Polish "m.in." is.
    rf"(?:{_COMMON_ENDINGS}|(?<=[\w-]{{3}}\.)(?:{_ENDINGS}))(?![\w-])(?:[/?#]{_REST}*)?"
    rf"|\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?:/|:\d){_REST}*)"
    rf"|(?i:https?://|www\.){_REST}+|(?<=\]\(){_REST}+",
    re.ASCII,
)
_NAME = re.compile(r"(?!www\.)[\w-]+(?:\.[\w-]+)+", re.ASCII)


def split_links(text: str, glossary: Glossary, source: str = "") -> tuple[list[str], str]:
    """The URLs, bare domains and mail addresses, and the text without them.

    A bare domain is a name if the glossary lists it, or if `source` has it and it has a capital
    or ends as files do.
    """
    found = []

    def take(match: re.Match[str]) -> str:
        link = match[0].rstrip(".,;:!?)")
        bare = rf"(?i)(?<![\w@.-])(?<!//){re.escape(link)}(?![\w/-]|\.\w)"
        like_a_name = _NAME.fullmatch(link) and (not link.islower() or link.endswith(_ALSO_FILES))
        in_source = like_a_name and re.search(bare, source, re.ASCII)
        if in_source or not glossary.without_known(link).strip("_"):
            return match[0]
        found.append(link)
        return "_" + match[0][len(link) :]

    return found, _LINK.sub(take, as_read(text))


def wrong_links(links: list[str], source: str, glossary: Glossary) -> Iterator[Finding]:
    given = {_address(link) for link in split_links(source, glossary)[0]}
    given |= {address.partition("/")[0] for address in given}
    for link in links:
        if _address(link) not in given:
            yield veto("link", f"The link {link} is not in the source.")


def as_read(text: str) -> str:
    """Without invisible characters, and with full-width letters and digits as ASCII."""
    text = "".join(sign for sign in text if unicodedata.category(sign) not in ("Cf", "Cs"))
    return re.sub(
        "[０-９Ａ-Ｚａ-ｚ．／＠％＄￥\u00a0]+",
        lambda run: unicodedata.normalize("NFKC", run[0]),
        text,
    )


def _address(link: str) -> str:
    host, slash, path = re.sub("(?i)^(?:https?://)?(?:www\\.)?", "", link).partition("/")
    return (host.lower() + slash + path).rstrip("/")


# The part of a long source that bears on a claim.


def closest_sentences(claim: str, source: str, glossary: Glossary, limit: int) -> list[str]:
    """Up to `limit` sentences in the source's order, chosen to cover all parts of the claim."""
    candidates = list(dict.fromkeys(sentences(source)))
    wanted = _marks(claim, glossary)
    shared = [_marks(sentence, glossary) & wanted for sentence in candidates]
    counts = Counter(mark for marks in shared for mark in marks)
    worth = {mark: math.log(1 + len(candidates) / count) for mark, count in counts.items()}
    left = list(range(len(candidates)))
    chosen: list[int] = []
    while left and len(chosen) < limit:
        best = max(left, key=lambda index: math.fsum(worth[mark] for mark in shared[index]))
        left.remove(best)
        chosen.append(best)
        for mark in shared[best]:
            worth[mark] /= 4
    return [candidates[index] for index in sorted(chosen)]


def _marks(text: str, glossary: Glossary) -> set[Hashable]:
    """Words, and what is the same in either language: names, figures and dates."""
    return {
        *words(text),
        *glossary.known(text),
        *((f"{float(figure.value):.1e}", figure.unit) for figure in quantities(text)),
        *(date.key for date in dates(text)),
    }
