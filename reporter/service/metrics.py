"""The status as Prometheus gauges. They come from the database, so restarts and replicas agree."""

from collections.abc import Iterator
from typing import get_args

from prometheus_client.core import GaugeMetricFamily, Metric

from reporter.editions.status import BriefingStatus, EditionStatus, Status, WeeklyStatus
from reporter.records import State

_HELP = {
    "messages_owed": "Mail and chat of every kind that has yet to leave.",
    "last_success_timestamp_seconds": "When an edition was last published; 0 if never.",
    "next_run_timestamp_seconds": "When the next edition starts to be made.",
    "sources_failing": "Sources whose last fetch failed.",
    "edition_state": "1 for the state of the latest edition.",
    "edition_degraded": "1 if extraction stood in for the model in the latest edition.",
    "edition_step_seconds": "How long each step of the latest edition took.",
    "edition_model_requests": "Model requests for the latest edition.",
    "edition_tokens": "Tokens for the latest edition.",
    "edition_mail": "Mail of the latest edition, by state.",
    "weekly_last_success_timestamp_seconds": "When a weekly review was last published; 0 if never.",
    "weekly_next_run_timestamp_seconds": "When the next weekly review starts to be made.",
    "weekly_edition_state": "1 for the state of the latest weekly review.",
    "weekly_edition_degraded": "1 if extraction stood in for the model in that review.",
    "weekly_edition_mail": "Mail of the latest weekly review, by state.",
}

Sample = tuple[str, dict[str, str], float]


def metrics(status: Status) -> list[Metric]:
    gauges = {name: GaugeMetricFamily(f"reporter_{name}", text) for name, text in _HELP.items()}
    gauges["messages_owed"].add_metric([], status.owed)
    for briefing in status.briefings:
        for name, labels, value in _of_briefing(briefing):
            gauge = gauges[name]
            gauge.add_sample(gauge.name, {"briefing": briefing.briefing, **labels}, value)
    return list(gauges.values())


def _of_briefing(status: BriefingStatus) -> Iterator[Sample]:
    yield from _of_editions(status)
    yield "sources_failing", {}, sum(bool(source.failing_since) for source in status.sources)
    # Under names of their own, so that no query about the dailies counts a review.
    for name, labels, value in _of_editions(status.weekly) if status.weekly else ():
        if f"weekly_{name}" in _HELP:
            yield f"weekly_{name}", labels, value


def _of_editions(status: BriefingStatus | WeeklyStatus) -> Iterator[Sample]:
    published = status.last_published
    yield "last_success_timestamp_seconds", {}, published.timestamp() if published else 0
    if status.next_run:
        yield "next_run_timestamp_seconds", {}, status.next_run.timestamp()
    for edition in status.editions:
        yield from _of_edition(edition)


def _of_edition(edition: EditionStatus) -> Iterator[Sample]:
    for state in get_args(State):
        yield "edition_state", {"state": state}, state == edition.state
    yield "edition_degraded", {}, bool(edition.stand_ins)
    for step, seconds in edition.step_seconds.items():
        yield "edition_step_seconds", {"step": step}, seconds
    yield "edition_model_requests", {}, edition.llm.requests
    yield "edition_tokens", {"direction": "input"}, edition.llm.input_tokens
    yield "edition_tokens", {"direction": "output"}, edition.llm.output_tokens
    for state, count in edition.mail:
        yield "edition_mail", {"state": state}, count
