"""A briefing with readers, ready to publish and send."""

from datetime import date

from reporter.delivery.enqueue import owe_edition
from reporter.delivery.sending import send_owed
from reporter.settings import Settings
from reporter.store import editions, outbox, subscribers
from tests.support.editions import edition

DAY = date(2026, 3, 10)
BRIEFING = {"topic": "AI", "languages": ["en", "zh"], "feeds": ["http://127.0.0.1:9/feed"]}


def readers(count, name="reader", domain="example.com"):
    return [f"{name}{number}@{domain}" for number in range(count)]


class Newsroom:
    def __init__(self, db, server=None):
        self.db, self.server = db, server
        self.configure()

    def configure(self, *, briefing=None, smtp=None, **top):
        self.given = {
            "data_dir": str(self.db.folder),
            "smtp": self.server and self.server.settings(**smtp or {}),
            "briefings": {"ai": BRIEFING | (briefing or {})},
            **top,
        }
        self.settings = Settings(**self.given)

    def subscribe(self, *addresses, language=None):
        with self.db.write() as connection:
            people = (subscribers.Subscriber(address, "ai", language) for address in addresses)
            subscribers.merge(connection, people)

    def publish(self, day=DAY, *, owe=owe_edition, send_at=None, content=None, **changes):
        """Adds a revision, and owes it."""
        with self.db.write() as connection:
            row = editions.begin(connection, "ai", day)
            content = content or edition(date=day, **changes)
            revision = editions.add_revision(connection, row, content)
            out = {"state": "published", "revision": revision, "published": revision}
            self.row = editions.update(connection, row.id, **out, send_at=send_at)
            owe(connection, self.settings, self.row)

    def owe_again(self):
        with self.db.write() as connection:
            owe_edition(connection, self.settings, self.row)

    def send(self, patience=0, **options):
        return send_owed(self.db, self.settings, patience=patience, **options)

    def tally(self, row=None, **options):
        """The counts that are not zero."""
        with self.db.read() as connection:
            counts = outbox.tally(connection, (row or self.row).id, **options)
        return counts.model_dump(exclude_defaults=True)

    def states(self):
        with self.db.read() as connection:
            return {person.email: person.state for person in subscribers.listed(connection)}
