import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from reporter.cli.subscribers import commands

SETTINGS = """
briefings:
  ai: {topic: AI, hacker_news: true, languages: [en, zh], recipients: [team@example.com]}
"""


@pytest.fixture(autouse=True)
def settings_file(isolated):
    Path("settings.yaml").write_text(SETTINGS)


def run(*args):
    return CliRunner().invoke(commands, [*args, "--config", "settings.yaml"])


def states():
    return {row["email"]: row["state"] for row in json.loads(run("list", "--json").stdout)}


def test_an_import_reports_bad_rows_and_lists_the_rest(reporter):
    Path("list.csv").write_text("email,language\nana@example.com,zh\nbo.example.com,\n")
    done = reporter("subscribers", "import", "list.csv", "--config", "settings.yaml")
    assert (done.returncode, done.stdout) == (0, "1 added; 1 skipped as bad.\n")
    assert "list.csv, line 3: 'bo.example.com' is not an address" in done.stderr
    same = {"briefing": "ai", "state": "active", "paused": False, "receives": "daily"}
    assert json.loads(run("list", "--json").stdout) == [
        {"email": "team@example.com", "language": "en", **same},
        {"email": "ana@example.com", "language": "zh", **same},
    ]


def test_a_file_with_no_address_is_a_usage_error():
    Path("list.csv").write_text("name\nAna\n")
    assert run("import", "list.csv").exception.exit_code == 2


@pytest.mark.parametrize("departure", ["remove", "erase"])
def test_only_add_again_brings_back_someone_who_left(departure):
    assert run(departure, "Team <TEAM@example.com>").exit_code == 0
    Path("list.txt").write_text("team@example.com")
    assert "1 kept out" in run("import", "list.txt").stdout
    assert "--again" in str(run("add", "team@example.com").exception)
    assert "active" not in states().values()
    assert run("add", "team@example.com", "--again").exit_code == 0
    assert states() == {"team@example.com": "active"}


def test_erase_says_when_the_settings_still_hold_the_address():
    assert "still in the settings" in run("erase", "team@example.com").stderr
    assert states() == {}


def test_a_file_of_leavers_unsubscribes_them():
    Path("left.txt").write_text("team@example.com\nbo@example.com")
    run("import", "left.txt", "--unsubscribed")
    assert states() == {"team@example.com": "unsubscribed", "bo@example.com": "unsubscribed"}


@pytest.mark.parametrize(
    "text",
    ["uuid,email,attributes,status\n1,bo@example.com,,enabled", "email,Post\nbo@example.com,nein"],
)
def test_a_list_that_may_hide_leavers_is_imported_only_once_it_is_vouched_for(text):
    Path("list.csv").write_text(text)
    assert "--yes" in str(run("import", "list.csv").exception)
    assert "bo@example.com" not in states()
    run("import", "list.csv", "--yes")
    assert states()["bo@example.com"] == "active"


def test_mistakes_are_named_and_change_nothing():
    assert "not on the list" in str(run("remove", "nobody@example.com").exception)
    assert "en, zh" in str(run("add", "bo@example.com", "--language", "fr").exception)
    assert "'cy' is not an address" in str(run("add", "bo@example.com", "cy").exception)
    assert "cannot be written" in str(run("export", "missing/list.csv").exception)
    assert states() == {"team@example.com": "active"}


def test_an_export_moves_the_list_to_another_installation():
    run("add", "=cmd@example.com", "用户@例子.公司", "--language", "zh")
    run("remove", "team@example.com")
    run("export", "list.csv")
    before = run("list").stdout
    Path("settings.yaml").write_text(SETTINGS + "data_dir: elsewhere")
    run("import", "list.csv")
    assert run("list").stdout == before
    assert run("export", "--state", "unsubscribed").stdout.splitlines() == [
        "email,briefing,language,state,paused,receives",
        "team@example.com,ai,,unsubscribed,no,",
    ]
