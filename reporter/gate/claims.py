"""What code can tell about a claim and its source, with no model."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate

import regex

from reporter.gate.figures import wrong_dates, wrong_figures
from reporter.gate.texts import Text, as_read, joined, split_links, text_in, texts, wrong_links
from reporter.language.detection import language_of
from reporter.language.local_figures import in_english
from reporter.language.names import HAN, Glossary, is_common, plain, proper_names
from reporter.language.rules import rules
from reporter.language.words import simplified
from reporter.records import Finding, doubt, veto
from reporter.resources import CONFIG, read_yaml

LONGEST_CLAIM = 10_000
LONGEST_SOURCE = 200_000
# A model's "Here is a summary in 80 words:" speaks of the text and not of the news.
_PREAMBLE = re.compile(r"^(?:\w{1,12}[!,] )?Here(?: is|['’]s) [^:\n]{0,20}summary[^:\n]{0,60}:\s*")


def check_claim(
    claim: str,
    source: str,
    glossary: Glossary,
    *,
    context: str = "",
    language: str | None = None,
) -> list[Finding]:
    """The vetoes and doubts. None means that it is supported.

    `context` holds further names, and figures and dates in English, that the claim may use.
    """
    if len(claim) > LONGEST_CLAIM or len(source) > LONGEST_SOURCE:
        limits = f"a claim may have {LONGEST_CLAIM:,} characters and a source {LONGEST_SOURCE:,}"
        return [veto("form", f"Too long to check: {limits}.")]
    links, claim = split_links(_PREAMBLE.sub("", claim), glossary, f"{source}\n{context}")
    source = as_read(source)
    given, known = texts(source), (Text(context, "en"),)
    said = text_in(language or language_of(claim, given[0].language if given else ""), claim)
    found = [
        *(wrong_links(links, source, glossary) if links else ()),
        *wrong_quotes(said, given, glossary),
        *wrong_names(said, joined((*given, *known)), glossary),
        *wrong_versions(said.text, joined((*given, *known))),
        *wrong_figures(said, given, known, glossary),
        *wrong_dates(said, given, known),
        *dropped_labels(said.text, source),
    ]
    return list(dict.fromkeys(found))


# Whether what a claim puts in quotation marks is in its source, word for word.

QUOTATION = re.compile(
    r'„[^„“”"]{1,1000}[“”"]|»(?=\w)[^«»]{1,1000}«|'
    r'“[^“”]{1,1000}”|(?<![0-9])"[^"]{1,1000}"|「[^「」]{1,1000}」|『[^『』]{1,1000}』|《[^《》]{1,200}》'
    r"|«[^«»]{1,1000}»|(?<![A-Za-z0-9.,])['‘](?=\w)(?:[^'‘’\n]|['’](?=[a-z])){1,300}['’](?![A-Za-z])"
)
_OMISSION = re.compile(r"\.{3}|…+|\[[^\[\]]{0,40}\]")
_NOT = re.compile(r"n['’]t\b")
# In a script with no capitals, words may not be spaced, so each sign stands alone.
_WORD = regex.compile(r"[\p{LC}\p{M}]+|\d+|\S")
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
    quoted, (said, edges) = _NOT.sub("not", quoted), _run_together(source)

    def has(piece: str) -> bool:
        found = regex.finditer(plain(piece), said, overlapped=True)
        return any(edges.issuperset(one.span()) for one in found)

    return has(quoted) or all(map(has, _OMISSION.split(quoted)))


@lru_cache(maxsize=4)
def _run_together(source: str) -> tuple[str, set[int]]:
    """Its letters and digits, and where words begin and end: "unsafe" does not say "safe"."""
    words = [plain(word) for word in _WORD.findall(_NOT.sub(" not", source))]
    return "".join(words), {0, *accumulate(map(len, words))}


def _is_short(quoted: str) -> bool:
    return len(HAN.findall(quoted)) + 2 * len(re.findall(r"\w+", HAN.sub(" ", quoted))) <= 6


# Whether the names and versions in a claim are in its source.

_MOST_TOLD = 10
# A name's ending changes with its case or into an adjective: Ukraine, Ukrainian, Ukrainę.
_ROOT = 5
_VERSION = re.compile(
    r"\b([a-z]?[A-Z][A-Za-z]{2,20})[ -]?[Vv]?(\d{1,2}(?:\.\d{1,3})*+)"
    r"(?![\w%]|,\d|-[a-z]| ?[年月日万亿个名款家])",
    re.ASCII,
)


def wrong_names(claim: Text, source: str, glossary: Glossary) -> Iterator[Finding]:
    """Only ever doubts: a name has more spellings than code can know."""
    known = glossary.known(source)
    letters = plain(" ".join([source, *(one for name in known for one in glossary.aliases(name))]))
    missing = [
        claim.text[start:end]
        for name, start, end in glossary.mentions(claim.text)
        if not any(plain(alias) in letters for alias in glossary.aliases(name))
    ]
    if not rules(claim.language).get("capitalises_nouns"):
        # A currency's code is no name.
        rest = re.sub(
            "[A-Z]{3}¤", "_", in_english(glossary.without_known(claim.text), claim.language)
        )
        missing += (
            name
            for name in proper_names(rest)
            if any(plain(word)[:_ROOT] not in letters for word in name.split())
        )
    for name in list(dict.fromkeys(missing))[:_MOST_TOLD]:
        yield doubt("name", f"The name “{name}” was not found in the source.")


def wrong_versions(claim: str, source: str) -> Iterator[Finding]:
    """The 4 of "Lumen 4" may be elsewhere in a source that only knows Lumen 3."""
    given: defaultdict[str, set[str]] = defaultdict(set)
    for name, number in _VERSION.findall(source):
        given[name.lower()] |= {number, number.removesuffix(".0")}
    for version in _VERSION.finditer(claim):
        name, number = version.groups()
        numbers = given[name.lower()]
        if numbers and number not in numbers and not is_common(name) and version[0] not in source:
            # Any capitalised word may precede a number, so only an absent number is a proof.
            found = doubt if re.search(rf"(?<![\d.]){re.escape(number)}(?!\d)", source) else veto
            yield found("figure", f"The version “{version[0]}” is not in the source.")


# Whether a claim keeps the sense of a label such as `[Rumor]` on its source's headline.


def dropped_labels(claim: str, source: str) -> Iterator[Finding]:
    """Only doubts, since there are more ways to keep a label's sense than can be listed."""
    for item in source.split("\n\n"):
        headline = simplified(item.partition("\n")[0][:500]).strip()
        for label, sense in _kinds():
            if (found := label.search(headline)) and not sense.search(claim):
                yield doubt("wording", f"The source's headline is labelled “{found[1]}”: say so.")


@cache
def _kinds() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """A label is a whole part of a headline: in brackets, or set off at one end."""
    return [
        (
            re.compile(
                rf"(?i)(?:^|[\[【(（|｜丨]| [-–—]) ?({label}) ?(?:$|[\]】)）|｜丨:：!！]|[-–—] )"
            ),
            re.compile(f"(?i){label}|{sense}"),
        )
        for label, sense in read_yaml(CONFIG / "words" / "labels.yaml").values()
    ]
