import json
import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from reporter.running.sample import sample_day


@pytest.fixture
def dead_proxy():
    """Every proxy variable names a port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            os.environ[name] = f"http://127.0.0.1:{held.getsockname()[1]}"
        yield


def test_the_sample_takes_nothing_from_the_environment(tmp_path):
    os.environ.update(
        REPORTER_LLM__MODEL="any",
        REPORTER_SMTP__HOST="mail.example",
        REPORTER_DATABASE_URL="postgresql://db.example/news",
        SENTRY_DSN="https://key@sentry.example/1",
        GITHUB_TOKEN="token",
    )
    with sample_day(tmp_path) as (settings, _):
        assert (settings.llm, settings.smtp, settings.database_url) == (None, None, None)
        assert (settings.sentry_dsn, settings.github_token) == (None, None)
        assert settings.data_dir == tmp_path / "sample"


def test_the_sample_leaves_the_environment_alone(tmp_path, dead_proxy):
    before = dict(os.environ)
    with sample_day(tmp_path) as (settings, _):
        url = settings.briefings["sample"].feeds[0].url
        assert "Circuit Ledger" in httpx.get(url, trust_env=False).text
        assert dict(os.environ) == before


def test_the_sample_makes_a_full_edition_of_invented_news(reporter, dead_proxy):
    done = reporter("once", "--sample", "--json")
    assert done.returncode == 0, done.stderr
    [edition] = json.loads(done.stdout)["editions"]
    assert edition["failed_sources"] == []
    assert len(edition["stories"]) == 10
    assert edition["projects"]
    urls = [url for story in edition["stories"] for url in story["urls"]]
    assert all(urlsplit(url).hostname.endswith(".example") for url in urls)
    english, chinese = (
        Path(edition["files"][language]["markdown"]).read_text("utf-8") for language in ("en", "zh")
    )
    assert "**Sample:**" in english
    assert "**样刊：**" in chinese
    [lawsuit] = [story for story in edition["stories"] if "Quillon" in story["headline"]]
    assert len(lawsuit["urls"]) == 4
    assert "**On GitHub:** [yanzhou.example/skiffwork]" in english
    for noise in ("headphone", "tickets", "Ferries", "keyboard", "tidetable"):
        assert noise not in english
