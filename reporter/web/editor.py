"""`/edit/TOKEN`: who may see the editor's page, and what its forms do."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, cast, get_args
from urllib.parse import urlencode

from starlette.responses import HTMLResponse, RedirectResponse, Response

from reporter.errors import ReporterError
from reporter.monitoring import report_error
from reporter.records import Line, Role
from reporter.store.editions import EditionRow
from reporter.web.visit import Refused, Visit

if TYPE_CHECKING:
    from reporter.editions.editing.corrections import Notice
    from reporter.editions.editing.editor import Editor

log = logging.getLogger(__name__)

LARGEST_FORM = 200_000
_PATIENCE = 5


@dataclass
class EditorVisit:
    """One editor at one edition."""

    visit: Visit
    row: EditionRow
    address: str
    page: str
    """The language of the edition that they are reading."""

    @property
    def shows_public(self) -> bool:
        """A redo that waits is shown unless they ask for what readers have."""
        asked = self.visit.request.query_params.get("of") == "published"
        return bool(self.row.published) and (asked or self.row.state == "published")

    def editor(self, row: EditionRow | None = None) -> "Editor":
        shown = self.row.as_published if self.shows_public else self.row
        return self.visit.app.editor(row or shown, self.address, _PATIENCE)

    def url(self, path: str = "", **changes: str | None) -> str:
        visit = self.visit
        kept = {name: visit.request.query_params.get(name) for name in ("lang", "page", "of")}
        query = urlencode({name: value for name, value in (kept | changes).items() if value})
        return f"{visit.settings.web.prefix}/edit/{visit.token}{path}{'?' if query else ''}{query}"

    def field(self, name: str) -> str:
        return str(self.visit.form.get(name, "")).strip()

    def number(self, name: str) -> int:
        text = self.field(name)
        return int(text) if text.isdecimal() and len(text) < 10 else 0


def show(visit: Visit) -> Response:
    from reporter.web.editor_view import draw

    return draw(_editing(visit))


def read(visit: Visit) -> Response:
    """One language exactly as its mail shows it."""
    from reporter.render.report import render_report

    editing, language = _editing(visit), visit.request.path_params["language"]
    row = editing.editor().row
    if not row.revision or language not in (edition := visit.app.read(row)).pages:
        raise Refused
    return HTMLResponse(render_report(edition, language, visit.templates).html)


def act(visit: Visit) -> Response:
    from reporter.web.editor_view import draw

    editing = _editing(visit)
    if editing.field("do") in ("more", "less", "unmark"):
        return _mark(editing)
    if (action := _ACTIONS.get(editing.field("do"))) is None:
        raise Refused
    published = min(editing.number("published"), editing.row.published)
    seen = editing.row.but(revision=editing.number("revision"), published=published)
    try:
        editor = editing.editor(seen)
        editor.read()
        return action(editing, editor)
    except ReporterError as error:
        return draw(_editing(visit), error)


def _editing(visit: Visit) -> EditorVisit:
    found = visit.links.editor_of(visit.token, datetime.now(UTC))
    row = found and visit.app.edition(found.edition_id)
    if not (found and row and row.briefing in visit.settings.briefings):
        raise Refused("no_editing", 403)
    # Whoever has been taken off the settings' list is let in no longer.
    editors = visit.settings.editors_of(row.briefing)
    editor = next((e for e in editors if visit.links.editor_mark(row, e) == found.mark), None)
    if editor is None:
        raise Refused("no_editing", 403)
    visit.briefing = row.briefing
    if "accept-language" not in visit.request.headers:
        visit.reads = found.language
    return EditorVisit(visit, row, editor, visit.request.query_params.get("page", found.language))


def _back(editing: EditorVisit, done: str, anchor: str = "") -> Response:
    return RedirectResponse(editing.url(done=done) + (anchor and f"#{anchor}"), 303)


def _reword(editing: EditorVisit, editor: "Editor") -> Response:
    """Each text field is named LANGUAGE:ROLE:STORY, and stands for all such lines."""
    from reporter.editions.editing.changes import reworded

    typed: dict[str, list[Line]] = {}
    places = set()
    for name, text in editing.visit.form.multi_items():
        if len(parts := name.split(":")) == 3 and parts[1] in get_args(Role):
            language, role, about = parts[0], cast(Role, parts[1]), parts[2]
            places.add((language, role, about))
            if str(text).strip():
                typed.setdefault(language, []).append(Line(role=role, about=about, text=str(text)))
    if editing.field("do") == "restore":
        edited = reworded(editor.read(), typed, set()).but(set_aside={})
    else:
        edited = reworded(editor.read(), typed, places, {editing.field("unsourced")})
    saved = editor.save(editor.proofread(edited))
    return _back(editing, "saved" if saved else "unchanged", editing.field("anchor"))


def _move(editing: EditorVisit, editor: "Editor") -> Response:
    from reporter.editions.editing.changes import moved

    about, step = editing.field("about"), -1 if editing.field("do") == "up" else 1
    saved = editor.save(moved(editor.read(), about, step, editing.page))
    return _back(editing, "saved" if saved else "unchanged", editing.field("anchor"))


def _drop(editing: EditorVisit, editor: "Editor") -> Response:
    from reporter.editions.editing.changes import dropped

    saved = editor.save(dropped(editor.read(), editing.field("about")))
    return _back(editing, "dropped" if saved else "unchanged")


def _mark(editing: EditorVisit) -> Response:
    """A mark is for later editions, so it does not matter how this one stands."""
    from reporter.web.editor_view import draw

    teaching, wish = editing.visit.app.teaching(editing.row.briefing), editing.field("do")
    try:
        if wish == "unmark":
            teaching.unmark(editing.field("url"))
        else:
            teaching.mark(editing.field("url"), more=wish == "more", by=editing.address)
    except ReporterError as error:
        return draw(editing, error)
    anchor = editing.field("anchor")
    done = "unmarked" if wish == "unmark" else "marked"
    return RedirectResponse(f"{editing.url(done=done, at=anchor)}#{anchor}", 303)


def _bring_in(editing: EditorVisit, editor: "Editor") -> Response:
    wanted = editing.field("link") or editing.field("story")
    _in_background(editing.visit.app.bring_in(editor, wanted, editing.field("replacing") or None))
    return RedirectResponse(editing.url(wait="story"), 303)


def _approve(editing: EditorVisit, editor: "Editor") -> Response:
    editor.approve()
    return _back(editing, "approved")


def _send_back(editing: EditorVisit, editor: "Editor") -> Response:
    job = editor.send_back(editing.field("note"))
    _in_background(lambda: editing.visit.app.make(job))
    return RedirectResponse(editing.url(wait="writer"), 303)


def _notice(editing: EditorVisit, editor: "Editor") -> "Notice":
    from reporter.editions.editing.corrections import Notice

    notes = {language: editing.field(f"notice-{language}") for language in editor.read().pages}
    mail = editing.field("do") != "publish_notice"
    return Notice(notes, mail, unchanged_too=bool(editing.field("unchanged_too")))


def _ask_to_mail(editing: EditorVisit, editor: "Editor") -> Response:
    from reporter.web.editor_view import draw_question

    return draw_question(editing, editor, editor.as_saved(editor.read(), _notice(editing, editor)))


def _give_notice(editing: EditorVisit, editor: "Editor") -> Response:
    notice = _notice(editing, editor)
    editor.save(editor.read(), notice)
    return _back(editing, "mailed" if notice.mail else "noticed")


def _withdraw(editing: EditorVisit, editor: "Editor") -> Response:
    editor.withdraw(editing.number("notice"))
    return _back(editing, "withdrawn")


def _in_background(work: Callable[[], object]) -> None:
    """The work puts its outcome on record, where the page finds it."""

    def run() -> None:
        try:
            work()
        except ReporterError as error:
            log.warning("An editor's request failed: %s", error)
        except Exception as error:
            log.exception("An editor's request failed")
            report_error(error)

    threading.Thread(target=run, name="editor", daemon=True).start()


_ACTIONS: dict[str, Callable[[EditorVisit, "Editor"], Response]] = {
    "reword": _reword,
    "restore": _reword,
    "up": _move,
    "down": _move,
    "drop": _drop,
    "bring_in": _bring_in,
    "approve": _approve,
    "send_back": _send_back,
    "ask_to_mail": _ask_to_mail,
    "mail_notice": _give_notice,
    "publish_notice": _give_notice,
    "withdraw": _withdraw,
}
