"""The conversation of `reporter edit`: the text in $EDITOR, the questions and the hints."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from reporter.app import App
from reporter.editing import as_text, changes
from reporter.editing.changes import INBOX
from reporter.editing.editor import Editor
from reporter.editions.corrections import Notice, unexplained
from reporter.errors import UsageError
from reporter.records import Edition, Verdict
from reporter.resources import read_text
from reporter.store.database import usable_folder
from reporter.store.editions import EditionRow


@dataclass
class Session:
    reporter: App
    editor: Editor
    config: Path | None
    yes: bool

    @property
    def name(self) -> str:
        row = self.editor.row
        state = "published" if self.editor.is_public else "not sent yet"
        return f"{row.briefing}, {row.slug}, revision {row.revision}: {state}"

    def notice(
        self, notes: Sequence[str], languages: Sequence[str] | None, *, mail: bool
    ) -> Notice | None:
        """A note that opens with a language of the edition and a colon is for that page."""
        pages, by_language = self.editor.read().pages, dict[str, str]()
        for note in notes:
            found = re.fullmatch(r"\s*([\w-]+)\s*[:：](.*)", note, re.DOTALL)
            key, text = found.groups() if found and found[1] in pages else ("", note)
            by_language[key] = f"{by_language.get(key, '')} {text}"
        return Notice(by_language, mail, languages=languages or None) if notes else None

    def list_stories(self) -> None:
        edition = self.editor.read()
        print(f"{self.name}\n\nOn the page:")
        for about in changes.every_story(edition):
            print(f"  {about}  {changes.title(edition, about)}")
        print("\nOn the shortlist:")
        for story in self.editor.shortlist(edition):
            print(f"  {story.id}  {story.items[0].title}")

    def bring_in(self, wishes: Sequence[tuple[str, str | None]], notice: Notice | None) -> None:
        before = self.editor.read()
        for wanted, replacing in wishes:
            self._move_to(self.editor.bring_in(wanted, replacing))
        after = self.editor.read()
        for language, page in after.pages.items():
            print(
                *(
                    f"[{language}] {x.text}"
                    for x in page
                    if x.about and x not in before.pages[language]
                ),
                sep="\n",
            )
        _tell_effects(before, after)
        if notice:
            self._save(after, notice)
        self._hint(notice)

    def correct(self, notice: Notice, *, edit: bool) -> None:
        """With no terminal, only an editor that the caller has named can run."""
        edition = self.editor.read()
        if edit and sys.stdin.isatty() and not self.yes:
            edit = typer.confirm("Change the text first?", default=not unexplained(edition))
        if edit and (sys.stdin.isatty() or _named_editor()):
            self.retype(notice)
        else:
            self._save(edition, notice)
            self._hint(notice)

    def retype(self, notice: Notice | None) -> None:
        row, before = self.editor.row, self.editor.read()
        # The file outlives a refusal, so the next `edit` goes on where this one stopped.
        kind = "" if row.kind == "daily" else f".{row.kind}"
        folder = usable_folder(self.reporter.settings.data_dir / "edits")
        path = folder / f"{row.briefing}{kind}.{row.date}.{row.revision}.txt"
        if not path.exists():
            path.write_text(as_text.write_out(before, self.name), encoding="utf-8")
        try:
            _open_editor(path)
            after = self.editor.proofread(as_text.read_back(read_text(path), before))
            asks = _tell_effects(before, after) and sys.stdin.isatty() and not self.yes
            if asks and not typer.confirm("Save it?", default=True):
                raise UsageError("Not saved.")
            saved = self._save(after, notice)
        except UsageError as error:
            again = f"`{self._command('edit')}` reopens it while this revision stands"
            raise UsageError(f"{error} Your text is in {path}; {again}.") from None
        path.unlink()
        if saved:
            self._hint(notice)
        else:
            print("Nothing was changed.")

    def _save(self, edited: Edition, notice: Notice | None) -> bool:
        if notice and notice.mail:
            self._confirm_mail(self.editor.as_saved(edited, notice))
            notice = notice._replace(unchanged_too=True)
        self._move_to(saved := self.editor.save(edited, notice))
        return saved is not None

    def _confirm_mail(self, edition: Edition) -> None:
        last, audience = edition.corrections[-1], self.editor.audience(edition)
        print(f"A correction of {self.name}.")
        for language, count in audience.readers.items():
            print(f"[{language}] To {count} of its readers: {last.notes[language]}")
        for room in audience.rooms:
            print(f"To the chat room {room}.")
        if untold := [code for code in last.changed if code not in last.notes]:
            print(f"Nobody is told in {', '.join(untold)}.")
        for warning in _warnings([w for w in edition.warnings if w.language in last.notes]):
            typer.echo(warning, err=True)
        if (same := [code for code in last.notes if code not in last.changed]) and not self.yes:
            try:
                typer.confirm(f"Nothing has changed in {', '.join(same)}. Mail it?", abort=True)
            except typer.Abort:
                raise UsageError("Not mailed, since nothing has changed; --yes mails it.") from None

    def _move_to(self, row: EditionRow | None) -> None:
        self.editor = replace(self.editor, row=row or self.editor.row)

    def _hint(self, notice: Notice | None) -> None:
        print(f"Saved {self.name}.")
        if not self.editor.is_public:
            print(f"To send it: {self._command('approve')}")
        elif not notice:
            print("It is marked as changed. To tell those who had it what was wrong:")
            print(f'{self._command("edit")} --no-edit --correction "..."')

    def _command(self, name: str) -> str:
        """Whole, so that it means this edition wherever and whenever it is run."""
        row = self.editor.row
        config = ["--config", str(self.config.resolve())] if self.config else []
        words = ["reporter", name, *config, *row.options.split(), "--date", str(row.date)]
        beside_a_redo = self.editor.is_public and row.state != "published"
        return shlex.join([*words, *(["--published"] if beside_a_redo else [])])


def _warnings(found: Sequence[Verdict]) -> list[str]:
    return [f"Warning: [{w.language}] {w.line.text}\n    {p}" for w in found for p in w.problems]


def _tell_effects(before: Edition, after: Edition) -> bool:
    """What the editor may not expect. Returns whether there was anything."""
    said = _warnings([one for one in after.warnings if one not in before.warnings])
    touched = {}
    for code, page in after.pages.items():
        new = [line for line in page if line not in before.pages[code]]
        touched[code] = {x.about for x in new if x.about and x.role != "note"}
        said += [f"New {x.role}: [{code}] {x.text}" for x in new if x.role in INBOX]
        said += [
            f"Taken off, since it rested on what changed: [{code}] {line.role}: {line.text}"
            for line in after.set_aside.get(code, ())
            if line in before.pages[code]
        ]
    for code, own in touched.items():
        if others := sorted(set().union(*touched.values()) - own):
            said.append(
                f"Note: {', '.join(others)} changed in another language, but not in {code}."
            )
    for line in dict.fromkeys(said):  # A subject often repeats its headline.
        typer.echo(line, err=True)
    return bool(said)


def _named_editor() -> str | None:
    return os.environ.get("VISUAL") or os.environ.get("EDITOR")


def _open_editor(path: Path) -> None:
    command = _named_editor() or "vi"
    typer.echo(f"Opening the text in `{command}`. Save and close it to go on.", err=True)
    try:
        subprocess.run([*shlex.split(command), str(path)], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        advice = "set EDITOR, or give --no-edit with a correction"
        raise UsageError(f"The editor `{command}` failed; {advice}.") from None
