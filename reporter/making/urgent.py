"""Between editions: from the items that a poll brought to the mail and posts that cannot wait."""

import logging
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from reporter.delivery.chat import posts
from reporter.delivery.enqueue import owe_letter, owe_posts
from reporter.editions.renaming import require_not_renamed
from reporter.llm.gateway import MemoryLedger
from reporter.making.assembly import NothingPassedError, told_alone
from reporter.making.child import Context
from reporter.making.gathering import already_told
from reporter.records import Edition, Item, Line, Story, Told, remember
from reporter.render.report import render_mail
from reporter.render.templates import Templates
from reporter.settings import Settings
from reporter.settings.briefing import Urgent
from reporter.store import outbox, urgent
from reporter.store.database import Database
from reporter.stories.memory import as_printed
from reporter.stories.ranking import rank
from reporter.stories.watchlist import Watchlist, watched_events
from reporter.writing.crewai_adapter.agents import Agents
from reporter.writing.desk import Desk
from reporter.writing.picking import Picker

log = logging.getLogger(__name__)


def tell_urgent(db: Database, context: Context, name: str) -> None:
    """The judgement and what it owes are one transaction, so a crash leaves the items unjudged."""
    settings, briefing = context.settings, context.settings.briefings[name]
    wish = briefing.urgent
    assert wish
    rooms = (settings.chat[room].language for room in wish.chat)
    languages = [briefing.languages[0], *sorted({*briefing.languages[1:]}.intersection(rooms))]
    with db.lock(f"urgent-{name}") as lock:
        now = datetime.now(briefing.zone)
        with db.read() as connection:
            require_not_renamed(connection, settings, name)
            items = urgent.unjudged(connection, name, briefing, now)
            sent = urgent.sent(connection, name)
            told = [*already_told(connection, name, now.date() + timedelta(1)), *sent]
        left = wish.per_day - sum(one.date == now.date() for one in sent)
        desk = Desk(settings, name, MemoryLedger(), context.model_seconds)
        stories = _judged(desk, items, sorted(told, key=lambda t: t.date), now) if left > 0 else []
        if desk.failed_steps and not briefing.watch:
            return  # Code has no rule to stand in with, so the next poll asks the model again.
        alerts: list[tuple[Story, Edition]] = []
        for story in stories[:left]:
            try:
                alerts.append((story, told_alone(desk, settings.fetch, story, now, languages)))
            except NothingPassedError as error:
                log.warning("“%s” is not sent. %s", story.items[0].title, error)
        lock.check()
        with db.write() as connection:
            for story, alert in alerts:
                _owe(connection, settings, wish, f"{name}/{story.id}", alert)
                log.info("Urgent: %s", story.items[0].title)
            told = [as_printed(remember(story, now.date()), alert) for story, alert in alerts]
            urgent.settle(connection, name, items, told, datetime.now(UTC))


def _judged(desk: Desk, items: Sequence[Item], told: Sequence[Told], now: datetime) -> list[Story]:
    """The most urgent first."""
    briefing, glossary = desk.briefing, desk.glossary
    ranking = rank(items, briefing, [one for one in told if not one.watched], glossary, now)
    groups = [story for story in (*ranking.candidates, *ranking.left_out) if not story.muted]

    def by_code() -> list[Story]:
        names = Watchlist(briefing.watch, glossary)
        events = watched_events(groups, briefing, told, glossary)
        return [event for event in events if names.in_headline(event.items[0])]

    def by_model(agents: Agents) -> list[Story]:
        # Most polls bring nothing urgent, and what was told is most of a prompt.
        picker = Picker(agents, briefing, groups, (), (), now)
        picked = picker.pick("pick_urgent").stories
        if picked and told:
            chosen = {item for story in picked for item in story.items}
            again = [group for group in groups if chosen.intersection(group.items)]
            second = Picker(agents, briefing, again, told, (), now, first=len(items) + 1)
            picked = second.pick("pick_urgent").stories
        withheld = picker.withheld()  # A provider's filter does not decide what is news.
        return [*picked, *(s for s in by_code() if withheld.issuperset(s.items))]

    picked = desk.attempt("pick_news", by_model) if groups else []
    return by_code() if picked is None else picked


def _owe(
    connection: Connection, settings: Settings, wish: Urgent, key: str, alert: Edition
) -> None:
    templates, pages, titles = Templates(), {}, {}
    for code, lines in alert.pages.items():
        lead = alert.leads(code)[0]
        subject = templates.say(code, "report.urgent", subject=lead.text)
        pages[code] = (Line(role="subject", text=subject, by=lead.by), *lines)
        titles[code] = templates.say(code, "report.urgent", subject=alert.titles[code])
    alert = alert.but(pages=pages, titles=titles)
    mail = render_mail(alert, alert.language_for(), templates)
    owe_letter(connection, settings, kind="urgent", key=key, to=wish.to, **mail.model_dump())
    post = {"kind": "urgent", "key": key, "priority": outbox.URGENT, "not_before": alert.cutoff}
    for room in wish.chat:
        owe_posts(connection, room, posts(alert, settings.chat[room], templates), **post)
