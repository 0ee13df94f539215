"""Editions and deep dives as files. Renderers load on use, since most commands need none."""

import uuid
from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path

from reporter.errors import StoreError
from reporter.records import Edition
from reporter.render.plain import edition_path
from reporter.settings import Settings, Smtp
from reporter.store.editions import EditionRow

_SUFFIXES = {"markdown": "md", "html": "html", "mail": "eml"}
_NO_SERVER = {"host": "localhost", "sender": "reporter@example.com"}


class ReportFiles:
    """DATE.LANGUAGE.md and .html, and with no mail server an .eml to open in a mail program."""

    def __init__(self, edition: Edition, settings: Settings, folder: Path | None = None) -> None:
        self._edition, self._settings = edition, settings
        self._with_the_others = folder is None
        folder = folder or settings.data_dir / "reports" / edition.briefing
        formats = ["markdown", "html", *([] if settings.smtp else ["mail"])]
        self.paths = {
            language: {f: folder / f"{edition.slug}.{language}.{_SUFFIXES[f]}" for f in formats}
            for language in edition.pages
        }

    def write(self) -> None:
        from reporter.delivery.mail import edition_letter, message_id
        from reporter.render.report import render_report
        from reporter.render.templates import Templates

        edition, templates, files = self._edition, Templates(), {}
        for language, paths in self.paths.items():
            report = render_report(edition, language, templates, partial(self._address, language))
            files[paths["markdown"]] = report.markdown.encode()
            files[paths["html"]] = report.html.encode()
            if "mail" in paths:
                name = message_id(edition.cutoff, edition.briefing, edition.pages[language])
                letter = edition_letter(edition, language, Smtp(**_NO_SERVER), templates)
                files[paths["mail"]] = letter.to(
                    "reader@example.com", message_id=name, date=edition.cutoff
                )
        write_files(files)

    def _address(self, language: str, day: date) -> str | None:
        """A file holds no key, so it links to a public archive or else to the file beside it."""
        web, briefing = self._settings.web, self._edition.briefing
        if web.shows(briefing) and (top := web.public_url or web.export_url):
            return top + edition_path(briefing, day, language)
        return f"{day}.{language}.html" if self._with_the_others else None


def previews(settings: Settings, briefing: str) -> Path:
    return settings.data_dir / "previews" / briefing


def folder_for(settings: Settings, row: EditionRow) -> Path | None:
    """Of its current revision. A waiting redo must not overwrite the published reports."""
    return previews(settings, row.briefing) if row.published not in (0, row.revision) else None


def write_files(files: Mapping[Path, bytes]) -> None:
    """Whoever reads a file meanwhile sees the old one or the new one, whole."""
    for path, content in files.items():
        draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(content)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"{path} cannot be written: {error.strerror}.") from None
