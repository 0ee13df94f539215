"""The archive: who may read what, its pages and feeds, and the same pages as a folder of files."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Self
from uuid import NAMESPACE_URL, uuid5

from markdown_it import MarkdownIt
from starlette.responses import HTMLResponse, Response

from reporter.editions.report_files import write_files
from reporter.editions.search import LONGEST_QUERY
from reporter.errors import StoreError, UsageError
from reporter.records import Edition, Kind, Line, slug
from reporter.render.as_json import as_json
from reporter.render.page import Page
from reporter.render.plain import edition_path
from reporter.render.report import render_html, render_markdown, render_wechat
from reporter.render.templates import Templates
from reporter.render.view import corrections_by_story, quotes, view
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.store.sources import digest
from reporter.web.site import Site, language_name
from reporter.web.visit import PUBLIC, Refused, Visit

_FOUND = 100
ON_A_PAGE = 30
_IN_THE_FEED = 15
MEDIA_TYPES = {"html": "text/html", "md": "text/markdown", "json": "application/json"}

# Names what was exported, so that the next export deletes and replaces only its own files.
_LIST = ".exported"
_EVERY = 1_000_000


# Requests. Each decides who may read


def index(visit: Visit) -> Response:
    key, before = _public_briefing(visit), visit.query.get("before")
    html = index_page(visit.site, key, _date(before) if before else None)
    return HTMLResponse(html, headers=PUBLIC)


def search(visit: Visit) -> Response:
    key, query = _public_briefing(visit), visit.query.get("q", "")[:LONGEST_QUERY]
    index, rule = visit.app.index(key), QuotingRule.of(visit.settings, key)
    hits = index.printed(index.query(query), _FOUND + 1, closed=rule.closed, hidden=rule.private)
    versions = {code: visit.site.here(code) for code in visit.settings.briefings[key].languages}
    more = len(hits) > _FOUND
    return visit.page("search", query=query, hits=hits[:_FOUND], more=more, versions=versions)


def feed(visit: Visit) -> Response:
    key, language = _public_briefing(visit), visit.request.path_params["language"]
    if language not in visit.settings.briefings[key].languages:
        raise Refused
    atom = atom_feed(replace(visit.site, language=language), key).encode()
    headers = PUBLIC | {"ETag": f'W/"{sha256(atom).hexdigest()[:32]}"'}
    if visit.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(atom, headers=headers, media_type="application/atom+xml; charset=utf-8")


def edition(visit: Visit) -> Response:
    """A private edition and one that does not exist get the same answer."""
    asked = visit.request.path_params
    key, suffix = asked["briefing"], asked["format"]
    kind: Kind = "weekly" if asked["date"].endswith("-weekly") else "daily"
    day = _date(asked["date"].removesuffix("-weekly"))
    with visit.db.read() as connection:
        row = editions.find(connection, key, day, kind)
        row = row or editions.once_under(connection, key, date=day, kind=kind)
        public = visit.site.is_public(row.briefing if row else key)
        query = "" if public else _key_to(visit, key, slug(day, kind), row)
        if row is None or not row.is_out(datetime.now(UTC)):
            raise Refused
        content = editions.read(connection, row.id, row.published)
    if asked["language"] not in content.pages or suffix not in MEDIA_TYPES:
        raise Refused
    site = replace(visit.site, language=asked["language"])
    text = edition_page(site, row, content, suffix, query)
    return Response(text, headers=PUBLIC if public else {}, media_type=MEDIA_TYPES[suffix])


def _key_to(visit: Visit, briefing: str, name: str, row: EditionRow | None) -> str:
    """The query that opened this private edition."""
    token = visit.query.get("key")
    if token is None:
        raise Refused
    keys = row.known_keys if row else [briefing]
    if visit.links.read("edition", token) not in [f"{key}.{name}" for key in keys]:
        raise Refused("cut_link")
    return f"?key={token}"


def _public_briefing(visit: Visit) -> str:
    key = str(visit.request.path_params["briefing"])
    if key not in visit.settings.briefings:
        with visit.db.read() as connection:
            renamed = editions.once_under(connection, key)
        key = renamed.briefing if renamed else key
    if not visit.site.is_public(key):
        raise Refused
    visit.briefing = key
    return key


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refused from None


# Pages, the same whether they are served or exported


class ArchiveEntry(NamedTuple):
    row: EditionRow
    language: str
    published: datetime
    updated: datetime
    """When the text in this language last changed."""
    title: str
    """The subject, with the date."""
    subject: str
    preheader: str
    markdown: str


class QuotingRule(NamedTuple):
    """Whether a briefing's pages may quote its newsletters, and its feeds that need a login."""

    asked: bool
    private: frozenset[str]
    """The ids of the sources that may not be quoted now, whatever they were when printed."""
    public: bool

    @classmethod
    def of(cls, settings: Settings, key: str, *, public: bool = True) -> Self:
        sources = settings.briefings[key].sources if key in settings.briefings else []
        asked = settings.web.quote_sources is True
        private = (digest(source.key) for source in sources if source.is_private and not asked)
        return cls(asked, frozenset(private), public)

    @property
    def closed(self) -> set[bool | None]:
        """Values of `Link.private`. An edition that did not record it may have private links."""
        return set() if self.asked else {True, None} if self.private else {True}

    def allowed(self, edition: Edition) -> Edition:
        """Private evidence loses its text, and in public its sentences go. Headlines stay."""
        closed = {
            one.id
            for one in edition.evidence
            if one.link.private in self.closed or one.link.source_id in self.private
        }

        def stays(line: Line) -> bool:
            return not (self.public and line.is_quoted and closed.intersection(line.cites))

        return edition.but(
            evidence=tuple(e.but(text="") if e.id in closed else e for e in edition.evidence),
            pages={code: tuple(filter(stays, lines)) for code, lines in edition.pages.items()},
        )


def front(site: Site, joinable: Sequence[str]) -> dict[str, Any]:
    """For the home page, which names only the briefings that are open or public."""
    briefings = site.settings.briefings
    public = list(filter(site.is_public, briefings))
    shown = [key for key in briefings if key in joinable or key in public]

    def languages(keys: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(code for key in keys for code in briefings[key].languages))

    return {
        "briefing": shown[0] if len(shown) == 1 else None,
        "topics": {key: site.description(key) for key in shown},
        "joinable": joinable,
        "public": public,
        "latest": {key: latest(site, key) for key in public},
        "written_in": languages(joinable),
        "versions": {code: site.home(code) for code in languages(shown)},
        "domains": site.settings.web.signup_domains,
        "problem": None,
        "form": {},
    }


def latest(site: Site, key: str, language: str = "") -> ArchiveEntry | None:
    rows = site.published(key, 1)
    return _entry(site, rows[0], site.written(key, language)) if rows else None


def index_page(site: Site, key: str, before: date | None = None) -> str:
    rows = site.published(key, ON_A_PAGE + 1, before)
    # The page that ends just above this one starts below the last of these.
    above = site.published_since(key, before, ON_A_PAGE + 1) if before else []
    newer = site.index(key, before=above[-1].date if len(above) > ON_A_PAGE else None)
    languages = site.settings.briefings[key].languages
    older = rows[-2].date if len(rows) > ON_A_PAGE else None
    # The dailies decide where a page ends, and a review stands above the daily of its date.
    reviews = site.published(key, ON_A_PAGE, before, "weekly")
    listed = [row for row in reviews if row.date >= (older or date.min)] + rows[:ON_A_PAGE]
    listed.sort(key=lambda row: row.date, reverse=True)
    return site.draw(
        "archive.html",
        key,
        entries=[_entry(site, row, site.written(key)) for row in listed],
        older=older,
        newer=newer if above else None,
        versions={code: site.index(key, code, before) for code in languages},
    )


def atom_feed(site: Site, key: str) -> str:
    def identity(path: str) -> str:
        """An id must be absolute, though an export may not know where it will be."""
        title = site.settings.briefings[key].title
        return site.origin + path if site.origin else uuid5(NAMESPACE_URL, f"{title}{path}").urn

    entries = [_entry(site, row, site.language) for row in site.published(key, _IN_THE_FEED)]
    return site.draw(
        "feed.xml",
        key,
        identity=identity,
        path_of=lambda entry: edition_path(key, entry.row.date, entry.language),
        updated=max((entry.updated for entry in entries), default=datetime.fromtimestamp(0, UTC)),
        entries=entries,
        as_html=MarkdownIt("commonmark", {"html": False}).render,
    )


def edition_page(site: Site, row: EditionRow, stored: Edition, suffix: str, query: str = "") -> str:
    """In the site's language. `query` is the key of a private edition, for its other languages."""
    key, language, templates = row.briefing, site.language, site.templates
    quoting, public = site.settings.web.quote_sources is not False, site.is_public(key)
    content = QuotingRule.of(site.settings, key, public=public).allowed(stored)
    if suffix == "json":
        return json.dumps(as_json(content, language, quote_sources=quoting), ensure_ascii=False)
    # A private page links to no other edition: with keys to those, one key would open a chain.
    address = (lambda day: site.root + edition_path(key, day, language)) if public else None
    page = view(content, language, templates, address=address)
    if suffix == "md":
        return render_markdown(page, templates)
    before = site.published(key, 1, row.date, row.kind) if public else []
    since = site.published_since(key, row.date, 2, row.kind) if public else []
    after = [later for later in since if later.date > row.date]
    with site.db.read() as connection:
        history = editions.history(connection, row.id, row.published) if stored.corrections else []
    revisions = [revision for _, revision in history] or [stored]
    return render_html(
        "pages/edition.html",
        language,
        templates,
        page=page,
        site=site,
        row=row,
        public=public,
        canonical=site.origin + edition_path(key, row.slug, language) if site.origin else "",
        versions={code: site.edition(row, code) + query for code in content.pages},
        language_name=language_name,
        previous=_entry(site, before[0], language) if before else None,
        following=_entry(site, after[0], language) if after else None,
        quotes=quotes(content, language, templates) if quoting else {},
        corrected=corrections_by_story(revisions, language, templates),
    )


def _entry(site: Site, row: EditionRow, language: str) -> ArchiveEntry:
    quoting = QuotingRule.of(site.settings, row.briefing)
    return _kept_entry(site.db, site.templates, row, language, site.top, quoting)


# An index or a feed lays out every revision of each of its editions.
@lru_cache(maxsize=4 * ON_A_PAGE)
def _kept_entry(
    db: Database,
    templates: Templates,
    row: EditionRow,
    language: str,
    top: str,
    quoting: QuotingRule,
) -> ArchiveEntry:
    with db.read() as connection:
        history = editions.history(connection, row.id, row.published)
    updated, content = history[-1]
    # The briefing may have gained this language since.
    language = content.language_for(language)

    def shown(revision: Edition) -> Page:
        return view(
            quoting.allowed(revision),
            language,
            templates,
            address=lambda day: top + edition_path(row.briefing, day, language),
        )

    page = shown(content)
    for created, earlier in reversed(history[:-1]):
        same = language in earlier.pages and shown(earlier)
        if not same or same.but(dateline=page.dateline) != page:
            break
        updated = created
    day, published = page.dateline[0], history[0][1].cutoff
    return ArchiveEntry(
        row=row,
        language=language,
        published=published,
        updated=max(updated, published),
        title=page.subject if day in page.subject else f"{page.subject} · {day}",
        subject=page.subject,
        preheader=page.preheader,
        markdown=render_markdown(page, templates),
    )


# The export: the public archives for any static host, and an edition for WeChat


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
    templates, name = Templates(), f"{edition.briefing}.{edition.slug}"
    edition = QuotingRule.of(settings, edition.briefing).allowed(edition)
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
        html = top.draw("home.html", None, **front(top, joinable=[]))
        if place == 0:
            yield "index.html", html
        yield _name(top, top.home()), html
    for key in public:
        # Mail and feed readers still ask for it under the keys that it had.
        former = {old for row in site.published(key, _EVERY) for old in row.known_keys}
        folders = [key, *sorted(former - site.settings.briefings.keys())]
        for name, text in _archive(site, key):
            yield from ((name.replace(f"/{key}/", f"/{one}/", 1), text) for one in folders)


def _archive(site: Site, key: str) -> Iterator[tuple[str, str]]:
    rows, languages = site.published(key, _EVERY), site.settings.briefings[key].languages
    last_on_a_page = [row.date for row in rows[ON_A_PAGE - 1 : -1 : ON_A_PAGE]]
    first = replace(site, language=languages[0])
    yield f"archive/{key}/index.html", index_page(first, key)
    for language in languages:
        own = replace(site, language=language)
        yield _name(own, own.feed(key)), atom_feed(own, key)
        for before in (None, *last_on_a_page):
            yield _name(own, own.index(key, before=before)), index_page(own, key, before)
    for row in (*rows, *site.published(key, _EVERY, kind="weekly")):
        with site.db.read() as connection:
            content = editions.read(connection, row.id, row.published)
        for language in content.pages:
            own = replace(site, language=language)
            for suffix in MEDIA_TYPES:
                text = edition_page(own, row, content, suffix)
                yield _name(own, own.edition(row, language, suffix)), text


def _name(site: Site, link: str) -> str:
    return link.removeprefix(f"{site.root}/")
