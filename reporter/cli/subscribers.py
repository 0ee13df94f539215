"""`reporter subscribers`: keeping the list."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from reporter.cli.options import AsJson, BriefingName, Config
from reporter.errors import ReporterError, UsageError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from reporter.settings import Settings
    from reporter.store.subscribers import Subscriber

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True, help="Keep the list of who gets each briefing.")
app.add_typer(commands, name="subscribers")

Addresses = Annotated[list[str], typer.Argument(metavar="ADDRESS...")]
InState = Annotated[
    Literal["pending", "active", "unsubscribed", "bounced"] | None,
    typer.Option("--state", help="Only those in this state."),
]
_OUTCOMES = {
    "added": "added",
    "known": "already subscribed",
    "left": "recorded as unsubscribed or bounced",
    "pending": "not yet confirmed",
    "kept_out": "kept out, having left before",
}


@commands.command()
def add(
    addresses: Addresses,
    briefing: BriefingName = None,
    language: Annotated[str | None, typer.Option(help="One of the briefing's languages.")] = None,
    receives: Annotated[
        Literal["daily", "weekly", "both"] | None,
        typer.Option(help="Which editions they get; the daily at first."),
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Bring back someone who left and asked to return.")
    ] = False,
    config: Config = None,
) -> None:
    """Subscribe addresses, with no confirmation mail, or change what they get."""
    from reporter.store import subscribers

    settings, emails = _settings(config), _checked(addresses)
    key = settings.briefing_named(briefing)
    if language and language not in (offered := settings.briefings[key].languages):
        raise UsageError(f"--language: {key} is written in {', '.join(offered)}.")
    if receives == "weekly" and not settings.briefings[key].weekly:
        raise UsageError(f'--receives: {key} has no weekly review. Set `weekly: "Fri 16:00"`.')
    choices = {name: to for name, to in (("language", language), ("receives", receives)) if to}
    refused = []
    with _the_list(settings) as connection:
        for email in emails:
            person = subscribers.Subscriber(email, key, language)
            if again:
                subscribers.admit(connection, person)
            elif subscribers.merge(connection, [person])["kept_out"]:
                refused.append(email)
                continue
            if choices:
                subscribers.choose(connection, email, key, **choices)
            print(f"{email} is subscribed to {key}{f' ({receives})' if receives else ''}.")
    if refused:
        advice = "left, bounced or was erased. If they asked to return, add --again."
        raise ReporterError("\n".join(f"{email} {advice}" for email in refused))


@commands.command()
def remove(addresses: Addresses, briefing: BriefingName = None, config: Config = None) -> None:
    """Unsubscribe addresses, from every briefing unless one is named."""
    from reporter.store import subscribers

    settings, emails = _settings(config), _checked(addresses)
    key = briefing and settings.briefing_named(briefing)
    with _the_list(settings) as connection:
        unknown = [email for email in emails if not subscribers.unsubscribe(connection, email, key)]
    for email in emails:
        if email not in unknown:
            print(f"{email} is unsubscribed from {key or 'every briefing'}.")
    if unknown:
        raise ReporterError("\n".join(f"{email} is not on the list." for email in unknown))


@commands.command("list")
def list_(
    briefing: BriefingName = None,
    state: InState = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Print the list, oldest first."""
    from reporter.subscribers.lists import write_json

    settings = _settings(config)
    defaults = {key: each.languages[0] for key, each in settings.briefings.items()}
    with _people(settings, briefing, state) as stored:
        people = (
            p._replace(
                language=p.language or defaults.get(p.briefing), receives=p.receives or "daily"
            )
            for p in stored
        )
        if as_json:
            write_json(people, sys.stdout)
            return
        width = max(map(len, defaults))
        has_weekly = any(each.weekly for each in settings.briefings.values())
        for email, key, language, standing, paused, receives in people:
            shown = "paused" if paused and standing == "active" else standing
            editions = f"{receives:7} " if has_weekly else ""
            print(f"{key:{width}}  {shown:12}  {language or '':3} {editions}{email}")


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A list of addresses, or a CSV file.")],
    briefing: BriefingName = None,
    encoding: Annotated[str, typer.Option(help="Such as gb18030, cp1252 or utf-16.")] = "utf-8",
    unsubscribed: Annotated[
        bool, typer.Option("--unsubscribed", help="Everyone in this file has left.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Import what may hide leavers; ask nothing.")
    ] = False,
    config: Config = None,
) -> None:
    """Subscribe the addresses in a file. Nobody who left is brought back."""
    from reporter.store import subscribers
    from reporter.subscribers.lists import read_list

    settings = _settings(config)
    read = read_list(
        file, settings, briefing=briefing, encoding=encoding, unsubscribed=unsubscribed
    )
    for line, problem in read.bad_rows:
        print(f"{file}, line {line}: {problem}", file=sys.stderr)
    for note in read.notes:
        print(f"{file}: {note}", file=sys.stderr)
    if not read.people:
        raise UsageError(f"{file} holds no address that can be imported.")
    if read.doubts and not yes:
        typer.echo("\n".join(f"{file}: {doubt}" for doubt in read.doubts), err=True)
        if not (sys.stdin.isatty() and typer.confirm("Import it as it is?", err=True)):
            raise UsageError("Nothing was imported. To import the file as it is, add --yes.")
    with _the_list(settings) as connection:
        outcomes = subscribers.merge(connection, read.people.values())
    counts = {_OUTCOMES[outcome]: count for outcome, count in outcomes.items()}
    counts |= {"repeated": read.repeats, "skipped as bad": len(read.bad_rows)}
    rest = [f"{count:,} {what}" for what, count in counts.items() if count and what != "added"]
    print("; ".join([f"{outcomes['added']:,} added", *rest]) + ".")


@commands.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="Standard output by default.")] = None,
    briefing: BriefingName = None,
    state: InState = None,
    config: Config = None,
) -> None:
    """Write the list as CSV, those who left included."""
    from reporter.subscribers.lists import write_csv

    with _people(_settings(config), briefing, state) as people:
        if file is None:
            write_csv(people, sys.stdout)
            return
        try:
            # Excel reads UTF-8 only after a byte order mark.
            with file.open("w", encoding="utf-8-sig") as output:
                write_csv(people, output)
        except OSError as error:
            raise UsageError(f"{file} cannot be written: {error.strerror}.") from None


@commands.command()
def erase(addresses: Addresses, config: Config = None) -> None:
    """Delete addresses and their mail for good, and keep them out of later imports."""
    from reporter.store import erasure
    from reporter.store.database import Database

    settings, emails = _settings(config), _checked(addresses)
    with closing(Database.open(settings)) as db:
        found = erasure.erase(db, emails)
    named = {
        address.lower()
        for each in settings.briefings.values()
        for address in (*each.recipients, *each.editors, *settings.operator)
    }
    for email in emails:
        print(f"{email} {'is erased' if email in found else 'was not stored, and is kept out'}.")
        if email.lower() in named:
            print(f"{email} is still in the settings. Delete it there too.", file=sys.stderr)


def _settings(config: Path | None) -> "Settings":
    from reporter.settings import load_settings

    return load_settings(config)


def _checked(addresses: list[str]) -> list[str]:
    from reporter.subscribers.lists import address_in

    return [address_in(text) for text in addresses]


@contextmanager
def _the_list(settings: "Settings") -> Iterator["Connection"]:
    """One transaction on the list, with the settings' recipients in it."""
    from reporter.store.database import Database

    with closing(Database.open(settings)) as db, db.write() as connection:
        _sync(connection, settings)
        yield connection


@contextmanager
def _people(
    settings: "Settings", briefing: str | None, state: str | None
) -> Iterator[Iterator["Subscriber"]]:
    from reporter.store import subscribers
    from reporter.store.database import Database

    key = briefing and settings.briefing_named(briefing)
    with closing(Database.open(settings)) as db:
        with db.write() as connection:
            _sync(connection, settings)
        # Outside that transaction, so that a slow pager does not hold up the service.
        with db.read() as connection:
            yield subscribers.listed(connection, briefing=key, state=state)


def _sync(connection: "Connection", settings: "Settings") -> None:
    from reporter.store import subscribers

    for key, briefing in settings.briefings.items():
        subscribers.sync_recipients(
            connection, key, briefing.recipients, weekly=bool(briefing.weekly)
        )
