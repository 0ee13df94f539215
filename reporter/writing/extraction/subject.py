"""A mail's subject and preheader, made of the page's own headlines or whole openings of them."""

import re
from collections.abc import Iterator, Sequence

from reporter.language.detection import language_of
from reporter.language.headlines import has_label
from reporter.language.length import overflow, reading_words
from reporter.language.rules import rules
from reporter.records import Line, Role

LIMITS: dict[Role, tuple[int, int]] = {"subject": (50, 20), "preheader": (90, 35)}
"""The house style's, in letters and then in full-width characters."""

_SHORTEST_PHRASE = 4
# A question, a quotation or a second statement may reverse what stands before it.
_TURN = re.compile(r"[?？:：;—–\"“”„«»‘「(（]| '| - |\. ")


def subject_lines(headlines: Sequence[Line]) -> list[Line]:
    """From headlines in page order."""
    waiting = [list(_phrases(line)) for line in headlines]
    return [
        _filled(waiting, limits).but(role=role, about="")
        for role, limits in LIMITS.items()
        if waiting
    ]


def _filled(waiting: list[list[Line]], limits: tuple[int, int]) -> Line:
    """Takes the first story off the list, and the next one too if both fit."""
    phrases = waiting.pop(0)
    first = next((one for one in phrases if overflow(one.text, limits) <= 1), phrases[-1])
    language = language_of(first.text)
    semicolon = "；" if rules(language).get("full_width") else "; "
    for second in waiting[0] if waiting else ():
        both = first.text + semicolon + second.text
        # One story's label would seem to be the other's too.
        alike = language_of(second.text) == language
        if alike and overflow(both, limits) <= 1 and not any(map(has_label, both.split(semicolon))):
            waiting.pop(0)
            return first.but(text=both, cites=tuple(dict.fromkeys(first.cites + second.cites)))
    return first


def _phrases(line: Line) -> Iterator[Line]:
    """The headline, then ever shorter openings of it that mean what they meant in the whole."""
    text = re.sub(r"(?<=.)。$|(?<=[a-z0-9]{2})\.$", "", line.text)
    yield line.but(text=text)
    if has_label(text):
        return
    own = rules(language_of(text))
    least = _SHORTEST_PHRASE * (1.5 if own.get("full_width") else 1)
    for end in reversed(list(own.pattern("clause_ends").finditer(text))):
        opening, rest = text[: end.start()], text[end.start() :]
        changes = _TURN.search(text) or own.pattern("hedges").search(rest)
        unfinished = own.pattern("dependent_clauses").search(opening)
        if reading_words(opening) >= least and not (changes or unfinished):
            yield line.but(text=opening)
