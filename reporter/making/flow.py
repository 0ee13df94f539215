"""The way of an edition. `reporter flow` draws it."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, TypeVar

from pydantic import PrivateAttr

from reporter.gate.loop import Draft
from reporter.making.assembly import assembled
from reporter.making.checkpoints import Articles, News, Projects
from reporter.making.steps import Steps
from reporter.parallel import each
from reporter.records import Edition, Material, Picks, Project
from reporter.stories.evidence import to_read, with_evidence
from reporter.stories.projects import attach
from reporter.writing.answers import NO_ANALYSIS, Analysis
from reporter.writing.crewai_adapter.flows import (
    Flow,
    QuietState,
    and_,
    listen,
    quiet_options,
    router,
    start,
)

T = TypeVar("T")


class State(QuietState):
    news: News = News()
    articles: Articles = Articles()
    github: Projects = Projects()
    projects: tuple[Project, ...] = ()
    material: Material = Material()
    analysis: Analysis = NO_ANALYSIS
    drafts: tuple[Draft, ...] = ()
    edition: Edition | None = None


def step(method: Callable[["EditionFlow"], T]) -> Callable[["EditionFlow"], T]:
    """Timed, and shown as progress."""

    @wraps(method)
    def timed(flow: "EditionFlow") -> T:
        with flow.steps.checkpoints.step(method.__name__):
            return method(flow)

    return timed


class EditionFlow(Flow[State]):
    _steps: Steps = PrivateAttr()

    def __init__(self, steps: Steps) -> None:
        super().__init__(**quiet_options())
        self._steps = steps

    @property
    def steps(self) -> Steps:
        return self._steps

    @property
    def so_far(self) -> State:
        state: State = self.state
        return state

    @start()
    @step
    def collect_news(self) -> None:
        steps = self.steps
        self.so_far.news = steps.checkpoints.kept(
            "news", News, steps.briefing.beat, steps.gathering.news
        )

    @listen("collect_news")
    @step
    def pick_news(self) -> None:
        steps, news = self.steps, self.so_far.news
        places = steps.briefing.full_stories
        if (left := steps.sent_back()) and (picks := steps.checkpoints.read("picks", Picks)):
            picks = _as_left(picks, left)
            places = sum(not story.brief_only for story in picks.stories)
        else:
            picks = steps.desk.pick_news(news, steps.gathering.told, news.marks, steps.cutoff)
            steps.checkpoints.keep("picks", picks)
        self.so_far.material = Material(
            stories=picks.stories, places=places, watched=picks.watched, cutoff=steps.cutoff
        )

    @listen("pick_news")
    @step
    def read_articles(self) -> None:
        steps = self.steps
        if steps.briefing.read_articles:
            wanted = to_read(self.so_far.material, steps.briefing.languages)
            self.so_far.articles = steps.checkpoints.kept(
                "articles", Articles, wanted, lambda: steps.gathering.articles(wanted)
            )

    @start()
    @step
    def collect_projects(self) -> None:
        steps = self.steps
        self.so_far.github = steps.checkpoints.kept(
            "projects", Projects, steps.briefing.beat, steps.gathering.projects
        )

    @listen("collect_projects")
    @step
    def pick_projects(self) -> None:
        state, left = self.so_far, self.steps.sent_back()
        picked = left.projects if left else self.steps.desk.pick_projects(state.github.candidates)
        state.projects = tuple(picked)

    @router(and_("read_articles", "pick_projects"))
    @step
    def merge(self) -> Literal["news", "nothing_new"]:
        state, steps = self.so_far, self.steps
        found = state.github.found
        if left := steps.sent_back():
            found = tuple(entry.project for entry in left.stories if entry.project)
        stories = tuple(attach(state.material.stories, found))
        state.material = with_evidence(
            state.material.but(stories=stories, projects=state.projects),
            state.articles.texts,
            steps.briefing.languages,
            steps.desk.analysts_room,
        )
        # Something is always trending, so that alone is no edition while the news is quiet.
        projects_lead = any(p.release or not state.news.answered for p in state.material.projects)
        return "news" if stories or state.material.watched or projects_lead else "nothing_new"

    @listen("nothing_new")
    @step
    def stand_down(self) -> None:
        self.steps.stand_down(self.so_far.news, self.so_far.github)

    @listen("news")
    @step
    def analyse(self) -> None:
        state, desk = self.so_far, self.steps.desk
        state.analysis = desk.analyse(state.material)
        state.material = desk.abridged(desk.ordered(state.material, state.analysis), state.analysis)

    @listen("analyse")
    @step
    def write(self) -> None:
        state, desk = self.so_far, self.steps.desk
        state.drafts = each(
            lambda language: desk.write(state.material, state.analysis, language),
            desk.briefing.languages,
        )

    @listen("write")
    @step
    def review(self) -> None:
        """The gate, with its rounds of revision."""
        state = self.so_far
        state.drafts = self.steps.desk.checked(state.drafts, state.material)

    @listen("review")
    @step
    def render(self) -> None:
        state, steps, desk = self.so_far, self.steps, self.steps.desk
        pages = desk.pages(state.drafts, state.material)
        edition = assembled(desk, steps.row.date, state.material, state.drafts, pages).but(
            articles_read=len(state.articles.texts),
            failed_sources=(*state.news.failures, *state.github.failures),
        )
        state.edition = steps.finished(edition)
        steps.render(state.edition)

    @listen("render")
    @step
    def publish(self) -> None:
        state = self.so_far
        assert state.edition
        self.steps.publish(state.edition, state.material, state.news)

    @listen("publish")
    @step
    def deep_dive(self) -> None:
        assert self.so_far.edition
        self.steps.dive_into_lead(self.so_far.edition)


def _as_left(picks: Picks, left: Edition) -> Picks:
    """What is sent back keeps the editor's stories in their order, briefs and watchlist lines."""
    briefs = {line.about for line in left.page() if line.role == "brief"}
    listed = {event.id for event in left.watched}
    place = {line.about: number for number, line in enumerate(left.leads())}
    stories = sorted(picks.stories, key=lambda story: place.get(story.id, len(place)))
    return picks.but(
        stories=tuple(story.but(brief_only=story.id in briefs) for story in stories),
        watched=tuple(event for event in picks.watched if event.id in listed),
    )
