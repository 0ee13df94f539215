"""`reporter approve`, `reject`, `edit` and `explain`."""

import os
import shlex
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reporter.cli.options import BriefingName, Config, open_app
from reporter.errors import UsageError

if TYPE_CHECKING:
    from reporter.app import App
    from reporter.store.editions import EditionRow

app = typer.Typer()

Day = Annotated[
    datetime | None,
    typer.Option("--date", formats=["%Y-%m-%d"], help="The edition's date; the latest by default."),
]


def _opened(
    config: Path | None, briefing: str | None, day: datetime | None
) -> tuple["App", "EditionRow"]:
    reporter = open_app(config)
    return reporter, reporter.find(briefing, day.date() if day else None)


def _send(reporter: "App", row: "EditionRow") -> None:
    delivery = reporter.deliver(row)
    mail, stopped = delivery.mail, delivery.stopped
    print(f"Mail: {mail.sent} sent, {mail.pending} still owed. {stopped or ''}".strip())
    raise typer.Exit(1 if stopped else 0)


@app.command()
def approve(config: Config = None, briefing: BriefingName = None, day: Day = None) -> None:
    """Send an edition that awaits approval or is held."""
    reporter, row = _opened(config, briefing, day)
    reporter.approve(row)
    print(f"{row.briefing}, {row.date}: published.")
    _send(reporter, row)


@app.command()
def reject(
    note: Annotated[str, typer.Option(help="What the writer should change.")],
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
) -> None:
    """Send a waiting edition back to the writer."""
    from reporter.cli.progress import shown_progress
    from reporter.cli.summary import summary

    began = time.monotonic()
    reporter, row = _opened(config, briefing, day)
    with shown_progress() as progress:
        result = reporter.once([reporter.reject(row, note)], progress)
    print(summary(result, reporter.settings, time.monotonic() - began, trial=False))
    raise typer.Exit(1 if result.sending_stopped else result.exit_code)


@app.command()
def edit(
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
    correction: Annotated[
        str, typer.Option(metavar="TEXT", help="Mail it as a correction, saying what was wrong.")
    ] = "",
) -> None:
    """Open an edition in $EDITOR: fix a sentence, reorder, drop a story or add a note."""
    from reporter.editions import editing
    from reporter.editions.lifecycle import EDITABLE
    from reporter.language.names import Glossary
    from reporter.resources import read_text
    from reporter.store.database import usable_folder

    reporter, row = _opened(config, briefing, day)
    settings = reporter.settings
    correction = correction.strip()
    if row.state not in EDITABLE:
        raise UsageError(f"The edition of {row.date} is {row.state}: there is nothing to edit.")
    if correction and row.state != "published":
        raise UsageError("Nobody has had this revision, so it needs no --correction.")
    before = reporter.read(row)
    # The file outlives a refusal, so the next `edit` goes on where this one stopped.
    path = (
        usable_folder(settings.data_dir / "edits") / f"{row.briefing}.{row.date}.{row.revision}.txt"
    )
    if not path.exists():
        path.write_text(editing.write_out(before), encoding="utf-8")
    try:
        _open_editor(path)
        after = editing.read_back(read_text(path), before)
        after = after.but(correction=correction or before.correction)
        warnings = list(editing.warnings(before, after, Glossary.load(settings.overrides)))
        for warning in warnings:
            typer.echo(f"Warning: {warning}", err=True)
        if warnings and sys.stdin.isatty() and not typer.confirm("Save it anyway?", default=True):
            raise UsageError("Not saved.")
        changed = after.pages != before.pages or correction
        saved = reporter.edit(row, after, mail_correction=bool(correction)) if changed else None
    except UsageError as error:
        again = "`reporter edit` reopens it while this revision stands"
        raise UsageError(f"{error} Your text is in {path}; {again}.") from None
    path.unlink()
    if saved is None:
        print("Nothing was changed.")
        return
    print(f"Saved revision {saved.revision}.")
    if correction:
        _send(reporter, saved)
    elif saved.state == "published":
        print('To mail it to those who had the last one: reporter edit --correction "..."')
    else:
        print("`reporter approve` sends it.")


def _open_editor(path: Path) -> None:
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    try:
        subprocess.run([*shlex.split(command), str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise UsageError(f"The editor `{command}` failed; set EDITOR.") from None


@app.command()
def explain(
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
    story: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only why this story ran or did not.")
    ] = None,
    agents: Annotated[
        bool, typer.Option("--agents", help="Add each agent's input and output.")
    ] = False,
) -> None:
    """Show each sentence with its evidence, what the gate changed, and why stories were chosen."""
    from reporter.editions import explaining

    reporter, row = _opened(config, briefing, day)
    print(explaining.as_text(reporter.explain(row), story, agents=agents))
