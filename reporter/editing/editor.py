"""One editor's work on one edition: each change is stored, remembered and signed in one go."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import get_args

from sqlalchemy import Connection

from reporter.delivery import enqueue
from reporter.editing import changes
from reporter.editing.overview import under_way, writing_lock
from reporter.editions import corrections
from reporter.editions.corrections import Notice
from reporter.editions.lifecycle import Approved, Corrected, Edited, SentBack, decide
from reporter.editions.report_files import ReportFiles, folder_for
from reporter.editions.schedule import Job
from reporter.editions.transitions import apply, edition_lock
from reporter.errors import EditError, ReporterError
from reporter.language.characters import one_line
from reporter.language.names import Glossary
from reporter.making import child
from reporter.making.checkpoints import Checkpoints
from reporter.records import Edition, Kind, Picks, Record, Story, remember
from reporter.running import tasks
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
    """All but `amend` and `bring_in` raise EditError if the edition has moved on since `row`."""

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
        self._require_no_story_coming()
        with self._turn(), self.db.write() as connection:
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
        self._require_no_story_coming()
        with self._turn(), self.db.write() as connection:
            row = apply(connection, self.settings, self.row.id, SentBack(self.row.revision, note))
            actions.add(connection, row, self.name, "sent_back", note)
        assert row.cutoff
        return Job(briefing=row.briefing, kind=row.kind, date=row.date, as_of=row.cutoff)

    def proofread(self, edited: Edition) -> Edition:
        """With the checks' warnings."""
        found = changes.warnings(self.read(), edited, Glossary.load())
        return edited.but(warnings=tuple(dict.fromkeys((*edited.warnings, *found))))

    def as_saved(self, edited: Edition, notice: Notice | None = None) -> Edition:
        """With the mark and the notice that saving it would add."""
        now = datetime.now(UTC)
        if self.is_public:
            edited = corrections.marked(self.read(), edited, self.row, now)
        elif notice:
            raise EditError("not_published", "Nobody has had this edition: it needs no correction.")
        return corrections.noticed(edited, notice, self.row, now) if notice else edited

    def save(self, edited: Edition, notice: Notice | None = None) -> EditionRow | None:
        """None if nothing has changed."""
        before, after = self.read(), self.as_saved(edited, notice)
        deeds = list(_deeds(before, after))
        if notice:
            last = after.corrections[-1]
            if notice.mail and not notice.unchanged_too and set(last.notes) - set(last.changed):
                raise EditError("unchanged", "Nothing has changed for some who would be mailed.")
            said = " ".join(f"[{code}] {note}" for code, note in last.notes.items())
            deeds.append(("mailed_notice" if notice.mail else "published_notice", said))
        with self._turn():
            return self._save(after, deeds, mail=bool(notice and notice.mail))

    def amend(
        self, change: Callable[[Edition], Edition], new: Sequence[Story] = ()
    ) -> EditionRow | None:
        """Makes the change in the newest revision, so that what others did meanwhile stands."""
        with self._turn():
            now = self._newest()
            before = now.read()
            after = now.as_saved(now.proofread(change(before)))
            return now._save(after, list(_deeds(before, after)), new=new)

    def bring_in(
        self, wanted: str, replacing: str | None = None, begun: Callable[[int], None] | None = None
    ) -> EditionRow | None:
        """Has a story written, by its id or link. `begun` is given the number of the action."""
        now = self._newest()
        edition = now.read()
        source = changes.source_of(edition, wanted.strip(), replacing, self._stories().values())
        name = source if isinstance(source, str) else source.items[0].title
        roles = {x.role for page in edition.pages.values() for x in page if x.about == replacing}
        brief = "brief" in roles and "headline" not in roles
        with ExitStack() as stack:
            with self.db.write() as connection:
                action = actions.add(connection, now.row, self.name, "brought_in", name, "working")
                stack.enter_context(writing_lock(self.db, action))
                written = editions.as_written(connection, now.row)
            if begun:
                begun(action)
            task = partial(
                tasks.tell_story, row=written, edition=edition, source=source, brief=brief
            )
            seconds, folder = self.settings.run_timeout, self.db.folder
            try:
                # One at a time, since each child takes as much memory as a run.
                with self.db.lock("late-story"):
                    story, told = child.run_task(task, self.settings, "edit", seconds, folder)
                place = partial(changes.with_story, story=story, told=told, replacing=replacing)
                row = replace(self, patience=seconds).amend(place, [story])
            except ReporterError as error:
                with self.db.write() as connection:
                    actions.fail(connection, action, str(error))
                raise
            with self.db.write() as connection:
                actions.remove(connection, action)  # Saving has recorded what came of it.
        return row

    def earlier(self) -> list[int]:
        """The revisions that it can go back to: those with the same run's stories."""
        with self.db.read() as connection:
            rows = (self.row.but(revision=n) for n in range(1, self.row.revision + 1))
            attempts = [editions.as_written(connection, row).attempt for row in rows]
        return [n for n, attempt in enumerate(attempts[:-1], 1) if attempt == attempts[-1]]

    def go_back(self, revision: int) -> EditionRow | None:
        """Saves an earlier revision again. What readers were told since stays told."""
        notices = self.read().corrections
        if revision not in self.earlier():
            raise EditError("stale", f"Revision {revision} is no earlier form of this one.")
        with self.db.read() as connection:
            old = editions.read(connection, self.row.id, revision).but(corrections=notices)
        with self._turn():
            return self._save(self.as_saved(old), [("went_back", str(revision))])

    def withdraw(self, number: int) -> EditionRow:
        """Takes a notice off the published edition, and stops what is unsent of its mail."""
        after, notice = corrections.withdrawn(self.read(), number)
        with self._turn(), self.db.write() as connection:
            said = next(iter(notice.notes.values()))
            row = self._store(connection, after, [("withdrew_notice", said)])
            enqueue.stop_correction(connection, row, notice)
        ReportFiles(after, self.settings).write()
        return row

    def shortlist(self, edition: Edition) -> list[Story]:
        """The candidates that are not on the page, best first."""
        news = self._checkpoints().read("news", _Shortlist) or _Shortlist()
        return [story for story in news.candidates if not changes.is_told(edition, story)]

    def audience(self, edition: Edition) -> enqueue.Audience:
        """Whom its last notice would be mailed to."""
        with self.db.read() as connection:
            return enqueue.audience(connection, self.settings, self.row, edition)

    def _newest(self) -> "Editor":
        with self.db.read() as connection:
            row = editions.get(connection, self.row.id)
            now = replace(self, row=row.as_published if self.is_public else row)
            attempts = {editions.as_written(connection, one.row).attempt for one in (self, now)}
        if now.is_public != self.is_public or len(attempts) > 1:
            raise EditError("stale", "The edition was sent or made again meanwhile.")
        return now

    def _require_no_story_coming(self) -> None:
        for action in under_way(self.db, self.row):
            message = f"{action.editor} is bringing in a story: {action.detail}. Read it first."
            raise EditError("working", message)

    def _event(self, revision: int, mail: bool = False) -> Edited | Corrected:
        seen = self.row.revision
        return Corrected(seen, revision, mail) if self.is_public else Edited(seen, revision)

    def _checkpoints(self) -> Checkpoints:
        with self.db.read() as connection:
            return Checkpoints(self.db, editions.as_written(connection, self.row))

    def _stories(self) -> dict[str, Story]:
        """By id: the candidates, and over them those that are or were on the page."""
        kept = self._checkpoints()
        news = kept.read("news", _Shortlist) or _Shortlist()
        picked = (kept.read(name, Picks) or Picks() for name in ("unpicked", "picks"))
        return {s.id: s for s in (*news.candidates, *(s for one in picked for s in one.stories))}

    def _save(
        self,
        after: Edition,
        deeds: Sequence[tuple[Deed, str]],
        mail: bool = False,
        new: Sequence[Story] = (),
    ) -> EditionRow | None:
        if not deeds:
            return None
        known, kept = self._stories() | {story.id: story for story in new}, self._checkpoints()
        picks, unpicked = (kept.read(name, Picks) or Picks() for name in ("picks", "unpicked"))
        ids = changes.every_story(after)
        chosen = tuple(known[i] for i in ids if i in known)
        gone = tuple(s for s in (*unpicked.stories, *picks.stories) if s.id not in ids)
        had = {entry.id for entry in self.read().stories}
        with self.db.write() as connection:
            row = self._store(connection, after, deeds, mail)
            # A writer that it is sent back to goes by the editor's choice, which may be undone.
            written = editions.as_written(connection, self.row)
            choice = {"picks": picks.but(stories=chosen), "unpicked": Picks(stories=gone)}
            for name, one in choice.items():
                checkpoints.keep_result(connection, written, name, "", one.model_dump_json())
            told = [remember(s, row.date) for s in chosen if s.id not in had]
            memory.keep(connection, self.row, told)
        ReportFiles(after, self.settings, folder_for(self.settings, row)).write()
        return row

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

    def _all_is_written(self) -> bool:
        """A run holds the briefing through its deep dive too, which changes no edition."""
        with self.db.read() as connection:
            return all(
                checkpoints.is_concluded(connection, row)
                for kind in get_args(Kind)
                for row in editions.recent(connection, self.row.briefing, kind=kind)
            )

    @contextmanager
    def _turn(self) -> Iterator[None]:
        deadline, briefing = time.monotonic() + self.patience, self.row.briefing
        while True:
            with (
                self.db.lock(f"editing-{briefing}"),
                edition_lock(self.db, briefing, wait=False) as free,
            ):
                if free or self._all_is_written():
                    yield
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
        old, aside = before.pages[language], after.set_aside.get(language, ())
        had_said, says = ({(x.about, x.text) for x in lines} for lines in (old, page))
        new = [
            x
            for x in page
            if x not in old and (x.by == "editor" or (x.about, x.text) not in had_said)
        ]
        for line in new:
            if line in before.set_aside.get(language, ()):
                yield "restored", f"[{language}] {line.text}"
            elif line.by == "editor" or line.about in had:
                yield "noted" if line.role == "note" else "reworded", f"[{language}] {line.text}"
        replaced = {(line.role, line.about) for line in new if line.by == "editor" or line.about}
        staying = {"", *(line.about for line in page)}
        for line in (x for x in old if (x.about, x.text) not in says and x.about in staying):
            if line in aside or (line.role, line.about) not in replaced:
                yield "set_aside" if line in aside else "deleted", f"[{language}] {line.text}"
        both = had_said & says
        was, now = (
            [(x.role, x.text) for x in xs if (x.about, x.text) in both] for xs in (old, page)
        )
        reordered |= was != now
    if reordered:
        yield "reordered", ""
