"""`reporter feedback` and `add`: telling a briefing what it got wrong, and what it missed."""

import json
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config, open_app
from reporter.errors import UsageError

if TYPE_CHECKING:
    from reporter.records import Mark

app = typer.Typer()


@app.command()
def feedback(
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="A link of a story or of an item.")
    ] = None,
    more: Annotated[bool, typer.Option("--more", help="Lift stories of its kind.")] = False,
    less: Annotated[bool, typer.Option("--less", help="Lower stories of its kind.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take its mark away.")] = False,
    config: Config = None,
    briefing: BriefingName = None,
    as_json: AsJson = False,
) -> None:
    """Ask for more or less of a story's kind. With no URL, list the marks."""
    if more + less + remove != (url is not None):
        raise UsageError(
            "Give a URL and one of --more, --less and --remove, or none to list marks."
        )
    with open_app(config) as reporter:
        teaching = reporter.teaching(briefing)
        if url is None:
            marks = teaching.marks()
        else:
            marks = teaching.unmark(url) if remove else [teaching.mark(url, more=more)]
    rows = [_listed(mark) for mark in marks]
    if as_json:
        print(json.dumps(rows, ensure_ascii=False))
    elif url is None:
        form = "{date}  {mark}  {weight:4.0%}  {headline}\n    {url}"
        print("\n".join(map(form.format_map, rows)) or "There are no marks yet.")
    else:
        done = "Removed the mark" if remove else "Marked"
        print("\n".join(f"{done} “{mark.word}”: {mark.title}" for mark in marks))


def _listed(mark: "Mark") -> dict[str, object]:
    return {
        "mark": mark.word,
        "headline": mark.title,
        "url": mark.items[0].url,
        "date": mark.at.date().isoformat(),
        "by": mark.by,
        "weight": round(mark.weight(datetime.now(UTC)), 2),
    }


@app.command()
def add(
    url: Annotated[str, typer.Argument(metavar="URL", help="An article's page.")],
    pin: Annotated[bool, typer.Option("--pin", help="Have it lead the edition.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take it back.")] = False,
    config: Config = None,
    briefing: BriefingName = None,
) -> None:
    """Put a page that you found among the next edition's candidates, or at its top."""
    if pin and remove:
        raise UsageError("Give --pin or --remove, and not both.")
    with open_app(config) as reporter:
        teaching = reporter.teaching(briefing)
        if remove:
            teaching.withdraw(url)
            print("It is no longer among the next edition's candidates.")
        else:
            title = teaching.add(url, pinned=pin).item.title
            print(f"{'It will lead' if pin else 'It is a candidate for'} the next edition: {title}")
