"""The site in one language, served or exported: its addresses, and how a page is drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from babel.lists import format_list
from cronsim import CronSim

from reporter.editions.schedule import slots
from reporter.editions.search import Hit
from reporter.records import Kind
from reporter.render.plain import edition_path, joined
from reporter.render.templates import Templates, locale_of
from reporter.resources import customisable, translated
from reporter.settings import Briefing, Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow

_kept_templates = customisable(Templates)


@dataclass(frozen=True)
class Site:
    """Templates see this as `site`."""

    db: Database
    settings: Settings
    language: str
    root: str
    """What every link starts with: a path, or in an export the way up to the top."""
    origin: str
    """The whole address of the top, for feeds and link previews. An export may have none."""
    query: str = ""
    """Of the page in hand, less its language."""
    static: bool = False

    @property
    def top(self) -> str:
        return self.origin or self.root

    def here(self, language: str) -> str:
        """The page in hand in another language, with its search or its notice."""
        return f"?{self.query}&lang={language}" if self.query else f"?lang={language}"

    def home(self, language: str = "") -> str:
        language = language or self.language
        return f"{self.root}/index.{language}.html" if self.static else self._served("/", language)

    def index(self, key: str, language: str = "", before: date | None = None) -> str:
        language = language or self.language
        if self.static:
            name = f"before-{before}" if before else "index"
            return f"{self.root}/archive/{key}/{name}.{self.written(key, language)}.html"
        return self._served(f"/archive/{key}", language, f"before={before}&" if before else "")

    def feed(self, key: str, language: str = "") -> str:
        return f"{self.root}/archive/{key}/feed.{self.written(key, language)}.xml"

    def edition(self, of: EditionRow | Hit, language: str, suffix: str = "html") -> str:
        return self.root + edition_path(of.briefing, of.slug, language, suffix)

    def is_open(self, key: str) -> bool:
        """Signing up takes a confirmation mail, and so a mail server."""
        return bool(self.settings.smtp) and self.settings.web.opens(key)

    def is_public(self, key: str) -> bool:
        return key in self.settings.briefings and self.settings.web.shows(key)

    def sign_up(self, key: str) -> str | None:
        if not self.is_open(key):
            return None
        public_url = self.settings.web.public_url
        return f"{public_url}/?lang={self.language}" if self.static else self.home()

    def _served(self, path: str, language: str, query: str = "") -> str:
        return f"{self.root}{path}?{query}lang={language}"

    def title(self, key: str) -> str:
        """Old links outlive a briefing's place in the settings."""
        briefing = self.settings.briefings.get(key)
        return briefing.title_in(self.language) if briefing else key

    def titles(self, keys: Iterable[str]) -> str:
        return self.templates.say(self.language, "pages.list_separator").join(map(self.title, keys))

    def description(self, key: str) -> str:
        return self.settings.briefings[key].description_in(self.language)

    def written(self, key: str, language: str = "") -> str:
        """That language or the site's, if the briefing has it, and else the briefing's default."""
        offered, wish = self.settings.briefings[key].languages, language or self.language
        return wish if wish in offered else offered[0]

    @property
    def with_weekly(self) -> list[str]:
        return [key for key, briefing in self.settings.briefings.items() if briefing.weekly]

    def schedule(self, key: str, receives: str = "both", with_next: bool = True) -> str:
        """An exported page may be read on any day, so it does not name the next edition."""
        briefing, templates, now = self.settings.briefings[key], self.templates, datetime.now(UTC)
        # Names are in the language of the phrase that they stand in.
        language = self.language if templates.has(self.language, "pages.schedule.next") else "en"
        timed = {k: briefing.timed_for(k) for k in briefing.kinds if receives in (k, "both")}
        said = [_rhythm(one, kind, language, templates) for kind, one in timed.items()]
        if with_next and timed and not self.static:
            today = now.astimezone(briefing.zone).date()
            coming = (next(s for s in slots(t, today) if s.send_at > now) for t in timed.values())
            due = templates.day(language, min(slot.date for slot in coming))
            said.append(templates.say(language, "pages.schedule.next", day=due))
        return joined(said)

    def published(
        self, key: str, limit: int, before: date | None = None, kind: Kind = "daily"
    ) -> list[EditionRow]:
        with self.db.read() as connection:
            rows = editions.released(connection, key, before, limit + 1, kind)
        return [row for row in rows if row.is_out(datetime.now(UTC))][:limit]

    def published_since(
        self, key: str, first: date, limit: int, kind: Kind = "daily"
    ) -> list[EditionRow]:
        """Oldest first."""
        with self.db.read() as connection:
            rows = editions.released_since(connection, key, first, limit, kind)
        return [row for row in rows if row.is_out(datetime.now(UTC))]

    def spelled(self, day: date) -> str:
        return self.templates.day(self.language, day)

    def named(self, languages: Sequence[str]) -> str:
        """In the language of the phrase that they will stand in."""
        own = self.templates.has(self.language, "pages.home.only_in")
        locale = locale_of(self.language if own else "en")
        return format_list([locale.languages.get(code, code) for code in languages], locale=locale)

    @property
    def templates(self) -> Templates:
        return _kept_templates()

    def draw(self, name: str, briefing: str | None, /, **context: Any) -> str:
        shared = {
            "site": self,
            "root": self.root,
            "languages": [] if self.static else translated(),
            "language_name": language_name,
            "title_of": self.title,
            "day": self.spelled,
            "briefing": briefing,
        }
        return self.templates.render(f"pages/{name}", self.language, **shared | context)


def language_name(code: str) -> str:
    """In that language itself."""
    locale = locale_of(code)
    return (locale.get_language_name() or code).capitalize() if locale.language == code else code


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
