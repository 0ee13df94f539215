"""`reporter once` as users run it, child process and all."""

import json
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from reporter.app import App
from reporter.web.archive import QuotingRule
from tests.support import kills
from tests.support.web import HANG, Page
from tests.support.world import AS_OF, NEXT_DAY


@pytest.fixture
def once(world):
    def run(*options, as_of=AS_OF):
        result = world.command("once", "--as-of", as_of.isoformat(), "--json", *options)
        if not result.stdout:
            raise result.exception
        (edition,) = json.loads(result.stdout)["editions"]
        return edition | {"exit": result.exit_code, "said": result.stderr}

    return run


@pytest.mark.database
def test_two_runs_at_once_make_one_edition_and_later_ones_send_only_what_is_owed(world, once):
    world.use_model(prices={"input": 1, "output": 2})
    command = [sys.executable, "-m", "reporter", *world.once_arguments()]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    results = [json.loads(run.communicate()[0])["editions"][0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0]
    (made,) = [result for result in results if result["made_now"]]
    model, paid = world.model, len(world.model.questions)
    spent = {
        "requests": paid,
        "input_tokens": model.input_tokens,
        "output_tokens": model.output_tokens,
    }
    assert (made["llm"], made["written_by"], len(made["stories"])) == (spent, "model", 10)
    assert made["stories"][0]["urls"] in made["candidates"]
    assert made["stories"][0]["headline"] in Path(made["files"]["en"]["markdown"]).read_text()
    assert sum(result["llm"]["requests"] for result in results) == paid
    assert world.mail.recipients == ["reader@example.com"]

    world.briefing["recipients"] += ["new@example.com", "gone@example.com"]
    world.mail.fail("RCPT", "550 5.1.1 No such user", to="gone")
    again = once()
    assert again["mail"] == {"sent": 2, "pending": 0, "rejected": 1, "unknown": 0}
    assert (again["exit"], len(model.questions), again["stories"]) == (0, paid, made["stories"])
    assert "--redo" in again["said"]


def test_with_no_mail_server_nothing_is_owed_until_there_is_one(world, once, crewai):
    smtp = world.config.pop("smtp")
    world.run_flow()
    first = once()
    assert (first["exit"], first["mail"]["pending"]) == (0, 0)
    assert b"Subject:" in Path(first["files"]["zh"]["mail"]).read_bytes()

    world.config["smtp"] = smtp | {"patience": 0}
    world.mail.fail("MAIL", "550 5.4.5 Daily user sending limit exceeded", times=1)
    stopped = once()
    assert (stopped["exit"], stopped["mail"]["pending"], stopped["mail"]["rejected"]) == (1, 1, 0)
    assert (once()["exit"], world.mail.recipients) == (0, ["reader@example.com"])


def test_a_redo_tells_the_same_day_again_and_mails_nobody_twice(world, once, no_child):
    world.start_with_edition()
    first = once()
    world.use_model()
    world.model.script["*"] = lambda *_: Page("no", 401)
    redone = once("--redo")
    assert (redone["exit"], redone["stories"], world.row().revision) == (3, first["stories"], 2)
    assert len(world.mail_to("reader")) == 1
    assert "sk-test-secret" not in str(redone)


@pytest.mark.database
def test_a_dry_run_stores_and_sends_nothing(world, once, no_child):
    world.start_with_edition()
    before = world.row()
    preview = once("--dry-run")
    assert (preview["exit"], preview["made_now"], len(preview["stories"])) == (0, True, 10)
    assert Path(preview["files"]["en"]["html"]).parent == world.folder / "data/previews/ai"
    assert (world.row(), world.mail.received) == (before, [])


def test_explain_follows_a_dry_run_and_finds_a_story_under_any_of_its_names(world, once, no_child):
    world.briefing["exclude"] = ["Quillon"]
    once("--dry-run")
    for name in ("quillon sues", "Quillon 起诉", "Hallowmere 诉讼", "QUILLON lawsuits"):
        explained = world.command("explain", "--story", name).output
        assert "the last dry run" in explained
        assert explained.count("Muted: a headline has “Quillon”") == 1
    world.run_flow()
    assert "revision 1: published" in world.command("explain").output


def test_editions_out_of_order_are_refused(world, once, crewai):
    world.start_with_edition()
    for as_of, cause in (
        (AS_OF - timedelta(days=1), "before the latest"),
        (AS_OF.replace(year=2999), "future"),
    ):
        with pytest.raises(Exception, match=cause) as error:
            once(as_of=as_of)
        assert error.value.exit_code == 2


def test_a_run_that_outlasts_its_time_is_ended_and_can_be_tried_again(world, once):
    world.config["run_timeout"] = 0.2
    world.web.serve("/trending", HANG)
    late = once(as_of=NEXT_DAY)
    assert (late["exit"], late["state"], world.row().failures) == (1, "failed", 1)
    assert "run_timeout" in late["reason"]
    assert world.mail.recipients == ["operator@example.com"]
    assert once(as_of=NEXT_DAY)["state"] == "failed"
    assert world.row().failures == 2


def test_kills_while_writing_and_while_sending_lose_nothing(world):
    kills.prepare(world)
    assert kills.kill_when(world, lambda: world.model.asked_to("write"), parent_only=True)
    assert kills.finished_calls(world)
    assert kills.kill_when(world, lambda: len(world.mail.received) >= 3)
    kills.check_recovery(world)


def test_bad_settings_exit_2_with_the_file_key_and_fix(world, reporter):
    world.config["smtp"] |= {"pasword": "hunter2"}
    done = reporter("once", "--config", world.file)
    assert done.returncode == 2
    assert done.stderr == f"{world.file}: smtp.pasword: unknown setting. Did you mean password?\n"


def test_a_feed_that_is_made_private_is_no_longer_quoted_or_searched(world, once, no_child):
    world.config["web"] = {"public_archive": True}
    once()
    made = world.edition()
    line = next(one for one in made.pages["en"] if one.role == "body" and one.is_quoted)

    def shown():
        world.command("export", world.folder / "site")
        page = json.loads(next(world.folder.glob("site/archive/ai/*.en.json")).read_text())
        rule = QuotingRule.of(world.settings, "ai")
        with App(world.settings) as app:
            index = app.index("ai")
            query = index.query(line.text[:150].rpartition(" ")[0])
            hits = index.printed(query, 5, closed=rule.closed, hidden=rule.private)
        return json.dumps(line.text) in json.dumps(page), bool(hits)

    assert shown() == (True, True)
    world.briefing["feeds"] = [{"url": url, "private": True} for url in world.briefing["feeds"]]
    assert shown() == (False, False)


def test_the_summary_names_a_missing_feed_and_mail_that_a_restore_withholds(world, once, no_child):
    world.briefing["feeds"].insert(1, {"url": f"{world.web.url}/otter/rss.xml", "name": "World"})
    said = once()["said"]
    assert "Missing World (number 2 in `feeds`): " in said
    assert "otter" not in said
    assert "--restored" not in said
    with App(world.settings) as app, app.db.write() as connection:
        connection.exec_driver_sql("UPDATE outbox SET state = 'restored'")
    assert "`reporter mail retry --restored`" in once()["said"]
