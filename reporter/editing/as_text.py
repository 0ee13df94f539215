"""An edition as plain text for an editor to change, and the changed text as an edition."""

import re
from typing import cast, get_args

from reporter.editing.changes import belongs, revised
from reporter.errors import UsageError
from reporter.records import Edition, Line, Role

_HELP = """\
# One sentence a line, after its label. Save and close to finish.
# Fix a sentence in place. Move a story's lines to reorder it, and delete them to drop it;
# the other languages follow. Add a line `note: ...` for the page, or `ID note: ...` for a story.
# If a story's sources no longer say what you wrote, add `ID sources: none` to take its links off.
"""
_SET_ASIDE = (
    "\n# Taken off, since they rested on something that changed. Remove a # to restore one."
)
_LANGUAGE = re.compile(r"\[([\w-]+)\]")
_UNSOURCED = re.compile(r"(\S+) +sources *[:：] *none")
_LINE = re.compile(
    rf"(?:(?P<about>\S+) +)??(?P<role>{'|'.join(get_args(Role))}) *[:：](?P<text>.*)"
)


def write_out(edition: Edition, heading: str = "") -> str:
    """`heading` says which edition this is."""
    rows = [f"# {heading}\n{_HELP}" if heading else _HELP]
    for language, page in edition.pages.items():
        rows.append(f"[{language}]")
        for before, line in zip((None, *page), page, strict=False):
            gap = "\n" if before and before.about != line.about else ""
            rows.append(gap + _labelled(line))
        if aside := edition.set_aside.get(language):
            rows += [_SET_ASIDE, *(f"# {_labelled(line)}" for line in aside)]
        rows.append("")
    return "\n".join(rows)


def read_back(text: str, edition: Edition) -> Edition:
    pages: dict[str, list[Line]] = {}
    language, unsourced = None, set()
    for number, row in enumerate(map(str.strip, text.split("\n")), 1):
        if not row or row.startswith("#"):
            continue
        if (heading := _LANGUAGE.fullmatch(row)) and heading[1] in edition.pages:
            language = heading[1]
            pages.setdefault(language, [])
        elif (found := _UNSOURCED.fullmatch(row)) and found[1] in {e.id for e in edition.stories}:
            unsourced.add(found[1])
        elif language and (found := _LINE.fullmatch(row)):
            role, about = cast(Role, found["role"]), found["about"] or ""
            line = Line(role=role, about=about, text=found["text"].strip())
            if not belongs(line, edition):
                raise UsageError(f"Line {number}: `{row[:40]}` names no story or project here.")
            pages[language] += [line] if line.text else []
        else:
            raise UsageError(
                f"Line {number} has no label such as `ID body:` or `note:`: {row[:40]}"
            )
    if missing := [language for language in edition.pages if language not in pages]:
        raise UsageError(f"The [{missing[0]}] page is missing.")
    return revised(edition, {language: pages[language] for language in edition.pages}, unsourced)


def _labelled(line: Line) -> str:
    return " ".join(f"{line.about} {line.role}: {line.text}".split())
