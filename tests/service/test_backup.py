import json
import resource
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path

import pytest
import time_machine

from reporter.app import App
from reporter.delivery.backlog import backlog
from reporter.delivery.enqueue import owe_edition
from reporter.errors import UsageError
from reporter.service.backup import back_up
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from tests.support.delivery import DAY, Newsroom
from tests.support.editions import edition
from tests.support.smtp import MailServer
from tests.support.web import Page, entry, rss
from tests.support.world import AS_OF

BRIEFINGS = {"ai": {"topic": "AI", "feeds": "http://127.0.0.1/feed"}}


def settings(**changes):
    return Settings(briefings=BRIEFINGS, **changes)


def publish(db, number):
    with db.write() as connection:
        row = editions.begin(connection, "ai", date(2026, 1, 1) + timedelta(number))
        editions.update(
            connection, row.id, revision=editions.add_revision(connection, row, edition())
        )


def test_a_copy_made_during_writes_holds_only_whole_transactions(db):
    publish(db, 0)
    writer = threading.Thread(target=lambda: [publish(db, number) for number in range(1, 40)])
    writer.start()
    back_up(settings(), Path("copy"))
    writer.join()

    with closing(Database(Path("copy"))) as copy, copy.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        rows = editions.recent(connection, "ai", limit=50)
        assert rows
        assert all(editions.read(connection, row.id, row.revision) == edition() for row in rows)


def test_it_keeps_reports_leaves_scratch_files_and_is_private(db):
    kept = ["reports/ai/2026-03-10.en.md", "research/ai/2026-03-10-a1.md"]
    for name in (*kept, "reports/ai/.partial", "locks/ai.lock"):
        (db.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (db.folder / name).write_text("text")
    copy = Path("data/backups/monday")
    back_up(settings(), copy)
    files = sorted(str(path.relative_to(copy)) for path in copy.rglob("*") if path.is_file())
    assert files == ["reporter.db", *kept]
    assert copy.stat().st_mode & 0o077 == 0


def backed_up(settings):
    """Returns a function that puts the copy in the original's place."""
    if not settings.database_url:
        back_up(settings, Path("copy"))

        def put_back():
            shutil.rmtree(settings.data_dir)
            Path("copy").rename(settings.data_dir)

        return put_back
    url = settings.database_url.get_secret_value().replace("+psycopg", "")
    subprocess.run(["pg_dump", "--clean", "--file", "copy.sql", url], check=True)
    return partial(subprocess.run, ["psql", "--quiet", "--file", "copy.sql", url], check=True)


@pytest.mark.database
def test_a_restored_copy_sends_what_was_owed_only_when_told_to(db, database_url):
    with MailServer() as server:
        room = Newsroom(db, server)
        room.configure(briefing={"approval": True, "send_by": "9:30"}, database_url=database_url)
        room.subscribe("reader@example.com")
        room.publish()
        with db.write() as connection:
            waiting = editions.begin(connection, "ai", DAY + timedelta(1))
            editions.update(connection, waiting.id, state="awaiting_approval")
        db.close()
        backed_up(room.settings)()
        with App(room.settings) as app:
            assert app.find("ai").state == "held"
            with app.db.write() as connection:
                owe_edition(connection, app.settings, room.row)
            app.retry_mail()
            assert (server.received, backlog(app.db, 0).restored) == ([], 1)
            with time_machine.travel(timedelta(days=7)):
                room.send()
                assert server.received == []
                app.retry_mail(["restored"])
        assert server.recipients == ["reader@example.com"]


@pytest.mark.database
@pytest.mark.parametrize("approved", [False, True])
def test_an_edition_that_may_have_gone_out_since_the_backup_is_held(world, no_child, approved):
    def once(headline):
        feed = Page(rss(entry(headline, datetime.now(UTC) - timedelta(hours=1))))
        world.briefing |= {"feeds": [world.web.serve("/feed", feed)], "github": {}}
        return json.loads(world.command("once", "--json").stdout)["editions"][0]["state"]

    world.briefing |= {"languages": ["en"], "read_articles": False}
    with time_machine.travel(AS_OF) as clock:
        world.command("status")
        restore = backed_up(world.settings)
        assert once("Ostrava ships an AI model") == "published"
        restore()
        assert once("Ostrava ships an AI model") == "held"
        assert world.command("once", "--dry-run").exit_code == 0
        assert "restored" in world.mail_to("operator")[0].text
        if approved:
            world.command("approve")
        assert len(world.mail_to("reader")) == 1 + approved
        clock.shift(timedelta(days=1))
        assert once("Marrowgate cuts its AI chip prices") == "published"


def test_a_restored_copy_sends_a_long_past_day_that_is_asked_for(world, no_child):
    world.command("status")
    backed_up(world.settings)()
    world.command("once", "--as-of", AS_OF.isoformat())
    assert len(world.mail_to("reader")) == 1


def test_it_does_not_migrate_what_it_copies():
    Path("data").mkdir()
    with closing(sqlite3.connect("data/reporter.db")) as old:
        old.execute("CREATE TABLE keys (name, secret)")
        back_up(settings(), Path("copy"))
        assert old.execute("SELECT name FROM sqlite_master").fetchall() == [("keys",)]


@pytest.mark.parametrize(
    ("changes", "target", "message"),
    [
        ({}, "data", "already exists"),
        ({}, "data/reporter.db", "already exists"),
        ({}, "data/reports/copy", "among the files"),
        ({"data_dir": "typo"}, "copy", "no database in"),
        ({"database_url": "postgresql://127.0.0.1/news"}, "copy", "pg_dump"),
    ],
)
def test_it_refuses_with_the_reason(db, changes, target, message):
    with pytest.raises(UsageError, match=message):
        back_up(settings(**changes), Path(target))


def test_a_full_disk_gives_a_clear_error_and_leaves_no_half_copy(db, reporter):
    publish(db, 0)
    Path("settings.yaml").write_text(f"briefings: {BRIEFINGS}")
    done = reporter(
        *("backup", "backups/monday", "--config", "settings.yaml"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert done.returncode == 1
    assert done.stderr.startswith("The backup to ")
    assert list(Path("backups").iterdir()) == []
