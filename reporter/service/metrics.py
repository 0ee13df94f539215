"""The routes that machines read: /healthz, and the status as Prometheus gauges at /metrics."""

from collections.abc import Callable, Iterable, Iterator
from ipaddress import ip_address
from types import SimpleNamespace
from typing import get_args

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from reporter.editions.status import BriefingStatus, EditionStatus, Status, WeeklyStatus
from reporter.errors import StoreError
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


def health_routes(
    problems: Callable[[], list[str]], metrics: Callable[[], Iterable[Metric]]
) -> list[Route]:
    """`problems` must not block: it is asked on the event loop, as a stuck database ties up
    every thread."""

    async def healthz(_: Request) -> Response:
        found = problems()
        return PlainTextResponse("\n".join(found) or "ok", 503 if found else 200)

    def scrape(request: Request) -> Response:
        if not _is_from_inside(request):
            raise HTTPException(404)
        try:
            body = generate_latest(SimpleNamespace(collect=metrics))
        except StoreError:
            return PlainTextResponse("The database is failing.", 503)
        return Response(body, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return [Route("/healthz", healthz), Route("/metrics", scrape)]


def _is_from_inside(request: Request) -> bool:
    """The gauges name private briefings, and a proxy brings the public in from a local address."""
    signs = ("forwarded", "x-forwarded-", "x-real-ip", "via")
    # Told nothing, nginx adds no header, but it speaks HTTP/1.0, which no scraper does.
    if request["http_version"] == "1.0" or any(name.startswith(signs) for name in request.headers):
        return False
    return bool(request.client and not ip_address(request.client.host).is_global)


def metrics(status: Status) -> list[Metric]:
    """They come from the database, so restarts and replicas agree."""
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
