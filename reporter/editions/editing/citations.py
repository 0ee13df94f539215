"""What a page's lines rest on, once an editor has changed some of them."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from reporter.records import Edition, Line, Role
from reporter.render.plain import one_line

OF_A_STORY: tuple[Role, ...] = ("headline", "step", "body", "why", "brief")
LEADS: tuple[Role, ...] = ("headline", "brief")
HEADLINES: tuple[Role, ...] = (*LEADS, "watched")
INBOX: tuple[Role, ...] = ("subject", "preheader")

_UNSPACED = "\u0e00-\u109f\u3040-\u9fff\uac00-\ud7af"
_PIECE = re.compile(rf"(\d+(?:[.,]\d+)*)|([{_UNSPACED}]+)|([^\W\d_{_UNSPACED}]+)")


def pieces(text: str) -> set[str]:
    """Figures, and parts of words. These need no dictionary, which the service has no room for."""
    found = set()
    for figure, unspaced, word in _PIECE.findall(text):
        found |= {unspaced[start : start + 2] for start in range(len(unspaced) - 1)}
        if figure or len(word) > 3 or word.isupper():
            found.add(figure or word.casefold()[:5])
    return found


def cited(typed: Sequence[Line], before: Edition, language: str) -> Iterator[Line]:
    """An untouched line keeps its author, and a changed one the sources of the line that it was."""
    known = {_said(x): x for x in (*before.set_aside.get(language, ()), *before.pages[language])}
    staying = set(map(_said, typed))
    for line in typed:
        role, about, text = said = _said(line)
        replaced = [x for key, x in known.items() if key not in staying and key[:2] == said[:2]]
        was = max(replaced, key=lambda x: SequenceMatcher(None, x.text, text).ratio(), default=line)
        cites = line.cites or was.cites
        yield known.get(said) or Line(role=role, about=about, text=text, cites=cites, by="editor")


def _said(line: Line) -> tuple[Role, str, str]:
    return line.role, line.about, one_line(line.text)


def stale(before: Edition, language: str, page: Sequence[Line]) -> list[Line]:
    """The untouched lines about the whole day that rest on a story which is gone or changed."""
    old, now = before.pages[language], {_gist(line) for line in page}
    lost = [x for x in old if x.about and x.role != "note" and _gist(x) not in now]
    # A new headline may turn a story round without taking any word back.
    turned = {line.about for line in lost if line.role in HEADLINES}
    turned |= {line.about for line in lost} - {line.about for line in page}
    added = pieces(" ".join(line.text for line in page if line.about and line not in old))
    story_of = {sentence.id: sentence.about for sentence in before.evidence}

    def is_stale(line: Line) -> bool:
        rests_on = {story_of.get(number) for number in line.cites}
        # What an editor wrote may speak of more than it cites.
        loose = line.by == "editor" or not line.cites
        unsaid = pieces(" ".join(x.text for x in lost if loose or x.about in rests_on)) - added
        return bool(rests_on & turned or unsaid & pieces(line.text))

    found = [x for x in page if not x.about and x.role != "note" and x in old and is_stale(x)]
    # The summary's second sentence may lean on its first, and the preheader avoids the subject.
    for roles in (("summary",), INBOX):
        together = [line for line in page if line.role in roles and line in old]
        if together and together[0] in found:
            found += together
    return [line for line in page if line in found]


def _gist(line: Line) -> tuple[str, str]:
    return line.about, "".join(re.findall(r"\w|[.,](?=\d)", line.text.casefold()))
