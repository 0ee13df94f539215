"""A deep dive from the stored news to a brief on disk and in the outbox."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from reporter.delivery.enqueue import owe_letter
from reporter.editions.assembly import assembled
from reporter.editions.report_files import write_files
from reporter.errors import UsageError
from reporter.records import Line
from reporter.render.deep_dive import render_brief
from reporter.render.templates import Templates
from reporter.settings import Settings
from reporter.sources.news import stored_news
from reporter.store.database import Database
from reporter.writing.desk import Desk
from reporter.writing.layout import standing
from reporter.writing.research import Research
from reporter.writing.research_tools import Archive

REACH = timedelta(days=30)


def deep_dive(
    db: Database,
    settings: Settings,
    desk: Desk,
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
    name, briefing = desk.name, desk.briefing
    items = stored_news(db, briefing, since=until - REACH, until=until, first=True)
    if not items:
        raise UsageError(f"No news of the last {REACH.days} days is stored. Run `reporter once`.")
    draft, material = Research(desk, Archive(items, desk.glossary)).answer(question, language)
    cutoff = until.astimezone(briefing.zone)
    page = [Line(role="subject", text=question, by="source"), *standing(draft)]
    edition = assembled(desk, cutoff.date(), material.but(cutoff=cutoff), [draft], {language: page})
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
