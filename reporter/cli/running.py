"""The commands that make and send editions."""

import time
import webbrowser
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from reporter.cli.options import (
    AsJson,
    AsOf,
    BriefingName,
    Config,
    Weekly,
    kind_of,
    moment,
    open_app,
    open_settings,
)
from reporter.cli.setup import NO_SETTINGS
from reporter.errors import DeliveryError, UsageError

app = typer.Typer()
mail = typer.Typer()
app.add_typer(mail, name="mail")


@app.command()
def once(
    config: Config = None,
    briefing: BriefingName = None,
    as_of: AsOf = None,
    weekly: Weekly = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Write a preview; store and send nothing.")
    ] = False,
    redo: Annotated[bool, typer.Option("--redo", help="Make the day's edition again.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Redo over corrections, or start what looks renamed.")
    ] = False,
    sample: Annotated[
        bool, typer.Option("--sample", help="Use the bundled day: no key or network needed.")
    ] = False,
    open_it: Annotated[bool, typer.Option("--open", help="Show the report in a browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make and send today's edition, or finish it."""
    began = time.monotonic()
    if weekly and sample:
        raise UsageError("The sample is one day, so --weekly cannot go with --sample.")

    from reporter.cli.printing import shown_progress, summary
    from reporter.editions.schedule import jobs_for
    from reporter.monitoring import scrub, start_sentry
    from reporter.settings import DEFAULT, find_settings

    if sample and not (config or find_settings().exists()):
        config = DEFAULT  # `init` has yet to write the file that a container names.
    with open_app(config) as reporter:
        settings, until = reporter.settings, moment(as_of) or datetime.now(UTC)
        asked = (settings, briefing, until, redo, kind_of(weekly))
        with shown_progress() as progress:
            if sample:
                result = reporter.sample(progress)
            elif dry_run:
                result = reporter.preview(jobs_for(*asked), progress)
            else:
                start_sentry(settings)
                jobs = [job.but(force=force) for job in jobs_for(*asked)]
                result = reporter.once(jobs, progress)
    text = summary(result, settings, time.monotonic() - began, trial=sample or dry_run)
    typer.echo(scrub(text, settings), err=as_json)
    if as_json:
        print(result.model_dump_json())
    if open_it:
        for files in filter(None, (outcome.files for outcome in result.editions)):
            webbrowser.open(next(iter(files.values()))["html"].as_uri())
    raise typer.Exit(result.exit_code)


@app.command()
def discard(
    day: Annotated[datetime, typer.Argument(metavar="DATE", formats=["%Y-%m-%d"])],
    config: Config = None,
    briefing: BriefingName = None,
    weekly: Weekly = False,
) -> None:
    """Delete an edition that a wrong clock dated in the future."""
    with open_app(config) as reporter:
        reporter.discard(row := reporter.find(briefing, day.date(), kind_of(weekly)))
    print(f"Deleted the {row.name}. Its report files are left.")


@app.command()
def rename(old: str, new: str, config: Config = None) -> None:
    """Move a briefing's readers and editions to the key that the settings now give it."""
    from reporter.editions.renaming import rename

    with open_app(config) as reporter:
        rename(reporter.db, reporter.settings, old, new)
    print(f"{old} is now {new}. Its old addresses in the archive still open.")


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
    from reporter.cli.printing import as_text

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

    folder = folder.expanduser().absolute()
    back_up(open_settings(config), folder)
    print(folder)


@mail.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    config: Config = None,
    as_json: AsJson = False,
    limit: Annotated[int, typer.Option(min=1, help="Show this many failures at most.")] = 50,
) -> None:
    """Show the mail and chat posts that are owed, and those that failed."""
    from reporter.delivery.backlog import backlog

    if context.invoked_subcommand:
        context.obj = config
        return
    with open_app(config) as reporter:
        found = backlog(reporter.db, limit)
    if as_json:
        print(found.model_dump_json())
        return
    owed = [f"Owed by {name}: {count}" for name, count in found.owed.items()]
    print("\n".join(owed) or "Nothing is owed.")
    if found.shelved:
        print(f"Waiting for a briefing, smtp or room that is not in the settings: {found.shelved}")
    if found.restored:
        print(f"Owed in the backup, and waiting for `mail retry --restored`: {found.restored}")
    for name, reason in found.paused.items():
        print(f"Paused, {name}: {reason}")
    for row in found.failed:
        what = " ".join(str(row[key]) for key in ("kind", "briefing", "date") if row[key])
        print(f"{row['state']:<8}  {row['target']}  {what}: {row['error']}")
    if len(found.failed) == limit:
        print("Raise --limit to see more.")


@mail.command()
def retry(
    context: typer.Context,
    config: Config = None,
    rejected: Annotated[
        bool, typer.Option("--rejected", help="Also what a full or shut mailbox refused.")
    ] = False,
    unknown: Annotated[
        bool, typer.Option("--unknown", help="Also what may have arrived already.")
    ] = False,
    restored: Annotated[
        bool, typer.Option("--restored", help="Also what was owed when the backup was made.")
    ] = False,
) -> None:
    """Send what is owed now, whatever pause or backoff it waits for."""
    states = {"rejected": rejected, "unknown": unknown, "restored": restored}
    with open_app(config or context.obj) as reporter:
        done = reporter.retry_mail([state for state, wanted in states.items() if wanted])
    print(f"Owed before: {done.before}. Owed now: {done.left}.")
    if done.stopped:
        raise DeliveryError(done.stopped)
