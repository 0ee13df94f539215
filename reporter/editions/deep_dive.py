"""A deep dive from the stored news to a brief on disk and in the outbox."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from reporter.delivery.enqueue import owe_letter
from reporter.editions.report_files import write_files
from reporter.errors import UsageError
from reporter.language.names import Glossary
from reporter.records import Edition, Line
from reporter.render.deep_dive import render_brief
from reporter.render.templates import Templates
from reporter.settings import Settings
from reporter.sources.news import stored_news
from reporter.store.database import Database
from reporter.writing.research import Research
from reporter.writing.research_tools import Archive
from reporter.writing.tasks import ModelTasks
from reporter.writing.writer import Writer

REACH = timedelta(days=30)


def deep_dive(
    db: Database,
    settings: Settings,
    name: str,
    tasks: ModelTasks,
    *,
    question: str,
    language: str,
    until: datetime,
    to: Sequence[str],
    occasion: str = "",
) -> Path:
    """Returns the Markdown file, which has an HTML one beside it.

    Nobody is mailed two briefs for one `occasion`.
    """
    briefing, glossary = settings.briefings[name], Glossary.load(settings.overrides)
    items = stored_news(db, briefing, since=until - REACH, until=until, first=True)
    if not items:
        raise UsageError(f"No news of the last {REACH.days} days is stored. Run `reporter once`.")
    research = Research(
        tasks, Writer(briefing, glossary, tasks), Archive(items, glossary), glossary
    )
    draft, material = research.answer(question, language)
    edition = Edition(
        briefing=name,
        titles={language: briefing.title_in(language)},
        date=until.astimezone(briefing.zone).date(),
        cutoff=until,
        timezone=briefing.timezone,
        pages={
            language: (Line(role="subject", text=question, by="source"), *draft.lines("passed"))
        },
        evidence=material.evidence,
        verdicts=draft.verdicts,
        written_by="model",
    )
    brief = render_brief(edition, language, Templates(settings.overrides))
    key = f"{edition.date}-{hashlib.sha256(brief.markdown.encode()).hexdigest()[:8]}"
    path = settings.data_dir / "research" / name / f"{key}.md"
    # The JSON is the brief's record: its evidence, and every verdict of the gate.
    files = {".md": brief.markdown, ".html": brief.html, ".json": edition.model_dump_json()}
    write_files({path.with_suffix(suffix): text.encode() for suffix, text in files.items()})
    with db.write() as connection:
        letter = {"subject": brief.subject, "text": brief.text, "html": brief.html}
        once = f"{name}/{occasion or key}"
        owe_letter(connection, settings, kind="research", key=once, to=to, **letter)
    return path
