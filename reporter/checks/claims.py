"""What code can tell about a claim and its source, with no model."""

import re

from reporter.checks.figures import wrong_dates, wrong_digits, wrong_figures
from reporter.checks.names import wrong_known_names, wrong_other_names, wrong_versions
from reporter.checks.overstatement import wrong_wording
from reporter.checks.quotes import wrong_quotes
from reporter.checks.urls import split_links, visible, wrong_links
from reporter.language.capitals import HAN
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.records import Finding, doubt, veto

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
    wording: bool = True,
    language: str | None = None,
) -> list[Finding]:
    """The problems, in words that a writer can act on. None means that it is supported.

    `context` holds further names, figures and dates that the claim may use. Without `wording`
    it may say more than the source does, as an opinion will.
    """
    if len(claim) > LONGEST_CLAIM or len(source) > LONGEST_SOURCE:
        limits = f"a claim may have {LONGEST_CLAIM:,} characters and a source {LONGEST_SOURCE:,}"
        return [veto("form", f"Too long to check: {limits}.")]
    links, claim = split_links(_PREAMBLE.sub("", claim), glossary)
    source = visible(source)
    backing = f"{source}\n{context}"
    problems = [veto("link", found) for found in wrong_links(links, source, glossary)]
    problems += (veto("quotation", found) for found in wrong_quotes(claim, source, glossary))
    problems += (doubt("name", found) for found in wrong_known_names(claim, backing, glossary))
    problems += (veto("figure", found) for found in wrong_versions(claim, backing))
    figures = _without_numbered_names(claim, glossary)
    if (language or language_of(claim)) in ("en", "zh"):
        given = _without_numbered_names(backing, glossary)
        problems += (veto("figure", found) for found in wrong_figures(figures, given))
        problems += (doubt("date", found) for found in wrong_dates(claim, backing))
        names = wrong_other_names(claim, source, context, glossary)
        problems += (doubt("name", found) for found in names)
        if wording:
            problems += (
                doubt("wording", found) for found in wrong_wording(claim, source, glossary)
            )
    else:
        problems += (doubt("figure", found) for found in wrong_digits(figures, backing))
    return list(dict.fromkeys(problems))


def _without_numbered_names(text: str, glossary: Glossary) -> str:
    """36Kr states no figure, and the 周 of a Chinese name is not a week."""
    letters = list(text)
    for _, start, end in glossary.mentions(text):
        if any(sign.isdigit() or HAN.match(sign) for sign in text[start:end]):
            letters[start:end] = "_" * (end - start)
    return "".join(letters)
