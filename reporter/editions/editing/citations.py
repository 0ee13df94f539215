"""Which sources an editor's sentence rests on, so that a page's links follow its text."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from reporter.language.detection import language_of
from reporter.records import Edition, Entry, Evidence, Line, Role
from reporter.render.plain import one_line

OF_A_STORY: tuple[Role, ...] = ("headline", "step", "body", "why", "brief")

_UNSPACED = "\u0e00-\u109f\u3040-\u9fff\uac00-\ud7af"
_PIECE = re.compile(rf"(\d+(?:[.,]\d+)*)|([{_UNSPACED}]+)|([^\W\d_{_UNSPACED}]+)")
# Shares of a sentence's pieces. Below the first it tells another event; at the second, that one.
_SAME_EVENT = 0.3
_SAME_REPORT = 0.6


def pieces(text: str) -> set[str]:
    """Figures, and parts of words. These need no dictionary, which the service has no room for."""
    found = set()
    for figure, unspaced, word in _PIECE.findall(text):
        found |= {unspaced[start : start + 2] for start in range(len(unspaced) - 1)}
        if figure or len(word) > 3 or word.isupper():
            found.add(figure or word.casefold()[:5])
    return found


def cited(typed: Line, before: Edition, language: str) -> Line:
    """An untouched line keeps its author, and a changed one the sources of the line that it was."""
    text = one_line(typed.text)
    known = (*before.pages[language], *before.set_aside.get(language, ()))
    earlier = [old for old in known if (old.role, old.about) == (typed.role, typed.about)]
    if same := [old for old in earlier if one_line(old.text) == text]:
        return same[0]
    line = Line(role=typed.role, about=typed.about, text=text, by="editor")
    if line.role == "note":
        return line
    was = max(earlier, key=lambda old: SequenceMatcher(None, old.text, text).ratio(), default=None)
    if was and _share(text, was.text) >= _SAME_EVENT:
        return line.but(cites=was.cites)
    subjects = {line.about} if line.about else {old.about for old in before.pages[language]}
    source = _closest(text, [one for one in before.evidence if one.about in subjects])
    return line.but(cites=(source.id,) if source else ())


def overwritten(
    page: Sequence[Line], before: Edition, language: str
) -> tuple[list[Line], list[Entry]]:
    """A story that now tells another event is a new entry, with that event's links or none."""
    lines, entries = list(page), []
    for entry in before.stories:
        own = [line for line in page if line.about == entry.id and line.role in OF_A_STORY]
        text = " ".join(line.text for line in own)
        retyped = own and not any(line in before.pages[language] for line in own)
        if not retyped or (entry.links and _tells(text, entry, before, language)):
            continue
        taken = {line.about for line in lines}
        others = [one for one in before.evidence if one.about not in taken and "/" not in one.about]
        if source := _closest(text, others):
            new, cites = Entry(id=source.about, links=(source.link,)), [source.id]
        else:
            new, cites = Entry(id=f"{entry.id}e" if entry.links else entry.id, links=()), []
        entries.append(new)
        lines = [
            line.but(about=new.id, cites=tuple(cites) if line in own else ())
            if line.about == entry.id
            else line
            for line in lines
        ]
    return lines, entries


def _tells(text: str, entry: Entry, edition: Edition, language: str) -> bool:
    known = [
        line.text for page in edition.pages.values() for line in page if line.about == entry.id
    ]
    known += [one.text for one in edition.evidence if one.about == entry.id]
    known += [link.title for link in entry.links]
    if language_of(text, language) in {language_of(one, language) for one in known}:
        return _share(text, " ".join(known)) >= _SAME_EVENT
    # Of a translation, only Latin names among another script can be compared.
    names = " ".join(re.findall(r"[A-Za-z]+", text)) if re.search(f"[{_UNSPACED}]", text) else ""
    return not pieces(names) or _share(names, " ".join(known)) > 0


def _closest(text: str, evidence: Sequence[Evidence]) -> Evidence | None:
    best = max(evidence, key=lambda one: _share(text, one.text), default=None)
    return best if best and _share(text, best.text) >= _SAME_REPORT else None


def _share(text: str, of: str) -> float:
    own = pieces(text)
    return len(own & pieces(of)) / max(len(own), 1)
