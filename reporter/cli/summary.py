"""The few lines with which `once` ends."""

import os
from collections.abc import Iterator

from reporter.editions.results import EditionResult, Result
from reporter.records import SourceFailure, slug
from reporter.settings import Briefing, Settings
from reporter.settings.sources import printable
from reporter.store.outbox import MailCounts

_NEXT = {
    "awaiting_approval": (
        "`reporter approve{0}` sends it; `reporter edit{0}` and `reject{0}` change it."
    ),
    "held": "`reporter explain{0}` says why; `reporter approve{0}` sends it as it is.",
}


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
    state = edition.state.replace("_", " ")
    if edition.state == "published" and edition.cause:
        state = "not made again, so the published one stands"
    elif edition.state == "published":
        state = "previewed" if trial else "published" if edition.made_now else "already published"
    yield f"{edition.briefing}, {slug(edition.date, edition.kind)}: {state}" + (
        f" ({edition.reason})" if edition.reason else ""
    )
    if edition.files:
        yield f"  {_contents(edition)}, by {edition.written_by}"
    for why in dict.fromkeys(edition.stand_ins.values()):
        steps = ", ".join(step for step, cause in edition.stand_ins.items() if cause == why)
        yield f"  Extraction stood in at {steps}: {why}"
    if edition.state != "failed":
        briefing = settings.briefings[edition.briefing]
        yield from (f"  Missing {_named(f, briefing)}: {f.reason}" for f in edition.failed_sources)
    for language, files in edition.files.items():
        others = ", ".join(path.suffix for kind, path in files.items() if kind != "markdown")
        yield f"  Report ({language}): {files['markdown']} (also {others})"
    if edition.state == "published":
        yield from _delivery(edition, settings, trial)
    if edition.state in _NEXT and not trial:
        yield "  " + _NEXT[edition.state].format(" --weekly" * (edition.kind == "weekly"))
    if edition.files and not edition.made_now:
        yield "  Nothing was made again and no model was called; --redo makes a new revision."


def _named(failure: SourceFailure, briefing: Briefing) -> str:
    """An address may hold a key, and one site has many feeds, so its place tells which it is."""
    for field, listed in (("feeds", briefing.feeds), ("pages", briefing.pages)):
        for number, source in enumerate(listed, 1):
            if printable(source.key) == failure.source:
                return f"{failure.name or source.known_as('')} (number {number} in `{field}`)"
    return failure.source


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
