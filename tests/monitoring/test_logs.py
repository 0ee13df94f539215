import json
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import SecretStr

from reporter.monitoring import configure_logging, logged_as, scrub
from reporter.settings import Settings

log = logging.getLogger("reporter.test")


def settings(**changes):
    return Settings(briefings={"ai": {"topic": "AI", "feeds": "http://127.0.0.1/feed"}}, **changes)


@pytest.fixture(autouse=True)
def restored_logging():
    before = logging.root.handlers[:]
    yield
    logging.root.handlers = before
    logging.getLogger("reporter").setLevel(logging.NOTSET)
    logging.captureWarnings(False)


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("Bearer sk-a/b+c12345", "Bearer [hidden]"),
        ("sent sk-a%2Fb%2Bc12345", "sent [hidden]"),
        ("POST https://chat.example/bot7:AAHx93kfLq02mZpw1/send", "POST [hidden]"),
        ("no route /bot7:AAHx93kfLq02mZpw1/send", "no route /bot7:[hidden]/send"),
        ("password p@ss-word refused", "password [hidden] refused"),
        ("https://me:pw@feeds.example/a@b", "https://[hidden]@feeds.example/a@b"),
        (
            "http://feeds.example/?api_key=k1&page=2",
            "http://feeds.example/?api_key=[hidden]&page=2",
        ),
        ("token red is unanswered", "token [hidden] is unanswered"),
        ("https://feeds.example/rss?keywords=ai", "https://feeds.example/rss?keywords=ai"),
    ],
)
def test_secrets_are_hidden_however_they_are_quoted(text, scrubbed):
    secret = settings(
        llm={"api_key": "sk-a/b+c12345"},
        github_token="red",
        database_url="postgresql://app:p%40ss-word@db.example/news",
        chat={"t": {"service": "slack", "url": "https://chat.example/bot7:AAHx93kfLq02mZpw1/send"}},
    )
    assert scrub(text, secret) == scrubbed


def test_an_empty_key_hides_nothing():
    assert scrub("All is well. ", settings(llm={"model": "m"})) == "All is well. "


@given(st.text(min_size=9), st.text(), st.text())
def test_no_token_survives(token, before, after):
    secret = Settings.model_construct(briefings={}, github_token=SecretStr(token))
    assert token not in scrub(before + token + after, secret)


def test_json_lines_carry_the_run_and_a_scrubbed_traceback(capsys):
    configure_logging(settings(log_format="json", github_token="ghp_0123456789"), run_id="ai/1")
    log.error("It broke.", exc_info=ValueError("bad token ghp_0123456789"))
    with logged_as("chips/2"):
        log.info("芯片")
    first, second = map(json.loads, capsys.readouterr().err.splitlines())
    assert (first["run"], first["level"]) == ("ai/1", "error")
    assert first["message"] == "It broke.\nValueError: bad token [hidden]"
    assert (second["run"], second["message"]) == ("chips/2", "芯片")


def test_configuring_twice_writes_each_line_once_and_libraries_stay_quiet(capsys):
    configure_logging(settings())
    configure_logging(settings(), run_id="ai/1")
    logging.getLogger("httpx").info("HTTP Request: POST https://chat.example/hook")
    log.info("Done.")
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("INFO    [ai/1] Done.")


def test_a_feed_cannot_forge_an_entry_or_drive_the_terminal(capsys):
    configure_logging(settings())
    log.info("Title: %s", "x\x1b[2J\r2026-01-01T00:00:00Z ERROR forged")
    first, second = capsys.readouterr().err.splitlines()
    assert "\x1b" not in first
    assert second.startswith("    2026")


@pytest.mark.parametrize("form", ["/feed/{}.xml", "/{}/rss", "/feed?u={}&full=1", "/rss?{}"])
def test_a_feeds_key_is_hidden_even_if_it_is_made_of_words(form):
    url, story = "https://a.example" + form.format("purple-otter"), "https://a.example/otter-story"
    feeds = [url, "https://a.example/blog/feed.xml"]
    own = Settings(briefings={"ai": {"topic": "Chips", "feeds": feeds}})
    assert "purple" not in scrub(f"Wire ({url}) failed. So did {url}: HTTP 404", own)
    assert scrub(f"{story} {feeds[1]}", own) == f"{story} {feeds[1]}"
