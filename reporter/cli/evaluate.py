"""`reporter evaluate`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from reporter.cli.options import AsJson, BriefingName, Config, open_app

if TYPE_CHECKING:
    from reporter.editions.evaluation import Evaluation

app = typer.Typer()


@app.command()
def evaluate(config: Config = None, briefing: BriefingName = None, as_json: AsJson = False) -> None:
    """Examine whether the model is good enough to write and to review, and what it will cost."""
    from reporter.cli.progress import shown_progress

    with open_app(config) as reporter, shown_progress() as progress:
        marks = reporter.evaluate(briefing, progress)
    print(marks.model_dump_json() if as_json else "\n".join(_report(marks)))
    raise typer.Exit(marks.exit_code)


def _report(marks: "Evaluation") -> Iterator[str]:
    writer, reviewer, edition, month = marks.writer, marks.reviewer, marks.edition, marks.month
    yield f"Writer: {writer.grade}"
    yield f"  Sentences stopped at the first try: {writer.stopped} of {writer.sentences}"
    if writer.failure:
        yield f"  It failed at {writer.failure}"
    yield from (f"  Read what it wrote: {page}" for page in marks.pages)
    yield f"Reviewer: {reviewer.grade}"
    yield f"  Faults caught: {reviewer.caught} of {reviewer.faults} ({reviewer.vetoed} by code)"
    yield f"  True sentences stopped: {reviewer.true_stopped} of {reviewer.true_sentences}"
    if reviewer.failure:
        yield f"  Some were {reviewer.failure}"
    yield "  A model wrote these claims, so expect real mistakes to be harder to catch."
    yield f"Tools: do not work: {marks.tools_failure}" if marks.tools_failure else "Tools: work"
    price = "set `llm.prices` to see it"
    if month.cost:
        price = f"about {month.cost.amount:.2f} {month.cost.currency}"
    yield f"Cost a month: {price} ({month.editions} editions, {month.tokens:,} tokens)"
    yield (
        f"  The sample day took {edition.requests} requests, {edition.input_tokens:,} tokens in "
        f"and {edition.output_tokens:,} out. A real day has more to read, and costs more."
    )
    if marks.exit_code:
        yield "Name a stronger model as `llm.model`, or for one agent under `llm.agents`."
