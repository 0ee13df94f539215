"""The `commands` kind of source."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.errors import SourceError, UsageError
from reporter.settings.loading import validated
from reporter.settings.sections import Fetch
from reporter.settings.sources import Command
from reporter.sources.commands import Program, read_lines
from reporter.sources.fetcher import Fetcher

TIPS = Command(run=["tips"], name="Tips")
GOOD = '{"title": "A fab opens", "url": "https://a.example/fab?utm_source=x"}'


def run(*words, env=(), **limits):
    fetcher = Fetcher(Fetch(**limits), 30)
    return fetcher.run_all([Program(Command(run=words, env=env)).fetch(fetcher)])[0]


def has_ended(pid):
    for _ in range(200):
        state = subprocess.run(["cat", f"/proc/{pid}/stat"], capture_output=True).stdout
        if not state or b") Z" in state:
            return True
        time.sleep(0.02)
    return False


def test_bad_lines_are_reported_by_number_and_the_rest_kept(caplog):
    lines = [GOOD, "Loading...", "", '{"title": "x"}', '{"title": "x", "url": "javascript:x"}']
    lines += ['{"title": [], "url": "https://a.example"}', "[" * 5000, GOOD.replace("fab?", "b?")]
    items = read_lines(b"\xef\xbb\xbf" + "\r\n".join(lines).encode() + b"\n\xff", TIPS)
    assert [item.url for item in items] == ["https://a.example/fab", "https://a.example/b"]
    assert [message.split()[2] for message in caplog.messages] == list("245679")
    assert caplog.messages[1] == 'Tips: line 4 needs a "title" and an http(s) "url"'


def test_only_bad_lines_are_a_failure_and_no_lines_are_not():
    assert read_lines(b"\n", TIPS) == []
    with pytest.raises(SourceError, match=r"^line 1 is not one JSON.*and 990 more lines$"):
        read_lines(b"oops\n" * 1000, TIPS)


@pytest.mark.parametrize(
    ("written", "hour"),
    [("2026-03-10T16:00:00+08:00", 8), (1773129600, 8), (1773129600000, 8), ("03/10/2026", None)],
)
def test_times(written, hour, caplog):
    [item] = read_lines(json.dumps(json.loads(GOOD) | {"published": written}).encode(), TIPS)
    assert item.published == (hour and datetime(2026, 3, 10, hour, tzinfo=UTC))
    assert ("line 1 counts as undated" in caplog.text) == (hour is None)


@given(st.dictionaries(st.sampled_from(["title", "url", "published", "summary"]), st.text()))
def test_no_line_costs_a_good_one(fields):
    items = read_lines(f"{json.dumps(json.loads(GOOD) | fields)}\n{GOOD}".encode(), TIPS)
    assert items[-1].title == "A fab opens"


def test_there_is_no_shell():
    [item] = run("printf", '{"title": "%s", "url": "https://a.example/"}', "$HOME; `id` *")
    assert item.title == "$HOME; `id` *"


def test_it_gets_only_the_variables_that_it_names(monkeypatch):
    ours = ["REPORTER_SMTP__PASSWORD", "OPENAI_API_KEY", "GITHUB_TOKEN", "HTTPS_PROXY", "OTHER"]
    for name in ours:
        monkeypatch.setenv(name, "http://ann:s3cret@127.0.0.1")
    monkeypatch.setenv("TIPS_KEY", "its-own")
    with pytest.raises(SourceError, match=r"^it exited with code 3: refused \*\*\*$"):
        run("sh", "-c", "env > seen; echo refused $TIPS_KEY >&2; exit 3", env="TIPS_KEY")
    assert "TIPS_KEY=its-own" in Path("seen").read_text()
    assert "s3cret" not in Path("seen").read_text()


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["no-such-program"], "could not be started: No such file"),
        (["yes"], "larger than 1,000 bytes"),
        (["sh", "-c", "yes >&2"], "larger than 1,000 bytes"),
    ],
)
def test_failures_name_their_cause(words, reason):
    with pytest.raises(SourceError, match=reason):
        run(*words, max_bytes=1000)


def test_its_children_end_with_it():
    assert len(run("sh", "-c", f"sleep 60 & echo $! > pid; echo '{GOOD}'")) == 1
    assert has_ended(int(Path("pid").read_text()))
    with pytest.raises(SourceError, match=r"timed out after 0\.5 s"):
        run("sh", "-c", "trap '' TERM; sleep 60 & echo $! > pid; wait", timeout=0.5)
    assert has_ended(int(Path("pid").read_text()))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_ends_when_the_run_is_killed():
    if not os.fork():
        with suppress(BaseException):
            run("sh", "-c", "echo $$ > pid; kill -9 $PPID; exec sleep 60")
        os._exit(1)
    for _ in range(500):
        if Path("pid").exists() and Path("pid").read_text():
            break
        time.sleep(0.01)
    assert has_ended(int(Path("pid").read_text()))


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ({"run": "curl x | jq ."}, "no shell"),
        ({"run": []}, "at least one"),
        ({"run": "tips", "env": "REPORTER_LLM__API_KEY"}, "REPORTER_"),
    ],
)
def test_settings_are_refused_with_advice(command, advice):
    with pytest.raises(UsageError, match=advice):
        validated({"briefings": {"ai": {"topic": "Chips", "commands": [command]}}}, "file")


def test_its_name_shows_no_argument():
    command = Command(run=f"{sys.executable} 'my/tips.py' --key s3cret")
    assert "tips.py" in command.key and "s3cret" not in command.key
