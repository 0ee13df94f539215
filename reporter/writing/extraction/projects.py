"""One line on what a project does, from its own description."""

import re

from reporter.language.length import reading_words
from reporter.records import Evidence, Material, Project
from reporter.writing.extraction.sentences import readable

_PROJECT_WORDS = 20

_ELABORATION = re.compile(
    r"—|[;；，]|: |, (?=(?:\w{2,20}ing|built|with|so|which)\b)| (?=(?:that|which) )"
)
_NAMED = re.compile(r"([^:：]{1,30}?)(?:: |：|,? is )(?=.{10})")


def best_description(project: Project, material: Material, language: str) -> Evidence | None:
    """The first sentence that says what the project is, rather than sells it."""
    own = [one for one in material.evidence_on(project.repo) if one.link.url == project.url]
    phrases = [one.but(text=_essence(one.text, project)) for one in readable(own, language)]
    return min(
        phrases, key=lambda one: (reading_words(one.text) < 3, _sells(one.text)), default=None
    )


def _sells(text: str) -> bool:
    return re.search(r"[!！?？]|\b(?:[Yy]ou|I|[Ww]e)\b(?!-)|^(?:There|No|Stop)\b", text) is not None


def _essence(text: str, project: Project) -> str:
    """Without the name that the page already shows, and without a long list of features."""
    owner, _, name = map(_letters, project.repo.partition("/"))
    named = _NAMED.match(text)
    if named and (_letters(named[1]).endswith(name) or owner.startswith(_letters(named[1]))):
        text = text[named.end() :]
    if text.split()[0].islower():
        text = text[0].upper() + text[1:]
    if reading_words(text) <= _PROJECT_WORDS:
        return text
    openings = (text[: found.start()] for found in _ELABORATION.finditer(text))
    return next((opening for opening in openings if reading_words(opening) >= 5), text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
