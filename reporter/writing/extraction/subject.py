"""A mail's subject and preheader, made of whole phrases of the page's headlines."""

import re
from collections.abc import Iterator, Sequence

from reporter.language.detection import language_of
from reporter.language.length import clipped, overflow, reading_words
from reporter.records import Line, Role
from reporter.stories.cues import cues

LIMITS: dict[Role, tuple[int, int]] = {"subject": (50, 20), "preheader": (90, 35)}
"""The house style's, in characters: English, then Chinese."""

_LONGEST = 140
_LEADING = 3
_SHORTEST_PHRASE = 4
_CLAUSE_END = re.compile(
    r"[;，；]| [-–—] |—|(?<=[a-z]{3})\. |, (?=(?i:an?|with|plus|as|\w{2,20}ing)\b)"
    r"|: (?=(?:An?|The) )|,? (?i:after|amid|while|following|despite|ahead of|because"
    r"|as (?:it|they|another)|in (?:a )?(?:bid|push|move)"
    r"|in (?:a )?new|in (?:its |the )?latest)\b"
    r"|(?<!says)(?<!said) (?i:that (?:could|would|will|can|lets))\b"
    r"|(?:(?<=illion)|(?<=\d[BMm])|(?<=\dbn)) (?=to [a-z]+ |at (?:an? )?\$)"
    r"|(?<!take)(?<!takes)(?<!took)(?<!hands)(?<!wins) (?=over (?!half|a |one )[a-z])"
)
# After "Quillon launches Heron", the rest is detail. After "Quillon signs deal", it is not.
_DEED = re.compile(
    r"(?i:\b(?:launche[sd]|unveil(?:s|ed)|release[sd]|introduce[sd]|announce[sd]|debuts|acquire[sd]"
    r"|buys|raise[sd]|invests|patche[sd]|fixe[sd]|resolves|recalls|rolls out) "
    r"(?!with |alongside )[^\s,:]+|\b(?:unveiled|launched|released)(?= with | alongside ))"
)
_DETAIL = re.compile(
    r": |, (?=an? )| (?=[Aa]s [A-Z])"
    r"|(?i:(?<!deal)(?<!ship)(?<!talks) (?=(?:with|alongside|via|amid|led by|powered by) ))"
)
# Without one of these, a rumour or a claim would read as a fact.
_HEDGE = re.compile(
    r"(?i:\b(?:report\w*|sa(?:ys?|id)|sources?|claims?|alleg\w+|rumou?r\w*|according|den\w+|but)\b)"
    r"|称|据|传|否认|辟谣|回应|不实|但"
)


def subject_lines(headlines: Sequence[Line]) -> list[Line]:
    """From headlines in page order. A story may offer several, its best first."""
    stories: dict[str, list[Line]] = {}
    for line in headlines:
        stories.setdefault(line.about, []).extend(_phrases(line))
    waiting = list(stories.values())
    lines = []
    for role, limits in LIMITS.items():
        if waiting:
            lines.append(_filled(waiting, limits).but(role=role, about=""))
    return lines


def _filled(waiting: list[list[Line]], limits: tuple[int, int]) -> Line:
    """Takes a leading story off the list, and the next one if both fit."""
    language = language_of(waiting[0][0].text)

    def fits(line: Line) -> bool:
        return overflow(line.text, limits) <= 1 and language_of(line.text) == language

    # The lead gives way only to plain news that fits where it does not.
    offers = (
        (place, line)
        for place, phrases in enumerate(waiting[:_LEADING])
        for line in phrases
        if fits(line) and (place == 0 or cues(line.text) == {"event"})
    )
    shortest = min(waiting[0], key=lambda phrase: overflow(phrase.text, limits))
    place, first = next(offers, (0, shortest))
    del waiting[place]
    for second in waiting[0] if waiting else ():
        both = ("；" if language == "zh" else "; ").join((first.text, second.text))
        if language_of(second.text) == language and overflow(both, limits) <= 1:
            waiting.pop(0)
            return first.but(text=both, cites=tuple(dict.fromkeys(first.cites + second.cites)))
    return first.but(text=clipped(first.text, _LONGEST))


def _phrases(line: Line) -> Iterator[Line]:
    """The headline, then ever shorter openings of it that still make a statement."""
    text = re.sub(r"。$|(?<=[a-z0-9]{2})\.$", "", line.text)
    yield line.but(text=text)
    ends = [*_CLAUSE_END.finditer(text)]
    if deed := _DEED.search(text):
        ends += _DETAIL.finditer(text, deed.end())
    for end in sorted({end.start() for end in ends}, reverse=True):
        opening, rest = text[:end], text[end:]
        if _stands_alone(opening) and not _HEDGE.search(rest):
            yield line.but(text=opening)


def _stands_alone(opening: str) -> bool:
    least = _SHORTEST_PHRASE * (2 if language_of(opening) == "zh" else 1)
    closed = all(opening.count(start) == opening.count(end) for start, end in ("“”", "()", "（）"))
    dependent = re.match(
        r"(?i:after|as|if|when|while|with|despite|amid)\b|继|随着|.*[后时下称]$", opening
    )
    return reading_words(opening) >= least and closed and not dependent
