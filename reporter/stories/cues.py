"""What kind of piece an item is, by `config/words/cues.yaml` and its language's own phrases."""

import re
from collections.abc import Iterable, Sequence

from reporter.errors import UsageError
from reporter.language.detection import language_of
from reporter.language.rules import rules
from reporter.resources import CONFIG, customisable, overlaid

_KINDS = ("roundup", "promotion", "review", "commentary", "tick", "release", "event")
_OPENING = 150
# The edge of a word, which a phrase needs only where it starts or ends in a spaced script.
_LETTER = "[0-9A-Za-z\u00c0-\u052f]"
_EDGE = f"(?-i:(?<!{_LETTER})|(?!{_LETTER}))"

_Patterns = dict[str, re.Pattern[str]]


def cues(
    headline: str, language: str = "", opening: str = "", section: Sequence[str] = ()
) -> frozenset[str]:
    general = general_cues()
    found = frozenset(
        kind
        for patterns, text in (
            (_of_language(language or language_of(headline)), headline),
            (general["headlines"], headline),
            (general["openings"], opening[:_OPENING]),
            (general["sections"], " ".join(section)),
        )
        for kind, pattern in patterns.items()
        if pattern.search(text)
    )
    # "Senate orders safety review" is none.
    return found - {"review"} if "event" in found else found


def first_event(headline: str, language: str) -> str:
    """The word that says what happened, if there is one."""
    found = _of_language(language)["event"].search(headline)
    return found[0] if found else ""


def any_of(phrases: Iterable[str] | str, file: str) -> re.Pattern[str]:
    either = phrases if isinstance(phrases, str) else "|".join(map(str, phrases))
    try:
        # No phrase starts with a space, and saying so halves the places to try.
        return re.compile(f"(?! ){_EDGE}(?:{either or '(?!)'}){_EDGE}", re.IGNORECASE)
    except re.error as error:
        raise UsageError(f"config/{file} has a faulty regular expression: {error.msg}.") from None


@customisable
def _of_language(language: str) -> _Patterns:
    own, file = rules(language), f"languages/{language}.yaml"
    return {kind: any_of(own.listed(f"{kind}_cues"), file) for kind in _KINDS}


@customisable
def general_cues() -> dict[str, _Patterns]:
    file = "words/cues.yaml"
    headings = overlaid(CONFIG / file)
    if not all(isinstance(kinds, dict) for kinds in headings.values()):
        raise UsageError(f"config/{file}: each heading must have `kind: [phrases]` lines under it.")
    return {
        heading: {kind: any_of(phrases or (), file) for kind, phrases in kinds.items()}
        for heading, kinds in headings.items()
    }
