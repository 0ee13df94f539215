"""`reporter search`, `export` and `mcp`: what the briefings have said."""

import json
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config, Day, Weekly, kind_of, open_app
from reporter.errors import UsageError

app = typer.Typer()


@app.command()
def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="Words or names.")],
    config: Config = None,
    briefing: BriefingName = None,
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Only from this date on."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="At most this many.")] = 100,
    items: Annotated[
        bool, typer.Option("--all", help="Also the stored items, and the articles that were read.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Find what was printed, in any language and under any spelling of a name."""
    with open_app(config) as reporter:
        day = since.date() if since else None
        hits = reporter.search(" ".join(query), briefing, day, limit + 1, items=items)
    if as_json:
        print(json.dumps([hit.listed() for hit in hits[:limit]], ensure_ascii=False))
    elif hits:
        for hit in hits[:limit]:
            kind = "" if hit.kind == "daily" else f" ({hit.kind})"
            print(f"{hit.date}  {hit.briefing}{kind}  {hit.headline}", *hit.urls[:1], sep="\n    ")
    else:
        wider = "" if items else " With --all, stored items are searched too."
        print(f"Nothing {'stored' if items else 'printed'} has all of those words.{wider}")
    if len(hits) > limit:
        typer.echo("There are older ones. Raise --limit to see them.", err=True)


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write.")],
    config: Config = None,
    wechat: Annotated[
        bool, typer.Option("--wechat", help="Write only one edition, to paste into WeChat.")
    ] = False,
    briefing: BriefingName = None,
    date: Day = None,
    weekly: Weekly = False,
) -> None:
    """Write the public archives as a static site, or one edition for WeChat."""
    from reporter.web.archive import export_for_wechat, export_site

    if (briefing or date or weekly) and not wechat:
        raise UsageError(
            "--briefing, --date and --weekly go with --wechat. A site has every public edition."
        )
    with open_app(config) as reporter:
        if wechat:
            edition = reporter.published(briefing, date.date() if date else None, kind_of(weekly))
            print(*export_for_wechat(edition, reporter.settings, folder), sep="\n")
        else:
            count = export_site(reporter.db, reporter.settings, folder)
            print(f"Wrote {count} files. The site starts at {folder / 'index.html'}")


@app.command()
def mcp(config: Config = None) -> None:
    """Serve read-only tools to an assistant, by MCP on standard input and output."""
    from reporter.service.mcp_server import mcp_server

    with open_app(config) as reporter:
        mcp_server(reporter).run()
