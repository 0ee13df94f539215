"""The records that agents return. They hold ids and words; links and counts come from code."""

from collections.abc import Collection, Sequence
from typing import Literal

from pydantic import Field

from reporter.llm.request import Answer
from reporter.records import Line, Objection, Role


class Cited(Answer):
    text: str
    cites: list[int]

    def lines(self, role: Role, about: str = "") -> list[Line]:
        """None, if the writer left it empty."""
        text = " ".join(self.text.split())
        cites = tuple(dict.fromkeys(self.cites))
        return [Line(role=role, text=text, about=about, cites=cites)] if text else []


class Pick(Answer):
    event: str = ""
    items: list[int]
    read: list[int] = Field(default_factory=list)
    continues: str | None = None
    name: str | None = None


class NewsPicks(Answer):
    stories: list[Pick]
    watchlist: list[Pick] = Field(default_factory=list)
    repeats: list[Pick] = Field(default_factory=list)


class ProjectPicks(Answer):
    repos: list[str]


class Impact(Cited):
    story: str


class Upcoming(Cited):
    date: str = ""


class Analysis(Answer):
    """An overriding prompt may not ask for the keys that have defaults."""

    notes: list[Impact] = Field(default_factory=list)
    full: list[str] = Field(default_factory=list)
    keep: list[int] = Field(default_factory=list)
    impacts: list[Impact]
    trends: list[Cited]
    upcoming: list[Upcoming] = Field(default_factory=list)
    actions: list[Cited]

    @property
    def lines_wanted(self) -> set[int]:
        points = (*self.notes, *self.impacts, *self.trends, *self.upcoming, *self.actions)
        return {*self.keep, *(number for point in points for number in point.cites)}


NO_ANALYSIS = Analysis(impacts=[], trends=[], actions=[])


class WrittenStory(Answer):
    id: str
    headline: Cited
    body: list[Cited]
    why: Cited | None = None


class OneLiner(Cited):
    id: str


class WrittenPage(Answer):
    """The top of the page comes last, so that it is written from the stories."""

    stories: list[WrittenStory]
    briefs: list[OneLiner] = Field(default_factory=list)
    watchlist: list[OneLiner] = Field(default_factory=list)
    projects: list[OneLiner] = Field(default_factory=list)
    trends: list[Cited] = Field(default_factory=list)
    upcoming: list[Cited] = Field(default_factory=list)
    actions: list[Cited] = Field(default_factory=list)
    summary: list[Cited] = Field(default_factory=list)
    subject: Cited | None = None
    preheader: Cited | None = None


class ChosenAffair(Answer):
    affair: str = ""
    stories: list[int]


class ChosenAffairs(Answer):
    affairs: list[ChosenAffair]


class WrittenAffair(Answer):
    id: str
    headline: Cited
    steps: list[Cited]
    standing: Cited


class Week(Answer):
    subject: Cited
    preheader: Cited
    summary: Cited
    affairs: list[WrittenAffair]


class Backing(Answer):
    doubt: int
    quote: str


class Ruling(Answer):
    sentence: int
    reason: str | None = None
    backing: list[Backing] | None = None
    verdict: Literal["supported", Objection]


class Rulings(Answer):
    rulings: list[Ruling]


class Mended(Cited):
    sentence: int


class Revision(Answer):
    sentences: list[Mended]


class PlannedPart(Answer):
    name: str
    question: str


class Plan(Answer):
    parts: list[PlannedPart]


class Findings(Answer):
    findings: list[Cited]


class WrittenPart(Answer):
    sentences: list[Cited]


class Synthesis(Answer):
    answer: list[Cited]
    parts: list[WrittenPart]


def require_known(given: Sequence[object], known: Collection[object]) -> None:
    """A few stray ids are passed over. More show that the model did not follow."""
    if sum(id in known for id in given) * 2 <= len(given):
        raise ValueError(f"use the ids in the data, such as {next(iter(known))}")
