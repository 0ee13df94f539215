"""Published editions as pages, as Markdown, as JSON and as an Atom feed, and their search."""

from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

from starlette.responses import HTMLResponse, JSONResponse, Response

from reporter.app import App
from reporter.render.as_json import as_json
from reporter.render.templates import Templates, locale_of
from reporter.store import editions
from reporter.store.database import Database
from reporter.store.editions import EditionRow
from reporter.web.visit import PUBLIC, Refused, Visit

_ON_A_PAGE = 30
_IN_THE_FEED = 15
_FOUND = 100


class Entry(NamedTuple):
    date: date
    language: str
    updated: datetime
    subject: str
    preheader: str
    markdown: str


def index(visit: Visit) -> Response:
    key = _public_briefing(visit)
    offered = visit.settings.briefings[key].languages
    language = visit.language if visit.language in offered else offered[0]
    before = visit.request.query_params.get("before")
    rows = _published(visit, key, _ON_A_PAGE + 1, _date(before) if before else None)
    response = visit.page(
        "archive",
        entries=_entries(visit, rows[:_ON_A_PAGE], language),
        older=rows[-2].date if len(rows) > _ON_A_PAGE else None,
        feed=f"feed.{language}.xml",
        can_join=visit.is_open(key),
        day=lambda day: _spelled(visit, day),
    )
    response.headers.update(PUBLIC)
    return response


def search(visit: Visit) -> Response:
    from reporter.editions.search import LONGEST_QUERY

    key, query = _public_briefing(visit), visit.request.query_params.get("q", "")[:LONGEST_QUERY]
    hits = App(visit.settings, visit.db).search(query, key, limit=_FOUND + 1)
    return visit.page(
        "search",
        query=query,
        hits=hits[:_FOUND],
        more=len(hits) > _FOUND,
        day=lambda day: _spelled(visit, day),
    )


def feed(visit: Visit) -> Response:
    from markdown_it import MarkdownIt

    key, language = _public_briefing(visit), visit.request.path_params["language"]
    briefing = visit.settings.briefings[key]
    if language not in briefing.languages:
        raise Refused
    entries = _entries(visit, _published(visit, key, _IN_THE_FEED), language)
    updated = max((entry.updated for entry in entries), default=datetime.fromtimestamp(0, UTC))
    headers = PUBLIC | {"ETag": f'W/"{updated.timestamp()}-{len(entries)}"'}
    if visit.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    site = visit.settings.web.public_url or str(visit.request.base_url).rstrip("/")
    atom = visit.templates.render(
        "pages/feed.xml",
        language,
        title=briefing.title_in(language),
        archive=f"{site}/archive/{key}",
        updated=updated,
        entries=entries,
        as_html=MarkdownIt("commonmark", {"html": False}).render,
    )
    return Response(atom, headers=headers, media_type="application/atom+xml; charset=utf-8")


def edition(visit: Visit) -> Response:
    """A private edition and one that does not exist get the same answer."""
    from reporter.render.report import render_report

    asked = visit.request.path_params
    key, day = asked["briefing"], _date(asked["date"])
    public = key in visit.settings.briefings and visit.settings.web.shows(key)
    signed = visit.links.read("edition", visit.request.query_params.get("key", ""))
    if not (public or signed == f"{key}.{day}") or asked["format"] not in ("html", "md", "json"):
        raise Refused
    with visit.db.read() as connection:
        row = editions.find(connection, key, day)
        if row is None or not row.is_out(datetime.now(UTC)):
            raise Refused
        content = editions.read(connection, row.id, row.published)
    if asked["language"] not in content.pages:
        raise Refused
    headers = PUBLIC if public else {}
    if asked["format"] == "json":
        return JSONResponse(as_json(content, asked["language"]), headers=headers)
    report = render_report(content, asked["language"], visit.templates)
    if asked["format"] == "md":
        return Response(report.markdown, headers=headers, media_type="text/markdown")
    return HTMLResponse(report.html, headers=headers)


def _public_briefing(visit: Visit) -> str:
    key = str(visit.request.path_params["briefing"])
    if key not in visit.settings.briefings or not visit.settings.web.shows(key):
        raise Refused
    visit.briefing = key
    return key


def _published(visit: Visit, key: str, limit: int, before: date | None = None) -> list[EditionRow]:
    with visit.db.read() as connection:
        rows = editions.released(connection, key, before, limit + 1)
    return [row for row in rows if row.is_out(datetime.now(UTC))][:limit]


def _entries(visit: Visit, rows: list[EditionRow], language: str) -> list[Entry]:
    return [_entry(visit.db, visit.templates, row, language) for row in rows]


@lru_cache(maxsize=4 * _ON_A_PAGE)
def _entry(db: Database, templates: Templates, row: EditionRow, language: str) -> Entry:
    from reporter.render.report import render_report

    with db.read() as connection:
        content = editions.read(connection, row.id, row.published)
    # The briefing may have gained this language since.
    language = language if language in content.pages else next(iter(content.pages))
    report = render_report(content, language, templates)
    return Entry(row.date, language, row.updated, report.subject, report.preheader, report.markdown)


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refused from None


def _spelled(visit: Visit, day: date) -> str:
    from babel.dates import format_date

    pattern = visit.templates.say(visit.language, "report.date_format")
    return format_date(day, pattern, locale_of(visit.language))
