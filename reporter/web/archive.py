"""Who may read what of the archive: its index, search, feeds and editions."""

from dataclasses import replace
from datetime import UTC, date, datetime
from hashlib import sha256

from starlette.responses import HTMLResponse, Response

from reporter.records import Kind, slug
from reporter.store import editions
from reporter.web import archive_pages
from reporter.web.archive_pages import MEDIA_TYPES
from reporter.web.visit import PUBLIC, Refused, Visit

_FOUND = 100


def index(visit: Visit) -> Response:
    key, before = _public_briefing(visit), visit.request.query_params.get("before")
    html = archive_pages.index(visit.site, key, _date(before) if before else None)
    return HTMLResponse(html, headers=PUBLIC)


def search(visit: Visit) -> Response:
    from reporter.editions.search import LONGEST_QUERY

    key, query = _public_briefing(visit), visit.request.query_params.get("q", "")[:LONGEST_QUERY]
    hits = visit.app.search(query, key, limit=_FOUND + 1)
    versions = {code: visit.site.here(code) for code in visit.settings.briefings[key].languages}
    more = len(hits) > _FOUND
    return visit.page("search", query=query, hits=hits[:_FOUND], more=more, versions=versions)


def feed(visit: Visit) -> Response:
    key, language = _public_briefing(visit), visit.request.path_params["language"]
    if language not in visit.settings.briefings[key].languages:
        raise Refused
    atom = archive_pages.feed(replace(visit.site, language=language), key).encode()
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
    public = visit.site.is_public(key)
    query = "" if public else _key_to(visit, key, day, kind)
    with visit.db.read() as connection:
        row = editions.find(connection, key, day, kind)
        if row is None or not row.is_out(datetime.now(UTC)):
            raise Refused
        content = editions.read(connection, row.id, row.published)
    if asked["language"] not in content.pages or suffix not in MEDIA_TYPES:
        raise Refused
    site = replace(visit.site, language=asked["language"])
    text = archive_pages.edition(site, row, content, suffix, query)
    return Response(text, headers=PUBLIC if public else {}, media_type=MEDIA_TYPES[suffix])


def _key_to(visit: Visit, briefing: str, day: date, kind: Kind) -> str:
    """The query that opened this private edition."""
    token = visit.request.query_params.get("key")
    if token is None:
        raise Refused
    if visit.links.read("edition", token) != f"{briefing}.{slug(day, kind)}":
        raise Refused("cut_link")
    return f"?key={token}"


def _public_briefing(visit: Visit) -> str:
    key = str(visit.request.path_params["briefing"])
    if not visit.site.is_public(key):
        raise Refused
    visit.briefing = key
    return key


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refused from None
