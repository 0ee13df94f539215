"""The pages on a real socket, with the means to look behind them."""

import json
import re
import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn
from sqlalchemy import select

from reporter.editions.renaming import rename
from reporter.resources import use_overrides
from reporter.settings import Settings
from reporter.store import editions, subscribers
from reporter.store.outbox import outbox
from reporter.subscribers.signed_links import Links
from reporter.web.app import create_app

BRIEFINGS = {
    "ai": {
        "title": {"en": "AI Daily", "zh": "AI 日报"},
        "topic": "The AI industry: models, agents, chips, funding and policy",
        "languages": ["en", "zh"],
        "hacker_news": True,
    },
    "board": {"title": "Board Notes", "topic": "Takeovers", "hacker_news": True},
}
UNUSED_SMTP = {"host": "127.0.0.1", "sender": "daily@example.com"}


class Site:
    def __init__(self, db, origin, prefix):
        self.db, self.origin, self.url = db, origin, origin + prefix
        self.client = httpx.Client(base_url=self.url, verify=False, timeout=60)
        self.configure()

    def configure(self, overrides=None, smtp=UNUSED_SMTP, ai=(), **web):
        use_overrides(overrides)
        self.settings = Settings(
            briefings=BRIEFINGS | {"ai": BRIEFINGS["ai"] | dict(ai)},
            overrides=overrides,
            smtp=smtp,
            web={"public_url": self.url, "signup": "ai"} | web,
        )
        self.links = Links(self.db, self.settings)

    def rename(self, old, new, **web):
        briefings = {new if key == old else key: b for key, b in self.settings.briefings.items()}
        self.settings = Settings(briefings=briefings, web={"public_url": self.url} | web)
        rename(self.db, self.settings, old, new)

    def add(self, email, briefing="ai", language=None):
        with self.db.write() as connection:
            subscribers.merge(connection, [subscribers.Subscriber(email, briefing, language)])
            rows = connection.execute(subscribers.receiving(briefing)).all()
        return next(row.id for row in rows if row.email == email)

    def link(self, purpose, subscriber_id):
        with self.db.read() as connection:
            person = subscribers.get(connection, subscriber_id)
        return self.links.personal(purpose, subscriber_id, person.email)

    def people(self):
        with self.db.read() as connection:
            return list(subscribers.listed(connection))

    def states(self):
        return [person.state for person in self.people()]

    def letters(self):
        with self.db.read() as connection:
            return connection.execute(select(outbox).order_by(outbox.c.id)).all()

    def mailed_link(self):
        return re.search(r"http://\S+", self.letters()[-1].text)[0]

    def sign_up(self, email, headers=None, **fields):
        return self.client.post("/subscribe", data={"email": email, **fields}, headers=headers)

    def publish(self, edition, state="published", **changes):
        with self.db.write() as connection:
            row = editions.begin(connection, edition.briefing, edition.date, edition.kind)
            row = editions.update(
                connection, row.id, revision=editions.add_revision(connection, row, edition)
            )
            released = row.revision if state == "published" else row.published
            return editions.update(connection, row.id, state=state, published=released, **changes)


@contextmanager
def serving(db, prefix="", mail_patience=0, routes=(), **web):
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    site = Site(db, f"http://127.0.0.1:{listener.getsockname()[1]}", prefix)
    site.configure(**web)
    app = create_app(db, lambda: site.settings, routes, mail_patience=mail_patience)
    config = uvicorn.Config(app, log_config=None, proxy_headers=False, ws="none", lifespan="off")
    server = uvicorn.Server(config)
    threading.Thread(target=server.run, args=([listener],)).start()
    try:
        yield site
    finally:
        site.client.close()
        # It closes the socket in its own time, which no test needs to wait for.
        server.should_exit = True


ODD_ID = 'ai/融资 (100%) #"2'


def renamed(edition, old, new):
    """With another id for one story."""
    stored = edition.model_dump_json().replace(json.dumps(old), json.dumps(new))
    return type(edition).model_validate_json(stored)
