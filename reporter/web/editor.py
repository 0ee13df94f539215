"""`/edit/TOKEN`: who may see the editor's page, and what its buttons do.

The page is one form, so every button sends all that was typed. A POST stores its outcome, with
whatever is still unsaved, and redirects to the page that shows it.
"""

import hashlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, datetime
from urllib.parse import quote

from starlette.responses import HTMLResponse, RedirectResponse, Response

from reporter.editing import changes
from reporter.editing.editor import Editor
from reporter.errors import EditError, ReporterError
from reporter.monitoring import report_error
from reporter.render.report import render_report
from reporter.store.editions import EditionRow
from reporter.web.editor_view import (
    EditorVisit,
    Outcome,
    block_of,
    box_name,
    draw,
    notice_in,
    typed_over,
)
from reporter.web.visit import Refused, Visit

log = logging.getLogger(__name__)

LARGEST_FORM = 1_000_000
_SENDING = ("approve", "send_back", "ask_to_mail", "mail_notice", "publish_notice")


def show(visit: Visit) -> Response:
    return draw(_editing(visit))


def read(visit: Visit) -> Response:
    """One language exactly as its mail shows it."""
    editing, language = _editing(visit), visit.request.path_params["language"]
    row = editing.editor().row
    if not row.revision or language not in (edition := visit.app.read(row)).pages:
        raise Refused
    return HTMLResponse(render_report(edition, language, visit.site.templates).html)


def act(visit: Visit) -> Response:
    editing = _editing(visit)
    # Each drawing of the page has a nonce, so the same form again is a second tap.
    key = hashlib.sha256(repr((visit.token, visit.form.multi_items())).encode()).hexdigest()[:32]
    with visit.db.lock(f"forms-{editing.row.briefing}"):
        outcome = editing.outcome(key) or editing.keep(key, _Press(editing).outcome())
    return RedirectResponse(editing.url(after=key) + (outcome.at and f"#{quote(outcome.at)}"), 303)


def _editing(visit: Visit) -> EditorVisit:
    found = visit.links.editor_of(visit.token, datetime.now(UTC))
    row = found and visit.app.edition(found.edition_id)
    if not (found and row and row.briefing in visit.settings.briefings):
        raise Refused("no_editing", 403)
    # Whoever has been taken off the settings' list is let in no longer.
    editors = visit.settings.editors_of(row.briefing)
    editor = next((e for e in editors if found.mark in visit.links.editor_marks(row, e)), None)
    if editor is None:
        raise Refused("no_editing", 403)
    visit.briefing = row.briefing
    if "accept-language" not in visit.request.headers:
        visit.reads = found.language
    return EditorVisit(visit, row, editor, visit.query.get("page", found.language))


class _Press:
    """A press of one button, whose value is a verb and what it acts on."""

    def __init__(self, editing: EditorVisit) -> None:
        self.editing, row = editing, editing.row
        self.fields = {name: str(text).strip() for name, text in editing.visit.form.items()}
        self.fields.pop("nonce", None)
        self.verb, _, self.target = self.fields.pop("do", "").partition(" ")
        revision, published = (_number(self.fields.pop(n, "")) for n in ("revision", "published"))
        self.editor = editing.editor(row.but(revision=revision, published=published))
        self.seen = editing.revision(revision)
        self.typed = typed_over(self.seen, revision, self.fields)

    def outcome(self) -> Outcome:
        try:
            outcome = self._carry_out()
        except ReporterError as error:
            reason = error.reason if isinstance(error, EditError) else "failed"
            unsaved = self.verb == "save" or reason == "unsaved"
            at = f"unsaved-{self.target}" if unsaved else self.target
            outcome = Outcome(refused=reason, message=str(error), at=at)
        seen = self.editor.row.revision
        fields = {
            n: text for n, text in self.fields.items() if text and not n.startswith(f"{seen}:")
        }
        fields |= {box_name(seen, at): text for at, text in self.typed.items()}
        return outcome.but(seen=seen, fields=fields)

    def _carry_out(self) -> Outcome:  # noqa: C901
        editor, verb, target, fields = self.editor, self.verb, self.target, self.fields
        if verb in _SENDING and self.typed:
            self.target = block_of(next(iter(self.typed)), self.seen)
            raise EditError("unsaved", "Some text is not saved.")
        match verb:
            case "stay":
                return Outcome(at=target)
            case "discard":
                self._spend()
                return Outcome(at=target)
            case "save":
                return self._save()
            case "up" | "down":
                step, language = -1 if verb == "up" else 1, self.editing.page
                row = editor.amend(lambda x: changes.moved(x, target, step, language))
                return _saved(row, at=target)
            case "drop":
                return _saved(editor.amend(lambda x: changes.dropped(x, target)), "dropped")
            case "go_back":
                return _saved(editor.go_back(_number(target)), "undone")
            case "swap":
                fields["replacing"] = target
                return Outcome(at="bring-in")
            case "bring_in":
                wanted = fields.get("link") or fields.get("story", "")
                return _bring_in(editor, wanted, fields.get("replacing") or None)
            case "in_full":
                return _bring_in(editor, target, target)
            case "more" | "less":
                self.editing.teaching.mark(target, more=verb == "more", by=editor.name)
                return Outcome(done="marked", at=target)
            case "unmark":
                self.editing.teaching.unmark(target)
                return Outcome(done="unmarked", at=target)
            case "approve":
                editor.approve()
                return Outcome(done="approved")
            case "send_back":
                job = editor.send_back(fields.get("note", ""))
                _in_background(lambda: self.editing.visit.app.make(job))
                return Outcome(done="rewritten")
            case "ask_to_mail":
                editor.as_saved(editor.read(), notice_in(fields, mail=True))
                return Outcome(done="asked")
            case "mail_notice" | "publish_notice":
                editor.save(editor.read(), notice_in(fields, mail=verb == "mail_notice"))
                return Outcome(done="mailed" if verb == "mail_notice" else "noticed")
            case "withdraw":
                editor.withdraw(_number(target))
                return Outcome(done="withdrawn")
        raise Refused

    def _save(self) -> Outcome:
        seen, block = self.seen, self.target
        typed = {at: text for at, text in self.typed.items() if block_of(at, seen) == block}
        if block == "aside":
            every = (at for code in seen.pages for at, _ in changes.places(seen, code))
            typed = {at: at.text(seen) for at in every if block_of(at, seen) == block} | typed
        unsourced = [block] if self.fields.get(f"unsourced-{block}") else []
        saved = self.editor.amend(lambda now: changes.reworded(now, seen, typed, unsourced))
        self._spend()
        return _saved(saved, at=block)

    def _spend(self) -> None:
        """The target's text is saved or given up, and the rest is kept."""
        self.typed = {k: v for k, v in self.typed.items() if block_of(k, self.seen) != self.target}
        self.fields.pop(f"unsourced-{self.target}", None)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _saved(row: EditionRow | None, done: str = "saved", at: str = "") -> Outcome:
    return Outcome(done=done if row else "unchanged", at=at, made=row.revision if row else 0)


def _bring_in(editor: Editor, wanted: str, replacing: str | None) -> Outcome:
    """Answers as soon as the wish is refused or on record."""
    action: Future[int] = Future()

    def work() -> None:
        try:
            editor.bring_in(wanted, replacing, action.set_result)
        except Exception as error:
            if action.done():
                raise
            action.set_exception(error)

    _in_background(work)
    return Outcome(done="brought_in", action=action.result(), at="bring-in")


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
