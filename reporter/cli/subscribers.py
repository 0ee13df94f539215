"""`reporter subscribers`: keeping the list."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from reporter.cli.options import AsJson, BriefingName, Config, open_app
from reporter.errors import ReporterError, UsageError

if TYPE_CHECKING:
    from reporter.app import App
    from reporter.store.database import Database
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

    reporter, emails = open_app(config), _checked(addresses)
    chosen = reporter.settings.briefings[key := reporter.settings.briefing_named(briefing)]
    if language and language not in chosen.languages:
        raise UsageError(f"--language: {key} is written in {', '.join(chosen.languages)}.")
    if receives == "weekly" and not chosen.weekly:
        raise UsageError(f'--receives: {key} has no weekly review. Set `weekly: "Fri 16:00"`.')
    choices = {name: to for name, to in (("language", language), ("receives", receives)) if to}
    refused = []
    with reporter, _synced(reporter).write() as connection:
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

    reporter, emails = open_app(config), _checked(addresses)
    key = briefing and reporter.settings.briefing_named(briefing)
    with reporter, _synced(reporter).write() as connection:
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

    reporter = open_app(config)
    defaults = {key: each.languages[0] for key, each in reporter.settings.briefings.items()}
    with _people(reporter, briefing, state) as stored:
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
        has_weekly = any(each.weekly for each in reporter.settings.briefings.values())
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

    reporter = open_app(config)
    read = read_list(
        file, reporter.settings, briefing=briefing, encoding=encoding, unsubscribed=unsubscribed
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
    with reporter, _synced(reporter).write() as connection:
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

    with _people(open_app(config), briefing, state) as people:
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

    with open_app(config) as reporter:
        settings, emails = reporter.settings, _checked(addresses)
        found = erasure.erase(reporter.db, emails)
    named = {
        address.lower()
        for each in settings.briefings.values()
        for address in (*each.recipients, *each.editors, *settings.operator)
    }
    for email in emails:
        print(f"{email} {'is erased' if email in found else 'was not stored, and is kept out'}.")
        if email.lower() in named:
            print(f"{email} is still in the settings. Delete it there too.", file=sys.stderr)


def _checked(addresses: list[str]) -> list[str]:
    from reporter.subscribers.lists import address_in

    return [address_in(text) for text in addresses]


@contextmanager
def _people(
    reporter: "App", briefing: str | None, state: str | None
) -> Iterator[Iterator["Subscriber"]]:
    from reporter.store import subscribers

    key = briefing and reporter.settings.briefing_named(briefing)
    with reporter, _synced(reporter).read() as connection:
        yield subscribers.listed(connection, briefing=key, state=state)


def _synced(reporter: "App") -> "Database":
    """With the settings' recipients on the list."""
    from reporter.store.subscribers import sync_recipients

    with reporter.db.write() as connection:
        for key, briefing in reporter.settings.briefings.items():
            sync_recipients(connection, key, briefing.recipients, weekly=bool(briefing.weekly))
    return reporter.db
