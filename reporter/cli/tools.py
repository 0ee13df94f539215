"""The commands that try a model or one part of the pipeline."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reporter.cli.options import AsJson, AsOf, BriefingName, Config, moment, open_app, open_settings

if TYPE_CHECKING:
    from reporter.running.evaluation import Evaluation

app = typer.Typer()


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help='JSON lines of {"claim", "source"}.')],
    config: Config = None,
) -> None:
    """Judge claims against their sources, as the gate does: in code, then by the reviewer."""
    from reporter.resources import read_json_lines
    from reporter.writing.verifying import Claim

    for found in open_app(config).verify(list(read_json_lines(file, Claim))):
        verdict = {"supported": not found, "certain": any(problem.certain for problem in found)}
        print(json.dumps(verdict | {"problems": [problem.message for problem in found]}))


@app.command()
def research(
    question: str,
    config: Config = None,
    briefing: BriefingName = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The question's own by default.")
    ] = None,
    to: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help="Mail the brief here.")
    ] = None,
    as_of: AsOf = None,
) -> None:
    """Answer a question from the stored news, in a cited brief."""
    from reporter.settings.fields import Address, Language, checked

    addresses = [checked(Address, address, "--to") for address in to or ()]
    language = language and checked(Language, language, "--language")
    with open_app(config) as reporter:
        path, cost = reporter.research(question, briefing, language, moment(as_of), addresses)
        print(path.read_text(encoding="utf-8"))
        tokens = cost.input_tokens + cost.output_tokens
        typer.echo(f"Saved as {path}; {cost.requests} model requests, {tokens:,} tokens.", err=True)
        if addresses and (stopped := reporter.send()):
            typer.echo(f"Sending stopped: {stopped}", err=True)
            raise typer.Exit(1)


@app.command()
def flow(config: Config = None) -> None:
    """Print the flow's diagram, in Mermaid."""
    from reporter.making.child import run_task
    from reporter.running.tasks import draw_flow

    print(run_task(draw_flow, open_settings(config), "flow"))


@app.command()
def evaluate(config: Config = None, briefing: BriefingName = None, as_json: AsJson = False) -> None:
    """Examine whether the model is good enough to write and to review, and what it will cost."""
    from reporter.cli.printing import shown_progress
    from reporter.running.evaluation import evaluate

    with shown_progress() as progress:
        marks = evaluate(open_settings(config), briefing, progress)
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


@app.command()
def stories(
    file: Annotated[Path, typer.Argument(help="JSON lines, as `reporter fetch` prints them.")],
    config: Config = None,
) -> None:
    """Print a story number for each item: items with the same number tell the same event."""
    from reporter.language.names import Glossary
    from reporter.sources.commands import read_items
    from reporter.stories.grouping import group

    open_settings(config)  # They may name a glossary of the user's.
    for story in group(read_items(file), Glossary.load()):
        print(json.dumps({"story": story + 1}))
