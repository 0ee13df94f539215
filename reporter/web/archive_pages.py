"""What anyone may read of a public archive, the same whether it is served or exported."""

import json
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, NamedTuple, Self
from uuid import NAMESPACE_URL, uuid5

from markdown_it import MarkdownIt

from reporter.records import Edition, Line, Role
from reporter.render.addresses import edition_path
from reporter.render.as_json import as_json
from reporter.render.page import Page
from reporter.render.report import render_html, render_markdown
from reporter.render.templates import Templates
from reporter.render.view import corrections_by_story, quotes, view
from reporter.settings import Settings
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.web.site import Site, language_name

ON_A_PAGE = 30
_IN_THE_FEED = 15
_NAMING: tuple[Role, ...] = ("subject", "preheader", "headline", "brief", "project")
MEDIA_TYPES = {"html": "text/html", "md": "text/markdown", "json": "application/json"}


class Entry(NamedTuple):
    row: EditionRow
    date: date
    language: str
    published: datetime
    updated: datetime
    """When the text in this language last changed."""
    title: str
    """The subject, with the date."""
    subject: str
    preheader: str
    markdown: str


class Quoting(NamedTuple):
    """Whether a briefing's pages may quote its newsletters, and its feeds that need a login."""

    asked: bool
    has_private: bool
    public: bool

    @classmethod
    def of(cls, settings: Settings, key: str, *, public: bool = True) -> Self:
        sources = settings.briefings[key].sources if key in settings.briefings else []
        has_private = any(source.is_private for source in sources)
        return cls(settings.web.quote_sources is True, has_private, public)

    def allowed(self, edition: Edition) -> Edition:
        """Private evidence loses its text, and in public its sentences go. Headlines stay.

        An edition that was stored without saying which links are private may have any.
        """
        closed = {
            one.id
            for one in edition.evidence
            if not self.asked
            and (self.has_private if one.link.private is None else one.link.private)
        }

        def stays(line: Line) -> bool:
            quoted = line.by == "source" and line.role not in _NAMING
            return not (self.public and quoted and closed.intersection(line.cites))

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


def latest(site: Site, key: str, language: str = "") -> Entry | None:
    return next(iter(_entries(site, site.published(key, 1), site.written(key, language))), None)


def index(site: Site, key: str, before: date | None = None) -> str:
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
        entries=_entries(site, listed, site.written(key)),
        older=older,
        newer=newer if above else None,
        versions={code: site.index(key, code, before) for code in languages},
        feed=f"feed.{site.written(key)}.xml",
        can_join=site.is_open(key),
    )


def feed(site: Site, key: str) -> str:
    def identity(path: str) -> str:
        """An id must be absolute, though an export may not know where it will be."""
        title = site.settings.briefings[key].title
        return site.origin + path if site.origin else uuid5(NAMESPACE_URL, f"{title}{path}").urn

    entries = _entries(site, site.published(key, _IN_THE_FEED), site.language)
    top = site.origin or site.root
    return site.draw(
        "feed.xml",
        key,
        title=site.title(key),
        top=top,
        archive=f"{top}/archive/{key}",
        identity=identity,
        path_of=lambda entry: edition_path(key, entry.date, entry.language),
        updated=max((entry.updated for entry in entries), default=datetime.fromtimestamp(0, UTC)),
        entries=entries,
        as_html=MarkdownIt("commonmark", {"html": False}).render,
    )


def edition(site: Site, row: EditionRow, stored: Edition, suffix: str, query: str = "") -> str:
    """In the site's language. `query` is the key of a private edition, for its other languages."""
    key, language, templates = row.briefing, site.language, site.templates
    quoting, public = site.settings.web.quote_sources is not False, site.is_public(key)
    content = Quoting.of(site.settings, key, public=public).allowed(stored)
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
        previous=next(iter(_entries(site, before, language)), None),
        following=next(iter(_entries(site, after[:1], language)), None),
        quotes=quotes(content, language, templates) if quoting else {},
        corrected=corrections_by_story(revisions, language, templates),
    )


def _entries(site: Site, rows: Sequence[EditionRow], language: str) -> list[Entry]:
    top, templates = site.origin or site.root, site.templates
    return [
        _entry(site.db, templates, row, language, top, Quoting.of(site.settings, row.briefing))
        for row in rows
    ]


@lru_cache(maxsize=4 * ON_A_PAGE)
def _entry(
    db: Database, templates: Templates, row: EditionRow, language: str, top: str, quoting: Quoting
) -> Entry:
    with db.read() as connection:
        history = editions.history(connection, row.id, row.published)
    updated, content = history[-1]
    # The briefing may have gained this language since.
    language = language if language in content.pages else next(iter(content.pages))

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
    return Entry(
        row=row,
        date=row.date,
        language=language,
        published=published,
        updated=max(updated, published),
        title=page.subject if day in page.subject else f"{page.subject} · {day}",
        subject=page.subject,
        preheader=page.preheader,
        markdown=render_markdown(page, templates),
    )
