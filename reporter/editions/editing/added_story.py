"""A story that an editor swaps in from the shortlist, or adds by its link."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from reporter.editions import child, child_tasks
from reporter.editions.editing import changes
from reporter.editions.editing.citations import LEADS
from reporter.editions.editing.editor import Editor
from reporter.errors import EditError, ReporterError
from reporter.records import Edition, Story
from reporter.sources.urls import tidy
from reporter.store import actions, editions
from reporter.store.editions import EditionRow


class Wish(NamedTuple):
    source: Story | str
    """A story of the shortlist, or a link."""
    id: str
    """For the story of a link."""
    brief: bool


def ordered(editor: Editor, wanted: str, replacing: str | None) -> Callable[[], EditionRow]:
    """Checks the wish and puts it on record. Returns the slow part, for any thread to call.

    `wanted` is the id of a story on the shortlist, or a link.
    """
    edition = editor.read()
    _require_place(edition, replacing)
    source = _source(editor, edition, wanted.strip())
    leads = (x for page in edition.pages.values() for x in page if x.role in LEADS)
    roles = {line.role for line in leads if line.about == replacing}
    with editor.db.write() as connection:
        name = source if isinstance(source, str) else source.items[0].title
        action = actions.add(connection, editor.row, editor.name, "brought_in", name, "working")
        written = editions.as_written(connection, editor.row)
    wish = Wish(source, f"e{action}", brief=roles == {"brief"})
    task = partial(child_tasks.tell_story, row=written, edition=edition, wish=wish)

    def finish() -> EditionRow:
        try:
            folder, seconds = editor.db.folder, editor.settings.run_timeout
            # One at a time, since each child takes as much memory as a run.
            with editor.db.lock("late-story"):
                story, told = child.run_task(task, editor.settings, "edit", seconds, folder)
            row = _placed(replace(editor, patience=seconds), story, told, replacing)
        except BaseException as error:
            why = str(error) if isinstance(error, ReporterError) else "It was interrupted."
            with editor.db.write() as connection:
                actions.fail(connection, action, why)
            raise
        with editor.db.write() as connection:
            actions.remove(connection, action)  # Saving has recorded what came of it.
        return row

    return finish


def _source(editor: Editor, edition: Edition, wanted: str) -> Story | str:
    url = tidy(wanted)
    for story in editor.shortlist(edition):
        if wanted == story.id or url in {item.url for item in story.items}:
            return story
    if not url:
        message = f"{wanted[:80]} is neither a story on the shortlist nor a link such as https://…"
        raise EditError("no_such_story", message)
    if any(link.url == url for entry in edition.stories for link in entry.links):
        raise _told_already()
    return url


def _placed(editor: Editor, story: Story, told: Edition, replacing: str | None) -> EditionRow:
    """In the newest revision, so that what other editors did meanwhile stands."""
    with editor.db.read() as connection:
        row = editions.get(connection, editor.row.id)
        now = replace(editor, row=row.as_published if editor.is_public else row)
        attempts = {editions.as_written(connection, one.row).attempt for one in (editor, now)}
    if now.is_public != editor.is_public or len(attempts) > 1:
        message = "The edition was sent or made again while the story was being written."
        raise EditError("stale", message)
    edition = now.read()
    _require_place(edition, replacing)
    if changes.tells(edition, story):
        raise _told_already()
    saved = now.save(changes.with_story(edition, told, replacing), new=story)
    assert saved
    return saved


def _require_place(edition: Edition, replacing: str | None) -> None:
    if replacing is not None and replacing not in {entry.id for entry in edition.stories}:
        raise EditError("no_such_story", f"{replacing[:80]} is not a story on the page.")


def _told_already() -> EditError:
    return EditError("on_the_page", "That story is on the page already.")
