"""`reporter once`, and undoing an edition that it should not have made."""

import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config, Weekly, kind_of, open_app
from reporter.errors import UsageError

app = typer.Typer()

AsOf = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Count news up to this time, as in 2026-03-10T08:00+08:00."),
]


def moment(text: str | None) -> datetime | None:
    try:
        found = datetime.fromisoformat(text) if text else None
    except ValueError:
        raise UsageError(f"--as-of {text}: write a time such as 2026-03-10T08:00:00Z.") from None
    if found and not 1990 < found.year < 9000:
        raise UsageError(f"--as-of {text}: there is no news of that year.")
    return found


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

    with open_app(config or _for_sample(sample)) as reporter:
        from reporter.cli.progress import shown_progress
        from reporter.cli.summary import summary
        from reporter.editions.schedule import jobs_for
        from reporter.monitoring import start_sentry
        from reporter.monitoring.scrubbing import for_logs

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
    typer.echo(for_logs(text, settings), err=as_json)
    if as_json:
        print(result.model_dump_json())
    if open_it:
        import webbrowser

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


def _for_sample(sample: bool) -> Path | None:
    """The sample runs before `init` has written the file that a container names."""
    from reporter.settings import DEFAULT, find_settings

    return DEFAULT if sample and not find_settings().exists() else None


@app.command()
def rename(old: str, new: str, config: Config = None) -> None:
    """Move a briefing's readers and editions to the key that the settings now give it."""
    with open_app(config) as reporter:
        reporter.rename(old, new)
    print(f"{old} is now {new}. So are its addresses in the archive; the old ones no longer open.")
