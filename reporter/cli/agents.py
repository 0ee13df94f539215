"""`reporter verify`, `research` and `flow`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from reporter.cli.once import AsOf, moment
from reporter.cli.options import BriefingName, Config, open_app

app = typer.Typer()


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help='JSON lines of {"claim", "source"}.')],
    config: Config = None,
) -> None:
    """Judge claims against their sources, as the gate does: in code, then by the reviewer."""
    from reporter.writing.verifying import read_claims

    for found in open_app(config).verify(read_claims(file)):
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
    print(open_app(config).flow_diagram())
