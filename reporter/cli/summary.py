"""The few lines with which `once` ends."""

import os
from collections.abc import Iterator

from reporter.editions.results import Outcome, Result
from reporter.settings import Settings
from reporter.store.outbox import MailCounts

_NEXT = {
    "awaiting_approval": "`reporter approve` sends it; `reporter edit` and `reject` change it.",
    "held": "`reporter explain` says why; `reporter approve` sends it as it is.",
}


def summary(result: Result, settings: Settings, seconds: float, *, trial: bool) -> str:
    lines = [line for one in result.editions for line in _edition(one, settings, trial)]
    if result.sending_stopped:
        lines.append(f"Sending stopped: {result.sending_stopped}")
    lines.append(f"Took {seconds:.1f} s{_cost(result, settings)}.")
    return "\n".join(lines)


def _edition(outcome: Outcome, settings: Settings, trial: bool) -> Iterator[str]:
    state = outcome.state.replace("_", " ")
    if outcome.state == "published" and outcome.reason:
        state = "not made again, so the published one stands"
    elif outcome.state == "published":
        state = "previewed" if trial else "published" if outcome.made_now else "already published"
    yield f"{outcome.briefing}, {outcome.date}: {state}" + (
        f" ({outcome.reason})" if outcome.reason else ""
    )
    if outcome.files:
        counts = f"{len(outcome.stories)} stories and {len(outcome.projects)} projects"
        yield f"  {counts} from {outcome.items} items, by {outcome.written_by}"
    for why in dict.fromkeys(outcome.stand_ins.values()):
        steps = ", ".join(step for step, cause in outcome.stand_ins.items() if cause == why)
        yield f"  Extraction stood in at {steps}: {why}"
    if outcome.state != "failed":
        yield from (f"  Missing {f.source}: {f.reason}" for f in outcome.failed_sources)
    for language, files in outcome.files.items():
        others = ", ".join(path.suffix for kind, path in files.items() if kind != "markdown")
        yield f"  Report ({language}): {files['markdown']} (also {others})"
    if outcome.state == "published":
        yield from _delivery(outcome, settings, trial)
    if outcome.state in _NEXT and not trial:
        yield f"  {_NEXT[outcome.state]}"
    if outcome.files and not outcome.made_now:
        yield "  Nothing was made again and no model was called; --redo makes a new revision."


def _delivery(outcome: Outcome, settings: Settings, trial: bool) -> Iterator[str]:
    if trial:
        yield "  Nothing was sent."
    elif settings.smtp is None:
        yield "  No mail server is set, so no mail is owed."
    else:
        yield f"  Mail: {_counts(outcome.mail) or 'no recipients yet'}"
    if posts := _counts(outcome.chat):
        yield f"  Chat: {posts}"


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
