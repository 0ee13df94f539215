"""One briefing: its subject, sources, time and readers."""

import re
from datetime import datetime, time
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from reporter.records import Kind
from reporter.settings.fields import Address, Language, Section, Words
from reporter.settings.sources import Sources

_CLOCK = re.compile(r"(\d{1,2})[:：](\d\d)(?::00)?")
_AM_PM = re.compile(r"(0?[1-9]|1[0-2])(?:[:.](\d\d))? ?([ap])\.?m\.?", re.I)
_WEEKDAY = re.compile(r"(?:every )?([a-z]{3,9}|(?:每?周|每?星期).)[.,]? ?(?:at )?(.+)")
_WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_TITLES = {
    "en": "Daily Briefing",
    "zh": "每日简报",
    "de": "Tagesbriefing",
    "es": "Resumen diario",
    "fr": "Point quotidien",
    "ja": "デイリーブリーフィング",
    "pl": "Przegląd dnia",
}
_NICKNAMES = {"@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0"}


def _clock(text: str) -> tuple[int, int] | None:
    if found := _AM_PM.fullmatch(text):
        return int(found[1]) % 12 + 12 * (found[3] in "pP"), int(found[2] or 0)
    return (int(found[1]), int(found[2])) if (found := _CLOCK.fullmatch(text)) else None


def _crontab(schedule: str) -> str:
    if clock := _clock(schedule):
        schedule = f"{clock[1]} {clock[0]} * * *"
    schedule = " ".join(_NICKNAMES.get(schedule, schedule).split())
    advice = 'write a time such as "08:00", or five crontab fields such as "0 8 * * 1-5"'
    if len(schedule.split()) != 5:
        raise ValueError(advice)
    try:
        times = CronSim(schedule, datetime(2000, 1, 1, tzinfo=ZoneInfo("UTC")))
    except CronSimError as error:
        raise ValueError(f"{str(error).lower()}; {advice}") from None
    if next(times, None) is None:
        raise ValueError("no date ever matches this; check the day and month fields")
    if len(times.minutes) * len(times.hours) > 1:
        raise ValueError(
            "this fires more than once a day, and a briefing has one edition a date; "
            "give one minute and one hour, or add a second briefing"
        )
    return schedule


def _weekly(value: Any) -> str:
    """As a crontab line, which is also accepted."""
    text = " ".join(str(value).lower().split())
    if re.fullmatch(r"\d+ \d+ \* \* (\d|[a-z]{3})", text):
        return _crontab(text)
    found = _WEEKDAY.fullmatch(text)
    if found and (clock := _clock(found[2])) and clock[0] < 24 and clock[1] < 60:
        for number, (english, chinese) in enumerate(zip(_WEEKDAYS, "日一二三四五六", strict=True)):
            if english.startswith(found[1]) or found[1].endswith(chinese):
                return _crontab(f"{clock[1]} {clock[0]} * * {number}")
    raise ValueError('write one weekday and a time, such as "Fri 16:00"')


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        # By city alone: the closest name to UTC+8 is Etc/GMT+8, which is 16 hours off.
        zones = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
        cities = {zone.rpartition("/")[2].lower(): zone for zone in zones} | {"utc": "UTC"}
        close = get_close_matches(name.rpartition("/")[2].lower(), cities, n=1, cutoff=0.8)
        example = cities[close[0]] if close else "Asia/Shanghai or America/New_York"
        raise ValueError(f"unknown time zone; write a name such as {example}") from None


def _padded(value: Any) -> Any:
    clock = _clock(value) if isinstance(value, str) else None
    if clock is None and not isinstance(value, time):
        raise ValueError('write a time such as "09:30"')
    return f"{clock[0]:02}:{clock[1]:02}" if clock else value


def _in_language(text: str | dict[str, str], language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()), "")


class Urgent(Section):
    when: str = ""
    """What cannot wait, in plain words. A model judges it."""
    to: Words[Address] = ()
    chat: Words[str] = ()
    """Names from the top-level `chat` section."""
    per_day: int = Field(5, ge=1)
    """What is over this waits for the edition."""

    @model_validator(mode="after")
    def _goes_somewhere(self) -> Self:
        if not (self.to or self.chat):
            raise ValueError("say who gets urgent news, under `to` or `chat`")
        return self


class Briefing(Sources):
    topic: str = Field(min_length=1)
    """What the briefing is about, in plain words."""
    title: str | dict[Language, str] = _TITLES
    """One title, or one for each language."""
    description: str | dict[Language, str] = ""
    """What the public pages say of it, or that in each language. By default, the topic."""
    keywords: Words[str] = ()
    exclude: Words[str] = ()
    """A story whose headline has one of these terms is muted."""
    watch: Words[str] = Field((), max_length=200)
    """Companies, people or products: every event about one is a story or on the watchlist."""
    watch_only: bool = False
    """The page holds only events about the names in `watch`."""
    watch_lines: int = Field(20, ge=1, le=100)
    """The watchlist's length. The rest is counted, and listed on the web page and in JSON."""
    urgent: Urgent | None = None
    """Send what cannot wait between editions."""
    criteria: str = ""
    """For the crews: what makes a story worth telling."""
    readers: str = ""
    """For the crews: who reads this."""
    languages: Annotated[
        Words[Language], AfterValidator(lambda codes: tuple(dict.fromkeys(codes)))
    ] = Field(("en",), min_length=1)
    """The first is the default."""
    readers_know: Words[Language] = ()
    """If set, a story needs a report in one of these languages, or in one of `languages`."""
    stories: int = Field(10, ge=1, le=30)
    """The last few run as one-line briefs."""

    read_articles: bool = True
    """Read the full text of the chosen stories."""
    deep_dive: bool = False
    """Also research the day's lead story. Needs a model."""
    deep_dive_to: Words[Address] = ()
    """Who is mailed that brief."""

    schedule: Annotated[str, AfterValidator(_crontab)] = "0 8 * * *"
    """A time of day, or a crontab line that fires at most once a day."""
    weekly: Annotated[str, BeforeValidator(_weekly)] | None = None
    """A weekday and a time, such as "Fri 16:00", for a review of the week's editions."""
    timezone: Annotated[str, AfterValidator(_zone)] = "UTC"
    lead_minutes: int = Field(0, ge=0, le=720)
    """Make the edition this early, so that mail leaves on the minute."""
    late_hours: float = Field(12, gt=0, le=24)
    """A missed edition is still made this long after its time."""

    recipients: Words[Address] = ()
    chat: Words[str] = ()
    """Names from the top-level `chat` section."""
    approval: bool = False
    """Wait for an editor to approve it before sending."""
    editors: Words[Address] = ()
    """Who gets the previews; the operator by default."""
    editors_chat: Words[str] = ()
    """Rooms of the top-level `chat` section that get the link to the editor's page."""
    send_by: Annotated[time, BeforeValidator(_padded)] | None = None
    """The local time at which an edition that awaits approval goes out anyway."""
    on_model_failure: Literal["extract", "hold"] = "extract"

    @model_validator(mode="after")
    def _has_names(self) -> Self:
        if self.watch_only and not self.watch:
            raise ValueError("`watch_only` needs the names to follow, under `watch`")
        return self

    @property
    def beat(self) -> str:
        """The settings that decide what is collected."""
        chosen_by = {"topic", "keywords", "exclude", "watch", "watch_only"}
        return self.model_dump_json(include={*chosen_by, *Sources.model_fields})

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def full_stories(self) -> int:
        """Six in ten run in full."""
        return self.stories - self.stories * 4 // 10

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Those that are on the schedule."""
        return ("daily", "weekly") if self.weekly else ("daily",)

    def timed_for(self, kind: Kind) -> Self:
        """With that kind's times as its `schedule`, so that one set of rules serves both."""
        own = kind == "weekly" and self.weekly
        return self.model_copy(update={"schedule": own}) if own else self

    def title_in(self, language: str) -> str:
        return _in_language(self.title, language)

    def description_in(self, language: str) -> str:
        return _in_language(self.description, language) or self.topic
