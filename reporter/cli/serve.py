"""Running the service, and looking after it."""

from pathlib import Path
from typing import Annotated

import typer

from reporter.cli.options import AsJson, Config, open_app
from reporter.cli.setup import NO_SETTINGS

app = typer.Typer()


@app.command()
def serve(config: Config = None) -> None:
    """Make each edition on schedule, send the mail and serve the pages, until stopped."""
    from reporter.service.serve import serve
    from reporter.settings import DEFAULT, find_settings

    if (path := find_settings(config)) == DEFAULT:
        typer.echo(f"{NO_SETTINGS} Then start the service again.", err=True)
    serve(path)


@app.command()
def status(config: Config = None, as_json: AsJson = False) -> None:
    """Show recent editions, their times and cost, mail, sources and the next run."""
    from reporter.cli.status_text import as_text

    with open_app(config) as reporter:
        found = reporter.status()
    print(found.model_dump_json(indent=2) if as_json else as_text(found))


@app.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="A new folder for the copy.")],
    config: Config = None,
) -> None:
    """Copy the database and the reports, even while the service runs."""
    from reporter.service.backup import back_up
    from reporter.settings import load_settings

    folder = folder.expanduser().absolute()
    back_up(load_settings(config), folder)
    print(folder)
