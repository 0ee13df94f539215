"""`reporter init`, `doctor` and `schema`."""

import json
import os
import sys
from typing import Annotated, Any

import typer

from reporter.cli.options import Config, open_settings
from reporter.errors import UsageError

app = typer.Typer()
NO_SETTINGS = (
    "You have no settings of your own, so this is the default briefing on AI, mailed to nobody. "
    "`reporter init` writes yours."
)


def _flag(help: str, metavar: str = "TEXT") -> Any:
    return typer.Option(help=help, metavar=metavar, show_default=False)


@app.command()
def init(
    context: typer.Context,
    config: Config = None,
    subject: Annotated[str | None, _flag("ai, agents, security, devtools or custom.")] = None,
    topic: Annotated[str | None, _flag("Your own subject, in plain words.")] = None,
    keywords: Annotated[
        str | None, _flag("Between commas, or none. By default, those that your model suggests.")
    ] = None,
    feed: Annotated[
        list[str] | None,
        _flag("Use this instead of the subject's sources. Repeat for more.", "URL"),
    ] = None,
    languages: Annotated[str | None, _flag("Such as en,zh.")] = None,
    schedule: Annotated[str | None, _flag("Such as 08:00.")] = None,
    timezone: Annotated[
        str | None, _flag("Such as Asia/Shanghai; this machine's by default.")
    ] = None,
    provider: Annotated[
        str | None,
        _flag("none, openai, deepseek, qwen, qwen-intl, ollama, openrouter, anthropic or gemini."),
    ] = None,
    model: Annotated[str | None, _flag("Instead of the provider's default.")] = None,
    smtp: Annotated[
        str | None, _flag("gmail, microsoft365, resend, postmark, qq, 163, or HOST:PORT.")
    ] = None,
    sender: Annotated[str | None, _flag("The mail's From address.")] = None,
    recipients: Annotated[str | None, _flag("Addresses, between commas.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing; take defaults.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the settings file.")] = False,
) -> None:
    """Write a short settings file and .env, from a few questions or from flags."""
    from reporter.cli.interview import interview
    from reporter.settings.loading import DEFAULT, LOCAL, find_settings

    if (path := find_settings(config)).resolve() == DEFAULT.resolve():
        path = LOCAL
    if path.exists() and not force:
        raise UsageError(f"{path} exists. Use --force to replace it, or --config for another file.")
    flags = context.params | {
        "subject": subject or (topic and "custom"),
        "feed": " ".join(feed) if feed else None,
        "provider": provider or (model and "openai"),
    }
    draft = interview(flags, silent=yes or not sys.stdin.isatty())
    draft.write(path)
    print(f"Wrote {path} and .env.")
    if blank := [name for name, value in draft.secrets.items() if not (value or os.getenv(name))]:
        print(f"Fill in {' and '.join(blank)} in .env.")
    if draft.smtp and draft.smtp.get("preset") == "microsoft365" and "oauth" not in draft.smtp:
        print("Microsoft 365 takes a password only if an administrator allows it.")
        print("Otherwise set smtp.oauth, as docs/mail.md shows.")
    if draft.llm and (window := draft.llm.get("context")):
        print(f"Start Ollama with OLLAMA_CONTEXT_LENGTH={window}, to match llm.context.")
    if "recipients" in draft.briefing and not draft.smtp:
        print("No mail is sent until the settings have an smtp section.")
    print("Next: `reporter doctor`, then `reporter once --dry-run --open`, then `reporter serve`.")
    if (usual := find_settings()).resolve() != path.resolve():
        print(f"Give each `--config {path}`, or it reads {usual}.")


@app.command()
def doctor(
    config: Config = None,
    send_test: Annotated[str | None, _flag("Also send one mail here.", "ADDRESS")] = None,
) -> None:
    """Check the settings, sources, model, mail and chat, and say how to fix what fails."""
    from reporter.service.doctor import examine
    from reporter.settings import DEFAULT, find_settings

    try:
        settings = open_settings(config)
    except UsageError as error:
        print(f"FAIL  settings: {error}")
        raise typer.Exit(1) from None
    path = find_settings(config)
    print(f"-     settings: {NO_SETTINGS}" if path == DEFAULT else f"ok    settings: {path}")
    states = []
    for state, part, detail in examine(settings, send_test):
        print(f"{state:6}{part}: {detail}".removesuffix(": "), flush=True)
        states.append(state)
    failures = states.count("FAIL")
    passed = "All works today, but see the warnings." if "warn" in states else "All is well."
    print(f"{failures} of the checks failed." if failures else passed)
    raise typer.Exit(min(failures, 1))


@app.command()
def schema(config: Config = None) -> None:
    """Print the settings' JSON Schema, for an editor's completion."""
    from reporter.settings.root import schema

    print(json.dumps(schema(), indent=1))
