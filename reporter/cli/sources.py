"""`fetch`, and the `sources` commands."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config, open_app, open_settings
from reporter.errors import UsageError

if TYPE_CHECKING:
    from reporter.records import Item
    from reporter.store.sources import SourceHealth

app = typer.Typer()
sources = typer.Typer(no_args_is_help=True, help="Add, import, export and check on sources.")
app.add_typer(sources, name="sources")

Address = Annotated[str, typer.Argument(metavar="URL", help="A web address.")]


def _address(typed: str) -> str:
    from reporter.sources.urls import as_typed

    if not (url := as_typed(typed)):
        raise UsageError("Give an address that starts with https:// or http://.")
    return url


@app.command()
def fetch(url: Address, config: Config = None) -> None:
    """Print every entry of one feed, as a line of JSON each."""
    from reporter.sources.probe import read_feed

    for item in read_feed(_address(url), open_settings(config).fetch):
        line = item.model_dump_json(include={"source", "title", "url", "published", "summary"})
        sys.stdout.buffer.write(f"{line}\n".encode())  # JSON is UTF-8, whatever the locale


@app.command()
def collect(
    due: Annotated[
        bool, typer.Option("--due", help="Poll only the sources that `serve` would poll now.")
    ] = False,
    briefing: BriefingName = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Poll every source into the store, send what is urgent, and make no edition."""
    with open_app(config) as reporter:
        polled = reporter.collect(briefing, due=due)
        stopped = None
        if any(one.urgent for one in reporter.settings.briefings.values()):
            try:
                reporter.tell_urgent(briefing)
            finally:
                stopped = reporter.send()
    if stopped:
        print(stopped, file=sys.stderr)
    if as_json:
        failed = [failure.model_dump() for failure in polled.failures]
        print(
            json.dumps({"answered": polled.answered, "failed_sources": failed}, ensure_ascii=False)
        )
    else:
        print(f"Sources that answered: {polled.answered}. Failed: {len(polled.failures)}.")
    raise typer.Exit(1 if stopped or (polled.failures and not polled.answered) else 0)


@sources.command()
def add(
    url: Address,
    page: Annotated[
        bool, typer.Option("--page", help="Follow the page itself, and look for no feed.")
    ] = False,
    select: Annotated[
        str | None, typer.Option(metavar="CSS", help="What matches each entry of the page.")
    ] = None,
    briefing: BriefingName = None,
    config: Config = None,
) -> None:
    """Add a feed, given its address or its site's, or else the page's own list."""
    from reporter.settings import Feed, find_settings, load_settings
    from reporter.settings.editing import add_feeds
    from reporter.settings.fields import checked
    from reporter.settings.sections import Fetch
    from reporter.settings.sources import Selector, WebPage, without_login
    from reporter.sources.feeds import NotAFeedError
    from reporter.sources.probe import find_feed, read_page

    path = find_settings(config)
    add_feeds(path, briefing, [])  # what cannot be edited is refused before anything is fetched
    try:
        limits = load_settings(path).fetch
    except UsageError:
        limits = Fetch()  # a briefing does not load until it has its first source
    url, page = _address(url), page or bool(select)
    if not page:
        try:
            url, entries = find_feed(url, limits)
        except NotAFeedError as error:
            print(f"{error}, so the page itself is read.", file=sys.stderr)
            page = True
    source = Feed(url=url)
    if page:
        source = WebPage(url=url, select=select and checked(Selector, select, "--select"))
        entries = read_page(source, limits)
        _offer(entries)
    if add_feeds(path, briefing, [source], "pages" if page else "feeds"):
        print(f"Added {without_login(url)} to {path}. Entries now: {len(entries)}.")
    else:
        print(f"{without_login(url)} is already in {path}.")


def _offer(entries: list["Item"]) -> None:
    print(f"Entries on the page: {len(entries)}. If these are not its news, use --select.")
    for entry in entries[:10]:
        print(f"  {entry.published.date() if entry.published else 'undated'!s:10}", end="  ")
        print(f"{entry.title}\n{'':14}{entry.url}")
    if sys.stdin.isatty() and not typer.confirm("Follow this page?", default=True):
        raise typer.Exit


@sources.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As a feed reader exports it.")],
    briefing: BriefingName = None,
    config: Config = None,
) -> None:
    """Add the feeds of an OPML file. None is contacted."""
    from reporter.settings import find_settings
    from reporter.settings.editing import add_feeds
    from reporter.sources.probe import read_opml

    path = find_settings(config)
    feeds, unusable = read_opml(file)
    added = add_feeds(path, briefing, feeds)
    for address in unusable:
        print(f"Left out {address}: it is not an http(s) address.", file=sys.stderr)
    print(f"Feeds added to {path}: {len(added)}. Already there: {len(feeds) - len(added)}.")


@sources.command()
def export(briefing: BriefingName = None, config: Config = None) -> None:
    """Print a briefing's feeds as OPML."""
    from reporter.settings.sources import printable, without_login
    from reporter.sources.probe import write_opml

    settings = open_settings(config)
    chosen = settings.briefings[settings.briefing_named(briefing)]
    sys.stdout.buffer.write(write_opml(chosen.title_in(chosen.languages[0]), chosen.feeds))
    for feed in chosen.feeds:
        if without_login(feed.url) != feed.url:
            print(f"{printable(feed.url)} is exported without its login or key.", file=sys.stderr)
    print("Paths are exported whole, with any key that they hold.", file=sys.stderr)


@sources.command("list")
def list_(briefing: BriefingName = None, as_json: AsJson = False, config: Config = None) -> None:
    """Show each source's health, and how much it brought in a week."""
    from reporter.store.sources import health

    with open_app(config) as reporter, reporter.db.read() as connection:
        names, briefings = reporter.named(briefing), reporter.settings.briefings
        rows = [(name, source) for name in names for source in health(connection, briefings[name])]
    if as_json:
        listed = [{"briefing": name} | source.model_dump(mode="json") for name, source in rows]
        print(json.dumps(listed, ensure_ascii=False, indent=2))
        return
    width = max(map(len, ["briefing", *names]))
    print(f"{'briefing':{width}}  items  {'state':24}  source")
    for name, source in rows:
        shown = briefings[name].located(source.source, source.name)
        cause = f": {source.error}" if source.error else ""
        print(f"{name:{width}}  {source.items:5}  {_state(source):24}  {shown}{cause}")
        if source.overflowed:
            print(
                f"{'':{width}}  It overflowed on {source.overflowed:%Y-%m-%d %H:%M} UTC: its whole "
                "list changed between two polls, so entries may have been missed."
            )


def _state(source: "SourceHealth") -> str:
    if source.failing_since:
        return f"failing since {source.failing_since:%Y-%m-%d}"
    return f"ok on {source.last_success:%Y-%m-%d}" if source.last_success else "not fetched yet"
