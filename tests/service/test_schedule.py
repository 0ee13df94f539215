from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reporter.editions.schedule import due, next_run
from reporter.service.duties import BriefingTrigger
from reporter.settings import Briefing
from reporter.store.editions import EditionRow

DAY = date(2026, 3, 10)
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
YEAR = [date(2026, 1, 1) + timedelta(days) for days in range(365)]
# Each with a time that its clocks skip or repeat, or one just beside it.
AWKWARD = [
    ("America/New_York", "01:30"),
    ("America/New_York", "02:30"),
    ("Europe/Berlin", "02:30"),
    ("Europe/Berlin", "00:00"),
    ("Australia/Lord_Howe", "01:45"),
    ("Australia/Lord_Howe", "02:15"),
    ("America/Santiago", "00:00"),
    ("America/Santiago", "23:30"),
    ("America/Havana", "00:30"),
    ("Africa/Cairo", "00:00"),
    ("America/Nuuk", "23:30"),
    ("Antarctica/Troll", "02:00"),
    ("Pacific/Kiritimati", "08:00"),
]


def briefing(**changes):
    return Briefing(topic="AI", feeds="http://127.0.0.1/feed", **changes)


def at(clock, day=DAY):
    return datetime.fromisoformat(f"{day}T{clock}Z")


def row(state, updated, day=DAY, failures=0):
    return EditionRow.model_construct(date=day, state=state, updated=updated, failures=failures)


def rings(schedule, start, end):
    trigger, ring = BriefingTrigger(schedule), None
    while (ring := trigger.get_next_fire_time(ring, ring or start)) < end:
        yield ring


def made(schedule, wakings):
    """The slots that a service makes, and when, if it looks at these times."""
    latest, runs = None, []
    for now in wakings:
        if slot := due(schedule, latest, now):
            latest = row("published", now, slot.date)
            runs.append((slot, now))
    return runs


@pytest.mark.parametrize(("zone", "clock"), AWKWARD)
def test_every_date_of_a_year_gets_one_edition_on_time(zone, clock):
    schedule = briefing(schedule=clock, timezone=zone, lead_minutes=45)
    start, end = at("00:00", date(2025, 12, 29)), at("00:00", date(2027, 1, 3))
    alarms = list(rings(schedule, start, end))
    ticks = [ring + step for ring in alarms for step in (-MINUTE, HOUR)]
    runs = [run for run in made(schedule, sorted(alarms + ticks)) if run[0].date.year == 2026]

    assert [slot.date for slot, _ in runs] == YEAR
    assert {slot.send_at - now for slot, now in runs} == {45 * MINUTE}
    local = [f"{slot.send_at.astimezone(schedule.zone):%H:%M}" for slot, _ in runs]
    assert local.count(clock) >= 364  # One day may have no such time.


@given(
    st.sampled_from(AWKWARD),
    st.sampled_from([date(2026, 3, 27), date(2026, 4, 3), date(2026, 9, 4), date(2026, 10, 23)]),
    st.integers(0, 720),
    st.lists(st.integers(-1500, 2000), max_size=30),
)
def test_no_jump_of_the_clock_repeats_a_date_or_makes_it_out_of_time(place, day, lead, jumps):
    schedule = briefing(timezone=place[0], schedule=place[1], lead_minutes=lead)
    wakings = [at("00:00", day) + sum(jumps[:count]) * MINUTE for count in range(len(jumps))]
    runs = made(schedule, wakings)
    dates = [slot.date for slot, _ in runs]
    assert dates == sorted(set(dates))
    assert all(-lead * MINUTE <= now - slot.send_at <= 12 * HOUR for slot, now in runs)


@pytest.mark.parametrize(
    ("crontab", "days"),
    [
        ("0 8 * * 1-5", "Mon Tue Wed Thu Fri"),
        ("0 8 * * 0", "Sun"),
        ("0 8 * * 7", "Sun"),
        ("0 8 * * sun-tue", "Mon Tue Sun"),
        ("0 8 11 * 5", "Wed Fri"),
    ],
)
def test_weekdays_mean_what_they_do_in_a_crontab(crontab, days):
    monday = at("00:00", date(2026, 3, 9))
    week = rings(briefing(schedule=crontab), monday, monday + timedelta(7))
    assert " ".join(f"{ring:%a}" for ring in week) == days


@pytest.mark.parametrize(
    ("day", "start"),
    [("2026-03-29", "2026-03-29T03:30:00+02:00"), ("2026-10-25", "2026-10-25T02:30:00+02:00")],
)
def test_a_skipped_time_moves_with_the_clocks_and_a_repeated_one_is_the_first(day, start):
    berlin = briefing(schedule="02:30", timezone="Europe/Berlin")
    assert next_run(berlin, at("00:00", day)).isoformat() == start


def test_a_lead_across_midnight_keeps_the_date_and_time_of_the_slot():
    tuesdays = briefing(schedule="10 0 * * 2", timezone="Asia/Shanghai", lead_minutes=30)
    monday = date(2026, 3, 9)
    assert due(tuesdays, None, at("15:39:59", monday)) is None
    slot = due(tuesdays, None, at("15:40", monday))
    assert (slot.date, slot.send_at) == (DAY, at("16:10", monday))


def test_a_week_of_downtime_makes_only_todays_edition_and_only_while_it_is_fresh():
    stale = row("failed", at("08:00", date(2026, 3, 2)), date(2026, 3, 2))
    assert due(briefing(), stale, at("20:00")).date == DAY
    assert due(briefing(), stale, at("20:01")) is None


def test_a_late_evening_edition_is_caught_up_after_midnight_unless_a_newer_one_exists():
    evening, tomorrow = briefing(schedule="23:00"), DAY + timedelta(1)
    now = at("02:00", tomorrow)
    assert due(evening, None, now).date == DAY
    assert due(evening, row("published", now, tomorrow), now) is None


@pytest.mark.parametrize("state", ["failed", "held"])
@pytest.mark.parametrize(("failures", "minutes"), [(1, 1), (2, 2), (4, 8), (7, 60), (5000, 60)])
def test_a_failed_run_is_retried_after_a_wait_that_doubles(state, failures, minutes):
    failed = row(state, at("08:05"), failures=failures)
    retry = at("08:05") + minutes * MINUTE
    assert due(briefing(), failed, retry - timedelta(seconds=1)) is None
    assert due(briefing(), failed, retry).date == DAY


def test_an_interrupted_run_resumes_at_once():
    assert due(briefing(), row("making", at("08:00")), at("08:00")).date == DAY


def test_a_quiet_day_is_tried_again_only_if_it_was_tried_before_its_time():
    assert due(briefing(), row("empty", at("08:01")), at("19:00")) is None
    assert due(briefing(), row("empty", at("06:00")), at("08:00")).date == DAY


def test_the_next_run_of_a_rare_schedule_is_found():
    assert next_run(briefing(schedule="0 8 29 2 *"), at("08:00")) == datetime(
        2028, 2, 29, 8, tzinfo=UTC
    )
