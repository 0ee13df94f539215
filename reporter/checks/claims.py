"""What code can tell about a claim and its source, with no model."""

import re

from reporter.checks.dates import wrong_dates
from reporter.checks.figures import wrong_figures
from reporter.checks.labels import dropped_labels
from reporter.checks.names import wrong_names, wrong_versions
from reporter.checks.quotes import wrong_quotes
from reporter.checks.texts import Text, joined, text_in, texts
from reporter.checks.urls import split_links, visible, wrong_links
from reporter.language.detection import language_of
from reporter.language.names import Glossary
from reporter.records import Finding, veto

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
    source = visible(source)
    given, known = texts(source), (Text(context, "en"),)
    language = re.split("[-_]", language or "")[0].lower()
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
