"""Feeds, a model and a mail server on loopback, and the product set up to use them."""

import json
import shutil
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

from reporter.app import App
from reporter.editions.schedule import Job
from reporter.making.child import Context
from reporter.resources import CONFIG, read_yaml, use_overrides
from reporter.running import tasks
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from tests.support.web import Page

SAMPLE = CONFIG / "sample"
AS_OF = datetime(2026, 3, 10, tzinfo=UTC)
NEXT_DAY = AS_OF + timedelta(days=1)
_MADE = {}


class World:
    """The sample day's sources. Change `config` or `briefing` before a run."""

    def __init__(self, folder, web, model, mail, database_url=None):
        self.folder, self.web, self.model, self.mail = folder, web, model, mail
        self.briefing = read_yaml(SAMPLE / "briefing.yaml")
        self.briefing["feeds"] = [
            web.serve(f"/{name}", Page((SAMPLE / name).read_bytes()))
            for name in self.briefing["feeds"]
        ]
        self.briefing["recipients"] = ["reader@example.com"]
        web.serve("/trending", Page((SAMPLE / "trending.html").read_bytes()))
        self.config = {
            "data_dir": str(folder / "data"),
            "database_url": database_url,
            "endpoints": dict.fromkeys(("github_api", "github_web"), web.url),
            "smtp": mail.settings(),
            "operator": "operator@example.com",
            "briefings": {"ai": self.briefing},
        }

    def serve_long_articles(self, count):
        """The only feed has so many items on Tessarine, and only their articles say anything."""
        paragraph = "<p>Tessarine opened its plant number {} in the northern harbour this week.</p>"
        entries = []
        for n in range(count):
            title = f"Tessarine opens AI chip plant {n} in the northern harbour"
            text = "".join(paragraph.format(f"{n}-{m}") for m in range(80))
            html = f"<html><title>{title}</title><body><article>{text}</article></body></html>"
            url = self.web.serve(f"/plant/{n}", Page(html.encode()))
            entries.append(
                {"id": url, "url": url, "title": title, "date_published": AS_OF.isoformat()}
            )
        feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Docks", "items": entries}
        feeds = [self.web.serve("/docks.json", Page(json.dumps(feed).encode()))]
        self.briefing |= {"feeds": feeds, "github": {}, "languages": ["en"], "read_articles": True}
        self.config["fetch"] = {"allow_private": True}

    def use_model(self, **changes):
        self.config["llm"] = self.model.settings(**changes)

    @property
    def settings(self):
        settings = Settings(**self.config)
        use_overrides(settings.overrides)
        return settings

    @property
    def file(self):
        path = self.folder / "reporter.yaml"
        path.write_text(json.dumps(self.config), encoding="utf-8")
        return path

    def once_arguments(self, as_of=AS_OF):
        return ["once", "--config", str(self.file), "--as-of", as_of.isoformat(), "--json"]

    def row(self):
        with closing(Database.open(self.settings)) as db, db.read() as connection:
            return editions.recent(connection, "ai")[0]

    def edition(self):
        row = self.row()
        with closing(Database.open(self.settings)) as db, db.read() as connection:
            return editions.read(connection, row.id, row.revision)

    def mail_to(self, name):
        return [mail for mail in self.mail.received if mail.to == f"{name}@example.com"]

    def run_flow(self, as_of=AS_OF, seconds=80):
        """The real flow in this process. Needs the `crewai` fixture. Returns the steps it took."""
        steps = []

        def progress(step, event):
            if event == "done":
                steps.append(step)

        settings, folder = self.settings, self.folder
        context = Context(settings, folder / "scratch", time.monotonic() + seconds, progress)
        job = Job(briefing="ai", date=as_of.date(), as_of=as_of, folder=folder / "out")
        with closing(Database.open(settings)) as db, db.write() as connection:
            row = editions.begin(connection, "ai", as_of.date())
            earlier = editions.last_published(connection, "ai", before=row.date)
        if earlier:  # Its news is told only once its mail has left.
            with App(settings) as app:
                app.send()
        tasks.run_flow(context, row=row, job=job)
        return steps

    def start_with_edition(self):
        """As `run_flow` leaves a new world, but copied if one with these settings was made before.

        For tests of what follows: the feeds and the model may not have been asked. On PostgreSQL
        it is always made, since each database has an address of its own.
        """
        same = self.config | {"data_dir": None, "smtp": "smtp" in self.config}
        key = json.dumps(same).replace(self.model.url, "")
        if key in _MADE:
            shutil.copytree(_MADE[key], self.folder, dirs_exist_ok=True)
        else:
            self.run_flow()
            _MADE[key] = shutil.copytree(self.folder, f"{self.folder}-{len(_MADE)}-made")

    def published_text(self):
        return "\n".join(path.read_text() for path in sorted(self.folder.glob("out/*")))

    def command(self, *arguments):
        """A command that does not run the flow, in this process."""
        from typer.testing import CliRunner

        from reporter.cli import app

        return CliRunner().invoke(app, [*map(str, arguments), "--config", str(self.file)])
