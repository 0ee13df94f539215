"""A deep dive from the stored news to a brief on disk and in the outbox."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from reporter.delivery.enqueue import owe_letter
from reporter.editions.report_files import write_files
from reporter.editions.search import LONGEST_QUERY, Hit, Search
from reporter.errors import UsageError
from reporter.language.injection import is_injection
from reporter.making.assembly import assembled
from reporter.making.gathering import read_and_keep
from reporter.records import Evidence, Item, Kind, Material, Story
from reporter.render.deep_dive import render_brief
from reporter.render.templates import Templates
from reporter.settings import Settings
from reporter.sources.news import each_stored
from reporter.store import editions
from reporter.store.database import Database
from reporter.stories.evidence import to_read, with_evidence
from reporter.stories.outlets import link
from reporter.writing.desk import Desk
from reporter.writing.research import Lead, Research

REACH = timedelta(days=30)
_STORIES, _ITEMS = 2, 10


class _Library:
    """What a briefing printed and collected in the weeks before `until`."""

    def __init__(self, db: Database, settings: Settings, name: str, until: datetime) -> None:
        self._db, self._fetch, self._briefing = db, settings.fetch, settings.briefings[name]
        self._search, self._until = Search(db, settings, [name]), until
        self.articles: dict[str, str] = {}
        """By link. Empty for an item whose article could not be had."""

    def find(self, words: str) -> list[Lead]:
        search, since = self._search, (self._until - REACH).date()
        query = search.query(words[:LONGEST_QUERY], ranked=True)
        found = [
            Lead(
                f"{hit.slug} {hit.story}",
                f"{hit.date} | our story | {hit.headline}",
                partial(self._story, hit),
            )
            for hit in search.printed(query, _STORIES, since, self._until.date())
            if hit.story
        ]
        for hit in search.collected(query, _ITEMS, since, self._until):
            stored = (one for one in search.stored_at(hit.urls[0]) if one[0].title == hit.headline)
            if (fullest := next(stored, None)) and not is_injection(hit.headline):
                item = fullest[0]
                label = f"{hit.date} | {link(item).outlet['en']} | {item.title}"
                found.append(Lead(item.identity, label, partial(self._report, *fullest)))
        return found

    def _story(self, hit: Hit, _room: int) -> tuple[str, list[Evidence]]:
        with self._db.read() as connection:
            kind: Kind = "weekly" if hit.kind == "weekly" else "daily"
            row = editions.find(connection, hit.briefing, hit.date, kind)
            assert row
            edition = editions.read(connection, row.id, row.published)
        lines = [line for line in edition.page() if line.about == hit.story]
        cited = {number for line in lines for number in line.cites}
        printed = " / ".join(line.text for line in lines) or hit.headline
        return printed, [sentence for sentence in edition.evidence if sentence.id in cited]

    def _report(self, item: Item, article: str, room: int) -> tuple[str, Sequence[Evidence]]:
        """Fetched, cleaned and numbered as the report of an edition's story is."""
        material = Material(stories=(Story(id="", items=(item,)),), places=1)
        languages, texts = self._briefing.languages, self.articles
        if article or not self._briefing.read_articles:
            texts[item.url] = article
        elif item.url not in texts:
            read = read_and_keep(self._db, to_read(material, languages), self._fetch)
            texts[item.url] = read.get(item.url) or texts.get(item.url, "")
        return "", with_evidence(material, texts, languages, room).evidence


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
    if not any(each_stored(db, briefing, since=until - REACH, until=until, first=True)):
        raise UsageError(f"No news of the last {REACH.days} days is stored. Run `reporter once`.")
    cutoff = until.astimezone(briefing.zone)
    library, earlier = _Library(db, settings, name, cutoff), set(desk.stand_ins)
    page, draft, material = Research(desk, library.find, cutoff).answer(question, language)
    edition = assembled(desk, cutoff.date(), material, [draft], {language: page})
    read = {one.link.url for one in edition.evidence if library.articles.get(one.link.url)}
    # After an edition, the desk also knows of that one's failures.
    own = {step: why for step, why in desk.stand_ins.items() if step not in earlier}
    edition = edition.but(articles_read=len(read), stand_ins=own)
    brief = render_brief(edition, language, Templates())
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
