"""`reporter stories`: group a file of items as an edition would."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reporter.cli.options import Config
from reporter.errors import UsageError

if TYPE_CHECKING:
    from reporter.records import Item

app = typer.Typer()

_FIELDS = ("source", "title", "url", "published", "summary")


@app.command()
def stories(
    file: Annotated[Path, typer.Argument(help="JSON lines, as `reporter fetch` prints them.")],
    config: Config = None,
) -> None:
    """Print a story number for each item: items with the same number tell the same event."""
    from reporter.language.names import Glossary
    from reporter.resources import read_text
    from reporter.settings.loading import load_settings
    from reporter.stories.grouping import group

    lines = enumerate(read_text(file).split("\n"), 1)
    items = [_item(line, f"{file}, line {number}") for number, line in lines if line.strip()]
    load_settings(config)  # They may name a glossary of the user's.
    for story in group(items, Glossary.load()):
        print(json.dumps({"story": story + 1}))


def _item(line: str, place: str) -> "Item":
    from reporter.records import Item
    from reporter.sources.dates import moment
    from reporter.sources.plain_text import from_html, one_line, title_from_html
    from reporter.sources.urls import tidy

    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{place} is not JSON: {getattr(error, 'msg', error)}.") from None
    if not isinstance(row, dict) or "title" not in row:
        raise UsageError(f'{place} must be a JSON object with a "title".')
    given = {name: "" if row.get(name) is None else row[name] for name in _FIELDS}
    if wrong := [name for name, value in given.items() if not isinstance(value, str)]:
        raise UsageError(f'{place}: "{wrong[0]}" must be text.')
    return Item(
        source=one_line(given["source"]),
        title=title_from_html(given["title"]),
        url=tidy(given["url"]),
        published=moment(given["published"]),
        summary=from_html(given["summary"]),
    )
