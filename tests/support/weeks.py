"""A service's weeks among seeded editors and fickle readers. All is real, the flow included."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta

from reporter.app import App
from reporter.editing import changes
from reporter.editions.corrections import Notice
from reporter.editions.schedule import jobs_for
from reporter.store import editions, subscribers
from tests.support.mornings import DAY, HOUR, MINUTE, READERS, START, Mornings
from tests.support.web import Page, entry, rss

STEADY, *FICKLE = READERS
_CORRECTION = "We were wrong about"


class Weeks(Mornings):
    """Each story is about one invented name, by which it is found in the mail."""

    def __init__(self, db, server, clock, web, hook, url):
        self.web, self.hook, self.entries = web, hook, []
        self.briefing = {"weekly": "Fri 16:00", "approval": False, "lead_minutes": 30}
        self.early, self.names, self.wrong, self.joined = {}, [], {}, {}
        self.feed = web.serve("/feed", Page(rss()))
        super().__init__(db, server, clock, url=url)
        self.choose(*READERS, receives="both")

    def configure(self):
        fixed = {"feeds": [self.feed], "languages": ["en", "zh"], "chat": ["team"], "stories": 20}
        fixed |= {"read_articles": False, "send_by": "17:00" if self.briefing["approval"] else None}
        chat = {"team": self.hook.settings()}
        super().configure(briefing=fixed | self.briefing, chat=chat, database_url=self.url)

    @property
    def app(self):
        return App(self.settings, self.db)

    def at(self, day, hours):
        self.clock.move_to(START.replace(hour=0) + day * DAY + hours * HOUR)
        self.tick(MINUTE)

    def news(self, day, hours):
        def word():
            return "".join(self.random.choice("bdfgklmprstvz") + v for v in "aiou")

        self.names.append(name := word().title())
        when = START.replace(hour=0) + day * DAY + hours * HOUR
        text = f"The {word()} of {name} has {len(self.names) + 100} {word()} in the {word()}."
        self.entries.append(entry(f"{name} AI {word()} with the {word()}", when, text=text))
        self.web.serve("/feed", Page(rss(*self.entries)))
        return name

    def choose(self, *addresses, **choices):
        with self.db.write() as connection:
            for address in addresses:
                subscribers.choose(connection, address, "ai", **choices)

    def approve(self, kind="daily"):
        if (row := self.app.find("ai", kind=kind)).state == "awaiting_approval":
            self.app.editor(row, "ana").approve()

    # What people do

    def redo(self):
        self.app.make(jobs_for(self.settings, "ai", datetime.now(UTC), redo=True)[0])
        if self.random.random() < 0.5:
            self.approve()

    def correct(self):
        """Mends or drops a story of any earlier day, and says so at once or in a second step."""
        name = self.random.choice(sorted(self.early.keys() - self.wrong.keys()))
        editor = self.app.editor(self.app.find("ai", self.early[name]).as_published, "ana")
        edition = editor.read()
        about = next(x.about for x in edition.pages["en"] if x.about and name in x.text)
        self.wrong[name] = wrong = f"{name} AI"
        if len(edition.stories) > 1 and self.random.random() < 0.3:
            edition = changes.dropped(edition, about)
        else:
            pages = {
                code: [x.but(text=x.text.replace(wrong, f"{name} robot")) for x in page]
                for code, page in edition.pages.items()
            }
            edition = changes.revised(edition, pages)
        if self.random.random() < 0.5:
            editor = self.app.editor(editor.save(edition), "ana")
            edition = editor.read()
        editor.save(edition, Notice({"": f"{_CORRECTION} {name.upper()}."}, mail=True))

    def change_of_mind(self):
        receives = self.random.choice(["daily", "weekly", "both"])
        language = self.random.choice(["en", "zh"])
        self.choose(self.random.choice(FICKLE), receives=receives, language=language)

    def join(self):
        address = f"new{len(self.joined)}@example.com"
        self.joined[address] = datetime.now(UTC).date()
        with self.db.write() as connection:
            subscribers.admit(connection, subscribers.Subscriber(address, "ai", receives="both"))

    def move_the_review(self):
        self.briefing["weekly"] = f"{datetime.now(UTC) + DAY:%a} 16:00"
        self.configure()

    # What must hold

    def live(self, days):
        deeds = [self.redo, self.join, self.change_of_mind, self.correct, self.move_the_review]
        for day in range(days):
            self.briefing["approval"] = self.random.random() < 0.4
            self.configure()
            today = START.date() + day * DAY
            self.early[self.news(day, 6)] = today
            self.at(day, 7.5)
            self.approve()
            self.at(day, 8)
            if day == days - 1:
                break
            self.news(day, 11)
            self.clock.move_to(START + day * DAY + 7 * HOUR)
            for deed in (deed for deed in deeds if self.random.random() < 0.5):
                self.steps.append((day, deed.__name__))
                deed()
            self.at(day, 16)
            self.at(day, 17)
        self.check()

    def check(self):
        had = {"team": [asked.text for asked in self.hook.asked]}
        for mail in self.server.received:
            had.setdefault(mail.to, []).append(mail.text)
        had.pop("ops@example.com", None)
        for to, texts in had.items():
            for name, wrong in self.wrong.items():
                last = max((n for n, text in enumerate(texts) if wrong in text), default=None)
                since = "" if last is None else " ".join(texts[last:])
                assert not since or name.upper() in since, (to, name, self.steps)
            assert _CORRECTION not in texts[0], (to, self.steps)
        for to in (STEADY, "team"):
            dailies = [text for text in had[to] if "week in review" not in text]
            for name in self.names:
                told = sum(name in text and _CORRECTION not in text for text in dailies)
                assert told <= 1, (to, name, self.steps)
                assert any(name in text for text in dailies), (to, name, self.steps)
        for to, day in self.joined.items():
            dated = (re.search(r"(\d+) March", text)[1] for text in had.get(to, ())[:1])
            assert all(int(number) >= day.day or "week in review" in had[to][0] for number in dated)
        with self.db.read() as connection:
            rows = editions.released(connection, "ai", None, 99, "weekly")
            reviews = [editions.read(connection, row.id, row.published) for row in rows]
        days = Counter(day for review in reviews for day in review.reviewed)
        span = range((rows[0].date - START.date()).days + 1)
        assert days == Counter(START.date() + timedelta(n) for n in span), self.steps
