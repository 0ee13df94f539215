"""What a child process can be asked to do. Each imports its tools there, and not in the parent."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from reporter.editions.schedule import Job
from reporter.making.child import Context
from reporter.records import Edition, Finding, Story, Usage, story_id
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.writing.crewai_adapter.loading import load_crewai

if TYPE_CHECKING:
    from reporter.writing.verifying import Claim


@contextmanager
def _at_work(context: Context) -> Iterator[Database]:
    """CrewAI must be loaded before anything that uses it is imported."""
    load_crewai(context.scratch)
    with closing(Database.open(context.settings)) as db:
        yield db


def run_flow(context: Context, *, row: EditionRow, job: Job) -> None:
    with _at_work(context) as db:
        from reporter.making.flow import EditionFlow
        from reporter.making.steps import Steps
        from reporter.weekly.review import review_week

        steps = Steps(db, context, row, job)
        if row.kind == "weekly":
            review_week(steps)
        else:
            EditionFlow(steps).kickoff()


def tell_story(
    context: Context, *, row: EditionRow, edition: Edition, source: Story | str, brief: bool
) -> tuple[Story, Edition]:
    """For an editor: a story that the run collected, or a link, as an edition of it alone."""
    with _at_work(context) as db:
        from reporter.making.assembly import told_alone
        from reporter.making.checkpoints import Checkpoints
        from reporter.sources.articles import read_link
        from reporter.weekly.review import tell_affair
        from reporter.writing.desk import Desk

        fetch, articles = context.settings.fetch, {}
        desk = Desk(context.settings, row.briefing, Checkpoints(db, row), context.model_seconds)
        if isinstance(source, str):
            item = read_link(source, fetch)
            source = Story(id=story_id([item]), items=(item,), why="An editor added it.")
            articles = {item.url: item.summary}
        elif row.kind == "weekly":
            return source, tell_affair(db, desk, row, edition, source)
        sized = source.but(brief_only=brief)
        told = told_alone(desk, fetch, sized, edition.cutoff, list(edition.pages), articles)
    return source, told.but(date=row.date)


def collect(context: Context) -> None:
    from reporter.sources import news

    with closing(Database.open(context.settings)) as db:
        news.collect(db, context.settings, list(context.settings.briefings), due=True)


def tell_urgent(context: Context, *, name: str) -> None:
    with _at_work(context) as db:
        from reporter.making import urgent

        urgent.tell_urgent(db, context, name)


def draw_flow(context: Context) -> str:
    load_crewai(context.scratch)
    from reporter.making.flow import EditionFlow
    from reporter.writing.crewai_adapter.flows import mermaid

    return mermaid(EditionFlow.flow_definition())


def research(
    context: Context,
    *,
    briefing: str,
    question: str,
    language: str,
    until: datetime,
    to: Sequence[str],
) -> tuple[Path, Usage]:
    with _at_work(context) as db:
        from reporter.llm.gateway import MemoryLedger
        from reporter.making.deep_dive import deep_dive
        from reporter.writing.desk import Desk

        settings, ledger = context.settings, MemoryLedger()
        desk = Desk(settings, briefing, ledger, context.model_seconds)
        path = deep_dive(
            db, settings, desk, question=question, language=language, until=until, to=to
        )
    return path, Usage.of(ledger.calls)


def verify(context: Context, *, claims: Sequence["Claim"]) -> list[list[Finding]]:
    load_crewai(context.scratch)
    from reporter.llm.gateway import MemoryLedger
    from reporter.writing.desk import Desk
    from reporter.writing.verifying import verified

    settings = context.settings
    desk = Desk(settings, next(iter(settings.briefings)), MemoryLedger())
    return verified(claims, desk.glossary, desk.agents)
