"""The public archives as a folder of files, for any static host, and an edition for WeChat."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reporter.editions.report_files import write_files
from reporter.errors import StoreError, UsageError
from reporter.records import Edition
from reporter.render.report import render_wechat
from reporter.render.templates import Templates
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.web import archive_pages
from reporter.web.archive_pages import MEDIA_TYPES, ON_A_PAGE, Quoting
from reporter.web.site import Site

# Names what was exported, so that the next export deletes and replaces only its own files.
_LIST = ".exported"
_EVERY = 1_000_000


def export_site(db: Database, settings: Settings, folder: Path) -> int:
    """Returns how many files the site has. What is no longer public is deleted."""
    web = settings.web
    site = Site(db, settings, "", "../..", web.export_url or web.public_url or "", static=True)
    try:
        written = _replace(folder, _files(site))
    except OSError as error:
        raise StoreError(f"{error.filename} cannot be written: {error.strerror}.") from None
    if not written:
        raise UsageError(
            "No archive is public, so there is nothing to export. Set `web.public_archive` to "
            "true, or to the keys of the briefings that anyone may read."
        )
    return written


def export_for_wechat(edition: Edition, settings: Settings, folder: Path) -> list[Path]:
    """A file for each language."""
    templates, name = Templates(settings.overrides), f"{edition.briefing}.{edition.slug}"
    edition = Quoting.of(settings, edition.briefing).allowed(edition)
    files = {
        folder / f"{name}.{language}.wechat.html": render_wechat(edition, language, templates)
        for language in edition.pages
    }
    write_files({path: html.encode() for path, html in files.items()})
    return list(files)


def _replace(folder: Path, files: Iterator[tuple[str, str]]) -> int:
    listing = folder / _LIST
    before = set(listing.read_text("utf-8").splitlines()) if listing.exists() else set()
    names = []
    for name, text in files:
        if name not in before:
            if (folder / name).exists():
                raise UsageError(f"{folder / name} is not from an export. Choose another folder.")
            # Listed before it is written, so that an export that is killed can be run again.
            folder.mkdir(parents=True, exist_ok=True)
            with listing.open("a", encoding="utf-8") as file:
                file.write(f"{name}\n")
        write_files({folder / name: text.encode()})
        names.append(name)
    if stale := {folder / name for name in before.difference(names)}:
        # Only what is found inside the folder, whatever the list says. Empty folders go too.
        for path in sorted(folder.rglob("*")):
            if path in stale:
                path.unlink()
                if not any(path.parent.iterdir()):
                    path.parent.rmdir()
        write_files({listing: "".join(f"{name}\n" for name in names).encode()})
    return len(names)


def _files(site: Site) -> Iterator[tuple[str, str]]:
    public = {key: one for key, one in site.settings.briefings.items() if site.is_public(key)}
    languages = dict.fromkeys(code for one in public.values() for code in one.languages)
    for place, language in enumerate(languages):
        top = replace(site, language=language, root=".")
        html = top.draw("home.html", None, **archive_pages.front(top, joinable=[]))
        if place == 0:
            yield "index.html", html
        yield _name(top, top.home()), html
    for key in public:
        yield from _archive(site, key)


def _archive(site: Site, key: str) -> Iterator[tuple[str, str]]:
    rows, languages = site.published(key, _EVERY), site.settings.briefings[key].languages
    last_on_a_page = [row.date for row in rows[ON_A_PAGE - 1 : -1 : ON_A_PAGE]]
    first = replace(site, language=languages[0])
    yield f"archive/{key}/index.html", archive_pages.index(first, key)
    for language in languages:
        own = replace(site, language=language)
        yield _name(own, own.feed(key)), archive_pages.feed(own, key)
        for before in (None, *last_on_a_page):
            yield _name(own, own.index(key, before=before)), archive_pages.index(own, key, before)
    for row in (*rows, *site.published(key, _EVERY, kind="weekly")):
        with site.db.read() as connection:
            content = editions.read(connection, row.id, row.published)
        for language in content.pages:
            own = replace(site, language=language)
            for suffix in MEDIA_TYPES:
                text = archive_pages.edition(own, row, content, suffix)
                yield _name(own, own.edition(row, language, suffix)), text


def _name(site: Site, link: str) -> str:
    return link.removeprefix(f"{site.root}/")
