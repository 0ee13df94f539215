import logging
from pathlib import Path

import pytest

from reporter.service.serve import LiveSettings

FILE = Path("reporter.yaml")


def write(topic="AI", rest=""):
    FILE.write_text(f"briefings: {{ai: {{topic: {topic}, feeds: 'http://127.0.0.1/f'}}}}\n{rest}")


def changes(live):
    return [live.refresh() for _ in range(4)].count(True)


@pytest.fixture
def live():
    write()
    before = logging.root.handlers[:]
    yield LiveSettings(FILE)
    logging.root.handlers = before
    logging.captureWarnings(False)


def test_a_change_is_taken_up_once(live):
    assert changes(live) == 0
    write("Chips")
    assert changes(live) == 1
    assert live.current.briefings["ai"].topic == "Chips"


def test_a_file_that_is_still_being_written_is_left_alone(live):
    write("Half")
    assert not live.refresh()
    write("Whole")
    assert not live.refresh()
    assert live.refresh()


@pytest.mark.parametrize(
    "damage",
    [
        FILE.unlink,
        lambda: FILE.write_text(""),
        lambda: FILE.write_bytes(b"\xff\xfe"),
        lambda: write("["),
        lambda: write("Chips", "run_timeout: soon"),
        lambda: write("Chips", "sentry_dsn: nonsense"),
    ],
)
def test_a_broken_file_is_reported_once_and_the_old_settings_stay(live, caplog, damage):
    damage()
    assert changes(live) == 0
    assert live.current.briefings["ai"].topic == "AI"
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    write("Mended")
    assert changes(live) == 1


def test_what_needs_a_restart_is_named_and_kept(live, caplog):
    write("Chips", "data_dir: elsewhere\nweb: {port: 9}")
    assert changes(live) == 1
    assert (live.current.data_dir.name, live.current.web.port) == ("data", 8080)
    assert "Restart the service to change data_dir and web.port." in caplog.text
