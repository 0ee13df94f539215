import threading
from datetime import UTC, datetime

import time_machine

from reporter.errors import StoreError
from reporter.service.duties import Alarm, Duty, Failures
from reporter.settings import Settings
from tests.support.service import eventually


def test_a_failure_that_repeats_is_told_once_until_it_has_passed(caplog):
    failures = Failures()
    for broken in (True, True, False, True):
        with failures.caught("Sending"):
            if broken:
                raise StoreError("The disk is full.")
    errors = [record.message for record in caplog.records if record.levelname == "ERROR"]
    assert errors == ["Sending failed: The disk is full."] * 2


def test_a_duty_says_when_it_fails_or_hangs_and_recovers_from_both():
    stop, broken, free = threading.Event(), threading.Event(), threading.Event()

    def step():
        free.wait()
        if broken.is_set():
            raise KeyError

    duty = Duty("The scheduler", step, stop, every=0.01)
    duty.start()
    eventually(lambda: duty.problem(patience=0.05) == "The scheduler is stuck.")
    broken.set()
    free.set()
    eventually(lambda: duty.problem(patience=60) == "The scheduler is failing.")
    broken.clear()
    eventually(lambda: duty.problem(patience=60) is None)
    stop.set()
    duty.join()


def test_the_alarm_rings_at_the_start_and_again_after_a_suspend_over_its_time():
    settings = Settings(briefings={"ai": {"topic": "AI", "feeds": "http://127.0.0.1/feed"}})
    with time_machine.travel(datetime(2026, 3, 10, 1, tzinfo=UTC)) as clock:
        alarm = Alarm(tick=3600)
        alarm.set(settings)
        assert [alarm.has_rung(), alarm.has_rung()] == [True, False]
        clock.move_to(datetime(2026, 3, 10, 11, tzinfo=UTC))
        eventually(alarm.has_rung)
        alarm.close()


def test_the_alarm_ticks_while_the_clock_stands_still():
    with time_machine.travel(datetime(2026, 3, 10, 1, tzinfo=UTC), tick=False):
        alarm = Alarm(tick=0.01)
        for _ in range(3):
            eventually(alarm.has_rung)
        alarm.close()
