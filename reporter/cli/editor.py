"""The commands of editors."""

import getpass
import json
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reporter.cli.options import AsJson, BriefingName, Config, Day, Weekly, kind_of, open_app
from reporter.errors import UsageError

if TYPE_CHECKING:
    from reporter.app import App
    from reporter.editing.editor import Editor
    from reporter.records import Mark
    from reporter.store.editions import EditionRow

app = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", help="Ask nothing.")]


def _opened(
    config: Path | None, briefing: str | None, day: datetime | None, weekly: bool
) -> tuple["App", "EditionRow"]:
    reporter = open_app(config)
    return reporter, reporter.find(briefing, day.date() if day else None, kind_of(weekly))


def _editor(reporter: "App", row: "EditionRow") -> "Editor":
    name = "the command line"
    with suppress(KeyError, OSError):  # A container's user may have no name.
        name = f"{getpass.getuser()} at {name}"
    return reporter.editor(row, name)


def _send(reporter: "App", row: "EditionRow", kind: str = "edition") -> None:
    mail, stopped = reporter.deliver(row, kind)
    print(f"Mail: {mail.sent} sent, {mail.pending} still owed. {stopped or ''}".strip())
    raise typer.Exit(1 if stopped else 0)


@app.command()
def approve(
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
    weekly: Weekly = False,
    yes: Yes = False,
) -> None:
    """Send an edition that awaits approval or is held."""
    reporter, row = _opened(config, briefing, day, weekly)
    if row.revision < row.published and not yes:
        question = "This redo is older than a correction, and may have the same fault. Send it?"
        typer.confirm(question, abort=True)
    _editor(reporter, row).approve()
    print(f"{row.briefing}, {row.slug}: published.")
    _send(reporter, row)


@app.command()
def reject(
    note: Annotated[str, typer.Option(help="What the writer should change.")],
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
    weekly: Weekly = False,
) -> None:
    """Send a waiting edition back to the writer."""
    from reporter.cli.printing import shown_progress, summary

    began = time.monotonic()
    reporter, row = _opened(config, briefing, day, weekly)
    with shown_progress() as progress:
        result = reporter.once([_editor(reporter, row).send_back(note)], progress)
    print(summary(result, reporter.settings, time.monotonic() - began, trial=False))
    raise typer.Exit(1 if result.sending_stopped else result.exit_code)


@app.command()
def edit(
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
    weekly: Weekly = False,
    shortlist: Annotated[
        bool, typer.Option("--shortlist", help="Only list the stories that could be swapped in.")
    ] = False,
    link: Annotated[
        bool, typer.Option("--link", help="Only print each editor's link to its page.")
    ] = False,
    swap: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="OLD NEW", help="Put a shortlisted story or a link in one's place."),
    ] = None,
    add: Annotated[
        str | None, typer.Option(metavar="NEW", help="Add a shortlisted story, or a link.")
    ] = None,
    correction: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT", help="Mail a correction that says this. Repeat it as 'zh: TEXT'."
        ),
    ] = None,
    language: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="Tell only this language's readers. It may be repeated."),
    ] = None,
    no_edit: Annotated[
        bool, typer.Option("--no-edit", help="Add the correction without opening $EDITOR.")
    ] = False,
    no_mail: Annotated[
        bool, typer.Option("--no-mail", help="Publish the correction, and mail nobody.")
    ] = False,
    withdraw: Annotated[
        int | None, typer.Option(metavar="N", help="Take off its Nth correction notice.")
    ] = None,
    published: Annotated[
        bool, typer.Option("--published", help="Change what readers have, not a waiting redo.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Open an edition in $EDITOR to fix, reorder, drop or annotate; or swap, add or correct."""
    from reporter.cli import editing

    reporter, row = _opened(config, briefing, day, weekly)
    if link:
        for editor, url in reporter.edit_links(row).items():
            print(f"{editor}: {url}")
        return
    notes = [note for note in correction or () if note.strip()]
    if (no_mail or no_edit or language) and not notes:
        raise UsageError("--language, --no-edit and --no-mail go with --correction.")
    row = _revision_meant(row, public=bool(notes) or published or withdraw is not None)
    session = editing.Session(reporter, _editor(reporter, row), config, yes)
    notice = session.notice(notes, language, mail=not no_mail)
    if shortlist:
        session.list_stories()
    elif withdraw is not None:
        session.editor.withdraw(withdraw)
        print(f"Notice {withdraw} is withdrawn. Mail that has left cannot be called back.")
    elif swap or add:
        wishes = [*([(swap[1], swap[0])] if swap else []), *([(add, None)] if add else [])]
        session.bring_in(wishes, notice)
    elif notice:
        session.correct(notice, edit=not no_edit)
    else:
        session.retype(None)
    if notice and notice.mail and not (shortlist or withdraw):
        _send(reporter, row, "correction")


def _revision_meant(row: "EditionRow", *, public: bool) -> "EditionRow":
    if public and not row.published:
        raise UsageError(f"Nobody has had the edition of {row.date}: it needs no correction.")
    if not row.revision or row.state == "expired":
        raise UsageError(f"The edition of {row.date} is {row.state}: there is nothing to edit.")
    return row.as_published if public else row


@app.command()
def explain(
    config: Config = None,
    briefing: BriefingName = None,
    day: Day = None,
    weekly: Weekly = False,
    story: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only why this story ran or did not.")
    ] = None,
    agents: Annotated[
        bool, typer.Option("--agents", help="Add each agent's input and output.")
    ] = False,
) -> None:
    """Show each sentence with its evidence, what the gate changed, and why stories were chosen.

    After `once --dry-run` this explains that run, unless --date names an edition.
    """
    from reporter.making import explaining

    reporter = open_app(config)
    found = reporter.explain_latest(briefing, day.date() if day else None, kind_of(weekly))
    print(explaining.as_text(found, story, agents=agents))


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
