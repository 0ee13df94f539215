"""The records that agents return. They hold ids and words; links and counts come from code."""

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
    ids: list[str]
    why: str = ""


class NewsPicks(Answer):
    stories: list[Pick]


class ProjectPicks(Answer):
    repos: list[str]


class Impact(Cited):
    story: str


class Upcoming(Cited):
    date: str = ""


class Analysis(Answer):
    """An overriding prompt may not ask for the keys that have defaults."""

    thin: list[str] = Field(default_factory=list)
    impacts: list[Impact]
    trends: list[Cited]
    upcoming: list[Upcoming] = Field(default_factory=list)
    actions: list[Cited]


NO_ANALYSIS = Analysis.model_construct(impacts=[], trends=[], actions=[])


class WrittenStory(Answer):
    id: str
    headline: Cited
    body: list[Cited]
    why: Cited | None = None


class WrittenStories(Answer):
    stories: list[WrittenStory]


class OneLiner(Cited):
    id: str


class Frame(Answer):
    subject: Cited
    preheader: Cited
    summary: list[Cited]
    briefs: list[OneLiner]
    projects: list[OneLiner]
    trends: list[Cited]
    upcoming: list[Cited] = Field(default_factory=list)
    actions: list[Cited]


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


class Plan(Answer):
    market: str
    competitors: str
    users: str


class Findings(Answer):
    findings: list[Cited]


class Synthesis(Answer):
    answer: list[Cited]
    market: list[Cited]
    competitors: list[Cited]
    users: list[Cited]
