"""Dates and a briefing's schedule in a reader's words."""

from datetime import date, datetime

from cronsim import CronSim

from reporter.editions.schedule import slots
from reporter.language.rules import rules
from reporter.records import Kind
from reporter.render.plain import joined, spaced
from reporter.render.templates import Templates, locale_of
from reporter.settings import Briefing


def spelled(day: date, language: str, templates: Templates) -> str:
    from babel.dates import format_date

    text = format_date(day, templates.say(language, "report.date_format"), locale_of(language))
    return spaced(text) if rules(language).get("spaces_around_latin") else text


def timetable(
    briefing: Briefing,
    language: str,
    templates: Templates,
    now: datetime,
    *,
    kind: Kind = "daily",
    with_next: bool,
) -> str:
    from babel.dates import get_timezone_name
    from babel.lists import format_list

    def say(key: str, **values: str) -> str:
        return templates.say(language, key, **values)

    briefing = briefing.timed_for(kind)
    today = now.astimezone(briefing.zone).date()
    coming = next(slot for slot in slots(briefing, today) if slot.send_at > now)
    zone = f"report.zones.{briefing.timezone}"
    # Names are in the language of the phrase that they stand in.
    worded_in = language if templates.has(language, "pages.schedule.next") else "en"
    locale, cron = locale_of(worded_in), CronSim(briefing.schedule, now)
    when = {
        "time": f"{min(cron.hours):02}:{min(cron.minutes):02}",
        "zone": templates.say(worded_in, zone)
        if templates.has(worded_in, zone)
        else get_timezone_name(briefing.zone, locale=locale),
    }
    # Crontab counts from Sunday, and Babel from Monday.
    weekdays = sorted({(day - 1) % 7 for day in cron.weekdays if isinstance(day, int)})
    if briefing.schedule.split()[2:4] != ["*", "*"] or not all(
        isinstance(d, int) for d in cron.weekdays
    ):
        rhythm = say("pages.schedule.some_days", **when)
    elif len(weekdays) == 7:
        rhythm = say("pages.schedule.daily", **when)
    elif weekdays == [0, 1, 2, 3, 4]:
        rhythm = say("pages.schedule.weekdays", **when)
    else:
        names = [locale.days["format"]["wide"][day] for day in weekdays]
        phrase = "pages.schedule.review" if kind == "weekly" else "pages.schedule.weekly"
        rhythm = say(phrase, days=format_list(names, locale=locale), **when)
    day = spelled(coming.date, worded_in, templates)
    return joined([rhythm, say("pages.schedule.next", day=day) if with_next else ""])
