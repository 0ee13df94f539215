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
    from reporter.editions.corrections import Notice
    from reporter.editions.desk import Desk

log = logging.getLogger(__name__)

LARGEST_FORM = 200_000
_PATIENCE = 5


@dataclass
class Sitting:
    """One editor at one edition."""

    visit: Visit
    row: EditionRow
    editor: str
    page: str
    """The language of the edition that they are reading."""

    @property
    def shows_public(self) -> bool:
        """A redo that waits is shown unless they ask for what readers have."""
        asked = self.visit.request.query_params.get("of") == "published"
        return bool(self.row.published) and (asked or self.row.state == "published")

    def desk(self, row: EditionRow | None = None) -> "Desk":
        shown = self.row.as_published if self.shows_public else self.row
        return self.visit.app.desk(row or shown, self.editor, _PATIENCE)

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

    return draw(_sitting(visit))


def read(visit: Visit) -> Response:
    """One language exactly as its mail shows it."""
    from reporter.render.report import render_report

    sitting, language = _sitting(visit), visit.request.path_params["language"]
    row = sitting.desk().row
    if not row.revision or language not in (edition := visit.app.read(row)).pages:
        raise Refused
    return HTMLResponse(render_report(edition, language, visit.templates).html)


def act(visit: Visit) -> Response:
    from reporter.web.editor_view import draw

    sitting = _sitting(visit)
    if sitting.field("do") in ("more", "less", "unmark"):
        return _mark(sitting)
    if (action := _ACTIONS.get(sitting.field("do"))) is None:
        raise Refused
    published = min(sitting.number("published"), sitting.row.published)
    seen = sitting.row.but(revision=sitting.number("revision"), published=published)
    try:
        desk = sitting.desk(seen)
        desk.read()
        return action(sitting, desk)
    except ReporterError as error:
        return draw(_sitting(visit), error)


def _sitting(visit: Visit) -> Sitting:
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
    return Sitting(visit, row, editor, visit.request.query_params.get("page", found.language))


def _back(sitting: Sitting, done: str, anchor: str = "") -> Response:
    return RedirectResponse(sitting.url(done=done) + (anchor and f"#{anchor}"), 303)


def _reword(sitting: Sitting, desk: "Desk") -> Response:
    """Each text field is named LANGUAGE:ROLE:STORY, and stands for all such lines."""
    from reporter.editions.editing import reworded

    typed: dict[str, list[Line]] = {}
    places = set()
    for name, text in sitting.visit.form.multi_items():
        if len(parts := name.split(":")) == 3 and parts[1] in get_args(Role):
            language, role, about = parts[0], cast(Role, parts[1]), parts[2]
            places.add((language, role, about))
            if str(text).strip():
                typed.setdefault(language, []).append(Line(role=role, about=about, text=str(text)))
    if sitting.field("do") == "restore":
        edited = reworded(desk.read(), typed, set()).but(set_aside={})
    else:
        edited = reworded(desk.read(), typed, places)
    saved = desk.save(desk.proofread(edited))
    return _back(sitting, "saved" if saved else "unchanged", sitting.field("anchor"))


def _move(sitting: Sitting, desk: "Desk") -> Response:
    from reporter.editions.editing import moved

    about, step = sitting.field("about"), -1 if sitting.field("do") == "up" else 1
    saved = desk.save(moved(desk.read(), about, step, sitting.page))
    return _back(sitting, "saved" if saved else "unchanged", sitting.field("anchor"))


def _drop(sitting: Sitting, desk: "Desk") -> Response:
    from reporter.editions.editing import dropped

    saved = desk.save(dropped(desk.read(), sitting.field("about")))
    return _back(sitting, "dropped" if saved else "unchanged")


def _mark(sitting: Sitting) -> Response:
    """A mark is for later editions, so it does not matter how this one stands."""
    from reporter.web.editor_view import draw

    teaching, wish = sitting.visit.app.teaching(sitting.row.briefing), sitting.field("do")
    try:
        if wish == "unmark":
            teaching.unmark(sitting.field("url"))
        else:
            teaching.mark(sitting.field("url"), more=wish == "more", by=sitting.editor)
    except ReporterError as error:
        return draw(sitting, error)
    anchor = sitting.field("anchor")
    done = "unmarked" if wish == "unmark" else "marked"
    return RedirectResponse(f"{sitting.url(done=done, at=anchor)}#{anchor}", 303)


def _bring_in(sitting: Sitting, desk: "Desk") -> Response:
    wanted = sitting.field("link") or sitting.field("story")
    _in_background(sitting.visit.app.bring_in(desk, wanted, sitting.field("replacing") or None))
    return RedirectResponse(sitting.url(wait="story"), 303)


def _approve(sitting: Sitting, desk: "Desk") -> Response:
    desk.approve()
    return _back(sitting, "approved")


def _send_back(sitting: Sitting, desk: "Desk") -> Response:
    job = desk.send_back(sitting.field("note"))
    _in_background(lambda: sitting.visit.app.make(job))
    return RedirectResponse(sitting.url(wait="writer"), 303)


def _notice(sitting: Sitting, desk: "Desk") -> "Notice":
    from reporter.editions.corrections import Notice

    notes = {language: sitting.field(f"notice-{language}") for language in desk.read().pages}
    mail = sitting.field("do") != "publish_notice"
    return Notice(notes, mail, unchanged_too=bool(sitting.field("unchanged_too")))


def _ask_to_mail(sitting: Sitting, desk: "Desk") -> Response:
    from reporter.web.editor_view import draw_question

    return draw_question(sitting, desk, desk.as_saved(desk.read(), _notice(sitting, desk)))


def _give_notice(sitting: Sitting, desk: "Desk") -> Response:
    notice = _notice(sitting, desk)
    desk.save(desk.read(), notice)
    return _back(sitting, "mailed" if notice.mail else "noticed")


def _withdraw(sitting: Sitting, desk: "Desk") -> Response:
    desk.withdraw(sitting.number("notice"))
    return _back(sitting, "withdrawn")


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


_ACTIONS: dict[str, Callable[[Sitting, "Desk"], Response]] = {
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
