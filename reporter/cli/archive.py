"""`reporter search` and `mcp`: asking what the briefings have said."""

import json
from datetime import datetime
from typing import Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config, open_app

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
    as_json: AsJson = False,
) -> None:
    """Find published stories, in any language and under any spelling of a name."""
    with open_app(config) as reporter:
        hits = reporter.search(
            " ".join(query), briefing, since.date() if since else None, limit + 1
        )
    if as_json:
        print(json.dumps([hit.listed() for hit in hits[:limit]], ensure_ascii=False))
    else:
        rows = (f"{h.date}  {h.briefing}  {h.headline}\n    {h.urls[0]}" for h in hits[:limit])
        print("\n".join(rows) or "No published story has all of those words.")
    if len(hits) > limit:
        typer.echo("There are older ones. Raise --limit to see them.", err=True)


@app.command()
def mcp(config: Config = None) -> None:
    """Serve read-only tools to an assistant, by MCP on standard input and output."""
    from reporter.service.mcp_server import mcp_server

    with open_app(config) as reporter:
        mcp_server(reporter).run()
