"""The way of an edition. `reporter flow` draws it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Literal, TypeVar

from crewai.flow.flow import Flow, and_, listen, or_, router, start
from pydantic import BaseModel, PrivateAttr

from reporter.checks.gate import Draft
from reporter.editions.findings import Articles, News, Picks, Projects
from reporter.editions.steps import Run
from reporter.parallel import each
from reporter.records import Edition, Material, Project
from reporter.stories.evidence import articles_to_read
from reporter.writing.answers import NO_ANALYSIS, Analysis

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
        with flow.run.book.step(method.__name__):
            return method(flow)

    return timed


class EditionFlow(Flow[State]):
    # Without this, CrewAI loads a vector database for a memory that is never used.
    _skip_auto_memory: ClassVar[bool] = True
    _run: Run = PrivateAttr()

    def __init__(self, run: Run, **options: Any) -> None:
        super().__init__(suppress_flow_events=True, **options)
        self._run = run

    @property
    def run(self) -> Run:
        return self._run

    @property
    def so_far(self) -> State:
        state: State = self.state
        return state

    @start()
    @step
    def collect_news(self) -> None:
        run = self.run
        self.so_far.news = run.book.kept("news", News, run.briefing.beat, run.gathering.news)

    @listen("collect_news")
    @step
    def pick_news(self) -> None:
        self.run.get_ready()
        told = self.run.gathering.lately_told()
        stories = self.run.desk.pick_news(self.so_far.news.candidates, told)
        self.so_far.picks = Picks(stories=tuple(stories))
        self.run.book.keep("picks", self.so_far.picks)

    @listen("pick_news")
    @step
    def read_articles(self) -> None:
        run = self.run
        if run.briefing.read_articles:
            urls = articles_to_read(self.so_far.picks.stories, run.briefing)
            self.so_far.articles = run.book.kept(
                "articles", Articles, urls, lambda: run.gathering.articles(urls)
            )

    @start()
    @step
    def collect_projects(self) -> None:
        run = self.run
        self.so_far.github = run.book.kept(
            "projects", Projects, run.briefing.beat, run.gathering.projects
        )

    @listen("collect_projects")
    @step
    def pick_projects(self) -> None:
        self.so_far.projects = tuple(self.run.desk.pick_projects(self.so_far.github.candidates))

    @router(and_("read_articles", "pick_projects"))
    @step
    def merge(self) -> Literal["news", "nothing_new"]:
        state = self.so_far
        state.material = self.run.gathering.merge(
            state.news, state.picks.stories, state.articles, state.github.found, state.projects
        )
        # Something is always trending, so that alone is no edition while the news is quiet.
        projects_lead = any(p.release or not state.news.answered for p in state.projects)
        return "news" if state.picks.stories or projects_lead else "nothing_new"

    @listen("nothing_new")
    @step
    def stand_down(self) -> None:
        self.run.stand_down(self.so_far.news, self.so_far.github)

    @listen("news")
    @step
    def analyse(self) -> None:
        self.so_far.analysis = self.run.desk.analyse(self.so_far.material)

    @listen("analyse")
    @step
    def write(self) -> None:
        state, desk = self.so_far, self.run.desk
        state.drafts = each(
            lambda language: desk.write(state.material, state.analysis, language),
            self.run.briefing.languages,
        )

    @router(or_("write", "revise"))
    @step
    def review(self) -> Literal["approved", "needs_revision", "exhausted"]:
        state, desk = self.so_far, self.run.desk
        state.drafts = each(lambda draft: desk.review(draft, state.material), state.drafts)
        if any(draft.needs_revision for draft in state.drafts):
            return "needs_revision"
        return "exhausted" if any(draft.lines("cut") for draft in state.drafts) else "approved"

    @listen("needs_revision")
    @step
    def revise(self) -> None:
        state, desk = self.so_far, self.run.desk
        state.drafts = each(lambda draft: desk.revise(draft, state.material), state.drafts)

    @listen(or_("approved", "exhausted"))
    @step
    def render(self) -> None:
        state, run = self.so_far, self.run
        state.edition = run.edition(
            state.material,
            {draft.language: run.desk.page(draft, state.material) for draft in state.drafts},
            tuple(verdict for draft in state.drafts for verdict in draft.verdicts),
            articles_read=len(state.articles.texts),
            failed_sources=(*state.news.failures, *state.github.failures),
        )
        run.render(state.edition)

    @listen("render")
    @step
    def publish(self) -> None:
        state = self.so_far
        assert state.edition
        self.run.publish(state.edition, state.material, state.news)

    @listen("publish")
    @step
    def deep_dive(self) -> None:
        assert self.so_far.edition
        self.run.dive_into_lead(self.so_far.edition)
