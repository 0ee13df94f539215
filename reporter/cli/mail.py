"""`reporter mail`: what is owed and what failed, by mail and in chat."""

from typing import Annotated

import typer

from reporter.cli.options import AsJson, Config, open_app
from reporter.errors import DeliveryError

app = typer.Typer()
mail = typer.Typer()
app.add_typer(mail, name="mail")


@mail.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    config: Config = None,
    as_json: AsJson = False,
    limit: Annotated[int, typer.Option(min=1, help="Show this many failures at most.")] = 50,
) -> None:
    """Show the mail and chat posts that are owed, and those that failed."""
    if context.invoked_subcommand:
        context.obj = config
        return
    with open_app(config) as reporter:
        found = reporter.mail(limit)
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
