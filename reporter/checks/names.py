"""Whether the names and versions in a claim are in its source."""

import re
from collections import defaultdict
from collections.abc import Iterator

from reporter.checks.texts import Text
from reporter.language.capitals import is_common, plain, proper_names
from reporter.language.local_figures import in_english
from reporter.language.names import Glossary
from reporter.language.rules import rules
from reporter.records import Finding, doubt, veto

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
