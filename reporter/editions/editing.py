"""An edition as plain text for an editor to change, and the changed text as an edition."""

import re
from collections.abc import Iterator, Sequence
from typing import cast, get_args

from reporter.checks.lines import check_line
from reporter.errors import UsageError
from reporter.language.names import Glossary
from reporter.records import Edition, Line, Material, Role, Story

_HELP = """\
# One sentence a line, after its label. Save and close to finish.
# Fix a sentence in place. Move a story's lines to reorder it, and delete them to drop it;
# the other languages follow. Add a line `note: ...` for the page, or `s1 note: ...` for a story.
"""
_LANGUAGE = re.compile(r"\[(\w+)\]")
_LINE = re.compile(r"(?:(?P<about>[\w./-]+) +)?(?P<role>[a-z]+) *[:：](?P<text>.*)")
_OF_A_STORY = ("headline", "body", "why", "brief")
_LEADS = ("headline", "brief")


def write_out(edition: Edition) -> str:
    rows = [_HELP]
    for language, page in edition.pages.items():
        rows.append(f"[{language}]")
        for before, line in zip((None, *page), page, strict=False):
            gap = "\n" if before and before.about != line.about else ""
            rows.append(gap + f"{line.about} {line.role}: {line.text}".lstrip())
        rows.append("")
    return "\n".join(rows)


def read_back(text: str, edition: Edition) -> Edition:
    pages = _parsed(text, edition)
    orders = {language: _order(page) for language, page in pages.items()}
    dropped = {
        about
        for language, page in edition.pages.items()
        for about in {line.about for line in page} - {line.about for line in pages[language]}
    } - {""}
    moved = [
        language
        for language, page in edition.pages.items()
        if orders[language] != [about for about in _order(page) if about in orders[language]]
    ]
    for language, page in pages.items():
        kept = [line for line in page if line.about not in dropped]
        if orphans := {line.about for line in kept if line.role in _OF_A_STORY} - {*_order(kept)}:
            raise UsageError(f"[{language}] {min(orphans)} needs a headline or a brief line.")
        follows = moved and language not in moved
        pages[language] = _sorted(kept, orders[moved[0]]) if follows else kept
    if not any(line.about for page in pages.values() for line in page):
        raise UsageError("No story or project is left. Leave the edition unapproved instead.")
    return edition.but(
        pages={language: tuple(page) for language, page in pages.items()},
        stories=tuple(entry for entry in edition.stories if entry.id not in dropped),
        projects=tuple(project for project in edition.projects if project.repo not in dropped),
    )


def warnings(before: Edition, after: Edition, glossary: Glossary) -> Iterator[str]:
    """What the gate's checks make of the editor's changes. The editor decides."""
    stories = tuple(Story(id=e.id, items=(), project=e.project) for e in before.stories)
    material = Material(
        stories=stories, projects=before.projects, themes=before.themes, evidence=before.evidence
    )
    gone = {entry.id for entry in before.stories} - {entry.id for entry in after.stories}
    of_gone = {sentence.id for sentence in before.evidence if sentence.about in gone}
    for language, page in after.pages.items():
        for line in page:
            problems = []
            if line not in before.pages[language] and line.role != "note":
                problems = [
                    *map(str, check_line(line.but(by="model"), language, material, glossary))
                ]
            if not line.about and of_gone & set(line.cites):
                problems.append("it rests on a story that you dropped")
            for problem in problems:
                yield f"[{language}] {line.text}\n    {problem}"


def _parsed(text: str, edition: Edition) -> dict[str, list[Line]]:
    pages: dict[str, list[Line]] = {}
    language = None
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        if not row or row.startswith("#"):
            continue
        if (heading := _LANGUAGE.fullmatch(row)) and heading[1] in edition.pages:
            language = heading[1]
            pages.setdefault(language, [])
        elif language and (found := _LINE.fullmatch(row)) and found["role"] in get_args(Role):
            line = Line(
                role=cast(Role, found["role"]),
                about=found["about"] or "",
                text=" ".join(found["text"].split()),
            )
            if not _belongs(line, edition):
                raise UsageError(f"Line {number}: `{row[:40]}` names no story or project here.")
            pages[language] += [_as_edited(line, edition, language)] if line.text else []
        else:
            raise UsageError(
                f"Line {number} has no label such as `s1 body:` or `note:`: {row[:40]}"
            )
    if missing := [language for language in edition.pages if language not in pages]:
        raise UsageError(f"The [{missing[0]}] page is missing.")
    return {language: pages[language] for language in edition.pages}


def _belongs(line: Line, edition: Edition) -> bool:
    stories = {entry.id for entry in edition.stories}
    if line.role == "project":
        attached = (entry.project for entry in edition.stories if entry.project)
        return line.about in {project.repo for project in (*edition.projects, *attached)}
    if line.role in _OF_A_STORY:
        return line.about in stories
    return not line.about or (line.role == "note" and line.about in stories)


def _as_edited(line: Line, edition: Edition, language: str) -> Line:
    """An untouched line keeps its author. A changed one cites what its story or section did."""
    place = (line.role, line.about)
    earlier = [old for old in edition.pages[language] if (old.role, old.about) == place]
    if same := [old for old in earlier if " ".join(old.text.split()) == line.text]:
        return same[0]
    cites = {number for old in earlier for number in old.cites}
    cites |= {sentence.id for sentence in edition.evidence if sentence.about == line.about}
    return line.but(by="editor", cites=() if line.role == "note" else tuple(sorted(cites)))


def _order(page: Sequence[Line]) -> list[str]:
    return list(dict.fromkeys(line.about for line in page if line.role in _LEADS))


def _sorted(page: Sequence[Line], order: Sequence[str]) -> list[Line]:
    """Story lines change places among themselves; the rest stay where they are."""
    moving = iter(sorted((x for x in page if x.about in order), key=lambda x: order.index(x.about)))
    return [next(moving) if line.about in order else line for line in page]
