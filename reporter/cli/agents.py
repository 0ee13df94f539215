"""`reporter verify`, `research` and `flow`."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from reporter.cli.once import AsOf, moment
from reporter.cli.options import BriefingName, Config
from reporter.errors import UsageError

app = typer.Typer()

_LONGEST_QUESTION = 500


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help='JSON lines of {"claim", "source"}.')],
    config: Config = None,
) -> None:
    """Judge claims against their sources, as the gate does: in code, then by the reviewer."""
    from reporter.language.names import Glossary
    from reporter.monitoring import configure_logging
    from reporter.settings import load_settings
    from reporter.writing.verifying import read_claims, verified

    settings = load_settings(config)
    configure_logging(settings)
    claims, glossary = read_claims(file), Glossary.load(settings.overrides)
    if settings.llm and claims:
        from reporter.writing.crewai_adapter.loading import crewai_at_hand

        with crewai_at_hand():
            from reporter.llm.gateway import MemoryLedger
            from reporter.writing.tasks import model_tasks

            tasks = model_tasks(settings, next(iter(settings.briefings)), MemoryLedger())
            findings = verified(claims, glossary, tasks)
    else:
        findings = verified(claims, glossary)
    for found in findings:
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
    from reporter.language.detection import language_of
    from reporter.llm.gateway import MemoryLedger
    from reporter.monitoring import configure_logging
    from reporter.service.once import send
    from reporter.settings import load_settings
    from reporter.settings.fields import Address, Language, checked
    from reporter.store.database import Database
    from reporter.writing.crewai_adapter.loading import crewai_at_hand

    settings = load_settings(config)
    configure_logging(settings)
    name, question = settings.briefing_named(briefing), " ".join(question.split())
    if settings.llm is None:
        raise UsageError("A deep dive needs a model. Add an `llm` section to the settings.")
    if not 0 < len(question) <= _LONGEST_QUESTION:
        raise UsageError(f"Ask a question of at most {_LONGEST_QUESTION} characters.")
    if to and settings.smtp is None:
        raise UsageError("--to needs a mail server. Add an `smtp` section to the settings.")
    addresses = [checked(Address, address, "--to") for address in to or ()]
    language = checked(Language, language, "--language") if language else language_of(question)
    until, db, notes = moment(as_of) or datetime.now(UTC), Database.open(settings), MemoryLedger()
    with crewai_at_hand(settings.data_dir):
        from reporter.editions.deep_dive import deep_dive
        from reporter.writing.tasks import model_tasks

        path = deep_dive(
            db,
            settings,
            name,
            model_tasks(settings, name, notes, settings.run_timeout),
            question=question,
            language=settings.briefings[name].languages[0] if language == "und" else language,
            until=until.replace(tzinfo=until.tzinfo or settings.briefings[name].zone),
            to=addresses,
        )
    print(path.read_text(encoding="utf-8"))
    tokens = sum(call.input_tokens + call.output_tokens for call in notes.calls)
    typer.echo(f"Saved as {path}; {len(notes.calls)} model requests, {tokens:,} tokens.", err=True)
    if addresses and (stopped := send(db, settings)):
        typer.echo(f"Sending stopped: {stopped}", err=True)
        raise typer.Exit(1)


@app.command()
def flow(config: Config = None) -> None:
    """Print the flow's diagram, in Mermaid."""
    from reporter.writing.crewai_adapter.loading import crewai_at_hand

    with crewai_at_hand():
        from reporter.editions.flow import EditionFlow
        from reporter.writing.crewai_adapter.flows import mermaid

        diagram = mermaid(EditionFlow.flow_definition())
    print(diagram)
