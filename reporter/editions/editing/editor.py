"""One editor's work on one edition: each change is stored, remembered and signed in one go."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection

from reporter.delivery import enqueue
from reporter.editions import child, child_tasks
from reporter.editions.checkpoints import Checkpoints
from reporter.editions.editing import changes, corrections
from reporter.editions.editing.corrections import Notice
from reporter.editions.findings import Picks
from reporter.editions.lifecycle import Approved, Corrected, Edited, SentBack, decide
from reporter.editions.report_files import ReportFiles, folder_for
from reporter.editions.schedule import Job
from reporter.editions.transitions import apply, edition_lock
from reporter.errors import EditError
from reporter.records import Edition, Record, Story, Told, Verdict
from reporter.render.plain import one_line
from reporter.settings import Settings
from reporter.store import actions, checkpoints, editions, memory
from reporter.store.actions import Deed
from reporter.store.database import Database
from reporter.store.editions import EditionRow


class _Shortlist(Record):
    """A run's news, without the hundreds of stories that were left out."""

    candidates: tuple[Story, ...] = ()


@dataclass(frozen=True)
class Editor:
    """Every change is refused with EditError if the edition has moved on since `row`."""

    db: Database
    settings: Settings
    row: EditionRow
    """As the editor saw it. If its revision is the published one, changes are corrections."""
    name: str
    patience: float
    """The seconds to wait for a run that holds the briefing."""

    @property
    def is_public(self) -> bool:
        return self.row.revision == self.row.published

    def read(self) -> Edition:
        """The revision that the editor saw, if it may still be changed."""
        with self.db.read() as connection:
            decide(editions.get(connection, self.row.id), self._event(0), datetime.now(UTC))
            return editions.read(connection, self.row.id, self.row.revision)

    def approve(self) -> EditionRow:
        with self._writing() as connection:
            row = apply(connection, self.settings, self.row.id, Approved(self.row.revision))
            actions.add(connection, row, self.name, "approved")
            edition = editions.read(connection, row.id, row.revision)
        if self.row.published:
            ReportFiles(edition, self.settings).write()
        return row

    def send_back(self, note: str) -> Job:
        """Returns the job that has the writer try again, on the same stories."""
        note = one_line(note)
        if self.settings.llm is None:
            raise EditError(
                "no_model", "There is no model to send it back to. Use `reporter edit`."
            )
        if not note:
            raise EditError("empty_note", "The note is empty. Tell the writer what to change.")
        with self._writing() as connection:
            row = apply(connection, self.settings, self.row.id, SentBack(self.row.revision, note))
            actions.add(connection, row, self.name, "sent_back", note)
        assert row.cutoff
        return Job(briefing=row.briefing, kind=row.kind, date=row.date, as_of=row.cutoff)

    def proofread(self, edited: Edition) -> Edition:
        """With the checks' warnings. Their dictionaries are large, so a child holds them."""
        before = self.read()
        new = (
            x for code, page in edited.pages.items() for x in page if x not in before.pages[code]
        )
        if not any(line.by == "editor" and line.role != "note" for line in new):
            return edited
        task = partial(child_tasks.proofread, before=before, after=edited)
        seconds, folder = self.settings.run_timeout, self.db.folder
        found: Sequence[Verdict] = child.run_task(task, self.settings, "proofread", seconds, folder)
        return edited.but(warnings=(*edited.warnings, *found))

    def as_saved(self, edited: Edition, notice: Notice | None = None) -> Edition:
        """With the mark and the notice that saving it would add."""
        now = datetime.now(UTC)
        if self.is_public:
            edited = corrections.marked(self.read(), edited, self.row, now)
        elif notice:
            raise EditError("not_published", "Nobody has had this edition: it needs no correction.")
        return corrections.noticed(edited, notice, self.row, now) if notice else edited

    def save(
        self, edited: Edition, notice: Notice | None = None, new: Story | None = None
    ) -> EditionRow | None:
        """None if nothing has changed. `new` is a story that the run did not collect."""
        before, after = self.read(), self.as_saved(edited, notice)
        deeds = list(_deeds(before, after))
        if notice:
            last = after.corrections[-1]
            if notice.mail and not notice.unchanged_too and set(last.notes) - set(last.changed):
                raise EditError("unchanged", "Nothing has changed for some who would be mailed.")
            said = " ".join(f"[{code}] {note}" for code, note in last.notes.items())
            deeds.append(("mailed_notice" if notice.mail else "published_notice", said))
        if not deeds:
            return None
        known = [*self._stories(), *([new] if new else [])]
        with self._writing() as connection:
            row = self._store(connection, after, deeds, mail=bool(notice and notice.mail))
            self._remember(connection, before, after, known)
        ReportFiles(after, self.settings, folder_for(self.settings, row)).write()
        return row

    def withdraw(self, number: int) -> EditionRow:
        """Takes a notice off the published edition, and stops what is unsent of its mail."""
        after, notice = corrections.withdrawn(self.read(), number)
        with self._writing() as connection:
            said = next(iter(notice.notes.values()))
            row = self._store(connection, after, [("withdrew_notice", said)])
            enqueue.stop_correction(connection, row, notice)
        ReportFiles(after, self.settings).write()
        return row

    def shortlist(self, edition: Edition) -> list[Story]:
        """The candidates that are not on the page, best first."""
        news = self._checkpoints().read("news", _Shortlist) or _Shortlist()
        return [story for story in news.candidates if not changes.tells(edition, story)]

    def audience(self, edition: Edition) -> enqueue.Audience:
        """Whom its last notice would be mailed to."""
        with self.db.read() as connection:
            return enqueue.audience(connection, self.settings, self.row, edition)

    def _event(self, revision: int, mail: bool = False) -> Edited | Corrected:
        seen = self.row.revision
        return Corrected(seen, revision, mail) if self.is_public else Edited(seen, revision)

    def _checkpoints(self) -> Checkpoints:
        with self.db.read() as connection:
            return Checkpoints(self.db, editions.as_written(connection, self.row))

    def _stories(self) -> list[Story]:
        kept = self._checkpoints()
        news, picks = kept.read("news", _Shortlist) or _Shortlist(), kept.read("picks", Picks)
        return [*news.candidates, *(picks.stories if picks else ())]

    def _store(
        self,
        connection: Connection,
        edition: Edition,
        deeds: Sequence[tuple[Deed, str]],
        mail: bool = False,
    ) -> EditionRow:
        written = editions.as_written(connection, self.row)
        revision = editions.add_revision(connection, written, edition.but(edited=True))
        row = apply(connection, self.settings, self.row.id, self._event(revision, mail))
        row = row.but(revision=revision)
        for deed, detail in deeds:
            actions.add(connection, row, self.name, deed, detail)
        return row

    def _remember(
        self, connection: Connection, before: Edition, after: Edition, known: Sequence[Story]
    ) -> None:
        """Later editions, and a writer that it is sent back to, go by the editor's choice."""
        by_id = {story.id: story for story in known}
        ids = dict.fromkeys(about for page in after.pages.values() for about in changes.order(page))
        picks = Picks(stories=tuple(by_id[about] for about in ids if about in by_id))
        written = editions.as_written(connection, self.row)
        checkpoints.keep_result(connection, written, "picks", "", picks.model_dump_json())
        had = {entry.id for entry in before.stories}
        told = [Told(date=self.row.date, items=s.items) for s in picks.stories if s.id not in had]
        memory.keep(connection, self.row, told)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        deadline = time.monotonic() + self.patience
        while True:
            with edition_lock(self.db, self.row.briefing, wait=False) as free:
                if free:
                    with self.db.write() as connection:
                        yield connection
                    return
            if time.monotonic() > deadline:
                raise EditError("busy", "An edition of this briefing is being made. Try again.")
            time.sleep(0.05)


def _deeds(before: Edition, after: Edition) -> Iterator[tuple[Deed, str]]:
    had, has = (
        [*(entry.id for entry in one.stories), *(project.repo for project in one.projects)]
        for one in (before, after)
    )
    yield from (("dropped", changes.title(before, one)) for one in had if one not in has)
    yield from (("brought_in", changes.title(after, one)) for one in has if one not in had)
    linked = {entry.id for entry in before.stories if entry.links}
    bare = (entry.id for entry in after.stories if entry.id in linked and not entry.links)
    yield from (("removed_sources", changes.title(after, about)) for about in bare)
    unlisted = (event for event in before.watched if event not in after.watched)
    yield from (("dropped", e.links[0].title) for e in unlisted if not e.is_among(after.stories))
    reordered = False
    for language, page in after.pages.items():
        old = before.pages[language]
        new = [line for line in page if line not in old]
        for line in new:
            if line in before.set_aside.get(language, ()):
                yield "restored", f"[{language}] {line.text}"
            elif line.by == "editor":
                yield "noted" if line.role == "note" else "reworded", f"[{language}] {line.text}"
        replaced = {(line.role, line.about) for line in new}
        staying = {"", *(line.about for line in page)}
        for line in old:
            if line in after.set_aside.get(language, ()):
                yield "set_aside", f"[{language}] {line.text}"
            elif (
                line not in page
                and line.about in staying
                and (line.role, line.about) not in replaced
            ):
                yield "deleted", f"[{language}] {line.text}"
        reordered |= [x for x in page if x in old] != [x for x in old if x in page]
    if reordered:
        yield "reordered", ""
