"""Runs and their results, for a terminal."""

import itertools
import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reporter.editions.status import BriefingStatus, EditionStatus, Status, WeeklyStatus
from reporter.making.child import Progress
from reporter.monitoring import inert
from reporter.records import slug
from reporter.running.runner import EditionResult, Result
from reporter.settings import Settings
from reporter.store.outbox import MailCounts

_TICK = 0.1
_NEXT = {
    "awaiting_approval": (
        "`reporter approve{0}` sends it; `reporter edit{0}` and `reject{0}` change it."
    ),
    "held": "`reporter explain{0}` says why; `reporter approve{0}` sends it as it is.",
}
_COLUMNS = ("Date", "State", "Written by", "Items", "Stories", "Calls", "Tokens", "Cost", "Mail")


@contextmanager
def shown_progress() -> Iterator[Progress | None]:
    """One line that names the steps under way, side by side where branches run at once."""
    if not sys.stderr.isatty():
        yield None
        return
    running: list[str] = ["starting"]
    began, ended = time.monotonic(), threading.Event()

    def note(step: str, event: str) -> None:
        others = [other for other in running if other not in (step, "starting")]
        running[:] = [*others, step] if event == "started" else others

    def spin() -> None:
        for mark in itertools.cycle("|/-\\"):
            steps = " + ".join(running).replace("_", " ")
            _draw(f"{mark} {time.monotonic() - began:3.0f} s  {steps}")
            if ended.wait(_TICK):
                break
        _draw("")

    spinner = threading.Thread(target=spin, daemon=True)
    spinner.start()
    try:
        yield note
    finally:
        ended.set()
        spinner.join()


def _draw(text: str) -> None:
    """Leaves the cursor at the start, so that a log line, from any process, replaces this one."""
    width = shutil.get_terminal_size().columns - 1
    sys.stderr.write(f"\r{text[:width]:{width}}\r")
    sys.stderr.flush()


def summary(result: Result, settings: Settings, seconds: float, *, trial: bool) -> str:
    lines = [line for one in result.editions for line in _edition(one, settings, trial)]
    if result.sending_stopped:
        lines.append(f"Sending stopped: {result.sending_stopped}")
    if result.restored:
        advice = "`reporter mail retry --restored` sends them."
        lines.append(f"Messages owed in the backup are held back: {result.restored}. {advice}")
    lines.append(f"Took {seconds:.1f} s{_cost(result, settings)}.")
    return "\n".join(lines)


def _edition(edition: EditionResult, settings: Settings, trial: bool) -> Iterator[str]:
    reason = f" ({edition.reason})" if edition.reason else ""
    name = f"{edition.briefing}, {slug(edition.date, edition.kind)}"
    yield f"{name}: {_state(edition, trial)}{reason}"
    if edition.files:
        yield f"  {_contents(edition)}, by {edition.written_by}"
    for why in dict.fromkeys(edition.stand_ins.values()):
        steps = ", ".join(step for step, cause in edition.stand_ins.items() if cause == why)
        yield f"  Extraction stood in at {steps}: {why}"
    if edition.state != "failed":
        for failure in edition.failed_sources:
            name = settings.briefings[edition.briefing].located(failure.source, failure.name)
            yield f"  Missing {name}: {failure.reason}"
    for language, files in edition.files.items():
        others = ", ".join(path.suffix for kind, path in files.items() if kind != "markdown")
        yield f"  Report ({language}): {files['markdown']} (also {others})"
    if edition.state == "published":
        yield from _delivery(edition, settings, trial)
    if edition.state in _NEXT and not trial:
        yield "  " + _NEXT[edition.state].format(" --weekly" * (edition.kind == "weekly"))
    if edition.files and not edition.made_now:
        yield "  Nothing was made again and no model was called; --redo makes a new revision."


def _state(edition: EditionResult, trial: bool) -> str:
    if edition.state != "published":
        return edition.state.replace("_", " ")
    if edition.cause:
        return "not made again, so the published one stands"
    return "previewed" if trial else "published" if edition.made_now else "already published"


def _contents(edition: EditionResult) -> str:
    stories = len(edition.stories)
    if edition.kind == "weekly":
        return f"{stories} affairs from {edition.items} stories"
    watched = f", {len(edition.watched)} watched events" if edition.watched else ""
    counts = f"{stories} stories{watched} and {len(edition.projects)} projects"
    return f"{counts} from {edition.items} items"


def _delivery(edition: EditionResult, settings: Settings, trial: bool) -> Iterator[str]:
    if trial:
        yield "  Nothing was sent."
    elif settings.smtp is None:
        yield "  No mail server is set, so no mail is owed."
    elif edition.kind == "weekly" and not _counts(edition.mail):
        yield "  Nobody has chosen the weekly: `reporter subscribers add ADDRESS --receives both`."
    else:
        yield f"  Mail: {_counts(edition.mail) or 'no recipients yet'}"
    if posts := _counts(edition.chat):
        yield f"  Chat: {posts}"
    if edition.leaves_at:
        at = edition.leaves_at.astimezone(settings.briefings[edition.briefing].zone)
        yield f"  It was made early, and leaves at {at:%H:%M}."


def _counts(counts: MailCounts) -> str:
    words = {"pending": "still owed", "unknown": "unconfirmed"}
    return ", ".join(f"{number} {words.get(name, name)}" for name, number in counts if number)


def _cost(result: Result, settings: Settings) -> str:
    requests = sum(one.llm.requests for one in result.editions)
    if not (settings.llm and requests):
        unused = settings.llm is None and os.environ.get("OPENAI_API_KEY")
        return ", with no model (to use OPENAI_API_KEY, set llm.model)" if unused else ""
    sent = sum(one.llm.input_tokens for one in result.editions)
    received = sum(one.llm.output_tokens for one in result.editions)
    usage = f"; {requests} model requests, {sent:,} tokens in and {received:,} out"
    prices = settings.llm.prices
    return f"{usage}, {prices.cost(sent, received):.4f} {prices.currency}" if prices else usage


def as_text(status: Status) -> str:
    lines = [line for briefing in status.briefings for line in (*_briefing(briefing), "")]
    lines.append(f"Messages owed: {status.owed}")
    return "\n".join(map(inert, lines))


def _briefing(status: BriefingStatus) -> Iterator[str]:
    yield from _editions(status.briefing, status)
    failing = [source for source in status.sources if source.failing_since]
    yield f"  Sources: {len(status.sources)}, of which {len(failing)} failing"
    for source in failing:
        yield f"    {source.name} since {source.failing_since:%Y-%m-%d}: {source.error}"
    if status.weekly:
        yield from _editions(f"{status.briefing}, weekly review", status.weekly)


def _editions(name: str, status: BriefingStatus | WeeklyStatus) -> Iterator[str]:
    when = status.next_run
    yield f"{name}: " + (
        f"next run {when:%a %Y-%m-%d %H:%M} {when.tzinfo}" if when else "not scheduled"
    )
    if status.editions:
        yield from _table([_COLUMNS, *map(_cells, status.editions)])
    else:
        yield "  No editions yet."
    for edition in status.editions:
        if edition.reason:
            yield f"  {edition.date} {edition.state}: {edition.reason}"
        for step, why in edition.stand_ins.items():
            yield f"  {edition.date} extraction stood in for {step}: {why}"
    if timed := next((edition for edition in status.editions if edition.step_seconds), None):
        times = (f"{step} {took:.1f} s" for step, took in timed.step_seconds.items() if took >= 0.1)
        yield f"  Steps of {timed.date}: {', '.join(times) or 'each under 0.1 s'}"


def _cells(edition: EditionStatus) -> Sequence[str]:
    return (
        str(edition.date),
        edition.state,
        edition.written_by or "-",
        str(edition.items),
        str(edition.stories),
        str(edition.llm.requests),
        f"{edition.llm.input_tokens + edition.llm.output_tokens:,}",
        f"{edition.cost.amount:.4f} {edition.cost.currency}" if edition.cost else "-",
        ", ".join(f"{count} {state}" for state, count in edition.mail if count) or "-",
    )


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
