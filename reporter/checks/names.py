"""Whether the companies, people, products and places that a claim names are in its source."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from reporter.checks.source_names import SourceNames, listed_names, source_names
from reporter.checks.texts import Text, joined
from reporter.checks.unlisted_names import chinese_names, opening_word, unlisted_names
from reporter.language.capitals import HAN, is_common, proper_names
from reporter.language.cldr import home_country
from reporter.language.dictionary import well_known_names
from reporter.language.local_figures import in_english
from reporter.language.names import Glossary
from reporter.language.respelling import looks_like_pinyin
from reporter.records import Finding, doubt, veto

_MOST_TOLD = 10
_TITLE = re.compile(r"\b[A-Z][a-z]{1,20}(?: (?:(?:of|and|for|the) ){0,2}[A-Z][a-z]{1,20}){1,7}")
_VERSION = re.compile(
    r"\b([a-z]?[A-Z][A-Za-z]{2,20})[ -]?[Vv]?(\d{1,2}(?:\.\d{1,3})*+)"
    r"(?![\w%]|,\d|-[a-z]| ?[年月日万亿个名款家])",
    re.ASCII,
)
_ABSTRACT = re.compile(r"[A-Z][a-z]{2,}(?:ion|ment|ity|ities|ics|ical|ial|nce|ing)s?")
_NO_SUBJECT = re.compile("^(?:传|曝|消息称|机构|报告|研究|分析师|外媒)")


def wrong_names(
    claim: Text,
    source: tuple[Text, ...],
    context: tuple[Text, ...],
    glossary: Glossary,
    retells: bool,
) -> Iterator[Finding]:
    """Only ever doubts: a name has more spellings than code can know."""
    given = source_names(source, context, glossary)
    listed, rest = listed_names(claim, glossary)
    # Figures are no names, though German gives their units capitals and Japanese writes GPU1万.
    rest = re.sub(r"[A-Z]{3}¤|\d+(?=[万亿])", "_", in_english(rest, claim.language))
    # Nor is the country of a currency: 越南盾.
    listed = {name: keys for name, keys in listed.items() if name in in_english(*claim)}
    rest = _TITLE.sub(lambda title: "_" if given.abbreviates(title[0]) else title[0], rest)
    others = Text(rest, claim.language)

    names = dict.fromkeys(unlisted_names(others, guess=retells))
    unknown = [*islice((name for name in names if not given.has(name, claim.language)), _MOST_TOLD)]
    if claim.language == "en" and given.languages - {"en"}:
        unknown = _beyond_translation(unknown, claim, source, given, glossary)
    missing = [*_missing_listed(listed, claim.language, given), *unknown]

    if claim.language == "zh" and (retells or "zh" in given.languages):
        for name in chinese_names(rest, joined(source)):
            # A short guess may start with a stray character, and a long name ends in its kind.
            telling = name[-2:] if len(name) < 4 else name[:2]
            missing += [] if telling in given.text or given.has(name, "zh") else [name]
    if retells and not missing:
        lost = (name for name in given.subjects if name not in claim.text)
        word = opening_word(others, lost, joined(source))
        missing += [word] if word and not given.has(word, claim.language) else []
    for name in dict.fromkeys(missing):
        yield doubt("name", f"The name “{name}” was not found in the source.")


def _missing_listed(
    listed: dict[str, set[str]], language: str, given: SourceNames
) -> Iterator[str]:
    # A country's own press leaves it unsaid, so it may be added unless it takes another's place.
    replaces = given.countries - {key for keys in listed.values() for key in keys}
    unsaid = set() if replaces else set(map(home_country, given.languages))
    for written, keys in listed.items():
        is_a_word = written[0].isupper() and " " not in written
        if not (
            keys & unsaid or given.has_listed(keys) or (is_a_word and given.has(written, language))
        ):
            yield written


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


def _beyond_translation(
    names: list[str], claim: Text, source: tuple[Text, ...], given: SourceNames, glossary: Glossary
) -> list[str]:
    """Without the English names that could stand for ones that the source has in its own words."""
    dropped = [word for word in proper_names(joined(source)) if word not in claim.text]

    def is_generic(word: str) -> bool:
        if re.fullmatch("[A-Z]{2,4}s?", word):
            return not any(map(str.isupper, dropped))
        abstract = _ABSTRACT.fullmatch(word) and not looks_like_pinyin(word)
        return is_common(word, "translated") or bool(abstract)

    left = [
        name
        for name in names
        if not all(is_generic(word) or given.has(word, "en") for word in name.split())
    ]
    # A firm's English name cannot be told from its Chinese one. One such name is allowed: that of
    # the story's subject, or any if the source has none in Latin letters that it could replace.
    if not left or "zh" not in given.languages or re.search(r"\d", left[0]):
        return left
    if left[0] in well_known_names():  # The dictionary would have found it in the source.
        return left
    headline = _NO_SUBJECT.sub("_", glossary.without_known(source[0].text.removeprefix("中国")))
    replaces = any(name in headline.partition("\n")[0] for name in dropped)
    is_subject = left[0] in claim.text[: len(left[0]) + 20] and HAN.match(headline) and not replaces
    is_chinese = any(map(looks_like_pinyin, left[0].split()))
    return left[1:] if (is_subject or not dropped) and not is_chinese else left
