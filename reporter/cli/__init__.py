"""Parse, call, print. Commands import what they need when they run, so that each starts fast."""

import gc
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from reporter import __version__
from reporter.cli import archive, editor, running, setup, sources, subscribers, tools
from reporter.errors import ReporterError

_HEADINGS = {
    "Every day": "init doctor once serve status",
    "Edit an edition": "approve reject edit explain",
    "Choose the news": "sources feedback add collect",
    "Readers and mail": "subscribers mail export",
    "Ask the archive": "search research mcp",
    "Look after it": "backup rename discard evaluate schema",
    "Debug": "fetch stories verify flow",
}


class _Commands(TyperGroup):
    """Lists the commands by what a user wants, each with the whole of its summary."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        commands = [*self.commands.values()]
        for command in commands:
            command.short_help = (command.help or "").partition("\n\n")[0]
            commands += getattr(command, "commands", {}).values()

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in _HEADINGS.items():
            with formatter.section(heading):
                rows = [(n.ljust(width), self.commands[n].short_help) for n in names.split()]
                formatter.write_dl(rows)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # The boxed help prints <bool> beside flags, as if they took a value.
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="New here? Try `reporter once --sample --open`, then `reporter init`.",
)
for commands in (setup, running, editor, archive, sources, subscribers, tools):
    app.add_typer(commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"reporter {__version__}")
        raise typer.Exit


@app.callback()
def _reporter(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A daily briefing: the right stories, each told once, every sentence backed by its source."""


def main() -> None:
    # News is not ASCII, whatever the locale of a cron job or a Windows pipe says.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="reporter")
    except ReporterError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
    finally:
        gc.freeze()  # Or Python takes every module apart before it exits.
