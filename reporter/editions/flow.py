"""The way of an edition. `reporter flow` draws it."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, TypeVar

from pydantic import BaseModel, PrivateAttr

from reporter.checks.gate import Draft
from reporter.editions.findings import Articles, News, Picks, Projects
from reporter.editions.steps import Steps
from reporter.editions.watching import as_watched
from reporter.parallel import each
from reporter.records import Edition, Material, Project
from reporter.stories.evidence import articles_to_read
from reporter.stories.ranking import pinned_first
from reporter.writing.answers import NO_ANALYSIS, Analysis
from reporter.writing.crewai_adapter.flows import (
    Flow,
    and_,
    listen,
    or_,
    quiet_options,
    router,
    start,
)

T = TypeVar("T")


class State(BaseModel):
    news: News = News()
    picks: Picks = Picks()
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
        self.steps.get_ready()
        # What is sent back keeps its stories, as the editor left them.
        if self.steps.row.note and (kept := self.steps.checkpoints.read("picks", Picks)):
            self.so_far.picks = kept
            return
        news, told = self.so_far.news, self.steps.gathering.lately_told()
        stories = self.steps.writer.pick_news(news.candidates, told, news.marks)
        stories = pinned_first(stories, news.candidates, self.steps.briefing.stories)
        self.so_far.picks = Picks(stories=tuple(stories))
        self.steps.checkpoints.keep("picks", self.so_far.picks)

    @listen("pick_news")
    @step
    def read_articles(self) -> None:
        steps = self.steps
        if steps.briefing.read_articles:
            stories = self.so_far.picks.stories
            urls = articles_to_read(stories, steps.briefing)
            self.so_far.articles = steps.checkpoints.kept(
                "articles", Articles, urls, lambda: steps.gathering.articles(stories, urls)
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
        self.so_far.projects = tuple(self.steps.writer.pick_projects(self.so_far.github.candidates))

    @router(and_("read_articles", "pick_projects"))
    @step
    def merge(self) -> Literal["news", "nothing_new"]:
        state = self.so_far
        state.material = self.steps.gathering.merge(
            state.news, state.picks.stories, state.articles, state.github.found, state.projects
        )
        # Something is always trending, so that alone is no edition while the news is quiet.
        projects_lead = any(p.release or not state.news.answered for p in state.projects)
        has_news = state.picks.stories or state.news.watched
        return "news" if has_news or projects_lead else "nothing_new"

    @listen("nothing_new")
    @step
    def stand_down(self) -> None:
        self.steps.stand_down(self.so_far.news, self.so_far.github)

    @listen("news")
    @step
    def analyse(self) -> None:
        self.so_far.analysis = self.steps.writer.analyse(self.so_far.material)

    @listen("analyse")
    @step
    def write(self) -> None:
        state, writer = self.so_far, self.steps.writer
        state.drafts = each(
            lambda language: writer.write(state.material, state.analysis, language),
            self.steps.briefing.languages,
        )

    @router(or_("write", "revise"))
    @step
    def review(self) -> Literal["approved", "needs_revision", "exhausted"]:
        state, writer = self.so_far, self.steps.writer
        state.drafts = each(lambda draft: writer.review(draft, state.material), state.drafts)
        if any(draft.needs_revision for draft in state.drafts):
            return "needs_revision"
        return "exhausted" if any(draft.lines("cut") for draft in state.drafts) else "approved"

    @listen("needs_revision")
    @step
    def revise(self) -> None:
        state, writer = self.so_far, self.steps.writer
        state.drafts = each(lambda draft: writer.revise(draft, state.material), state.drafts)

    @listen(or_("approved", "exhausted"))
    @step
    def render(self) -> None:
        state, steps = self.so_far, self.steps
        state.edition = steps.edition(
            state.material,
            {draft.language: steps.writer.page(draft, state.material) for draft in state.drafts},
            tuple(verdict for draft in state.drafts for verdict in draft.verdicts),
            as_watched(state.news.watched, steps.briefing, steps.glossary),
            articles_read=len(state.articles.texts),
            failed_sources=(*state.news.failures, *state.github.failures),
        )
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
