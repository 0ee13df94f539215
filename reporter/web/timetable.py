"""Dates and a briefing's schedule in a reader's words."""

from collections.abc import Sequence
from datetime import UTC, datetime

from babel.lists import format_list
from cronsim import CronSim

from reporter.editions.schedule import slots
from reporter.records import Kind
from reporter.render.plain import joined
from reporter.render.templates import Templates, locale_of
from reporter.settings import Briefing


def timetable(
    briefing: Briefing,
    language: str,
    templates: Templates,
    now: datetime,
    kinds: Sequence[Kind] = ("daily",),
    *,
    with_next: bool,
) -> str:
    # Names are in the language of the phrase that they stand in.
    language = language if templates.has(language, "pages.schedule.next") else "en"
    timed = [briefing.timed_for(kind) for kind in kinds]
    said = [_rhythm(one, kind, language, templates) for one, kind in zip(timed, kinds, strict=True)]
    if with_next and timed:
        today = now.astimezone(briefing.zone).date()
        day = min(next(s.date for s in slots(one, today) if s.send_at > now) for one in timed)
        due = templates.day(language, day)
        said.append(templates.say(language, "pages.schedule.next", day=due))
    return joined(said)


def _rhythm(briefing: Briefing, kind: Kind, language: str, templates: Templates) -> str:
    locale, cron = locale_of(language), CronSim(briefing.schedule, datetime.now(UTC))
    time = f"{min(cron.hours):02}:{min(cron.minutes):02}"
    when = {"time": time, "zone": templates.zone(language, briefing.timezone)}
    # Crontab counts from Sunday, and Babel from Monday.
    weekdays = sorted({(day - 1) % 7 for day in cron.weekdays if isinstance(day, int)})
    weekly = briefing.schedule.split()[2:4] == ["*", "*"]
    if not weekly or not all(isinstance(day, int) for day in cron.weekdays):
        phrase = "some_days"
    elif len(weekdays) == 7:
        phrase = "daily"
    elif weekdays == [0, 1, 2, 3, 4]:
        phrase = "weekdays"
    else:
        phrase = "review" if kind == "weekly" else "weekly"
        names = [locale.days["format"]["wide"][day] for day in weekdays]
        when["days"] = format_list(names, locale=locale)
    return templates.say(language, f"pages.schedule.{phrase}", **when)
