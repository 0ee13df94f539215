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
) -> list[str]:
    """The problems, in words that a writer can act on. None means that it is supported.

    `context` holds further names, figures and dates that the claim may use. Without `wording`
    it may say more than the source does, as an opinion will.
    """
    if len(claim) > LONGEST_CLAIM or len(source) > LONGEST_SOURCE:
        return [
            f"Too long to check: a claim may have {LONGEST_CLAIM:,} characters "
            f"and a source {LONGEST_SOURCE:,}."
        ]
    links, claim = split_links(_PREAMBLE.sub("", claim), glossary)
    source = visible(source)
    backing = f"{source}\n{context}"
    problems = [*wrong_links(links, source, glossary), *wrong_quotes(claim, source, glossary)]
    problems += wrong_known_names(claim, backing, glossary)
    problems += wrong_versions(claim, backing)
    figures = _without_numbered_names(claim, glossary)
    if (language or language_of(claim)) in ("en", "zh"):
        problems += wrong_figures(figures, _without_numbered_names(backing, glossary))
        problems += wrong_dates(claim, backing)
        problems += wrong_other_names(claim, source, context, glossary)
        problems += wrong_wording(claim, source, glossary) if wording else []
    else:
        problems += wrong_digits(figures, backing)
    return list(dict.fromkeys(problems))


def _without_numbered_names(text: str, glossary: Glossary) -> str:
    """36Kr states no figure, and the 周 of a Chinese name is not a week."""
    letters = list(text)
    for _, start, end in glossary.mentions(text):
        if any(sign.isdigit() or HAN.match(sign) for sign in text[start:end]):
            letters[start:end] = "_" * (end - start)
    return "".join(letters)
