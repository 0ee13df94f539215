"""What the editor's page shows."""

import re
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, cast, get_args
from urllib.parse import quote, urlencode

from pydantic import Field
from sqlalchemy.exc import NoResultFound
from starlette.responses import RedirectResponse, Response

from reporter.editing import changes
from reporter.editing.changes import Place
from reporter.editing.editor import Editor
from reporter.editing.overview import Overview
from reporter.editing.teaching import Teaching
from reporter.editions import corrections
from reporter.editions.corrections import Notice
from reporter.editions.lifecycle import WAITING
from reporter.language.characters import one_line
from reporter.records import Edition, Line, Record, Role
from reporter.render.page import Page
from reporter.render.plain import web_address
from reporter.render.view import view
from reporter.store import checkpoints
from reporter.store.editions import EditionRow
from reporter.web.visit import Refused, Visit

_PATIENCE = 2
_END: tuple[Role, ...] = ("trend", "upcoming", "action")
_ALWAYS_A_BOX: dict[str, tuple[Role, ...]] = {
    "top": ("subject", "preheader", "summary", "note"),
    "top_stories": ("body", "note"),
    "in_brief": ("note",),
    "watchlist": ("watched",),
    "projects": ("project",),
}


class Outcome(Record):
    """What came of a press of a button."""

    done: str = ""
    refused: str = ""
    message: str = ""
    at: str = ""
    """The part of the page to go to."""
    seen: int = 0
    made: int = 0
    """The revision that the form was drawn from, and the one that the press saved."""
    action: int = 0
    """The one that goes on in the background."""
    fields: dict[str, str] = Field(default_factory=dict)
    """What was typed or chosen, and is not saved."""


@dataclass
class EditorVisit:
    """One editor at one edition."""

    visit: Visit
    row: EditionRow
    address: str
    page: str
    """The language of the edition that they are reading."""

    def editor(self, row: EditionRow | None = None) -> Editor:
        """A redo that waits is shown unless they ask for what readers have."""
        asked = self.visit.query.get("of") == "published" and self.row.published
        shown = self.row.as_published if asked else self.row
        return self.visit.app.editor(row or shown, self.address, _PATIENCE)

    @property
    def teaching(self) -> Teaching:
        return self.visit.app.teaching(self.row.briefing)

    def url(self, path: str = "", **changes: str | None) -> str:
        visit = self.visit
        kept = {name: visit.query.get(name) for name in ("lang", "page", "of")}
        query = urlencode({name: value for name, value in (kept | changes).items() if value})
        return f"{visit.settings.web.prefix}/edit/{visit.token}{path}{'?' if query else ''}{query}"

    def revision(self, number: int) -> Edition:
        try:
            return self.visit.app.read(self.row.but(revision=number))
        except NoResultFound:
            raise Refused from None

    # Outcomes are kept and pruned with the edition's finished work, under an attempt of no run.

    def outcome(self, key: str) -> Outcome | None:
        with self.visit.db.read() as connection:
            kept = checkpoints.result(connection, self.row.but(attempt=0), key)
        return Outcome.model_validate_json(kept) if kept else None

    def keep(self, key: str, outcome: Outcome) -> Outcome:
        with self.visit.db.write() as connection:
            content = outcome.model_dump_json()
            checkpoints.keep_result(connection, self.row.but(attempt=0), key, "", content)
        return outcome


class Box(NamedTuple):
    name: str
    role: Role
    saved: str
    typed: str | None


class Block(NamedTuple):
    """Lines that are read and saved together: a story, a project, the top, the end or the aside."""

    id: str
    section: str
    lines: list[Line]
    boxes: dict[str, list[Box]]
    """By language, the one being read first."""

    @property
    def unsaved(self) -> bool:
        return any(box.typed is not None for boxes in self.boxes.values() for box in boxes)


def box_name(revision: int, place: Place) -> str:
    """With the revision in it, Back cannot make a browser put old text over a newer sentence."""
    return f"{revision}:{place.language}:{place.role}:{place.number}:{place.about}"


def typed_over(seen: Edition, revision: int, fields: Mapping[str, str]) -> dict[Place, str]:
    """Only the boxes that were changed."""
    pattern = re.compile(rf"{revision}:([^:]+):({'|'.join(get_args(Role))}):(\d{{1,4}}):(.*)")
    boxes = {
        Place(found[1], cast(Role, found[2]), found[4], int(found[3])): one_line(text)
        for name, text in fields.items()
        if (found := pattern.fullmatch(name)) and found[1] in seen.pages
    }
    return {place: text for place, text in boxes.items() if text != place.text(seen)}


def block_of(place: Place, edition: Edition) -> str:
    line = dict(changes.places(edition, place.language)).get(place)
    if line in edition.set_aside.get(place.language, ()):
        return "aside"
    return place.about or ("end" if place.role in _END else "top")


def notice_in(fields: Mapping[str, str], *, mail: bool) -> Notice:
    """Only the languages that were given a note are told."""
    notes = {n.removeprefix("notice-"): x for n, x in fields.items() if n.startswith("notice-")}
    told = [code for code, note in notes.items() if note]
    return Notice(notes, mail, bool(fields.get("unchanged_too")), languages=told or None)


def draw(editing: EditorVisit) -> Response:
    visit, row, editor = editing.visit, editing.row, editing.editor()
    key = "".join(re.findall("[0-9a-f]", visit.query.get("after", "")))
    overview = visit.app.overview(row)
    outcome = editing.outcome(key) or Outcome()
    shared: dict[str, Any] = _shared(editing, editor) | {"overview": overview, "key": key}
    writing = any(a.id == outcome.action and a.state == "working" for a in overview.actions)
    waits = outcome.action and "now" not in visit.query
    if (
        (waits and writing)
        or not editor.row.revision
        or (row.state == "making" and not editor.is_public)
    ):
        return visit.page("editor/wait", writing=writing, **shared)
    edition = visit.app.read(editor.row)
    outcome = _as_it_ended(outcome, row, edition, overview)
    if waits:
        return RedirectResponse(f"{editing.url(after=key, now='1')}#{quote(outcome.at)}", 303)
    shared |= {"edition": edition, "outcome": outcome, "fields": outcome.fields}
    shared["unexplained"] = corrections.unexplained(edition)
    asks = outcome.done == "asked" or outcome.refused == "unchanged"
    if asks and outcome.seen == editor.row.revision == row.published:
        corrected = editor.as_saved(edition, notice_in(outcome.fields, mail=True))
        notice = corrected.corrections[-1]
        subject = view(corrected, next(iter(notice.notes)), visit.site.templates).subject
        audience = editor.audience(corrected)
        return visit.page(
            "editor/mail", notice=notice, audience=audience, subject=subject, **shared
        )
    language = edition.language_for(editing.page)
    page = view(edition, language, visit.site.templates)
    editable = editor.is_public or row.state in WAITING
    unsaved = _unsaved(editing, outcome, edition)
    blocks = list(_blocks(edition, page, editor.row.revision, unsaved))
    boxed = {block.id for block in blocks if editable}
    earlier = editor.earlier() if editable else []
    return visit.page(
        "editor/edition",
        reading=language,
        page=page,
        stories={story.id: story for story in (*page.stories, *page.briefs)},
        blocks=blocks,
        homeless=[text for at, text in unsaved.items() if block_of(at, edition) not in boxed],
        evidence={sentence.id: sentence for sentence in edition.evidence},
        editable=editable,
        earlier=earlier,
        undo=earlier[-1] if earlier and outcome.made == editor.row.revision else 0,
        shortlist=editor.shortlist(edition),
        marked={item.url: mark.word for mark in editing.teaching.marks() for item in mark.items},
        has_model=visit.settings.llm is not None,
        title_of_story=lambda about: changes.title(edition, about, language),
        is_one_line=lambda about: changes.is_one_line(edition, about),
        **shared,
    )


def _shared(editing: EditorVisit, editor: Editor) -> dict[str, Any]:
    visit, row = editing.visit, editing.row
    zone, site = visit.settings.briefings[row.briefing].zone, visit.site

    def when(moment: datetime) -> str:
        local = moment.astimezone(zone)
        day = site.templates.day(site.language, local.date(), "day_format")
        return f"{local:%H:%M}" if local.date() == row.date else f"{day} {local:%H:%M}"

    return {
        "row": row,
        "nonce": secrets.token_hex(8),
        "web_address": web_address,
        "seen": editor.row,
        "public": bool(row.published) and editor.is_public,
        "editor": editing.address,
        "url": editing.url,
        "when": when,
        "early": bool(row.published) and not row.is_out(datetime.now(zone)),
    }


def _as_it_ended(
    outcome: Outcome, row: EditionRow, edition: Edition, overview: Overview
) -> Outcome:
    """With what came of work in the background, and without the fields that were used up."""
    spent: tuple[str, ...] = ()
    if outcome.done == "rewritten":
        if row.revision == outcome.seen:
            outcome = outcome.but(done="not_rewritten")
        else:
            outcome, spent = outcome.but(made=0 if edition.edited else row.revision), ("note",)
    elif action := next((a for a in overview.actions if a.id == outcome.action), None):
        outcome = outcome.but(done="not_brought_in" if action.error else "", message=action.error)
    elif outcome.action:
        since = {one.revision for one in overview.actions if one.revision > outcome.seen}
        made = since.pop() if len(since) == 1 else 0
        newest = "".join(entry.id for entry in edition.stories[-1:])
        outcome, spent = outcome.but(made=made, at=newest), ("link", "story", "replacing")
    # Neither this page nor Back offers again a correction that has gone out since.
    notices = edition.corrections if outcome.seen != row.published else ()
    told = {(f"notice-{code}", note) for one in notices for code, note in one.notes.items()}
    left = {
        n: x for n, x in outcome.fields.items() if n not in spent and (n, one_line(x)) not in told
    }
    return outcome.but(fields=left)


def _unsaved(editing: EditorVisit, outcome: Outcome, edition: Edition) -> dict[Place, str]:
    """What they had typed, where it belongs in this revision."""
    found: dict[Place, str] = {}
    seen = editing.revision(outcome.seen) if outcome.seen else edition
    for place, text in typed_over(seen, outcome.seen, outcome.fields).items():
        now = place.followed(seen, edition)
        found[now] = f"{found.get(now, '')} {text}".strip()
    return {place: text for place, text in found.items() if text != place.text(edition)}


def _blocks(
    edition: Edition, page: Page, revision: int, unsaved: Mapping[Place, str]
) -> Iterator[Block]:
    lines = {at: x for code in edition.pages for at, x in changes.places(edition, code)}
    homes = {place: block_of(place, edition) for place in (*lines, *unsaved)}

    def block(id: str, section: str) -> Block:
        about, boxes = "" if id == section else id, {}
        for code in dict.fromkeys((page.language, *edition.pages)):
            own = [at for at, home in homes.items() if home == id and at.language == code]
            if own or section in ("top", "watchlist", "projects"):
                empty = (Place(code, role, about, 0) for role in _ALWAYS_A_BOX.get(section, ()))
                own += [place for place in empty if place not in homes]
            own.sort(key=lambda at: (at.role == "note", at.role == "why", at not in lines))
            boxes[code] = [
                Box(box_name(revision, at), at.role, at.text(edition), unsaved.get(at))
                for at in own
            ]
        read = [x for at, x in lines.items() if homes[at] == id and at.language == page.language]
        return Block(id, section, read, {code: own for code, own in boxes.items() if own})

    if edition.set_aside:
        yield block("aside", "aside")
    yield block("top", "top")
    yield from (block(story.id, "top_stories") for story in page.stories)
    yield from (block(story.id, "in_brief") for story in page.briefs)
    yield from (block(event.id, "watchlist") for event in edition.watched)
    attached = (story.project for story in (*page.stories, *page.briefs) if story.project)
    yield from (block(project.repo, "projects") for project in (*attached, *page.projects))
    if page.trends or page.upcoming or page.actions:
        yield block("end", "end")
