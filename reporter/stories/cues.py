"""What kind of piece an item is, by the phrases in `config/words/cues.yaml`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from reporter.errors import UsageError
from reporter.language.detection import language_of
from reporter.resources import CONFIG, overlaid, overrides_in_use

_FILE = "words/cues.yaml"
# The edge of a word, which a phrase needs only where it starts or ends in a spaced script.
_LETTER = "[0-9A-Za-z\u00c0-\u052f]"
_EDGE = f"(?-i:(?<!{_LETTER})|(?!{_LETTER}))"


def cues(
    headline: str, language: str = "", opening: str = "", section: Sequence[str] = ()
) -> frozenset[str]:
    overrides = overrides_in_use()
    found = frozenset(
        kind
        for heading, text in (
            ("any", headline),
            (language or language_of(headline), headline),
            ("openings", opening[:150]),
            ("sections", " ".join(section)),
        )
        for kind, pattern in _patterns(heading, overrides).items()
        if pattern.search(text)
    )
    # "Senate orders safety review" is none.
    return found - {"review"} if "event" in found else found


def first_event(headline: str, language: str) -> str:
    """The word that says what happened, if there is one."""
    pattern = _patterns(language, overrides_in_use()).get("event")
    found = pattern and pattern.search(headline)
    return found[0] if found else ""


def any_of(phrases: Iterable[str], file: str) -> re.Pattern[str]:
    try:
        return re.compile(f"{_EDGE}(?:{'|'.join(map(str, phrases)) or '(?!)'}){_EDGE}", re.I)
    except re.error as error:
        raise UsageError(f"{file} has a faulty regular expression: {error.msg}.") from None


@cache
def _patterns(heading: str, overrides: Path | None) -> dict[str, re.Pattern[str]]:
    kinds = _headings(overrides).get(heading, {})
    return {kind: any_of(phrases, f"config/{_FILE}") for kind, phrases in kinds.items()}


@cache
def _headings(overrides: Path | None) -> dict[str, Any]:
    return overlaid(CONFIG / _FILE, overrides)
