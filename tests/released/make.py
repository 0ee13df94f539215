"""Records what a release stored. It is run once for each, and what it made never changes.

Copy it into a checkout of that release and run it there, with `pg_dump` on the path:

    PYTHONPATH=$PWD .venv/bin/python tests/released/make.py RELEASE URL_OF_AN_EMPTY_POSTGRESQL

`RELEASE.tar.xz` holds, for each kind of database, a data folder made from the sample day with the
facts to find in it. The version of this script in 6b06636 made `ef53ee1.tar.xz`, and the list of
that release's names in `ef53ee1.json`.
"""

import json
import os
import re
import subprocess
import sys
import tarfile
import time
from contextlib import chdir, closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import product
from product import AS_OF, SITE, read, run

from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from tests.support.chat import Webhook
from tests.support.model import Model
from tests.support.smtp import MailServer
from tests.support.web import Page, WebServer

HERE = Path(__file__).resolve().parent
DAY_BEFORE = "2026-03-09T09:00:00Z"
CORRECTION = "The first mail left out a note."
NOTE = "The office is shut on Friday."


def settings_for(web, mail, hook, database_url):
    sample, endpoints = product.sample_sources(web)
    # Nothing falls due while the tests hold the clock.
    sample["schedule"] = f"0 8 1 {(time.gmtime().tm_mon + 5) % 12 + 1} *"
    plain = sample | {"languages": ["en"], "github": False, "stories": 4}
    editor = {"editors": ["editor@example.com"], "recipients": ["chair@example.com"]}
    return {
        "database_url": database_url,
        "endpoints": endpoints,
        "smtp": mail.settings(patience=0),
        "chat": {"team": hook.settings(language="zh")},
        "web": {"port": 0, "public_url": SITE, "signup": ["ai"], "public_archive": ["board"]},
        "briefings": {
            "ai": sample | {"recipients": ["ann@example.com"]},
            "board": plain | editor | {"approval": True},
            "strict": plain | editor | {"on_model_failure": "hold"},
            "down": plain | {"feeds": [f"{web.url}/gone"]},
            "quiet": plain,
            "team": sample | {"chat": ["team"], "github": False},
        },
    }


def make_editions(settings, model, mail):
    def once(name, as_of=AS_OF, exits=0, **more):
        run(settings | more, "once", "--briefing", name, "--as-of", as_of, exits=exits)

    def add(name, *options):
        run(settings, "subscribers", "add", f"{name}@example.com", "--briefing", "ai", *options)

    add("bo", "--language", "zh")
    for name in ("left", "gone", "paused", "erased"):
        add(name)
    mail.fail("RCPT", "550 5.1.1 No such user", to="gone@")
    # With no projects, which would count as told on the next day.
    briefings = settings["briefings"]
    once("ai", DAY_BEFORE, briefings=briefings | {"ai": briefings["ai"] | {"github": False}})
    run(settings, "subscribers", "remove", "left@example.com")
    run(settings, "subscribers", "erase", "erased@example.com")
    once("board", DAY_BEFORE)
    once("board", llm=model.settings())
    once("down", exits=1)
    once("quiet", "2026-02-01T00:00:00Z")
    once("team", DAY_BEFORE)
    run(settings, "once", "--briefing", "team", "--as-of", "2026-03-09T15:00:00Z", "--redo")
    run(settings, "once", "--briefing", "team", "--as-of", AS_OF, "--weekly")
    add("late")
    mail.fail("RCPT", "451 4.3.0 Try later", to="late@")
    once("ai", exits=1, llm=model.settings())
    model.script["*"] = lambda *_: Page("No such key", 401)
    once("strict", exits=1, llm=model.settings())
    mail.fail("RCPT", "451 4.3.0 Try later", to="bo@")
    os.environ["VISUAL"] = f"sed -i -E 's/^\\[(en|zh)\\]$/&\\nnote: {NOTE}/'"
    run(settings, "edit", "--briefing", "ai", "--correction", CORRECTION, "--yes", exits=1)


def link(mail, name, path):
    texts = "\n".join(m.text for m in mail.received if m.to == f"{name}@example.com")
    return re.findall(rf"{SITE}(/{path}/[^\s>)]+)", texts)


def sentences(settings, briefing, day):
    with closing(Database.open(Settings(**settings))) as db, db.read() as connection:
        row = editions.find(connection, briefing, date.fromisoformat(day))
        edition = editions.read(connection, row.id, row.revision)
    told = ("headline", "body", "why", "brief", "summary", "note")
    return {
        language: [line.text for line in page if line.role in told]
        for language, page in edition.pages.items()
    }


def make_folder(database_url):
    with WebServer() as web, Model() as model, MailServer() as mail, Webhook("slack") as hook:
        settings = settings_for(web, mail, hook, database_url)
        make_editions(settings, model, mail)
        with product.served(settings, time.time()) as site:
            site.post(link(mail, "paused", "preferences")[0], data={"delivery.ai": "paused"})
            site.post("/subscribe", data={"email": "new@example.com", "language": "zh"})
            while not link(mail, "new", "confirm"):
                time.sleep(0.1)
            time.sleep(1)  # For the sender to record it.
            archive = {
                path: re.findall(r"\((https://[^)]+)\)", site.get(path.replace("html", "md")).text)
                for path in link(mail, "ann", "archive")
            }
    days = [("ai", "2026-03-09"), ("ai", "2026-03-10"), ("board", "2026-03-10")]
    return {
        "made": time.time(),
        "settings": settings | {"database_url": None, "smtp": None},
        "status": read(settings, "status"),
        "subscribers": read(settings, "subscribers", "list"),
        "mail": read(settings, "mail"),
        "sentences": {f"{name}/{day}": sentences(settings, name, day) for name, day in days},
        "correction": CORRECTION,
        "archive": archive,
        "links": {
            "unsubscribe": link(mail, "ann", "unsubscribe")[0],
            "preferences": link(mail, "bo", "preferences")[0],
            "confirm": link(mail, "new", "confirm")[0],
        },
    }


def anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member if re.match(r"\w+(/(data|facts|dump).*)?$", member.name) else None


def main(release, postgresql):
    for kind, url in {"sqlite": None, "postgresql": postgresql}.items():
        Path(kind).mkdir()
        with chdir(kind):
            facts = make_folder(url)
            Path("facts.json").write_text(json.dumps(facts))
            if url:
                dump = subprocess.check_output(["pg_dump", "--inserts", "-Ox", url], text=True)
                # Without the lines that only psql, or only this version of the server, knows.
                Path("dump.sql").write_text(re.sub(r"(?m)^(\\\w|SET \w+ =|--).*\n", "", dump))
    with tarfile.open(HERE / f"{release}.tar.xz", "w:xz") as archive:
        for name in ("sqlite", "postgresql"):
            archive.add(name, filter=anonymous)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(scratch):
        main(*sys.argv[1:])
