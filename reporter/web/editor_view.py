"""What the editor's page shows."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from babel.dates import format_date
from starlette.responses import RedirectResponse, Response

from reporter.editions.editing import changes, corrections
from reporter.editions.editing.editor import Editor
from reporter.editions.editing.overview import Overview
from reporter.editions.lifecycle import WAITING
from reporter.errors import EditError, ReporterError
from reporter.records import Edition, Line, Role
from reporter.render.page import Page
from reporter.render.plain import web_address
from reporter.render.templates import locale_of
from reporter.render.view import view
from reporter.web.editor import EditorVisit

_TOP: tuple[Role, ...] = ("subject", "preheader", "summary", "note")
_END: tuple[Role, ...] = ("trend", "upcoming", "action")
_CONFLICTS = ("stale", "not_waiting", "busy")


class Block(NamedTuple):
    """Lines that are read and changed together: a story, a project, or the top or the end."""

    anchor: str
    section: str
    about: str
    lines: dict[str, list[Line]]
    """By language, the one being read first."""

    def fields(self, language: str) -> dict[str, list[str]]:
        """The texts by field name, with an empty field for what may be added."""
        found: dict[str, list[str]] = {}
        for line in self.lines[language]:
            found.setdefault(f"{language}:{line.role}:{self.about}", []).append(line.text)
        optional = "project" if self.section == "projects" else "note"
        if self.section != "end" and (self.lines[language] or self.section in ("top", "projects")):
            found.setdefault(f"{language}:{optional}:{self.about}", [""])
        return found


def draw(editing: EditorVisit, refusal: ReporterError | None = None) -> Response:
    """With a refusal, what the editor typed stays in its form."""
    visit, row, editor = editing.visit, editing.row, editing.editor()
    asked, overview = visit.request.query_params, visit.app.overview(row)
    shared = _shared(editing, editor)
    shared["overview"] = overview
    own = [one for one in overview.actions if one.editor == editing.address]
    writing = asked.get("wait") == "story" and any(one.state == "working" for one in own)
    making = row.state == "making" and not editor.is_public
    if not refusal and (writing or making):
        return visit.page("editor/wait", writing=writing, **shared)
    if "wait" in asked:
        done = _outcome(editing, overview)
        newest = visit.app.read(editor.row).stories[-1:] if done == "brought_in" else ()
        return RedirectResponse(editing.url(done=done) + "".join(f"#{e.id}" for e in newest), 303)
    if not editor.row.revision:
        return visit.page("editor/wait", writing=False, **shared)
    edition = visit.app.read(editor.row)
    language = editing.page if editing.page in edition.pages else next(iter(edition.pages))
    page = view(edition, language, visit.templates)
    marks = visit.app.teaching(row.briefing).marks()
    reason = refusal.reason if isinstance(refusal, EditError) else "failed"
    return visit.page(
        "editor/edition",
        status=(409 if reason in _CONFLICTS else 400) if refusal else 200,
        edition=edition,
        reading=language,
        page=page,
        stories={story.id: story for story in (*page.stories, *page.briefs)},
        blocks=list(_blocks(edition, page)),
        evidence={sentence.id: sentence for sentence in edition.evidence},
        editable=editor.is_public or row.state in WAITING,
        shortlist=editor.shortlist(edition),
        marked={item.url: mark.word for mark in marks for item in mark.items},
        just_at=asked.get("at", ""),
        unexplained=corrections.unexplained(edition),
        has_model=visit.settings.llm is not None,
        title_of_story=lambda about: changes.title(edition, about, language),
        web_address=web_address,
        has_phrase=lambda key: visit.templates.has("en", key),
        done="" if refusal else asked.get("done", ""),
        last_error=next((one.error for one in reversed(own) if one.state == "failed"), ""),
        replacing=editing.field("replacing") or asked.get("out", ""),
        refusal=refusal and {"reason": reason, "message": str(refusal)},
        form=visit.form,
        typed=_typed(editing) if refusal else {},
        **shared,
    )


def draw_question(editing: EditorVisit, editor: Editor, corrected: Edition) -> Response:
    """Which edition, which words and how many readers, before a correction is mailed."""
    return editing.visit.page(
        "editor/mail",
        notice=corrected.corrections[-1],
        audience=editor.audience(corrected),
        subject=view(
            corrected, next(iter(corrected.corrections[-1].notes)), editing.visit.templates
        ).subject,
        **_shared(editing, editor),
    )


def _shared(editing: EditorVisit, editor: Editor) -> dict[str, Any]:
    visit, row = editing.visit, editing.row
    zone, locale = visit.settings.briefings[row.briefing].zone, locale_of(visit.language)

    def spelled(day: Any, key: str) -> str:
        return format_date(day, visit.templates.say(visit.language, f"report.{key}"), locale)

    def when(moment: datetime) -> str:
        local = moment.astimezone(zone)
        day = "" if local.date() == row.date else spelled(local.date(), "day_format")
        return f"{day} {local:%H:%M}".strip()

    return {
        "row": row,
        "seen": editor.row,
        "public": bool(row.published) and editor.is_public,
        "editor": editing.address,
        "url": editing.url,
        "day": spelled(row.date, "date_format"),
        "when": when,
        "named": lambda code: locale.languages.get(code, code),
        "is_translated": lambda code: visit.templates.has(code, "editor.save"),
        "early": bool(row.published) and not row.is_out(datetime.now(zone)),
    }


def _outcome(editing: EditorVisit, overview: Overview) -> str:
    if editing.visit.request.query_params["wait"] == "writer":
        return "rewritten" if editing.row.state in WAITING else "not_rewritten"
    own = [a for a in overview.actions if a.editor == editing.address and a.deed == "brought_in"]
    return "brought_in" if own and own[-1].state == "done" else "not_brought_in"


def _blocks(edition: Edition, page: Page) -> Iterator[Block]:
    def block(anchor: str, section: str, about: str, roles: Sequence[Role] = ()) -> Block:
        lines = {
            code: [
                x for x in edition.pages[code] if x.about == about and x.role in (roles or [x.role])
            ]
            for code in (page.language, *edition.pages)
        }
        return Block(anchor, section, about, lines)

    yield block("top", "top", "", _TOP)
    yield from (block(story.id, "top_stories", story.id) for story in page.stories)
    yield from (block(story.id, "in_brief", story.id) for story in page.briefs)
    attached = (story.project for story in (*page.stories, *page.briefs) if story.project)
    for number, project in enumerate((*attached, *page.projects), 1):
        yield block(f"project-{number}", "projects", project.repo)
    if page.trends or page.upcoming or page.actions:
        yield block("end", "end", "", _END)


def _typed(editing: EditorVisit) -> dict[str, list[str]]:
    """The text fields that this editor changed. The rest must show what others have saved."""
    form, row = editing.visit.form, editing.row
    seen: dict[str, list[str]] = {}
    if 0 < (revision := editing.number("revision")) <= max(row.revision, row.published):
        for code, page in editing.visit.app.read(row.but(revision=revision)).pages.items():
            for line in page:
                seen.setdefault(f"{code}:{line.role}:{line.about}", []).append(line.text)
    names = (n for n in form if ":" in n or n in ("note", "link") or n.startswith("notice-"))
    typed = {name: [str(text) for text in form.getlist(name)] for name in names}
    return {name: texts for name, texts in typed.items() if texts != seen.get(name, [""])}
