"""What several commands share: options, and opening the application."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from reporter.errors import UsageError

if TYPE_CHECKING:
    from reporter.app import App
    from reporter.settings import Settings

Config = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The settings file to use.")
]
BriefingName = Annotated[
    str | None, typer.Option("--briefing", metavar="NAME", help="A briefing's key in the settings.")
]
Day = Annotated[
    datetime | None,
    typer.Option("--date", formats=["%Y-%m-%d"], help="The edition's date; the latest by default."),
]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Count news up to this time, as in 2026-03-10T08:00+08:00."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Weekly = Annotated[bool, typer.Option("--weekly", help="The weekly review, not the daily edition.")]


def kind_of(weekly: bool) -> Literal["daily", "weekly"]:
    return "weekly" if weekly else "daily"


def moment(text: str | None) -> datetime | None:
    try:
        found = datetime.fromisoformat(text) if text else None
    except ValueError:
        raise UsageError(f"--as-of {text}: write a time such as 2026-03-10T08:00:00Z.") from None
    if found and not 1990 < found.year < 9000:
        raise UsageError(f"--as-of {text}: there is no news of that year.")
    return found


def open_settings(config: Path | None) -> "Settings":
    from reporter.monitoring import configure_logging
    from reporter.settings import load_settings

    settings = load_settings(config)
    configure_logging(settings)
    return settings


def open_app(config: Path | None) -> "App":
    from reporter.app import App

    return App(open_settings(config))
