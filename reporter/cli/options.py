"""What several commands share: options, and opening the application."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from reporter.app import App
    from reporter.settings import Settings

Config = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="The settings file to use.")
]
BriefingName = Annotated[
    str | None, typer.Option("--briefing", metavar="NAME", help="A briefing's key in the settings.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Weekly = Annotated[bool, typer.Option("--weekly", help="The weekly review, not the daily edition.")]


def kind_of(weekly: bool) -> Literal["daily", "weekly"]:
    return "weekly" if weekly else "daily"


def open_settings(config: Path | None) -> "Settings":
    from reporter.monitoring import configure_logging
    from reporter.settings import load_settings

    settings = load_settings(config)
    configure_logging(settings)
    return settings


def open_app(config: Path | None) -> "App":
    from reporter.app import App

    return App(open_settings(config))
