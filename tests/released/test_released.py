"""What each release stored, and what the first offered, still works. Anything may be added.

When one of these fails, mend the product: the recorded files never change.
"""

import hashlib
import json
import re
import shutil
import tarfile
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from sqlalchemy import create_engine

import reporter
from reporter.app import App
from reporter.monitoring import scrub
from reporter.settings import Settings
from reporter.store import editions, receipts
from reporter.store.database import Database
from tests.released import product
from tests.released.product import read, run
from tests.support.model import Model
from tests.support.site import serving
from tests.support.smtp import MailServer
from tests.support.web import WebServer

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "ef53ee1.json").read_bytes())
AN_HOUR = 3600
# CHANGELOG.md says what to do about these.
REPLACED = (
    "report.dive.market",
    "report.dive.competitors",
    "report.dive.users",
    "tasks.write_stories.",
    "tasks.write_frame.",
)


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture(params=["ef53ee1", "6b06636"])
def release(request):
    return request.param


@pytest.fixture
def facts(release, database_url, mail):
    """Puts the release's data in the working folder, and returns what is known of it."""
    with tarfile.open(HERE / f"{release}.tar.xz") as archive:
        archive.extractall(filter="data")
    for copied in ("pages", "report") if release == "ef53ee1" else ():
        shutil.rmtree(f"custom/templates/{copied}")
    folder = Path("postgresql" if database_url else "sqlite")
    (folder / "data").rename("data")
    if database_url:
        import psycopg

        with psycopg.connect(database_url.replace("+psycopg", "")) as connection:
            connection.execute((folder / "dump.sql").read_bytes())
    known = json.loads((folder / "facts.json").read_bytes())
    known["settings"] |= {"database_url": database_url, "smtp": mail.settings()}
    return known


@pytest.fixture
def settings(facts):
    """With the clock an hour after the data was made, since letters and invitations expire."""
    with time_machine.travel(facts["made"] + AN_HOUR):
        yield facts["settings"]


def lost(kind, names):
    assert RELEASED[kind]
    return sorted(name for name in {*RELEASED[kind]} - {*names} if not name.startswith(REPLACED))


def cut_to(old, new):
    """`new` without the keys that `old` does not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def missing(sentences, text):
    """Whatever the spacing, punctuation and escaping."""
    assert sentences
    letters = re.sub(r"[\W_]", "", text)
    return [each for each in sentences if re.sub(r"[\W_]", "", each) not in letters]


def in_the_release(settings, statement):
    """Changes the data before anything has migrated it."""
    engine = create_engine(settings["database_url"] or "sqlite:///data/reporter.db")
    with engine.begin() as connection:
        assert connection.exec_driver_sql(statement).rowcount
    engine.dispose()


def people(settings):
    listed = read(settings, "subscribers", "list", "--briefing", "ai")
    return {person["email"].partition("@")[0]: person for person in listed}


@pytest.mark.parametrize("kind", product.LISTS)
def test_every_released_name_is_still_offered(kind):
    assert lost(kind, product.LISTS[kind]()) == []


def test_the_first_migration_is_unchanged():
    (first,) = Path(reporter.__file__).parent.rglob("0001_*.py")
    assert hashlib.sha256(first.read_bytes()).hexdigest() == RELEASED["migration 0001"]


@pytest.mark.database
def test_editions_subscribers_and_mail_are_found_whole(facts, settings):
    states = {e["state"] for each in facts["status"]["briefings"] for e in each["editions"]}
    assert states == {"published", "awaiting_approval", "expired", "held", "failed", "empty"}
    standings = {person["state"] for person in facts["subscribers"]}
    assert standings == {"active", "pending", "unsubscribed", "bounced"}
    for command in ("status", "subscribers list", "mail"):
        # Sources' paths are now hidden, as CHANGELOG.md says.
        old = json.loads(scrub(json.dumps(facts[command.split()[0]]), Settings(**settings)))
        assert cut_to(old, read(settings, *command.split())) == old
    for edition, pages in facts["sentences"].items():
        name, day = edition.split("/")
        explained = run(settings, "explain", "--briefing", name, "--date", day, "--agents")
        assert [missing(page, explained) for page in pages.values()] == [[]] * len(pages)
    run(settings, "subscribers", "add", "erased@example.com", "--briefing", "ai", exits=1)
    assert "erased" not in people(settings)


@pytest.mark.database
def test_owed_mail_goes_out_once_and_a_waiting_edition_can_be_approved(
    release, facts, settings, mail
):
    run(settings, "mail", "retry")
    run(settings, "approve", "--briefing", "board")
    # Bo and Late are owed the correction. The first release owed Late the edition as well.
    owed = ["bo", "chair", *["late"] * (2 if release == "ef53ee1" else 1)]
    assert sorted(to.partition("@")[0] for to in mail.recipients) == owed
    texts = defaultdict(str)
    for each in mail.received:
        texts[each.to.partition("@")[0]] += each.text
    corrected = facts["sentences"]["ai/2026-03-10"]
    assert missing(corrected["en"], texts["late"]) == []
    assert missing([facts["correction"], *corrected["zh"]], texts["bo"]) == []
    assert missing(facts["sentences"]["board/2026-03-10"]["en"], texts["chair"]) == []
    assert read(settings, "status")["owed"] == 0


@pytest.mark.database
def test_a_correction_reaches_those_whom_the_release_mailed(settings, mail, monkeypatch):
    monkeypatch.setenv("VISUAL", "true")
    run(settings, "mail", "retry")
    mail.received.clear()
    notes = ("--correction", "en: We misspelt a name.", "--yes")
    run(settings, "edit", "--briefing", "ai", "--date", "2026-03-09", *notes)
    assert mail.recipients == ["ann@example.com"]


@pytest.mark.database
@pytest.mark.parametrize("release", ["6b06636"])
def test_a_room_is_known_to_have_had_the_revision_before_the_redo(settings):
    with closing(Database(Path("data"), settings["database_url"])) as db, db.read() as connection:
        [row] = editions.recent(connection, "team")
        assert (row.published, list(receipts.told(connection, row))) == (2, [1])


@pytest.mark.database
@pytest.mark.parametrize("release", ["6b06636"])
def test_whoever_the_outbox_says_may_have_a_revision_gets_a_receipt(settings):
    # The recorded days lost no reply.
    in_the_release(settings, "UPDATE outbox SET lost_replies = 1 WHERE state = 'expired'")
    given = (
        "SELECT e.briefing, e.date, e.kind, r.revision, coalesce(email, room), r.language "
        "FROM receipts r JOIN editions e ON e.id = edition_id "
        "LEFT JOIN subscribers s ON s.id = reader"
    )
    with closing(Database(Path("data"), settings["database_url"])) as db, db.read() as connection:
        found = [" ".join(map(str, row)).strip() for row in connection.exec_driver_sql(given)]
    assert sorted(line.replace("@example.com", "") for line in found) == [
        *(f"ai 2026-03-09 daily 1 {who}" for who in ("ann", "bo zh", "left", "paused")),
        *(f"ai 2026-03-10 daily 1 {who}" for who in ("ann", "bo zh", "late", "paused")),
        *(f"ai 2026-03-10 daily 2 {who}" for who in ("ann en", "paused en")),
        "team 2026-03-09 daily 1 team",
        "team 2026-03-10 weekly 1 team",
    ]


@pytest.mark.database
@pytest.mark.parametrize("release", ["6b06636"])
def test_a_correction_that_was_withdrawn_or_replaced_raises_no_alert(settings, mail):
    stopped = "UPDATE outbox SET state = 'expired' WHERE kind = 'correction' AND state = 'pending'"
    in_the_release(settings, stopped)
    given = Settings(**settings | {"operator": "operator@example.com"})
    with time_machine.travel(timedelta(hours=2)), App(given) as app:
        app.alert()
        app.send()
    assert [one.subject for one in mail.received if "correction that" in one.subject] == []


@pytest.mark.database
@pytest.mark.parametrize("release", ["6b06636"])
def test_an_article_that_the_release_read_is_found_by_its_words(settings):
    # The recorded days read no article, so this is the result that such a run stored.
    url = "https://gradientwire.example/mossgate-flaw"
    content = json.dumps({"texts": {url: "A zookeeper found the flaw."}})
    in_the_release(settings, f"INSERT INTO results VALUES (1, 1, 'articles', '', '{content}')")
    hits = read(settings, "search", "zookeeper", "--all", "--briefing", "ai")
    assert [(hit["kind"], hit["urls"]) for hit in hits] == [("item", [url])]


@pytest.mark.database
def test_mailed_links_routes_and_metrics_work(facts, settings):
    links = facts["links"]
    run(settings, "approve", "--briefing", "board")
    with product.served(settings, facts["made"] + AN_HOUR) as site:
        assert lost("metrics", product.metrics(site.get("/metrics").text)) == []
        for path, sources in facts["archive"].items():
            assert site.get(path).status_code == 200
            assert site.get(path.partition("?")[0]).status_code == 404
            for language, page in facts["sentences"]["ai/" + path.split("/")[3][:10]].items():
                text = site.get(path.replace("en.html", f"{language}.md")).text
                assert missing(page + sources * (language == "en"), text) == []
        board = [f"/archive/board{end}" for end in ("", "/feed.en.xml", "/2026-03-10.en.html")]
        for path in ("/", "/subscribe", "/healthz", *board, *links.values()):
            assert site.get(path).status_code == 200, path
        site.post(links["unsubscribe"], data={"List-Unsubscribe": "One-Click"}).raise_for_status()
        choices = {"language.ai": "en", "delivery.ai": "paused"}
        site.post(links["preferences"], data=choices).raise_for_status()
        site.post(links["confirm"]).raise_for_status()
        form = {"email": "newer@example.com", "language": "zh", "briefing": "ai"}
        site.post("/subscribe", data=form).raise_for_status()
    now = people(settings)
    assert (now["ann"]["state"], now["newer"]["state"]) == ("unsubscribed", "pending")
    assert (now["bo"]["language"], now["bo"]["paused"]) == ("en", True)
    assert (now["new"]["language"], now["new"]["state"]) == ("zh", "active")


@pytest.mark.database
def test_an_archive_that_is_made_private_closes_its_old_addresses(settings):
    paths = [f"/archive/{key}/2026-03-10.en.html" for key in ("board", "ai")]
    with (
        closing(Database(Path("data"), settings["database_url"])) as db,
        serving(db, public_archive="ai"),
        serving(db, public_archive=False) as site,
    ):
        assert [site.client.get(path).status_code for path in paths] == [404, 404]


@pytest.mark.parametrize("release", ["ef53ee1"])
def test_a_run_gives_every_key_and_field(facts, no_child):
    with WebServer() as web, Model() as model:
        # The stored edition has a correction, which a redo no longer undoes unasked.
        seen = product.customised_run(facts["settings"], web, model, "--force")
    assert {kind: lost(kind, names) for kind, names in seen.items()} == {kind: [] for kind in seen}
