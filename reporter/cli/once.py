"""`reporter once`."""

import time
from datetime import datetime
from typing import Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config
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
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Write a preview; store and send nothing.")
    ] = False,
    redo: Annotated[bool, typer.Option("--redo", help="Make the day's edition again.")] = False,
    sample: Annotated[
        bool, typer.Option("--sample", help="Use the bundled day: no key or network needed.")
    ] = False,
    open_it: Annotated[bool, typer.Option("--open", help="Show the report in a browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make and send today's edition, or finish it."""
    began = time.monotonic()
    from reporter.editions.launch import head_start

    with head_start():
        from reporter.cli.progress import shown_progress
        from reporter.cli.summary import summary
        from reporter.monitoring import configure_logging, start_sentry
        from reporter.service import trial
        from reporter.service.once import jobs_for, run_once
        from reporter.settings import load_settings

        settings = load_settings(config)
        configure_logging(settings)
        jobs = [] if sample else jobs_for(settings, briefing, moment(as_of), redo)
        with shown_progress() as progress:
            if sample:
                result = trial.run_sample(settings, progress)
            elif dry_run:
                result = trial.dry_run(settings, jobs, progress)
            else:
                start_sentry(settings)
                result = run_once(settings, jobs, progress)
    text = summary(result, settings, time.monotonic() - began, trial=sample or dry_run)
    typer.echo(text, err=as_json)
    if as_json:
        print(result.model_dump_json())
    if open_it:
        import webbrowser

        for files in filter(None, (outcome.files for outcome in result.editions)):
            webbrowser.open(next(iter(files.values()))["html"].as_uri())
    raise typer.Exit(result.exit_code)
